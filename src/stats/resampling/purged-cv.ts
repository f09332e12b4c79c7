// Purged k-fold and its combinatorial form (López de Prado 2018, chapters 7 and 12).
import { evenCuts, type RowRange } from './block-sums';
import type { Split } from './selection';

export interface PurgePlan {
  folds: number;
  purge: number;
  embargo: number;
}

function groups(rows: number, count: number): RowRange[] {
  const cuts = evenCuts(rows, count);
  return cuts.slice(1).map((end, group) => ({ start: cuts[group], end }));
}

/** Trains on every row but the test spans, `purge` rows before each and `embargo` rows after each. */
function splitAround(rows: number, test: RowRange[], { purge, embargo }: PurgePlan): Split {
  const train: RowRange[] = [];
  let start = 0;
  for (const span of test) {
    train.push({ start, end: span.start - purge });
    start = span.end + embargo;
  }
  train.push({ start, end: rows });
  return { train: train.filter((span) => span.start < span.end), test };
}

export function purgedSplits(rows: number, plan: PurgePlan): Split[] {
  return groups(rows, plan.folds).map((fold) => splitAround(rows, [fold], plan));
}

/** Six groups with two tested: 15 splits, in which each group is tested five times. */
export function combinatorialSplits(rows: number, plan: PurgePlan): Split[] {
  const all = groups(rows, 6);
  return all.flatMap((first, index) => all.slice(index + 1).map((second) => splitAround(rows, [first, second], plan)));
}

/** Full histories made of test spans: the k-th path takes each group from the k-th split that tests it. */
export function testPaths(splits: Split[]): { split: number; span: RowRange }[][] {
  const paths: { split: number; span: RowRange }[][] = [];
  const timesTested = new Map<number, number>();
  splits.forEach(({ test }, split) => {
    for (const span of test) {
      const path = timesTested.get(span.start) ?? 0;
      timesTested.set(span.start, path + 1);
      (paths[path] ??= []).push({ split, span });
    }
  });
  return paths;
}
