// The ledger as it stands once its records are played in the order of their times.
import { movedPath } from '../moves';
import type { LedgerRecord, Move, RecordedSource } from './records';

export interface Ledger {
  /** Each at the path that its file has now, struck-out ones included. */
  sources: RecordedSource[];
  /** What each file held when it was last seen, and when that was. */
  files: Map<string, { digest: string; at: number }>;
}

function afterMove(source: RecordedSource, move: Move): RecordedSource {
  const { recorded } = source;
  const { study, leftStudies = [] } = recorded;
  const path = movedPath(source.path, move);
  if (path !== undefined && move.left) {
    return { ...source, path, recorded: { ...recorded, study: undefined, leftStudies: [...leftStudies, move.left] } };
  }
  if (path === undefined && (source.path || !study)) return source;
  // A study that is renamed along with its folder is found again by its moved globs.
  const moved = study?.globs.flatMap((glob) => movedPath(glob, move) ?? []) ?? [];
  const followed = study && { name: study.name, globs: [...study.globs, ...moved] };
  return { ...source, path: path ?? source.path, recorded: { ...recorded, study: followed } };
}

export function replay(records: LedgerRecord[]): Ledger {
  const sources = new Map<string, RecordedSource>();
  const files: Ledger['files'] = new Map();
  const strikes = new Map<string, { at: number; reason: string }>();
  for (const record of records.toSorted((a, b) => a.at - b.at)) {
    const { at } = record;
    if (record.type === 'trials') {
      if (!sources.has(record.source.recorded.id)) sources.set(record.source.recorded.id, record.source);
    } else if (record.type === 'files') {
      for (const [path, digest] of Object.entries(record.digests)) files.set(path, { digest, at });
    } else if (record.type === 'move') {
      for (const [id, source] of sources) sources.set(id, afterMove(source, record));
      for (const [path, seen] of [...files]) {
        const moved = movedPath(path, record);
        if (moved !== undefined && files.delete(path)) files.set(moved, seen);
      }
    } else if (record.type === 'strike') strikes.set(record.id, { at, reason: record.reason });
    else strikes.delete(record.id);
  }
  const withStrike = (source: RecordedSource): RecordedSource => {
    const struck = strikes.get(source.recorded.id);
    return struck ? { ...source, recorded: { ...source.recorded, struck } } : source;
  };
  return { sources: [...sources.values()].map(withStrike), files };
}

/** The records of a subfolder's own ledger, with their paths as the workspace around it has them. */
export function underFolder(folder: string, record: LedgerRecord): LedgerRecord {
  const prefixed = (path: string): string => (path ? `${folder}/${path}` : folder);
  if (record.type === 'move')
    return { ...record, from: prefixed(record.from), to: prefixed(record.to), left: undefined };
  if (record.type === 'files') {
    const digests = Object.entries(record.digests).map(([path, digest]) => [prefixed(path), digest]);
    return { ...record, digests: Object.fromEntries(digests) };
  }
  if (record.type !== 'trials') return record;
  const { path, recorded } = record.source;
  const moved = { ...recorded, path: prefixed(path), study: undefined };
  return { ...record, source: { ...record.source, path: path && prefixed(path), recorded: moved } };
}
