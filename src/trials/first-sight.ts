// What the ledger knew of a series before it grew.
import type { Merged } from './identity';
import { fingerprintOf, LEAST_NOISE, signaturesAgree, type Fingerprint } from './identity/fingerprint';
import { isSeries } from './identity/links';

export interface EarlierVersion {
  /** When it was recorded, in epoch milliseconds. */
  at: number;
  /** How many returns it had then. */
  observations: number;
}

function goesOn(later: Fingerprint, earlier: Fingerprint): boolean {
  if (later.period && earlier.period) return later.period.from >= earlier.period.to;
  return later.levels !== undefined && later.levels.first === earlier.levels?.last;
}

/**
 * The recorded versions that `returns` only extends, oldest first. Their last return may have moved since. A piece of a
 * run is none if the next piece was known as soon.
 */
export function earlierVersions(merged: Merged, returns: Float64Array): EarlierVersion[] {
  const present = returns.filter((value) => !Number.isNaN(value));
  const known = merged
    .filter(isSeries)
    .flatMap(({ source: { recorded }, trial: { series } }) => (recorded ? [{ at: recorded.at, series }] : []));
  return known
    .filter(({ at, series: then }) => {
      if (then.observations >= present.length || known.some((other) => other.at <= at && goesOn(other.series, then)))
        return false;
      const now = fingerprintOf({ returns: present.subarray(0, then.observations), rounding: then.rounding }, null);
      const isUnchanged = (view: 'whole' | 'head'): boolean =>
        Boolean(now?.[view] && then[view] && signaturesAgree(now[view], then[view], LEAST_NOISE));
      return isUnchanged('whole') || isUnchanged('head');
    })
    .map(({ at, series }) => ({ at, observations: series.observations }))
    .sort((a, b) => a.at - b.at);
}
