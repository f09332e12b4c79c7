// Joins series that hold the same returns, or the same and some more.
import { anchorStep, MOST_NOISE, signaturesAgree, type Signature, type Stretch } from '../fingerprint';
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

function joinIfAgreed(node: Node, own: Signature, other: Node, theirs: Signature): void {
  if (other.source === node.source || other.trial.repeat !== node.trial.repeat) return;
  if (signaturesAgree(own, theirs, node.trial.series!, other.trial.series!)) join(node, other);
}

function joinWholes(nodes: Node[], reach: number): void {
  const wholes = signatureGrid(reach);
  for (const node of nodes) wholes.add(node.trial.series!.whole, node);
  for (const side of ['whole', 'tail'] as const) {
    for (const node of nodes) {
      const own = node.trial.series![side];
      for (const other of wholes.near(own)) joinIfAgreed(node, own, other, other.trial.series!.whole);
    }
  }
}

function joinLonger(nodes: Node[], reach: number, stretchOf: (node: Node) => Stretch): void {
  const anchors = new Map<number, { shortest: number; grid: Grid }>();
  for (const node of nodes) {
    const { anchor, length } = stretchOf(node);
    if (!anchor.length) continue;
    const step = anchors.get(anchorStep(length)) ?? { shortest: length, grid: signatureGrid(reach) };
    step.shortest = Math.min(step.shortest, length);
    step.grid.add(anchor, node);
    anchors.set(anchorStep(length), step);
  }
  for (const node of nodes) {
    const { length, marks, anchor } = stretchOf(node);
    for (const [step, { shortest, grid }] of anchors) {
      if (shortest >= length) continue;
      const mark = marks ? marks.slice(4 * step, 4 * step + 4) : step === anchorStep(length) ? anchor : [];
      for (const other of mark.length ? grid.near(mark) : [])
        if (stretchOf(other).length < length) joinIfAgreed(node, mark, other, stretchOf(other).anchor);
    }
  }
}

export function joinSeries(nodes: Node[]): void {
  const reach = Math.min(
    MOST_NOISE,
    nodes.reduce((most, { trial }) => Math.max(most, trial.series?.noise ?? 0), 0),
  );
  // Exact matches first, so that a looser one cannot take a trial's place.
  joinWholes(nodes, reach);
  joinLonger(nodes, reach, ({ trial }) => trial.series!);
  joinLonger(
    nodes.filter(({ trial }) => trial.series?.backwards),
    reach,
    ({ trial }) => trial.series!.backwards!,
  );
}
