// Where a target stands: its workspace, and what the user has said about it.
import { dirname } from 'node:path';
import type { Corrections } from '../../core/corrections';
import { scopeOf } from '../../trials/scope';
import { findRoot, relativePath } from '../files/paths';
import type { AuditRequest, Target } from '../request';
import type { Workspace } from '../scan/scan';
import { openWorkspace } from './count';

export interface Placement extends Workspace {
  /** The target, from the root. */
  path: string;
  corrections: Corrections;
  /** Whether trials outside the target count. */
  wide: boolean;
  /** False when no `.hurdle`, `.git` or editor marks a root. */
  rooted: boolean;
}

export function placementOf(
  { folder, alone, corrections }: AuditRequest,
  target: Exclude<Target, { kind: 'claim' }>,
): Placement {
  const found = findRoot(target.path, folder);
  const root = found ?? (target.kind === 'runs' ? target.path : dirname(target.path));
  const workspace = found ? openWorkspace(root) : { root, config: {}, scope: scopeOf({}) };
  const path = relativePath(root, target.path);
  const stored = workspace.config.readings?.[path || '.'];
  // A selection shares its file's layout; a cell or a variable shares nothing with the rest of its notebook.
  const inherited =
    target.kind === 'file' || target.kind === 'runs'
      ? stored
      : target.kind === 'selection'
        ? { dateOrder: stored?.dateOrder, periodsPerYear: stored?.periodsPerYear }
        : {};
  const given = Object.entries({ ...inherited, ...corrections }).filter(([, value]) => value !== undefined);
  return {
    ...workspace,
    path,
    corrections: Object.fromEntries(given),
    rooted: Boolean(found),
    wide: Boolean(found) && !alone,
  };
}
