// Sightings in the groups that several matchers need, worked out once.
import { append } from '../../core/grouping';
import type { RowTrial, SeriesTrial, Source } from '../trial';
import { isRow, isSeries, placeOf, type Sighting } from './links';

export interface Sorted {
  series: Sighting<SeriesTrial>[];
  rows: Sighting<RowTrial>[];
  /** Groups of two or more whose parameters have the same values. */
  byParams: Sighting[][];
  /** Which sweep a sighting belongs to: its source, or for a run with a file to itself, its path without the numbers. */
  sweepOf(sighting: Sighting): number;
}

export function sortOut(sightings: Sighting[]): Sorted {
  const byParams = new Map<string, Sighting[]>();
  for (const sighting of sightings) {
    const { params } = sighting.trial;
    if (params !== undefined) append(byParams, params, sighting);
  }
  const [bySource, byPlace] = [new Map<Source, number>(), new Map<string, number>()];
  function sweepOf({ source, trial }: Sighting): number {
    const known = bySource.get(source);
    if (known !== undefined) return known;
    const place = `${Boolean(source.recorded)} ${placeOf(source).path.replace(/\d+/g, '#')}`;
    const sweep = (trial.aspect ? byPlace.get(place) : undefined) ?? bySource.size;
    if (trial.aspect) byPlace.set(place, sweep);
    bySource.set(source, sweep);
    return sweep;
  }
  return {
    series: sightings.filter(isSeries),
    rows: sightings.filter(isRow),
    byParams: [...byParams.values()].filter((group) => group.length > 1),
    sweepOf,
  };
}
