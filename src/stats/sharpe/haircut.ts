// Multiple-testing adjustments as Harvey and Liu (2015) apply them. Trials without a p-value count as p = 1.
import { phi, phiInverse } from '../distributions';
import type { PerPeriod } from '../units';

export function twoSidedP(sharpe: PerPeriod, observations: number): number {
  return 2 * phi(-Math.abs(sharpe) * Math.sqrt(observations));
}

export function bonferroni(p: number, trials: number): number {
  return Math.min(1, p * trials);
}

function ascending(pValues: number[]): number[] {
  return [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
}

export function holm(pValues: number[], trials: number): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  ascending(pValues).forEach((index, rank) => {
    adjusted[index] = floor = Math.max(floor, bonferroni(pValues[index], trials - rank));
  });
  return adjusted;
}

function harmonic(count: number): number {
  const summed = Math.min(count, 1000);
  let sum = 0;
  for (let term = 1; term <= summed; term++) sum += 1 / term;
  return sum + Math.log((count + 0.5) / (summed + 0.5));
}

/** Benjamini, Hochberg and Yekutieli, in Harvey and Liu's form: the largest p-value is left as it is. */
export function bhy(pValues: number[], trials: number): number[] {
  const [adjusted, order, weight] = [[...pValues], ascending(pValues), trials * harmonic(trials)];
  for (let rank = order.length, ceiling = 1; rank >= 1; rank--) {
    const p = pValues[order[rank - 1]];
    adjusted[order[rank - 1]] = ceiling = Math.min(ceiling, rank === trials ? p : (p * weight) / rank);
  }
  return adjusted;
}

/** The Sharpe ratio whose single-test p-value equals the adjusted one. */
export function haircutSharpe(sharpe: PerPeriod, observations: number, adjusted: number): PerPeriod {
  const size = Math.min(Math.abs(sharpe), Math.abs(phiInverse(adjusted / 2)) / Math.sqrt(observations));
  return (Math.sign(sharpe) * size || 0) as PerPeriod;
}
