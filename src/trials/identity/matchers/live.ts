// A record of live or paper trading that starts after a backtest ends is that backtest's sequel, and no further trial.
import { append } from '../../../core/grouping';
import type { SeriesTrial } from '../../trial';
import { isSeries, newestFirst, placeOf, type Link, type Sighting } from '../links';
import { keyWithoutSample, sampleOf } from '../run-name';

type Seen = Sighting<SeriesTrial>;

const isLive = ({ source }: Sighting): boolean => sampleOf(placeOf(source)) === 'live';
const isDated = (sighting: Sighting): sighting is Seen =>
  isSeries(sighting) && sighting.trial.series.period !== undefined;

function endsBefore(backtest: Seen, record: Seen): boolean {
  return backtest.trial.series.period!.to <= record.trial.series.period!.from;
}

/** The newest version of the one result that these are sightings of, if they are of one. */
function onlyOne(candidates: Seen[]): Seen | undefined {
  const [newest] = candidates.sort(newestFirst);
  const isOfNewest = ({ source, trial, cluster }: Seen): boolean =>
    (cluster !== undefined && cluster === newest.cluster) ||
    (source.path === newest.source.path && trial.name === newest.trial.name);
  return candidates.every(isOfNewest) ? newest : undefined;
}

/** By the narrowest of: the same path and column, the same path, the same column, and being the only backtest. */
export function liveLinks(bySource: Sighting[][]): Link[] {
  const records = bySource.filter(([first]) => isLive(first)).flatMap((sightings) => sightings.filter(isDated));
  if (!records.length) return [];
  const backtests = bySource
    .filter(([first]) => !isLive(first))
    .map((sightings) => ({ key: keyWithoutSample(placeOf(sightings[0].source)), dated: sightings.filter(isDated) }));
  const byName = new Map<string, Seen[]>();
  for (const { dated } of backtests) for (const each of dated) append(byName, each.trial.name, each);
  const keys = new Map(backtests.flatMap(({ key, dated }) => (dated.length ? [[dated[0].source, key]] : [])));
  return records.flatMap((record): Link[] => {
    const key = keyWithoutSample(placeOf(record.source));
    const isBeside = ({ source }: Seen): boolean => keys.get(source) === key;
    const namesakes = (byName.get(record.trial.name) ?? []).filter((each) => endsBefore(each, record));
    const others = record.trial.aspect
      ? backtests.flatMap(({ dated }) => dated.filter((each) => endsBefore(each, record)))
      : [];
    const narrowest = [namesakes.filter(isBeside), others.filter(isBeside), namesakes, others].find(
      ({ length }) => length,
    );
    const backtest = narrowest && onlyOne(narrowest);
    return backtest ? [{ a: backtest, b: record, rule: 'live', chance: null }] : [];
  });
}

/** Trials seen only as a live record that follows several backtests, of which no name says which it continues. */
export function unownedLiveRecords(merged: Sighting[][]): Sighting[][] {
  const isLoneRecord = (sighting: Sighting): boolean =>
    Boolean(sighting.trial.aspect) && isDated(sighting) && isLive(sighting);
  const records = new Set(merged.filter((sightings) => sightings.every(isLoneRecord)));
  if (!records.size) return [];
  const backtests = merged.flatMap((sightings) => (records.has(sightings) ? [] : sightings.filter(isDated)));
  return [...records].filter(([record]) => backtests.some((backtest) => endsBefore(backtest, record as Seen)));
}
