// Across sources the same trial counts once. Within one source, each row or column is a trial of its own.
import { countBelow } from '../stats/moments';
import { anchorStep, MOST_NOISE, signaturesAgree, type Signature } from './fingerprint';
import { append } from './grouping';
import type { Source, Trial } from './trial';

export interface Sighting {
  source: Source;
  trial: Trial;
}

/** Every sighting of one trial, in the order of the sources. */
export type Merged = Sighting[];

interface Node extends Sighting {
  /** Shared by all nodes of one trial. */
  group: Node[];
}

const MOST_CANDIDATES = 2000;

export function merge(sources: Source[]): Merged[] {
  const nodes = sources.flatMap((source) =>
    source.trials.map((trial) => {
      const node: Node = { source, trial, group: [] };
      node.group.push(node);
      return node;
    }),
  );
  if (sources.length > 1) {
    joinByKey(nodes, ({ trial }) => trial.run);
    joinByKey(
      nodes,
      ({ trial }) =>
        trial.series || trial.count || !(trial.params ?? trial.score)
          ? undefined
          : `${trial.params}|${trial.score}|${trial.repeat}`,
      true,
    );
    joinByKey(nodes, ({ source, trial }) =>
      trial.run || trial.series || (trial.params ?? trial.score)
        ? undefined
        : `${source.path}|${trial.name}|${trial.repeat}`,
    );
    joinByKey(nodes, ({ source, trial }) => trial.checksum && `${source.path}|${trial.name}|${trial.checksum}`);
    joinSeries(nodes.filter(({ trial }) => trial.series));
    joinScores(nodes);
  }
  const groups = new Map<Node[], Merged>();
  for (const { group, source, trial } of nodes) append(groups, group, { source, trial });
  return [...groups.values()];
}

/** False when the two cannot be one trial, since one source lists both. */
function join(a: Node, b: Node): boolean {
  if (a.group === b.group) return true;
  const [large, small] = a.group.length >= b.group.length ? [a.group, b.group] : [b.group, a.group];
  if (small.some(({ source }) => large.some((other) => other.source === source))) return false;
  for (const node of small) {
    node.group = large;
    large.push(node);
  }
  return true;
}

/** With `needsParams`, a short score with no parameters is too common to tie two different files together. */
function joinByKey(nodes: Node[], keyOf: (node: Node) => string | undefined, needsParams = false): void {
  const first = new Map<string, Node>();
  for (const node of nodes) {
    const own = keyOf(node);
    if (own === undefined) continue;
    const key = needsParams && !node.trial.params ? `${node.source.path}|${own}` : own;
    const other = first.get(key);
    if (other) join(other, node);
    else first.set(key, node);
  }
}

interface Grid {
  add(signature: Signature, node: Node): void;
  near(signature: Signature): Node[];
}

/** Signatures by their first two numbers. Cells are wider than `reach`, so that a match lies in one of four at most. */
function signatureGrid(reach: number): Grid {
  const cells = new Map<number, Node[]>();
  const step = (value: number): number => Math.floor(value / Math.max(2 * reach, 0.02));
  return {
    add: ([x, y], node) => append(cells, step(x) * 10_007 + step(y), node),
    near([x, y]) {
      const found: Node[] = [];
      for (let across = step(x - reach); across <= step(x + reach); across++) {
        for (let down = step(y - reach); down <= step(y + reach); down++) {
          for (const node of cells.get(across * 10_007 + down) ?? []) if (found.push(node) > MOST_CANDIDATES) break;
        }
      }
      return found;
    },
  };
}

function joinSeries(nodes: Node[]): void {
  const reach = Math.min(
    MOST_NOISE,
    nodes.reduce((most, { trial }) => Math.max(most, trial.series?.noise ?? 0), 0),
  );
  const wholes = signatureGrid(reach);
  const anchors = new Map<number, { shortest: number; grid: Grid }>();
  for (const node of nodes) {
    const { whole, anchor, length } = node.trial.series!;
    wholes.add(whole, node);
    if (!anchor.length) continue;
    const step = anchors.get(anchorStep(length)) ?? { shortest: length, grid: signatureGrid(reach) };
    step.shortest = Math.min(step.shortest, length);
    step.grid.add(anchor, node);
    anchors.set(anchorStep(length), step);
  }
  const link = (node: Node, signature: Signature, candidates: Node[], theirs: 'whole' | 'anchor'): void => {
    const own = node.trial.series!;
    for (const other of candidates) {
      const series = other.trial.series!;
      if (
        other.source === node.source ||
        other.trial.repeat !== node.trial.repeat ||
        (theirs === 'anchor' && series.length >= own.length)
      )
        continue;
      if (signaturesAgree(signature, series[theirs], own, series)) join(node, other);
    }
  };
  // Exact matches first, so that a looser one cannot take a trial's place.
  for (const side of ['whole', 'tail'] as const) {
    for (const node of nodes) link(node, node.trial.series![side], wholes.near(node.trial.series![side]), 'whole');
  }
  for (const node of nodes) {
    const { length, marks, anchor } = node.trial.series!;
    for (const [step, { shortest, grid }] of anchors) {
      const mark = marks ? marks.slice(4 * step, 4 * step + 4) : step === anchorStep(length) ? anchor : [];
      if (shortest < length && mark.length) link(node, mark, grid.near(mark), 'anchor');
    }
  }
}

interface Scored {
  node: Node;
  score: number;
  tolerance: number;
}

/** The figures that a log might hold for a series: per period or annual by the usual years, with either divisor. */
function scoresOf(node: Node): Scored[] {
  const { score, tolerance = 0, series, sharpe } = node.trial;
  if (!series) return score ? [{ node, score, tolerance }] : [];
  const scales = new Set(
    [(sharpe ?? series.sharpe) / series.sharpe, 1, Math.sqrt(252), Math.sqrt(365)].map(
      (scale) => +scale.toPrecision(13),
    ),
  );
  const divisors = [1, Math.sqrt(series.observations / (series.observations - 1))];
  const blur = series.rounding ? series.noise / Math.sqrt(series.observations) : 0;
  return [...scales]
    .filter(Number.isFinite)
    .flatMap((scale) =>
      divisors.map((divisor) => ({ node, score: series.sharpe * scale * divisor, tolerance: blur * scale + 1e-8 })),
    );
}

/** Rows with rows, and rows with series: by a score too precise to agree by chance, or by a rounded one and the parameters. */
function joinScores(nodes: Node[]): void {
  const rows = nodes.filter(({ trial }) => trial.score && !trial.series);
  if (!rows.length) return;
  const all = nodes.flatMap(scoresOf).sort((a, b) => a.score - b.score);
  const byParams = new Map<string, Scored[]>();
  for (const each of all) if (each.node.trial.params) append(byParams, each.node.trial.params, each);
  const fits = (a: Node, b: Node): boolean =>
    a.source !== b.source &&
    !(a.trial.series && b.trial.series) &&
    // Rows that both name their parameters must agree on them when they are versions of one file.
    (Boolean(a.trial.series ?? b.trial.series) ||
      (a.trial.repeat === b.trial.repeat && (a.source.path !== b.source.path || a.trial.params === b.trial.params)));
  const link = (sorted: Scored[], precise: boolean): void => {
    const scores = sorted.map(({ score }) => score);
    for (const { node, score, tolerance } of sorted) {
      if (precise && tolerance * sorted.length > 0.01) continue;
      const first = countBelow(scores, score - tolerance);
      for (let at = first; at < first + MOST_CANDIDATES && scores[at] <= score + tolerance; at++) {
        if (fits(node, sorted[at].node)) join(node, sorted[at].node);
      }
    }
  };
  for (const sorted of byParams.values()) if (sorted.length > 1) link(sorted, false);
  link(all, true);
}
