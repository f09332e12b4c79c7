import { phi } from '../distributions';
import type { PerPeriod } from '../units';
import { moments, type Moments } from './moments';

export interface Pair {
  first: Moments;
  second: Moments;
  correlation: number;
}

/** Two series on the rows where both are present. */
export function pair(a: Float64Array, b: Float64Array): Pair {
  const first = moments(a.map((value, row) => (Number.isNaN(b[row]) ? NaN : value)));
  const second = moments(b.map((value, row) => (Number.isNaN(a[row]) ? NaN : value)));
  if (first.flat || second.flat) return { first, second, correlation: 0 };
  let products = 0;
  for (let row = 0; row < a.length; row++) products += (a[row] - first.mean) * (b[row] - second.mean) || 0;
  return { first, second, correlation: products / (first.observations - 1) / first.deviation / second.deviation };
}

/** Jobson and Korkie's test with Memmel's (2003) correction, one-sided. It assumes normal, independent returns. */
export function sharpeDifference({ first, second, correlation }: Pair): { difference: PerPeriod; pValue: number } {
  const [a, b] = [first.sharpe, second.sharpe];
  const variance = (2 - 2 * correlation + (a * a + b * b - 2 * a * b * correlation ** 2) / 2) / first.observations;
  return { difference: (a - b) as PerPeriod, pValue: variance > 1e-15 ? phi((b - a) / Math.sqrt(variance)) : 0.5 };
}
