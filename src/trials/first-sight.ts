// What the ledger knew of a series before it grew.
import type { Merged } from './identity';
import { fingerprintOf, LEAST_NOISE, signaturesAgree } from './identity/fingerprint';
import { isSeries } from './identity/links';

export interface EarlierVersion {
  /** When it was recorded, in epoch milliseconds. */
  at: number;
  /** How many returns it had then. */
  observations: number;
}

/** The recorded versions that `returns` only extends, oldest first. Their last return may have moved since. */
export function earlierVersions(merged: Merged, returns: Float64Array): EarlierVersion[] {
  const present = returns.filter((value) => !Number.isNaN(value));
  return merged
    .filter(isSeries)
    .flatMap(({ source: { recorded }, trial: { series: then } }) => {
      if (!recorded || then.observations >= present.length) return [];
      const now = fingerprintOf({ returns: present.subarray(0, then.observations), rounding: then.rounding }, null);
      const isUnchanged = (view: 'whole' | 'head'): boolean =>
        Boolean(now?.[view] && then[view] && signaturesAgree(now[view], then[view], LEAST_NOISE));
      return isUnchanged('whole') || isUnchanged('head') ? [{ at: recorded.at, observations: then.observations }] : [];
    })
    .sort((a, b) => a.at - b.at);
}
