// Scripts and notebooks on disk.
import { readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import type { Source } from '../../code/syntax/tree';
import { refuse } from '../../core/refusal';
import { allText, type Input } from '../../read/input';
import { withFile } from '../files/disk';
import { isNotebook, isSkippedFolder } from '../files/file-types';

/** Characters of Python in one script or notebook. */
const LONGEST_CODE = 2_000_000;

export function isCodeFile(path: string): boolean {
  return /\.py$/i.test(path) || isNotebook(path);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that cannot be listed has no code to show.
    return [];
  }
}

/** The nearest come first. Links and Python environments are left out. */
export function codeFilesUnder(root: string, mostFolders = Infinity): string[] {
  const files: string[] = [];
  const folders = [root];
  for (let next = 0; next < Math.min(folders.length, mostFolders); next++) {
    const entries = entriesOf(folders[next]);
    if (next && entries.some(({ name }) => name === 'pyvenv.cfg' || name === 'conda-meta')) continue;
    for (const entry of entries) {
      if (entry.isFile() && isCodeFile(entry.name)) files.push(join(folders[next], entry.name));
      else if (entry.isDirectory() && !isSkippedFolder(entry.name)) folders.push(join(folders[next], entry.name));
    }
  }
  return files;
}

export function fitsLimit(sources: Source[]): boolean {
  return sources.reduce((all, { text }) => all + text.length, 0) <= LONGEST_CODE;
}

async function sourcesIn(input: Input): Promise<Source[]> {
  if (!isNotebook(input.name)) return [{ text: allText(input) }];
  const { cellsOfNotebook } = await import('../../read/printed/notebook');
  return cellsOfNotebook(input).map(({ number, source }) => ({ text: source, cell: number }));
}

export async function sourcesOf(path: string): Promise<Source[]> {
  const sources = await withFile(path, sourcesIn);
  if (!fitsLimit(sources))
    refuse('too-large', `This is past Hurdle's limit of ${LONGEST_CODE.toLocaleString('en-US')} characters of code.`);
  return sources;
}
