// Picks the best trial on some rows and holds it on others: the step that walk-forward and purged CV share.
import { blockSums, score, sharpeOfScore, type BlockSums, type Span } from './block-sums';
import { countBelow } from './moments';
import type { PerPeriod } from './units';

export interface Split {
  train: Span[];
  test: Span[];
}

export interface Pick {
  /** -1 when no trial has returns on half of the training rows. */
  column: number;
  trainSharpe: PerPeriod;
}

/** The best trial on each split's training rows, the first on a tie. One pass over the returns serves all splits. */
export function pickBest(columns: Float64Array[], splits: Split[]): Pick[] {
  const edges = new Set(splits.flatMap(({ train }) => train.flatMap(({ start, end }) => [start, end])));
  const sums = blockSums(columns, [...edges].sort((a, b) => a - b));
  return splits.map(({ train }) => pickOn(sums, train));
}

function pickOn({ cuts, width, counts, sums, squares }: BlockSums, train: Span[]): Pick {
  const [count, sum, square] = [new Int32Array(width), new Float64Array(width), new Float64Array(width)];
  let rows = 0;
  for (const { start, end } of train) {
    rows += end - start;
    for (let block = countBelow(cuts, start); cuts[block] < end; block++) {
      for (let column = 0, at = block * width; column < width; column++, at++) {
        count[column] += counts[at];
        sum[column] += sums[at];
        square[column] += squares[at];
      }
    }
  }
  const best: Pick = { column: -1, trainSharpe: 0 as PerPeriod };
  for (let column = 0; column < width; column++) {
    if (count[column] < Math.max(2, rows / 2)) continue;
    const trainSharpe = sharpeOfScore(score(sum[column], square[column], count[column]), count[column]);
    if (best.column < 0 || trainSharpe > best.trainSharpe) Object.assign(best, { column, trainSharpe });
  }
  return best;
}

/** The returns of holding each column over its span; every other row is missing. */
export function stitch(columns: Float64Array[], holdings: { column: number; span: Span }[]): Float64Array {
  const stitched = new Float64Array(columns[0].length).fill(NaN);
  for (const { column, span } of holdings) {
    if (column >= 0) stitched.set(columns[column].subarray(span.start, span.end), span.start);
  }
  return stitched;
}
