import type { TimelinePoint } from '../../present/view';
import { cappedHurdle } from '../../stats/sharpe/hurdle';
import { annualise, toPerPeriod, type Annual } from '../../stats/units';
import type { Merged } from '../../trials/identity';
import { knownSharpe, sizeOf } from '../../trials/tally';

const MOST_POINTS = 200;

/** The count, its hurdle on the audited sample, and the best Sharpe ratio so far, at each time that trials were added. */
export function timelineOf(merged: Merged[], observations: number, periodsPerYear: number | null): TimelinePoint[] {
  const now = Date.now();
  const firstSeen = (sightings: Merged): number =>
    sightings.reduce((first, { source }) => Math.min(first, source.at ?? Infinity), now);
  const ordered = merged.map((sightings) => ({ sightings, at: firstSeen(sightings) })).sort((a, b) => a.at - b.at);
  const step = Math.ceil(ordered.length / MOST_POINTS);
  const points: TimelinePoint[] = [];
  let [trials, known, sum, squares, best, lastShown] = [0, 0, 0, 0, -Infinity, -Infinity];
  ordered.forEach(({ sightings, at }, index) => {
    trials += sizeOf(sightings);
    const annual = knownSharpe(sightings);
    if (annual !== undefined && periodsPerYear) {
      const sharpe = toPerPeriod(annual as Annual, periodsPerYear);
      [known, sum, squares, best] = [known + 1, sum + sharpe, squares + sharpe ** 2, Math.max(best, annual)];
    }
    const next = ordered[index + 1];
    if (next && (next.at === at || index - lastShown < step)) return;
    lastShown = index;
    const variance = known > 1 ? Math.max(0, squares - (sum * sum) / known) / (known - 1) : 0;
    const height = cappedHurdle({ count: Math.max(1, known), variance }, trials, observations);
    points.push({ at, trials, hurdle: periodsPerYear && annualise(height, periodsPerYear), best: known ? best : null });
  });
  return points;
}
