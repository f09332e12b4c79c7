// The probability that a search with no edge yields a winner at least this good. See docs/method.md.
import { studentTail, studentTailInverse } from '../distributions';
import { bootstrapTail, type Bootstrap } from '../resampling/bootstrap';
import { quantile } from '../series/moments';
import type { PerPeriod } from '../units';
import { cappedVariance, hurdle, type KnownTrials } from './hurdle';
import { standardError, type Track } from './psr';

/** All that luck depends on but the trial count, so that any count can be tried without resampling. */
export interface Search {
  track: Track;
  /** The Sharpe ratio's standard error, widened for memory in the returns, and its degrees of freedom. */
  error: number;
  freedom: number;
  known: KnownTrials;
  withReturns: number;
  resampled: Bootstrap | null;
}

/** How many times the variance of a mean grows for the memory in the returns. */
export function memoryInflation(autocorrelation: number, observations: number): number {
  const unbiased = autocorrelation + (1 + 3 * autocorrelation) / observations;
  const memory = Math.min(0.95, Math.max(0, unbiased));
  return (1 + memory) / (1 - memory);
}

/** `autocorrelation` is null for a claim that comes without returns. */
export function cautiousError(track: Track, autocorrelation: number | null): { error: number; freedom: number } {
  const { observations } = track;
  const inflation = autocorrelation === null ? 1 : memoryInflation(autocorrelation, observations);
  return {
    error: Math.max(standardError(track), 1 / Math.sqrt(observations - 1)) * Math.sqrt(inflation),
    freedom: Math.max(2, observations / inflation - 1),
  };
}

/** Returns with memory spread further by luck alone, so here the cap follows the cautious error. */
function hurdleAt({ known, error }: Search, trials: number): PerPeriod {
  return hurdle(cappedVariance(known, trials, error ** 2), trials);
}

function singleTail({ error, freedom }: Search, sharpe: number): number {
  return studentTail(sharpe / error, freedom);
}

/** `trials` is at least the number of trials with returns. */
export function luckAt(search: Search, trials: number, sharpe: PerPeriod = search.track.sharpe): number {
  const single = singleTail(search, sharpe);
  const { resampled } = search;
  const seen = resampled ? bootstrapTail(resampled.maxima, sharpe * resampled.tPerSharpe) : single;
  const unseen = trials - search.withReturns;
  if (unseen === 0) return seen;
  const independent = -Math.expm1(Math.log1p(-seen) + unseen * Math.log1p(-single));
  return Math.max(seen, Math.min(independent, singleTail(search, sharpe - hurdleAt(search, trials))));
}

/** The number of independent trials whose best passes `sharpe` with the chance `alpha`. */
export function independentTrialsFor(search: Search, sharpe: number, alpha: number): number {
  return Math.log1p(-alpha) / Math.log1p(-Math.max(singleTail(search, sharpe), 1e-15));
}

/**
 * For each count, the Sharpe ratio at which luck falls to `alpha`, the standard error held as it is.
 * The trials with returns stand in as the number of independent ones that has the same critical value.
 */
export function sharpeToPass(search: Search, alpha: number): (trials: number) => PerPeriod {
  const { resampled, error, freedom } = search;
  const alone = error * studentTailInverse(alpha, freedom);
  const seen = resampled ? quantile(resampled.maxima, 1 - alpha) / resampled.tPerSharpe : alone;
  const equivalent = independentTrialsFor(search, seen, alpha);
  return (trials) => {
    const each = -Math.expm1(Math.log1p(-alpha) / (equivalent + trials - search.withReturns));
    const independent = error * studentTailInverse(each, freedom);
    return Math.max(seen, Math.min(independent, hurdleAt(search, trials) + alone)) as PerPeriod;
  };
}

/** How many independent trials would give the bootstrap's median winner. For display: it never enters DSR. */
export function effectiveTrials({ resampled, withReturns }: Search, trials: number): number {
  if (!resampled) return trials;
  const tail = studentTail(quantile(resampled.maxima, 0.5), Math.max(1, resampled.blocks - 1));
  return Math.min(withReturns, Math.max(1, Math.log(0.5) / Math.log1p(-tail))) + trials - withReturns;
}
