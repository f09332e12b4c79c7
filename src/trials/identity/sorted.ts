// Sightings in the groups that several matchers need, worked out once.
import { append } from '../../core/grouping';
import type { RowTrial, SeriesTrial, Source } from '../trial';
import { isRecorded, isRow, isSeries, placeOf, type Sighting } from './links';

export interface Sorted {
  series: Sighting<SeriesTrial>[];
  /** The series that are on the ledger, and those that are not. */
  recorded: Sighting<SeriesTrial>[];
  fresh: Sighting<SeriesTrial>[];
  rows: Sighting<RowTrial>[];
  /** Groups of two or more whose parameters have the same values. */
  byParams: Sighting[][];
  /** The series whose number of returns fits that of some fresh one. This spares most rules a look at a large ledger. */
  fittingFresh(fits: (own: number, fresh: number) => boolean): Sighting<SeriesTrial>[];
  /** Which sweep a sighting belongs to: its source, or for a run with a file to itself, its path without the numbers. */
  sweepOf(sighting: Sighting): number;
}

function sweepNumbers(): Sorted['sweepOf'] {
  const [bySource, byPlace] = [new Map<Source, number>(), new Map<string, number>()];
  return ({ source, trial }) => {
    const known = bySource.get(source);
    if (known !== undefined) return known;
    const place = `${Boolean(source.recorded)} ${placeOf(source).path.replace(/\d+/g, '#')}`;
    const sweep = (trial.aspect ? byPlace.get(place) : undefined) ?? bySource.size;
    if (trial.aspect) byPlace.set(place, sweep);
    bySource.set(source, sweep);
    return sweep;
  };
}

export function sortOut(sightings: Sighting[]): Sorted {
  const [series, recorded, fresh]: Sighting<SeriesTrial>[][] = [[], [], []];
  const rows: Sighting<RowTrial>[] = [];
  const byParams = new Map<string, Sighting[]>();
  const byObservations = new Map<number, Sighting<SeriesTrial>[]>();
  for (const sighting of sightings) {
    const { params } = sighting.trial;
    if (params !== undefined) append(byParams, params, sighting);
    if (isRow(sighting)) rows.push(sighting);
    if (!isSeries(sighting)) continue;
    series.push(sighting);
    (isRecorded(sighting) ? recorded : fresh).push(sighting);
    append(byObservations, sighting.trial.series.observations, sighting);
  }
  const ofFresh = [...new Set(fresh.map(({ trial }) => trial.series.observations))];
  return {
    series,
    recorded,
    fresh,
    rows,
    byParams: [...byParams.values()].filter((group) => group.length > 1),
    fittingFresh: (fits) => {
      const fitting: Sighting<SeriesTrial>[] = [];
      for (const [own, group] of byObservations) {
        if (ofFresh.some((other) => fits(own, other))) for (const sighting of group) fitting.push(sighting);
      }
      return fitting;
    },
    sweepOf: sweepNumbers(),
  };
}
