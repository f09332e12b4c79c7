import type { Split } from './selection';

export interface WalkForwardPlan {
  train: number;
  test: number;
  anchored: boolean;
}

/** Rolls by `test` rows. A shorter last window is kept. */
export function walkForwardSplits(rows: number, { train, test, anchored }: WalkForwardPlan): Split[] {
  const splits: Split[] = [];
  for (let start = train; start < rows; start += test) {
    splits.push({
      train: [{ start: anchored ? 0 : start - train, end: start }],
      test: [{ start, end: Math.min(rows, start + test) }],
    });
  }
  return splits;
}
