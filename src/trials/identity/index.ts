// Across sources the same trial counts once. Within one source, each row or column is a trial of its own.
import type { Source } from '../trial';
import { clusterOf, joinClusters, markTwins } from './clusters';
import { isSeries, isStrong, placeOf, type Link, type Sighting } from './links';
import { logarithmLinks, resamplingLinks, scoreLinks, totalReturnLinks } from './matchers/figures';
import { liveLinks } from './matchers/live';
import { pieceLinks } from './matchers/pieces';
import { revisedDayLinks } from './matchers/revised-day';
import { logIdLinks, nameLinks, parameterLinks } from './matchers/rounded-scores';
import { breakdownLinks, namedSampleLinks, runFileLinks, sampleLinks } from './matchers/run-files';
import { runIdLinks, unchangedLinks } from './matchers/same-result';
import { seriesLinks } from './matchers/series';
import { isHeldOut } from './run-name';
import { sortOut, type Sorted } from './sorted';

export type { Link, Sighting };

/** Every sighting of one trial, in the order of the sources; held-out data last, since the search ran on the rest. */
export type Merged = Sighting[];

export interface Merging {
  merged: Merged[];
  /** The links that joined them. */
  links: Link[];
}

/** These go by what the sightings hold. Their order does not matter, since the surest links are taken first. */
const CONTENT_MATCHERS: ((sorted: Sorted) => Link[])[] = [
  seriesLinks,
  revisedDayLinks,
  resamplingLinks,
  logarithmLinks,
  scoreLinks,
  totalReturnLinks,
  parameterLinks,
  nameLinks,
  logIdLinks,
];

/** These go by where the sightings lie, and pair up the trials that the links before them have left apart. */
const PLACE_MATCHERS: ((bySource: Sighting[][]) => Link[])[] = [
  pieceLinks,
  runFileLinks,
  sampleLinks,
  namedSampleLinks,
  breakdownLinks,
  liveLinks,
];

/** A recorded sighting that its file still shows, read the same way, would only repeat that file's links. */
function echoesIn(unchanged: Link[]): Set<Sighting> {
  const isReadAlike = ({ a, b }: Link): boolean =>
    !isSeries(a) || !isSeries(b) || Math.abs(a.trial.series.sharpe - b.trial.series.sharpe) < 1e-9;
  const isInPlace = ({ a, b }: Link): boolean => placeOf(a.source).path === placeOf(b.source).path;
  return new Set(unchanged.filter((link) => isReadAlike(link) && isInPlace(link)).map(({ b }) => b));
}

function linksOf(bySource: Sighting[][], all: Sighting[]): Link[] {
  const unchanged = unchangedLinks(bySource);
  const echoes = echoesIn(unchanged);
  const sorted = sortOut(echoes.size ? all.filter((sighting) => !echoes.has(sighting)) : all);
  const byContent = [unchanged, runIdLinks(all), ...CONTENT_MATCHERS.map((match) => match(sorted))].flat();
  const strong = joinClusters(byContent.filter(isStrong));
  markTwins(strong);
  const weak = joinClusters(byContent.filter((link) => !isStrong(link)));
  return [strong, weak, ...PLACE_MATCHERS.map((match) => joinClusters(match(bySource)))].flat();
}

export function merge(sources: Source[]): Merging {
  const bySource = sources
    .filter(({ trials }) => trials.length)
    .map((source) => source.trials.map((trial): Sighting => ({ source, trial, cluster: undefined, twins: undefined })));
  const all: Sighting[] = [];
  for (const sightings of bySource) for (const sighting of sightings) all.push(sighting);
  const links = sources.length > 1 ? linksOf(bySource, all) : [];
  const rank = new Map(
    sources.map((source, at) => [source, at + (links.length && isHeldOut(source) ? sources.length : 0)]),
  );
  const listed = new Set<Merged>();
  const merged: Merged[] = [];
  for (const sighting of all) {
    const { cluster } = sighting;
    if (cluster && listed.has(cluster)) continue;
    if (cluster) listed.add(cluster.sort((a, b) => rank.get(a.source)! - rank.get(b.source)!));
    merged.push(clusterOf(sighting));
  }
  return { merged, links };
}
