// A run is often saved as its returns, its trades and its statistics, or in and out of sample. These share no figure:
// only their paths tie them.
import { append } from '../../core/grouping';
import { SAMPLE_WORDS } from '../../read/meaning/vocabulary';
import type { Source } from '../trial';
import { areVersions, MOST_CANDIDATES, unite, type Node } from './nodes';
import { runKey, sampled, type Sampled } from './run-name';

interface RunFiles {
  node: Node;
  sides: Set<string | undefined>;
}

/** Files on disk first, then earlier versions from the newest. */
function newestFirst({ source: a }: Node, { source: b }: Node): number {
  return +Boolean(a.recorded ?? a.past) - +Boolean(b.recorded ?? b.past) || (b.at ?? 0) - (a.at ?? 0);
}

/** A run has one result for each side, so the side that was overwritten most often sets the count. */
function mergeSides(nodes: Node[], sideOf: (node: Node) => string | undefined): void {
  const runs = new Map<Node[], RunFiles>();
  for (const node of nodes.sort(newestFirst)) {
    const run = runs.get(node.group) ?? { node, sides: new Set() };
    runs.set(node.group, run);
    run.sides.add(sideOf(node));
  }
  const everySide = new Set(nodes.map(sideOf)).size;
  const open: RunFiles[] = [];
  for (const run of runs.values()) {
    const sides = [...run.sides];
    const at = open.findIndex(
      (other) =>
        sides.every((side) => !other.sides.has(side)) &&
        !areVersions(other.node, run.node) &&
        unite(other.node, run.node),
    );
    for (const side of sides) open[at]?.sides.add(side);
    if (at < 0 && run.sides.size < everySide) open.push(run);
    else if (open[at]?.sides.size === everySide) open.splice(at, 1);
    if (open.length > MOST_CANDIDATES) open.pop();
  }
}

/** False when there was nothing to join. */
export function mergeRunFiles(nodes: Node[]): boolean {
  const alone = nodes.filter(({ trial }) => trial.side);
  if (alone.every(({ trial }) => trial.side === alone[0].trial.side)) return false;
  const byRun = new Map<string, Node[]>();
  for (const node of alone) append(byRun, runKey(node.source.path, node.source.part), node);
  for (const sharing of byRun.values()) if (sharing.length > 1) mergeSides(sharing, ({ trial }) => trial.side);
  return true;
}

/** A variant on its training data, with the variant of that name on the test data. False when there was nothing to join. */
export function mergeSamples(nodes: Node[]): boolean {
  const bySource = new Map<Source, Sampled | undefined>();
  for (const { source } of nodes) if (!bySource.has(source)) bySource.set(source, sampled(source));
  if (new Set([...bySource.values()].flatMap((each) => each?.sample ?? [])).size < 2) return false;
  const byVariant = new Map<string, Node[]>();
  for (const node of nodes) {
    const { params, name, count } = node.trial;
    const key = bySource.get(node.source)?.key;
    if (key === undefined || count) continue;
    append(byVariant, `${key}|${(params ?? name).replaceAll('_', ' ').replace(SAMPLE_WORDS, '*')}`, node);
  }
  for (const sharing of byVariant.values()) mergeSides(sharing, ({ source }) => bySource.get(source)?.sample);
  return true;
}
