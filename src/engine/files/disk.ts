// Reading and writing files, with the operating system's errors turned into refusals.
import { closeSync, lstatSync, mkdirSync, openSync, readFileSync, readSync, statSync, type Stats } from 'node:fs';
import { basename, dirname } from 'node:path';
import { enforceLimit } from '../../core/limits';
import { refuse } from '../../core/refusal';
import type { Input } from '../../read/input';
import { isDatabase } from './file-types';

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'it does not exist. Check the path',
  ENOTDIR: 'it does not exist. Check the path',
  EACCES: 'permission is denied. Check its owner and mode',
  EPERM: 'permission is denied. Check its owner and mode',
  EBUSY: 'another program has locked it. Close it there, and try again',
  ELOCKED: 'another window is writing it. Try again',
  EISDIR: 'it is a folder',
  ELOOP: 'it is a link that leads back to itself',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full. Free some space, and try again',
  EDQUOT: 'the disk quota is used up. Free some space, and try again',
  EFBIG: 'the disk takes no more of it. Free some space, and try again',
};

export function diskRefusal(error: unknown, verb: 'read' | 'write', path: string): never {
  const { code, message } = error as NodeJS.ErrnoException;
  if (typeof code !== 'string') throw error;
  return refuse(
    verb === 'read' ? 'unreadable' : 'unwritable',
    `Cannot ${verb} ${basename(path)}: ${CAUSES[code] ?? message}.`,
  );
}

export function onDisk<Result>(verb: 'read' | 'write', path: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    return diskRefusal(error, verb, path);
  }
}

/** Changes whenever the file does. The change time also catches a rewrite that keeps the size and the modified time. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'missing';
}

/** For a file that may be missing, which is then undefined. */
export function statOf(path: string): Stats | undefined {
  return onDisk('read', path, () => statSync(path, { throwIfNoEntry: false }));
}

function statOfLog(database: string): Stats | undefined {
  const stats = onDisk('read', `${database}-wal`, () => lstatSync(`${database}-wal`, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : undefined;
}

function readLog(database: string): Buffer | undefined {
  const stats = statOfLog(database);
  enforceLimit('unpackedBytes', stats?.size ?? 0);
  return stats && onDisk('read', `${database}-wal`, () => readFileSync(`${database}-wal`));
}

/** A running study may write only to the log beside its database. */
export function stampOfFile(path: string, stats = statOf(path)): string {
  return isDatabase(path) ? `${stampOf(stats)} ${stampOf(statOfLog(path))}` : stampOf(stats);
}

/** Lends the file's bytes, and refuses the result if the file changed meanwhile. */
export async function withFile<Result>(
  path: string,
  use: (input: Input, stats: Stats) => Result | Promise<Result>,
): Promise<Result> {
  // Opening a pipe would wait for ever.
  const before = onDisk('read', path, () => statSync(path));
  if (!before.isFile()) refuse('unreadable', `${basename(path)} is not a regular file. Save the data to a file first.`);
  const descriptor = onDisk('read', path, () => openSync(path, 'r'));
  try {
    const read: Input['read'] = (target, position) =>
      onDisk('read', path, () => readSync(descriptor, target, 0, target.length, position));
    const result = await use(
      { name: basename(path), size: before.size, read, writeAheadLog: () => readLog(path) },
      before,
    );
    if (stampOf(statOf(path)) !== stampOf(before))
      refuse('unreadable', `${basename(path)} changed or was deleted while it was read. Try again once it is written.`);
    return result;
  } finally {
    closeSync(descriptor);
  }
}

/** A cloned repository could make `.hurdle`, or a file in it, a link to anywhere. */
export function refuseLinks(path: string): void {
  for (const each of [dirname(path), path]) {
    if (onDisk('read', each, () => lstatSync(each, { throwIfNoEntry: false }))?.isSymbolicLink()) {
      refuse(
        'unreadable',
        `${basename(each)} is a link, which Hurdle does not follow. Replace it with the real thing.`,
      );
    }
  }
}

export function prepareStore(path: string): void {
  refuseLinks(path);
  onDisk('write', path, () => mkdirSync(dirname(path), { recursive: true }));
}
