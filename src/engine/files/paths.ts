import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { digest } from '../../trials/trial';

export function relativePath(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

export function isInside(root: string, path: string): boolean {
  const from = relative(root, path);
  return from !== '..' && !from.startsWith(`..${sep}`) && !isAbsolute(from);
}

/** Follows links, so that a cloned repository cannot point outside itself. */
export function staysInside(root: string, path: string): boolean {
  return isInside(root, path) && (!existsSync(path) || isInside(realpathSync(root), realpathSync(path)));
}

/**
 * The nearest folder at or above `path` that holds `.hurdle` or `.git`. An editor's folder comes before a repository
 * above it: the first audit puts a `.hurdle` there, and the command line then finds the same root.
 */
export function findRoot(path: string, editorFolder?: string): string | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.hurdle'))) return folder;
    if (existsSync(join(folder, '.git')))
      return editorFolder && !isInside(editorFolder, folder) ? editorFolder : folder;
    if (folder === dirname(folder)) return editorFolder;
  }
}

export function ledgerPath(root: string): string {
  return join(root, '.hurdle', 'ledger.jsonl');
}

export function ledgerFolder(root: string): string {
  return join(root, '.hurdle', 'ledger');
}

export function hasLedger(root: string): boolean {
  return existsSync(ledgerPath(root)) || existsSync(ledgerFolder(root));
}

/** Where the editor keeps a workspace's records until its ledger is started. */
export function storageFolder(root: string, storage: string): string {
  return join(storage, 'seen', digest(root));
}

export function configPath(root: string): string {
  return join(root, '.hurdle', 'config.json');
}
