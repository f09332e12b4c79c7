import type { PerPeriod } from '../units';

/** Rows from `start` up to, and without, `end`. */
export interface RowRange {
  start: number;
  end: number;
}

/** Each column's count, sum and sum of squares between consecutive cuts, at `block * width + column`. */
export interface BlockSums {
  cuts: number[];
  width: number;
  counts: Float64Array;
  sums: Float64Array;
  squares: Float64Array;
}

/** The edges of `blocks` contiguous blocks that keep every row, the first ones longer. */
export function evenCuts(rows: number, blocks: number): number[] {
  const [length, longer] = [Math.floor(rows / blocks), rows % blocks];
  return Array.from({ length: blocks + 1 }, (_, block) => block * length + Math.min(block, longer));
}

export function blockSums(columns: Float64Array[], cuts: number[]): BlockSums {
  const size = (cuts.length - 1) * columns.length;
  const result: BlockSums = {
    cuts,
    width: columns.length,
    counts: new Float64Array(size),
    sums: new Float64Array(size),
    squares: new Float64Array(size),
  };
  columns.forEach((values, column) => sumColumn(values, column, result));
  return result;
}

function sumColumn(values: Float64Array, column: number, { cuts, width, counts, sums, squares }: BlockSums): void {
  for (let block = 0; block + 1 < cuts.length; block++) {
    let count = 0;
    let sum = 0;
    let square = 0;
    for (let row = cuts[block], end = cuts[block + 1]; row < end; row++) {
      const value = values[row];
      if (Number.isNaN(value)) continue;
      count++;
      sum += value;
      square += value * value;
    }
    counts[block * width + column] = count;
    sums[block * width + column] = sum;
    squares[block * width + column] = square;
  }
}

/** Orders series of one length as their Sharpe ratios do, with no square root. A flat series scores 0. */
export function score(sum: number, squares: number, count: number): number {
  return sum * sum < squares * count * (1 - 1e-12) ? (sum * Math.abs(sum)) / squares : 0;
}

export function sharpeOfScore(value: number, count: number): PerPeriod {
  const size = Math.abs(value);
  return (size && Math.sign(value) * Math.sqrt((size * (count - 1)) / (count * (count - size)))) as PerPeriod;
}
