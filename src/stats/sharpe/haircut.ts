// Multiple-testing adjustments as Harvey and Liu (2015) apply them. Trials without a p-value count as p = 1.
import { phi, phiInverse } from '../distributions';
import { countBelow } from '../series/moments';
import type { PerPeriod } from '../units';

export function twoSidedP(sharpe: PerPeriod, observations: number): number {
  return 2 * phi(-Math.abs(sharpe) * Math.sqrt(observations));
}

export function bonferroni(p: number, trials: number): number {
  return Math.min(1, p * trials);
}

/** Gives the adjusted value of any of the p-values that it was made from. */
export type Adjustment = (p: number) => number;

/** `sorted` is ascending. */
export function holm(sorted: Float64Array, trials: number): Adjustment {
  let floor = 0;
  const adjusted = sorted.map((p, rank) => (floor = Math.max(floor, bonferroni(p, trials - rank))));
  return (p) => adjusted[countBelow(sorted, p)];
}

function harmonic(count: number): number {
  const summed = Math.min(count, 1000);
  let sum = 0;
  for (let term = 1; term <= summed; term++) sum += 1 / term;
  return sum + Math.log((count + 0.5) / (summed + 0.5));
}

/** Benjamini, Hochberg and Yekutieli, in Harvey and Liu's form: the largest p-value is left as it is. */
export function bhy(sorted: Float64Array, trials: number): Adjustment {
  const adjusted = new Float64Array(sorted.length);
  const weight = trials * harmonic(trials);
  for (let rank = sorted.length, ceiling = 1; rank >= 1; rank--) {
    const p = sorted[rank - 1];
    adjusted[rank - 1] = ceiling = Math.min(ceiling, rank === trials ? p : (p * weight) / rank);
  }
  return (p) => adjusted[countBelow(sorted, p)];
}

/** The Sharpe ratio whose single-test p-value equals the adjusted one. */
export function haircutSharpe(sharpe: PerPeriod, observations: number, adjusted: number): PerPeriod {
  const size = Math.min(Math.abs(sharpe), Math.abs(phiInverse(adjusted / 2)) / Math.sqrt(observations));
  return (Math.sign(sharpe) * size || 0) as PerPeriod;
}
