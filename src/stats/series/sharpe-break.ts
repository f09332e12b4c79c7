// A fall in the Sharpe ratio at an unknown date: the largest Wald statistic (Andrews 1993).
import type { PerPeriod } from '../units';

export interface SharpeBreak {
  /** The first row after the break. */
  row: number;
  before: PerPeriod;
  after: PerPeriod;
  rowsAfter: number;
  /** The fall over its standard error, for returns without memory. */
  z: number;
}

const LEAST_ROWS_A_SIDE = 10;

function sharpeOfSums(count: number, sum: number, squares: number): PerPeriod {
  const variance = (squares - (sum * sum) / count) / (count - 1);
  return (variance > (1e-12 * squares) / count ? sum / count / Math.sqrt(variance) : 0) as PerPeriod;
}

/** Tries every date between the shares `from` and `to` of the observations. Null for too few rows. */
export function largestFall(returns: Float64Array, from: number, to: number): SharpeBreak | null {
  const whole = { count: 0, sum: 0, squares: 0 };
  const early = { count: 0, sum: 0, squares: 0 };
  const add = (sums: typeof whole, value: number): void => {
    sums.count++;
    sums.sum += value;
    sums.squares += value * value;
  };
  for (const value of returns) if (!Number.isNaN(value)) add(whole, value);
  const first = Math.max(LEAST_ROWS_A_SIDE, from * whole.count);
  const last = Math.min(whole.count - LEAST_ROWS_A_SIDE, to * whole.count);
  let largest: SharpeBreak | null = null;
  for (let row = 0; row < returns.length && early.count <= last; row++) {
    if (Number.isNaN(returns[row])) continue;
    if (early.count >= first) {
      const rowsAfter = whole.count - early.count;
      const before = sharpeOfSums(early.count, early.sum, early.squares);
      const after = sharpeOfSums(rowsAfter, whole.sum - early.sum, whole.squares - early.squares);
      const variance = (1 + before ** 2 / 2) / early.count + (1 + after ** 2 / 2) / rowsAfter;
      const z = (before - after) / Math.sqrt(variance);
      if (!largest || z > largest.z) largest = { row, before, after, rowsAfter, z };
    }
    add(early, returns[row]);
  }
  return largest;
}
