// Across sources the same trial counts once. Within one source, each row or column is a trial of its own.
import { append } from '../../core/grouping';
import type { Source, Trial } from '../trial';
import { mergeByScore, mergeByTotal, mergeLogReturns, mergeResampled } from './by-figure';
import { mergeRunFiles, mergeSamples } from './by-run';
import { mergeSeries } from './by-series';
import { unite, type Node, type Sighting } from './nodes';
import { isHeldOut } from './run-name';

export type { Sighting };

/** Every sighting of one trial, in the order of the sources; held-out data last, since the search ran on the rest. */
export type Merged = Sighting[];

export interface Merging {
  merged: Merged[];
  /** Before a run's files are joined by their paths. Each is recorded, since one may be overwritten without the others. */
  results: Merged[];
}

export function merge(sources: Source[]): Merging {
  if (sources.length === 1) {
    const merged = sources[0].trials.map((trial) => [{ source: sources[0], trial }]);
    return { merged, results: merged };
  }
  const nodes = sources.flatMap((source) =>
    source.trials.map((trial) => {
      const node: Node = { source, trial, group: [] };
      node.group.push(node);
      return node;
    }),
  );
  mergeByKey(nodes, ({ trial }) => trial.run);
  mergeByKey(
    nodes,
    ({ trial }) =>
      trial.series || trial.count || !(trial.params ?? trial.score)
        ? undefined
        : `${trial.params}|${trial.score}|${trial.repeat}`,
    true,
  );
  mergeByKey(nodes, ({ source, trial }) =>
    trial.run || trial.series || (trial.params ?? trial.score)
      ? undefined
      : `${source.path}|${trial.name}|${trial.repeat}`,
  );
  mergeByKey(nodes, ({ source, trial }) => trial.checksum && `${source.path}|${trial.name}|${trial.checksum}`);
  const distinct = nodes.filter((node) => !isEchoOfDisk(node));
  const withSeries = distinct.filter(({ trial }) => trial.series);
  mergeSeries(withSeries);
  mergeResampled(withSeries);
  mergeLogReturns(withSeries);
  mergeByScore(distinct);
  mergeByTotal(distinct);
  const results = groupsOf(nodes);
  const hasRunFiles = mergeRunFiles(nodes);
  if (!mergeSamples(nodes)) return { results, merged: hasRunFiles ? groupsOf(nodes) : results };
  const heldOut = new Set(sources.filter(isHeldOut));
  return { results, merged: groupsOf(nodes.sort((a, b) => +heldOut.has(a.source) - +heldOut.has(b.source))) };
}

function groupsOf(nodes: Node[]): Merged[] {
  const groups = new Map<Node[], Merged>();
  for (const { group, source, trial } of nodes) append(groups, group, { source, trial });
  return [...groups.values()];
}

/** A line of the ledger whose file still says the same. It could tie nothing that the file does not. */
function isEchoOfDisk({ source, trial, group }: Node): boolean {
  const isSame = (other: Trial): boolean =>
    other.params === trial.params &&
    other.score === trial.score &&
    other.tolerance === trial.tolerance &&
    other.repeat === trial.repeat &&
    other.sharpe === trial.sharpe &&
    other.series?.sharpe === trial.series?.sharpe;
  return (
    Boolean(source.recorded) &&
    group.some((other) => !other.source.recorded && other.source.path === source.path && isSame(other.trial))
  );
}

/** With `needsParams`, a short score with no parameters is too common to tie two different files together. */
function mergeByKey(nodes: Node[], keyOf: (node: Node) => string | undefined, needsParams = false): void {
  const first = new Map<string, Node>();
  for (const node of nodes) {
    const own = keyOf(node);
    if (own === undefined) continue;
    const key = needsParams && !node.trial.params ? `${node.source.path}|${own}` : own;
    const other = first.get(key);
    if (other) unite(other, node);
    else first.set(key, node);
  }
}
