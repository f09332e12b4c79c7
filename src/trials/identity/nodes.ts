// Sightings, and the groups that they are joined into.
import type { Source, Trial } from '../trial';

export interface Sighting {
  source: Source;
  trial: Trial;
}

export interface Node extends Sighting {
  /** Shared by all nodes of one trial. */
  group: Node[];
}

/** Bounds the work where thousands of trials look alike. */
export const MOST_CANDIDATES = 2000;

export function areVersions({ source: a }: Node, { source: b }: Node): boolean {
  return a.path === b.path && a.part === b.part;
}

export function rowsOf({ trial }: Node): number {
  return trial.series?.observations ?? 0;
}

/** False when the two cannot be one trial, since one source lists both. */
export function unite(a: Node, b: Node): boolean {
  if (a.group === b.group) return true;
  const [large, small] = a.group.length >= b.group.length ? [a.group, b.group] : [b.group, a.group];
  if (small.some(({ source }) => large.some((other) => other.source === source))) return false;
  for (const node of small) {
    node.group = large;
    large.push(node);
  }
  return true;
}
