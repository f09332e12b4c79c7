// The one place where links become trials.
import { isRecorded, isStrong, type Link, type Sighting } from './links';

export function clusterOf(sighting: Sighting): Sighting[] {
  return sighting.cluster ?? [sighting];
}

/** Whether the ledger holds this very sighting, from this very path. */
export function isOnLedger(sighting: Sighting): boolean {
  const { source, twins } = sighting;
  return isRecorded(sighting) || (twins?.some((twin) => twin.source.recorded?.path === source.path) ?? false);
}

/** A file that was copied or moved after the ledger took its trial. */
function isDisplaced(sighting: Sighting): boolean {
  const isOriginal = (twin: Sighting): boolean => isRecorded(twin) && twin.trial.kind === sighting.trial.kind;
  return !isOnLedger(sighting) && (sighting.twins?.some(isOriginal) ?? false);
}

/**
 * Two sightings are not one trial if a source lists them both. Nor does a weak link join two recorded trials through a
 * file that has only been moved or copied, since the count would then fall.
 */
export function mayJoin(link: Link): boolean {
  const { a, b } = link;
  const [own, others] = [clusterOf(a), clusterOf(b)];
  if (own.some(({ source }) => others.some((other) => other.source === source))) return false;
  if (isStrong(link) || !own.some(isRecorded) || !others.some(isRecorded)) return true;
  return !isDisplaced(a) && !isDisplaced(b);
}

/** Takes the surest links first, so that a looser one cannot take a trial's place. Returns those that joined something. */
export function joinClusters(links: Link[]): Link[] {
  return links
    .sort((a, b) => (a.chance ?? 1) - (b.chance ?? 1))
    .filter((link) => {
      const isKnown = link.a.cluster !== undefined && link.a.cluster === link.b.cluster;
      if (isKnown || !mayJoin(link)) return false;
      const [small, large] = [clusterOf(link.a), clusterOf(link.b)].sort((a, b) => a.length - b.length);
      large[0].cluster = large;
      for (const sighting of small) {
        sighting.cluster = large;
        large.push(sighting);
      }
      return true;
    });
}

/** Notes which sightings the links so far have tied together. */
export function markTwins(links: Link[]): void {
  for (const { a } of links) {
    if (a.twins) continue;
    const twins = [...clusterOf(a)];
    for (const twin of twins) twin.twins = twins;
  }
}
