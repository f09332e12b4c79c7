// Picks the best trial on some rows and holds it on others: the step that walk-forward and purged CV share.
import { countBelow } from '../series/moments';
import type { PerPeriod } from '../units';
import { blockSums, score, sharpeOfScore, type BlockSums, type RowRange } from './block-sums';

export interface Split {
  train: RowRange[];
  test: RowRange[];
}

export interface Choice {
  /** -1 when no trial has returns on half of the training rows. */
  column: number;
  trainSharpe: PerPeriod;
}

/** The best trial on each split's training rows, the first on a tie. One pass over the returns serves all splits. */
export function pickBest(columns: Float64Array[], splits: Split[]): Choice[] {
  const edges = new Set(splits.flatMap(({ train }) => train.flatMap(({ start, end }) => [start, end])));
  const sums = blockSums(
    columns,
    [...edges].sort((a, b) => a - b),
  );
  return splits.map(({ train }) => pickOn(sums, train));
}

function addBlock(totals: Float64Array, blocks: Float64Array, block: number): void {
  for (let column = 0, at = block * totals.length; column < totals.length; column++, at++) totals[column] += blocks[at];
}

function pickOn({ cuts, width, counts, sums, squares }: BlockSums, train: RowRange[]): Choice {
  const [count, sum, square] = [new Float64Array(width), new Float64Array(width), new Float64Array(width)];
  let rows = 0;
  for (const { start, end } of train) {
    rows += end - start;
    for (let block = countBelow(cuts, start); cuts[block] < end; block++) {
      addBlock(count, counts, block);
      addBlock(sum, sums, block);
      addBlock(square, squares, block);
    }
  }
  return bestOf(count, sum, square, Math.max(2, rows / 2));
}

function bestOf(count: Float64Array, sum: Float64Array, square: Float64Array, leastRows: number): Choice {
  let best = -1;
  let highest = -Infinity;
  for (let column = 0; column < count.length; column++) {
    const sharpe = sharpeOfScore(score(sum[column], square[column], count[column]), count[column]);
    if (count[column] < leastRows || sharpe <= highest) continue;
    best = column;
    highest = sharpe;
  }
  return { column: best, trainSharpe: (best < 0 ? 0 : highest) as PerPeriod };
}

/** The returns of holding each column over its span; every other row is missing. */
export function stitch(columns: Float64Array[], holdings: { column: number; span: RowRange }[]): Float64Array {
  const stitched = new Float64Array(columns[0].length).fill(NaN);
  for (const { column, span } of holdings) {
    if (column >= 0) stitched.set(columns[column].subarray(span.start, span.end), span.start);
  }
  return stitched;
}
