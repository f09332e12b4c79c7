// What the ledger lacks.
import { append } from '../../core/grouping';
import type { Sighting } from '../identity';
import { isOnLedger } from '../identity/clusters';
import { isRecorded, isStrong } from '../identity/links';
import type { Tally } from '../tally';
import type { Source, Trial } from '../trial';

/** A file that looks half-written is recorded once it has been left alone for this long. */
export const SETTLING_MS = 2000;

export function isSettling({ at = 0 }: Source, { unsettled }: Trial, now: number): boolean {
  return unsettled === true && Math.abs(now - at) < SETTLING_MS;
}

/** A run that was first seen unfinished is recorded again once it has a score, and once more with its returns. */
function detailOf({ trial }: Sighting): number {
  const known = trial.sharpe === undefined ? 0 : 1;
  if (trial.kind === 'series') return 3 + known;
  return trial.kind === 'row' && trial.score ? 1 + known : 0;
}

/** Of sightings that are surely one result, the one that describes it best, unless the ledger has one as good. */
function bestNew(twins: Sighting[]): Sighting | undefined {
  const best = twins.reduce((a, b) => {
    const gain = detailOf(b) - detailOf(a);
    return gain > 0 || (gain === 0 && isRecorded(b)) ? b : a;
  });
  return isRecorded(best) ? undefined : best;
}

/** Only a strong link keeps a sighting off the ledger. Both ends of a weak one go on it, so that it outlasts their files. */
export function unrecorded({ merged, links }: Tally, now: number): Source[] {
  const wanted = new Set<Sighting>();
  const weakEnds = new Set(links.flatMap((link) => (isStrong(link) ? [] : [link.a, link.b])));
  for (const sightings of merged) {
    if (sightings.every(isRecorded)) continue;
    const results = new Map<unknown, Sighting[]>();
    for (const sighting of sightings) append(results, sighting.twins ?? sighting, sighting);
    for (const twins of results.values()) {
      const ends = twins.filter((twin) => weakEnds.has(twin) && !isOnLedger(twin));
      const best = bestNew([...ends, ...twins]);
      for (const sighting of best ? [best, ...ends] : ends) wanted.add(sighting);
    }
  }
  const bySource = new Map<Source, Trial[]>();
  for (const { source, trial } of wanted) {
    if (!isSettling(source, trial, now)) append(bySource, source, trial);
  }
  return [...bySource].map(([source, trials]) => ({ ...source, trials }));
}
