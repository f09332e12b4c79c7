// Joins series that hold the same returns, or the same and some more.
import { anchorStep, MOST_NOISE, signaturesAgree, type Signature } from '../fingerprint';
import { append } from '../grouping';
import { join, MOST_CANDIDATES, type Node } from './nodes';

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

export function joinSeries(nodes: Node[]): void {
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
