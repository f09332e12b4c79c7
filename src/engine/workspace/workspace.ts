// The one owner of a workspace's config, ledger and caches. Opening it checks them all against the disk, and writes nothing.
import { LRUCache } from 'lru-cache';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import type { Config } from '../../trials/config';
import type { LedgerRecord, Move, ParsedRecords } from '../../trials/ledger/records';
import { replay, underFolder, type Ledger } from '../../trials/ledger/replay';
import { configAfter, movedPath, withNestedConfig } from '../../trials/moves';
import { isUnder, scopeOf, studyNamed, type Scope } from '../../trials/scope';
import type { Tally } from '../../trials/tally';
import type { Source } from '../../trials/trial';
import { statOf } from '../files/disk';
import { findRoot, relativePath, storageFolder } from '../files/paths';
import type { WorkspaceRequest } from '../request';
import type { Scanned } from '../scan/scan-file';
import { listing, walk, type Found } from '../scan/walk';
import { readConfig } from './config-file';
import { findMoves } from './file-moves';
import { filesIn, ledgerFiles, parseLedgerFile, stampOfLedger, type LedgerFile } from './ledger-files';

/** Kept between jobs. Each entry is trusted only while the stamp or the sources beside it are unchanged. */
export interface Caches {
  ledgerFiles: Map<string, ParsedRecords & { stamp: string }>;
  ledger?: { stamp: string; value: Ledger };
  scanned: Map<string, Scanned>;
  /** `scanned` has taken in what an earlier run kept on disk. */
  hasKeptScan?: true;
  tallies: Map<string, { sources: Source[]; tally: Tally }>;
  /** The ledger's stamp up to which the editor has nothing to be told. */
  told?: string;
  /** This thread started the ledger. The note stays, since the audit that made it is soon refreshed. */
  started?: true;
}

export interface Workspace {
  root: string;
  /** With what nested workspaces say of their files, and with `moves` followed. */
  config: Config;
  scope: Scope;
  ledger: Ledger;
  /** The ledger's files, from the root, that have lines which cannot be read. */
  damaged: { path: string; lines: number[] }[];
  /** Moves that the ledger does not hold yet. */
  moves: Move[];
  found: Found;
  /** Where the editor keeps records until the ledger is started. */
  stored?: string;
  caches: Caches;
}

const MOST_WORKSPACES = 8;
const workspaces = new LRUCache<string, Caches>({ max: MOST_WORKSPACES });

export function cachesOf(root: string): Caches {
  const caches = workspaces.get(root) ?? { ledgerFiles: new Map(), scanned: new Map(), tallies: new Map() };
  workspaces.set(root, caches);
  return caches;
}

/** Where nothing marks a workspace, a folder is its own, and a file's is the folder that it lies in. */
export function rootOf({ path, folder }: WorkspaceRequest): string {
  return findRoot(path, folder) ?? (statOf(path)?.isDirectory() ? path : dirname(path));
}

function parsedOf(file: LedgerFile, root: string, caches: Caches): ParsedRecords {
  const cached = caches.ledgerFiles.get(file.path);
  const parsed = cached?.stamp === file.stamp ? cached : { ...parseLedgerFile(file), stamp: file.stamp };
  caches.ledgerFiles.set(file.path, parsed);
  // Counting only the lines that this version knows would give a count that is too low.
  if (parsed.newer) {
    const name = relativePath(root, file.path);
    refuse('unsupported', `${name} holds trials from a newer version of Hurdle, and is left as it is. Update Hurdle.`);
  }
  return parsed;
}

/** The study that a move takes its recorded trials out of, if it does. */
function withLeftStudy(move: Move, ledger: Ledger, before: Config, exists: (path: string) => boolean): Move {
  const source = ledger.sources.find(({ path }) => path && isUnder(path, move.from));
  if (!source) return move;
  const [left] = scopeOf(before, exists).studiesOf(source);
  const after = configAfter(before, [move]);
  const entered = scopeOf(after).studyOf(movedPath(source.path, move)!);
  // The user may have renamed the study along with its folder.
  const globs = source.recorded.study?.globs.map((glob) => movedPath(glob, move)) ?? [];
  const isRenamed = !left && studyNamed(after, entered).globs.some((glob) => globs.includes(glob));
  return left === entered || isRenamed ? move : { ...move, left: studyNamed(before, left) };
}

function existenceIn(root: string): (path: string) => boolean {
  const known = new Map<string, boolean>();
  return (path) => known.get(path) ?? known.set(path, existsSync(join(root, path))).get(path)!;
}

/** Without `only`, all of the root is walked. */
export function openWorkspace(root: string, storage: string | undefined, work: Work, only?: string): Workspace {
  const [caches, exists, own] = [cachesOf(root), existenceIn(root), readConfig(root)];
  const { isExcluded } = scopeOf(own);
  const found = only === undefined ? walk(root, '', isExcluded, work) : listing(root, only, isExcluded, work);
  const stored = storage && storageFolder(root, storage);
  const files = [
    ...[...ledgerFiles(root), ...(stored ? filesIn(stored) : [])].map((file) => ({ ...file, folder: '' })),
    ...found.nested.flatMap((folder) => ledgerFiles(join(root, folder)).map((file) => ({ ...file, folder }))),
  ];
  const parsed = files.map((file) => parsedOf(file, root, caches));
  const records = (): LedgerRecord[] =>
    files.flatMap(({ folder }, at) =>
      parsed[at].records.map((record) => (folder ? underFolder(folder, record) : record)),
    );
  const stamp = stampOfLedger(files);
  if (caches.ledger?.stamp !== stamp) {
    const paths = new Set(files.map(({ path }) => path));
    for (const path of caches.ledgerFiles.keys()) if (!paths.has(path)) caches.ledgerFiles.delete(path);
    caches.ledger = { stamp, value: replay(records()) };
  }
  const recorded = caches.ledger.value;
  const before = found.nested.reduce(
    (all, folder) => withNestedConfig(all, folder, readConfig(join(root, folder))),
    own,
  );
  const moves = findMoves({ root, files: found.files, exists, isExcluded }, recorded.files).map((move) =>
    withLeftStudy(move, recorded, before, exists),
  );
  const config = configAfter(before, moves);
  const asRecords = moves.map((move): LedgerRecord => ({ type: 'move', at: Infinity, ...move }));
  return {
    root,
    config,
    scope: scopeOf(config, exists),
    ledger: moves.length ? replay([...records(), ...asRecords]) : recorded,
    damaged: files.flatMap(({ path }, at) =>
      parsed[at].damaged.length ? [{ path: relativePath(root, path), lines: parsed[at].damaged }] : [],
    ),
    moves,
    found,
    stored,
    caches,
  };
}
