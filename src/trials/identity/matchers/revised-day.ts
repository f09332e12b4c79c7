// Links a sweep with its rerun after a vendor revised a day of its data. One series that differs on a day may be a
// variant that stopped out there, so it takes several that differ on the same day.
import { append } from '../../../core/grouping';
import { commonest } from '../../../read/table/layout';
import type { SeriesTrial } from '../../trial';
import { changedTeeth } from '../comb';
import { LEAST_NOISE, signaturesAgree } from '../fingerprint';
import { isSeries, type Link, type Sighting } from '../links';
import type { Sorted } from '../sorted';

/** A revised price moves the returns of two days. */
const MOST_CHANGED_TEETH = 2;
const LEAST_VARIANTS = 3;
/** In a shorter series a tooth holds too few rows for its agreement to say much. */
const LEAST_ROWS = 60;
/** Each series is compared with this many of its namesakes. */
const MOST_NAMESAKES = 24;

interface Rerun {
  a: Sighting<SeriesTrial>;
  b: Sighting<SeriesTrial>;
  teeth: number;
}

function mayBeRerun({ series: a, name }: SeriesTrial, { series: b, name: otherName }: SeriesTrial): boolean {
  const sameRows = a.observations === b.observations && a.observations >= LEAST_ROWS;
  const isCopy = signaturesAgree(a.whole, b.whole, LEAST_NOISE / 10);
  return name === otherName && sameRows && a.period?.to === b.period?.to && !isCopy;
}

function rerunsIn(group: Sighting[]): Rerun[] {
  const series = group.filter(isSeries);
  const combs = series.map(({ trial }) => trial.series.comb ?? NaN);
  const reruns: Rerun[] = [];
  for (let first = 0; first < series.length; first++) {
    for (let at = first + 1; at < series.length && at <= first + MOST_NAMESAKES; at++) {
      const teeth = changedTeeth(combs[first], combs[at], MOST_CHANGED_TEETH);
      if (teeth !== undefined && mayBeRerun(series[first].trial, series[at].trial))
        reruns.push({ a: series[first], b: series[at], teeth });
    }
  }
  return reruns;
}

export function revisedDayLinks({ series, byParams, sweepOf }: Sorted): Link[] {
  const byPair = new Map<string, Rerun[]>();
  for (const rerun of series.length ? byParams.flatMap(rerunsIn) : []) {
    const sweeps = [sweepOf(rerun.a), sweepOf(rerun.b)];
    if (sweeps[0] !== sweeps[1]) append(byPair, sweeps.sort().join(), rerun);
  }
  return [...byPair.values()].flatMap((reruns) => {
    const revised = commonest(reruns.map(({ teeth }) => teeth).filter(Boolean)) ?? 0;
    // One time in sixteen a changed tooth keeps its mark.
    const alike = reruns.filter(({ teeth }) => (teeth & ~revised) === 0);
    if (!revised || new Set(alike.map(({ a }) => a.trial.params)).size < LEAST_VARIANTS) return [];
    // It is left weak, since a change of the rule can also touch just one day.
    return alike.map(({ a, b }): Link => ({ a, b, rule: 'revised-day', chance: null }));
  });
}
