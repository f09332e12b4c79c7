// The probabilistic Sharpe ratio and the minimum track record length (Bailey and López de Prado 2012).
import { phi, phiInverse } from '../distributions';
import type { PerPeriod } from '../units';

export interface Track {
  sharpe: PerPeriod;
  observations: number;
  skew: number;
  kurtosis: number;
}

export function standardError({ sharpe, observations, skew, kurtosis }: Track): number {
  const spread = 1 - skew * sharpe + ((kurtosis - 1) / 4) * sharpe ** 2;
  // A series with only two values can bring the spread to exactly 0.
  return Math.sqrt(Math.max(spread, Number.EPSILON) / (observations - 1));
}

export function probabilisticSharpe(track: Track, benchmark = 0 as PerPeriod): number {
  return phi((track.sharpe - benchmark) / standardError(track));
}

/** In periods; null when the Sharpe ratio does not exceed the benchmark. */
export function minimumTrackRecord(track: Track, benchmark = 0 as PerPeriod): number | null {
  if (track.sharpe <= benchmark) return null;
  return 1 + (track.observations - 1) * ((standardError(track) * phiInverse(0.95)) / (track.sharpe - benchmark)) ** 2;
}
