// One study's trials.
import { merge, type Link, type Merged, type Sighting } from './identity';
import { clusterOf } from './identity/clusters';
import { unownedLiveRecords } from './identity/matchers/live';
import { isOnDisk, sizeOfTrial, type CountedTries, type Source } from './trial';

export interface Tally {
  merged: Merged[];
  /** Why sightings were taken for one trial. */
  links: Link[];
  total: number;
  /** Trials that the user has struck out, and that nothing else shows. */
  struckOut: number;
  /** Live records that follow several backtests. They are no further trials. */
  liveRecords: Sighting[];
}

/** Failed runs often drop out of a search's table. */
const LEAST_LISTED_SHARE = 0.9;

export function sizeOf(sightings: Merged): number {
  const [{ trial, listed = 0 }] = sightings;
  return sizeOfTrial(trial) - listed;
}

export function hasDatedReturns({ trial }: Sighting): boolean {
  return trial.kind === 'series' && trial.sharpe !== undefined && trial.aspect !== 'trades';
}

/** The sighting whose annual Sharpe ratio stands for the trial: one with returns, where they were seen. */
export function scoredSighting(sightings: Merged): Sighting | undefined {
  return sightings.find(hasDatedReturns) ?? sightings.find(({ trial }) => trial.sharpe !== undefined);
}

export function knownSharpe(sightings: Merged): number | undefined {
  return scoredSighting(sightings)?.trial.sharpe;
}

const isStruck = ({ source }: Sighting): boolean => source.recorded?.struck !== undefined;

/** A version that is struck out goes from the count even while its file still holds it. */
function withoutStruck(sightings: Merged): Merged {
  if (!sightings.some(isStruck)) return sightings;
  const isStillShown = ({ source, twins }: Sighting): boolean =>
    !source.recorded && (twins?.some((twin) => isStruck(twin) && twin.source.path === source.path) ?? false);
  return sightings.filter((sighting) => !isStruck(sighting) && !isStillShown(sighting));
}

/** A search that a notebook shows only by its size is taken to be the listed search of about that size, if there is one. */
function absorbSearches(merged: Merged[], links: Link[]): void {
  const searches = merged.filter(([{ source, trial }]) => trial.kind === 'count' && source.path !== '');
  if (!searches.length) return;
  const lists = new Map<Source, Sighting>();
  for (const sightings of merged)
    for (const each of sightings) if (each.trial.kind !== 'count') lists.set(each.source, each);
  for (const [search] of searches) {
    const { count, searched = count } = search.trial as CountedTries;
    const [list] = [...lists.keys()]
      .filter(({ trials }) => trials.length <= searched && trials.length >= LEAST_LISTED_SHARE * searched)
      .sort((a, b) => b.trials.length - a.trials.length);
    if (!list) continue;
    links.push({ a: lists.get(list)!, b: search, rule: 'search-size', chance: null });
    search.listed = Math.max(0, count - (searched - list.trials.length));
    // Its copies and its record are the same list, which stands for one search only.
    for (const { source } of clusterOf(lists.get(list)!)) lists.delete(source);
  }
}

const totalOf = (merged: Merged[]): number => merged.reduce((total, sightings) => total + sizeOf(sightings), 0);

export function tally(sources: Source[]): Tally {
  const { merged: all, links } = merge(sources);
  const hasStruck = sources.some(({ recorded }) => recorded?.struck);
  const standing = hasStruck ? all.map(withoutStruck).filter(({ length }) => length) : all;
  const live = new Set(unownedLiveRecords(standing));
  const merged = live.size ? standing.filter((sightings) => !live.has(sightings)) : standing;
  const struckOut = hasStruck ? totalOf(all) - totalOf(standing) : 0;
  absorbSearches(merged, links);
  return {
    merged,
    links,
    total: totalOf(merged),
    struckOut,
    liveRecords: [...live].flat().filter(({ source }) => isOnDisk(source)),
  };
}
