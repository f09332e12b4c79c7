// What the best of N trials reaches with no edge (Bailey and López de Prado 2014).
import { LIMITS } from '../../core/limits';
import { phiInverse } from '../distributions';
import type { Annual, PerPeriod } from '../units';

const EULER_GAMMA = 0.5772156649015329;

/** The Sharpe ratios that are known on the per-period scale: how many, and their sample variance. */
export interface KnownTrials {
  count: number;
  variance: number;
  /** The user gave this variance for all trials, so it is used as it stands. */
  stated?: boolean;
}

/** E(N): the expected maximum of N standard normal draws. */
export function expectedMaximum(trials: number): number {
  if (trials <= 1) return 0;
  return -(1 - EULER_GAMMA) * phiInverse(1 / trials) - EULER_GAMMA * phiInverse(1 / (trials * Math.E));
}

/**
 * Trials differ by luck and by merit, and only luck belongs in the hurdle. So the known trials' variance
 * is capped at `byLuck`, that of one edgeless trial's Sharpe ratio, which each unknown trial brings too.
 */
export function cappedVariance({ count, variance, stated }: KnownTrials, trials: number, byLuck: number): number {
  if (stated) return variance;
  const capped = Math.min(variance, byLuck);
  if (trials <= count) return capped;
  return ((count - 1) * capped + (trials - count) * byLuck) / (trials - 1);
}

/** The hurdle that the verdict uses, on a sample of this length. */
export function cappedHurdle(known: KnownTrials, trials: number, observations: number): PerPeriod {
  return hurdle(cappedVariance(known, trials, 1 / (observations - 1)), trials);
}

/** The paper's variance, with no cap. An unknown trial brings at least the variance of pure luck. */
export function publishedVariance({ count, variance }: KnownTrials, trials: number, observations: number): number {
  if (trials <= count) return variance;
  return ((count - 1) * variance + (trials - count) * Math.max(variance, 1 / (observations - 1))) / (trials - 1);
}

export function hurdle(variance: number, trials: number): PerPeriod {
  return (Math.sqrt(variance) * expectedMaximum(trials)) as PerPeriod;
}

/** MinBTL and its upper bound, in years (Bailey, Borwein, López de Prado and Zhu 2014). */
export function minimumBacktest(sharpe: Annual, trials: number): { years: number; upperBound: number } {
  return { years: (expectedMaximum(trials) / sharpe) ** 2, upperBound: (2 * Math.log(trials)) / sharpe ** 2 };
}

/** The chance that at least one of N independent tests at level `alpha` passes with no edge. */
export function falseFindChance(alpha: number, trials: number): number {
  return -Math.expm1(trials * Math.log1p(-alpha));
}

/** The largest count from `least` up to the limit for which `holds` is true. Once false, it must stay false. */
export function largestCount(least: number, holds: (trials: number) => boolean): number | null {
  if (!holds(least)) return null;
  let [low, high] = [least, LIMITS.trials.most];
  while (low < high) {
    const middle = Math.max(low + 1, Math.round(Math.sqrt(low * high)));
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
