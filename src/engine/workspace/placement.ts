// Where a target stands: its workspace, and what the user has said about it.
import { dirname } from 'node:path';
import type { Corrections } from '../../core/corrections';
import { storedCorrections, type StoredCorrections } from '../../trials/readings';
import { scopeOf } from '../../trials/scope';
import { findRoot, relativePath } from '../files/paths';
import type { AuditRequest, Target } from '../request';
import type { Workspace } from '../scan/scan';
import { openWorkspace } from './count';

export interface Placement extends Workspace {
  /** The target, from the root. */
  path: string;
  corrections: Corrections;
  inheritedFrom: StoredCorrections['inheritedFrom'];
  /** Whether trials outside the target count. */
  wide: boolean;
  /** False when no `.hurdle`, `.git` or editor marks a root. */
  rooted: boolean;
}

/** A selection shares its file's layout. A cell or a variable shares only what is said of the research as a whole. */
function sharedWithPart(stored: Corrections, kind: Target['kind']): Corrections {
  const { trials, benchmark, regimes, years, dateOrder, periodsPerYear } = stored;
  const ofResearch = { trials, benchmark, regimes, years };
  return kind === 'selection' ? { ...ofResearch, dateOrder, periodsPerYear } : ofResearch;
}

export function placementOf(
  { folder, alone, corrections }: AuditRequest,
  target: Exclude<Target, { kind: 'claim' }>,
): Placement {
  const found = findRoot(target.path, folder);
  const root = found ?? (target.kind === 'runs' ? target.path : dirname(target.path));
  const workspace = found ? openWorkspace(root) : { root, config: {}, scope: scopeOf({}) };
  const path = relativePath(root, target.path);
  const { corrections: stored, inheritedFrom } = storedCorrections(
    workspace.config,
    path,
    workspace.scope.studyOf({ path }),
  );
  const inherited = target.kind === 'file' || target.kind === 'runs' ? stored : sharedWithPart(stored, target.kind);
  const given = Object.entries({ ...inherited, ...corrections }).filter(([, value]) => value !== undefined);
  return {
    ...workspace,
    path,
    corrections: Object.fromEntries(given),
    inheritedFrom: Object.fromEntries(Object.entries(inheritedFrom).filter(([name]) => !(name in (corrections ?? {})))),
    rooted: Boolean(found),
    wide: Boolean(found) && !alone,
  };
}
