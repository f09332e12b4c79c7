import { enforceLimit } from '../core/limits';
import { plural } from '../core/plural';
import { refuse } from '../core/refusal';
import type { RowRange } from '../stats/resampling/block-sums';
import { combinatorialSplits, purgedSplits } from '../stats/resampling/purged-cv';
import type { Split } from '../stats/resampling/selection';
import { walkForwardSplits } from '../stats/resampling/walk-forward';
import { requireWhole, settle, type Settings } from './settings';
import { purgePlan, walkForwardPlan } from './windows';

export type SplitMethod = 'purged' | 'combinatorial' | 'walk-forward';
export type RowIndices = [train: number[], test: number[]][];

function splitsBy(
  method: SplitMethod,
  rows: number,
  periodsPerYear: number | null,
  settings: Settings,
): Split[] | null {
  if (method === 'walk-forward') {
    const plan = walkForwardPlan(rows, periodsPerYear, settings);
    return plan && walkForwardSplits(rows, plan);
  }
  const plan = purgePlan(rows, periodsPerYear, settings);
  return plan && (method === 'purged' ? purgedSplits : combinatorialSplits)(rows, plan);
}

/** Pairs of train and test row indices, as scikit-learn's `cv=` takes them. */
export function rowIndices(
  method: SplitMethod,
  rows: number,
  periodsPerYear: number | null,
  given: Partial<Settings>,
): RowIndices {
  requireWhole('rows', rows, 1);
  const splits = splitsBy(method, rows, periodsPerYear, settle(given));
  if (!splits) return refuse('bad-option', `It takes more than ${plural(rows, 'row')} to split.`);
  if (splits.some(({ train }) => !train.length)) {
    refuse(
      'bad-option',
      `The purge and the embargo leave nothing to train on. Up to ${plural(Math.floor(rows / 3) - 1, 'row')} together would fit.`,
    );
  }
  enforceLimit('cells', rows * splits.length);
  const list = (spans: RowRange[]): number[] =>
    spans.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, row) => start + row));
  return splits.map(({ train, test }) => [list(train), list(test)]);
}
