// Joins series that hold the same returns, or the same over most of their days.
import { append } from '../../core/grouping';
import { anchorStep, markAt, MOST_NOISE, signaturesAgree, type Stretch } from './fingerprint';
import { MOST_CANDIDATES, rowsOf, unite, type Node } from './nodes';
import { signatureOver, type TimeRange } from './rolling-period';
import type { Signature } from './signature';

const MOST_ROLLED_STEPS = 4;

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

function mergeIfAgreed(node: Node, own: Signature, other: Node, theirs: Signature): void {
  if (other.source === node.source || other.trial.repeat !== node.trial.repeat) return;
  if (signaturesAgree(own, theirs, node.trial.series!, other.trial.series!)) unite(node, other);
}

type View = 'whole' | 'tail' | 'head';

function mergeViews(nodes: Node[], reach: number, target: View, views: View[]): void {
  const grid = signatureGrid(reach);
  for (const node of nodes) grid.add(node.trial.series![target]!, node);
  for (const view of views) {
    for (const node of nodes) {
      const own = node.trial.series![view]!;
      for (const other of grid.near(own)) {
        if (view === target || rowsOf(other) !== rowsOf(node))
          mergeIfAgreed(node, own, other, other.trial.series![target]!);
      }
    }
  }
}

/** Series that end on the same day are left to the stricter tests, so that variants that differ little stay apart. */
function mergeRolled(nodes: Node[], reach: number): void {
  const lastOf = ({ trial }: Node): number => trial.series!.middle!.last;
  if (nodes.every((node) => lastOf(node) === lastOf(nodes[0]))) return;
  const byEnd = new Map<number, { span: TimeRange; grid: Grid }[]>();
  for (const node of nodes) {
    const span = node.trial.series!.middle!;
    const known = byEnd.get(span.to)?.find((each) => each.span.from === span.from);
    const grid = known?.grid ?? signatureGrid(reach);
    if (!known) append(byEnd, span.to, { span, grid });
    grid.add(span.signature, node);
  }
  for (const node of nodes) {
    const { running, middle } = node.trial.series!;
    if (!running || !middle) continue;
    for (let back = 0; back <= MOST_ROLLED_STEPS; back++) {
      for (const { span, grid } of byEnd.get(middle.to - back * running.step) ?? []) {
        const own =
          Math.abs(span.from - middle.from) <= MOST_ROLLED_STEPS * running.step && signatureOver(running, span);
        if (!own) continue;
        for (const other of grid.near(own))
          if (lastOf(other) !== lastOf(node)) mergeIfAgreed(node, own, other, other.trial.series!.middle!.signature);
      }
    }
  }
}

function mergeLonger(nodes: Node[], reach: number, stretchOf: (node: Node) => Stretch): void {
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
    const { length } = stretchOf(node);
    for (const [step, { shortest, grid }] of anchors) {
      if (shortest >= length) continue;
      const mark = markAt(stretchOf(node), step);
      for (const other of mark.length ? grid.near(mark) : [])
        if (stretchOf(other).length < length && rowsOf(other) !== rowsOf(node))
          mergeIfAgreed(node, mark, other, stretchOf(other).anchor);
    }
  }
}

/** Where one series is said to have days that the other lacks, their rows must differ: else it only starts to trade sooner. */
export function mergeSeries(nodes: Node[]): void {
  const reach = Math.min(
    MOST_NOISE,
    nodes.reduce((most, { trial }) => Math.max(most, trial.series?.noise ?? 0), 0),
  );
  // Exact matches first, so that a looser one cannot take a trial's place.
  const having = (part: 'head' | 'backwards' | 'middle'): Node[] => nodes.filter(({ trial }) => trial.series![part]);
  mergeViews(nodes, reach, 'whole', ['whole', 'tail']);
  mergeViews(having('head'), reach, 'head', ['head']);
  mergeLonger(nodes, reach, ({ trial }) => trial.series!);
  mergeLonger(having('backwards'), reach, ({ trial }) => trial.series!.backwards!);
  mergeRolled(having('middle'), reach);
}
