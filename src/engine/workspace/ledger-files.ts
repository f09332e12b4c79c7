// The files that hold a workspace's records: its ledger, and the editor's storage from before that was started.
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { enforceLimit } from '../../core/limits';
import { parseFormat1, POINTER_LINE } from '../../trials/ledger/format-1';
import { parseFormat2 } from '../../trials/ledger/format-2';
import type { ParsedRecords } from '../../trials/ledger/records';
import { digest } from '../../trials/trial';
import { onDisk, prepareStore, refuseLinks, stampOf, statOf } from '../files/disk';
import { ledgerFolder, ledgerPath } from '../files/paths';

export interface LedgerFile {
  path: string;
  format: 1 | 2;
  stamp: string;
}

/** Past this a writer starts another file, so that adding a line does not make readers parse megabytes again. */
const FULL_BYTES = 2 ** 18;

function described(path: string, format: LedgerFile['format']): LedgerFile[] {
  refuseLinks(path);
  const stats = statOf(path);
  return stats?.isFile() ? [{ path, format, stamp: stampOf(stats) }] : [];
}

export function filesIn(folder: string): LedgerFile[] {
  refuseLinks(folder);
  const names = existsSync(folder) ? onDisk('read', folder, () => readdirSync(folder)) : [];
  return names
    .filter((name) => name.endsWith('.jsonl'))
    .sort()
    .flatMap((name) => described(join(folder, name), 2));
}

export function ledgerFiles(root: string): LedgerFile[] {
  return [...described(ledgerPath(root), 1), ...filesIn(ledgerFolder(root))];
}

export function stampOfLedger(files: LedgerFile[]): string {
  return digest(files.map(({ path, stamp }) => `${path} ${stamp}`).join());
}

function textOf(path: string): string {
  enforceLimit('unpackedBytes', statOf(path)?.size ?? 0);
  return onDisk('read', path, () => readFileSync(path, 'utf8'));
}

export function parseLedgerFile({ path, format }: LedgerFile): ParsedRecords {
  return (format === 1 ? parseFormat1 : parseFormat2)(textOf(path));
}

/** Changes with every `git add`, commit and checkout. In a linked work tree `.git` is a file that names the real folder. */
function stampOfGit(folder: string): string {
  const stats = statOf(join(folder, '.git'));
  if (!stats) return folder === dirname(folder) ? '' : stampOfGit(dirname(folder));
  const named = stats.isFile() ? /^gitdir: (.+)/.exec(textOf(join(folder, '.git')))?.[1] : undefined;
  const gitFolder = resolve(folder, named ?? '.git');
  return ['index', 'HEAD'].map((name) => stampOf(statOf(join(gitFolder, name)))).join();
}

/**
 * A file is added to only by one checkout, and only until git next does anything there. So no file that git has seen ever
 * changes, and branches merge with no conflict and no merge driver.
 */
function openFileIn(folder: string, root: string): string {
  const writer = digest([hostname(), root, stampOfGit(root)].join('\n')).slice(0, 10);
  const today = new Date().toISOString().slice(0, 10);
  for (let number = 1; ; number++) {
    const path = join(folder, `${today}-${writer}-${number}.jsonl`);
    if ((statOf(path)?.size ?? 0) < FULL_BYTES) return path;
  }
}

/**
 * One appending write, which the operating system keeps whole among other writers. No lock is needed: when two writers
 * add the same trial, reading merges the two.
 */
export function appendLines(folder: string, root: string, lines: string): void {
  const path = openFileIn(folder, root);
  refuseLinks(folder);
  prepareStore(path);
  onDisk('write', path, () => appendFileSync(path, lines, { flush: true }));
}

/** Two branches that each start the ledger make the same change here, which git merges by itself. */
export function startLedger(root: string): void {
  const path = ledgerPath(root);
  prepareStore(path);
  const content = existsSync(path) ? textOf(path) : '';
  if (content.includes(POINTER_LINE)) return;
  onDisk('write', path, () => appendFileSync(path, `${content && '\n'}${POINTER_LINE}\n`, { flush: true }));
}

/** Each file is deleted only once the ledger has its lines. */
export function moveToLedger(stored: string, root: string): void {
  for (const { path } of filesIn(stored)) {
    appendLines(ledgerFolder(root), root, textOf(path));
    onDisk('write', path, () => rmSync(path, { force: true }));
  }
}

/** Leaves ledger.jsonl with only the lines that could not be read. */
export function emptyFormat1(root: string, damaged: number[]): void {
  const path = ledgerPath(root);
  const lines = textOf(path).split('\n');
  const kept = [POINTER_LINE, ...damaged.map((number) => lines[number - 1])];
  onDisk('write', path, () => writeFileSync(path, `${kept.join('\n')}\n`, { flush: true }));
}
