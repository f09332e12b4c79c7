// Finds the files that were renamed or moved since the ledger last saw them, by what they hold.
import { createHash } from 'node:crypto';
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { append } from '../../core/grouping';
import type { Move } from '../../trials/ledger/records';
import type { Ledger } from '../../trials/ledger/replay';
import { widenMoves } from '../../trials/moves';
import { isSkippedFolder, mayHoldTrials } from '../files/file-types';

const END_BYTES = 16 * 1024;
const SAMPLES_OF_FOLDER = 3;

/** A file that cannot be read is simply not known again. */
function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function sizeOf(path: string): number | undefined {
  const stats = unlessUnreadable(() => statSync(path));
  return stats?.isFile() ? stats.size : undefined;
}

/** Its size, and a hash of its two ends. */
export function digestOfFile(path: string): string | undefined {
  const size = sizeOf(path);
  const descriptor = size && unlessUnreadable(() => openSync(path, 'r'));
  if (!size || !descriptor) return undefined;
  try {
    const [hash, bytes] = [createHash('sha256'), Buffer.allocUnsafe(END_BYTES)];
    for (const position of size > END_BYTES ? [0, size - END_BYTES] : [0]) {
      hash.update(bytes.subarray(0, readSync(descriptor, bytes, 0, END_BYTES, position)));
    }
    return `${size} ${hash.digest('hex').slice(0, 12)}`;
  } finally {
    closeSync(descriptor);
  }
}

/** The file itself, or a few files by which a folder is known again. Excluded folders are never walked whole. */
export function filesStandingFor(root: string, path: string): string[] {
  const files: string[] = [];
  for (const queue = [path]; queue.length && files.length < SAMPLES_OF_FOLDER;) {
    const folder = queue.shift()!;
    const entries = unlessUnreadable(() => readdirSync(join(root, folder), { withFileTypes: true }));
    if (!entries && folder === path) return [path];
    for (const entry of entries ?? []) {
      if (entry.isFile() && mayHoldTrials(entry.name)) files.push(`${folder}/${entry.name}`);
      else if (entry.isDirectory() && !isSkippedFolder(entry.name)) queue.push(`${folder}/${entry.name}`);
    }
  }
  return files.slice(0, SAMPLES_OF_FOLDER);
}

export interface Disk {
  root: string;
  files: string[];
  exists(path: string): boolean;
  isExcluded(path: string): boolean;
}

/** A move into an excluded place is taken for a deletion, so that the file's earlier versions go on counting. */
export function findMoves({ root, files, exists, isExcluded }: Disk, known: Ledger['files']): Move[] {
  const listed = new Set(known.size ? files : []);
  const gone = new Map<string, string[]>();
  for (const [path, { digest }] of known) if (!listed.has(path) && !exists(path)) append(gone, digest, path);
  if (!gone.size) return [];
  const sizes = new Set([...gone.keys()].map((digest) => parseInt(digest)));
  const moves: Move[] = [];
  for (const to of files) {
    const digest = sizes.has(sizeOf(join(root, to)) ?? NaN) ? digestOfFile(join(root, to)) : undefined;
    if (!digest || known.get(to)?.digest === digest) continue;
    const candidates = (gone.get(digest) ?? []).filter((from) => isExcluded(from) || !isExcluded(to));
    const from = candidates.find((path) => basename(path) === basename(to)) ?? candidates[0];
    if (!from) continue;
    gone.set(
      digest,
      gone.get(digest)!.filter((path) => path !== from),
    );
    moves.push({ from, to });
  }
  return widenMoves(
    moves,
    exists,
    [...known.keys()].filter((path) => listed.has(path)),
  );
}
