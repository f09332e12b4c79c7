// Where a target stands: its workspace, and what the user has said about it.
import { dirname } from 'node:path';
import type { Corrections } from '../../core/corrections';
import { oneThread, type Work } from '../../core/work';
import type { Config } from '../../trials/config';
import { storedCorrections, type StoredCorrections } from '../../trials/readings';
import { isUnder, scopeOf, type Scope } from '../../trials/scope';
import { findRoot, relativePath } from '../files/paths';
import type { AuditRequest, Target } from '../request';
import { readConfig } from './config-file';
import { openWorkspace, type Workspace } from './workspace';

export interface Placement extends StoredCorrections {
  root: string;
  config: Config;
  scope: Scope;
  /** The target, from the root. */
  path: string;
  /** Whether trials outside the target count. */
  wide: boolean;
  /** False when no `.hurdle`, `.git` or editor marks a root. */
  rooted: boolean;
  /** Walks the workspace and reads its ledger, once. */
  open(): Workspace;
}

/** A selection shares its file's layout. A cell or a variable shares only what is said of the research as a whole. */
function sharedWith(stored: Corrections, target: Target): Corrections {
  if (target.kind === 'file') return stored;
  const { trials, benchmark, regimes, years, kind, dateOrder, periodsPerYear } = stored;
  const ofResearch = { trials, benchmark, regimes, years };
  return target.kind === 'selection' ? { ...ofResearch, kind, dateOrder, periodsPerYear } : ofResearch;
}

/** A folder was searched at least as hard as any run in it. */
function withLargestCount(stored: Corrections, { readings = {} }: Config, folder: string): Corrections {
  const counts = Object.entries(readings).flatMap(([path, { trials }]) =>
    trials && isUnder(path, folder) ? [trials] : [],
  );
  return counts.length ? { ...stored, trials: Math.max(stored.trials ?? 0, ...counts) } : stored;
}

export function placementOf(
  request: AuditRequest,
  target: Exclude<Target, { kind: 'claim' }>,
  work: Work = oneThread,
): Placement {
  const { alone, corrections = {} } = request;
  const found = findRoot(target.path, request.folder);
  const root = found ?? (target.kind === 'runs' ? target.path : dirname(target.path));
  const path = relativePath(root, target.path);
  const wide = Boolean(found) && !alone;
  let workspace: Workspace | undefined;
  const open = (): Workspace => (workspace ??= openWorkspace(root, request.storage, work, wide ? undefined : path));
  const own = found ? readConfig(root) : {};
  // Corrections follow a renamed file, which only the ledger can tell.
  const { config, scope } = own.readings || own.studyReadings ? open() : { config: own, scope: scopeOf(own) };
  const study = scope.studyOf(target.kind === 'runs' ? `${path}/file` : path);
  const { corrections: stored, inheritedFrom } = storedCorrections(config, path, study);
  const forTarget = target.kind === 'runs' ? withLargestCount(stored, config, path) : sharedWith(stored, target);
  const given = Object.entries({ ...forTarget, ...corrections }).filter(([, value]) => value !== undefined);
  return {
    root,
    config,
    scope,
    path,
    corrections: Object.fromEntries(given),
    inheritedFrom: Object.fromEntries(Object.entries(inheritedFrom).filter(([name]) => !(name in corrections))),
    rooted: Boolean(found),
    wide,
    open,
  };
}
