import { merge, type Merged, type Merging, type Sighting } from './identity';
import type { Source } from './trial';

export const SETTLING_MS = 2000;

/** One study's trials. */
export interface Tally extends Merging {
  total: number;
}

export function sizeOf([{ trial }]: Merged): number {
  return trial.count ?? 1;
}

export function hasDatedReturns({ trial }: Sighting): boolean {
  return trial.series !== undefined && trial.sharpe !== undefined && trial.side !== 'trades';
}

/** The annual Sharpe ratio, from the trial's returns where they were seen. */
export function knownSharpe(sightings: Merged): number | undefined {
  return (sightings.find(hasDatedReturns) ?? sightings.find(({ trial }) => trial.sharpe !== undefined))?.trial.sharpe;
}

export function tally(sources: Source[]): Tally {
  const sizes = new Set(sources.filter(({ trials }) => !trials[0]?.count).map(({ trials }) => trials.length));
  // A search that a notebook shows only by its size is taken to be the listed search of just that size, if there is one.
  const isListed = ([{ source, trial }]: Merged): boolean => Boolean(source.path) && sizes.delete(trial.count ?? -1);
  const all = merge(sources);
  const listed = new Set(all.results.filter(isListed).map(([{ trial }]) => trial));
  const [merged, results] = [all.merged, all.results].map((each) => each.filter(([{ trial }]) => !listed.has(trial)));
  return { merged, results, total: merged.reduce((total, sightings) => total + sizeOf(sightings), 0) };
}

/** What the ledger lacks: one sighting of each such trial, the one that describes it best. */
export function unrecorded({ results }: Tally, now: number): Source[] {
  const bySource = new Map<Source, Source>();
  for (const sightings of results) {
    // A run that was first seen unfinished is recorded again once it has a score.
    const scored = sightings.filter(({ trial }) => trial.series ?? trial.score !== undefined);
    const candidates = scored.length ? scored : sightings;
    if (candidates.some(({ source }) => source.recorded)) continue;
    const { source, trial } = candidates.find((each) => each.trial.series) ?? candidates[0];
    if (trial.unsettled && now - (source.at ?? 0) < SETTLING_MS) continue;
    const entry = bySource.get(source) ?? { ...source, trials: [] };
    entry.trials.push(trial);
    bySource.set(source, entry);
  }
  return [...bySource.values()];
}
