// Loads the returns of runs that are saved a file each.
import { join } from 'node:path';
import type { Corrections } from '../../core/corrections';
import type { Work } from '../../core/work';
import { withUniqueNames, type Reading } from '../../read/meaning/reading';
import type { Series } from '../../read/meaning/series';
import { commonest } from '../../read/table/layout';
import { concatenate } from '../../trials/concatenate';
import type { Merged, Sighting } from '../../trials/identity';
import { isSeries } from '../../trials/identity/links';
import { piecesByRun } from '../../trials/identity/matchers/pieces';
import { isHeldOut, sampled } from '../../trials/identity/run-name';
import { shortNames, type Run } from '../../trials/join';
import { meaningOf } from '../../trials/sources';
import type { Tally } from '../../trials/tally';
import { isOnDisk, type SeriesTrial, type Source } from '../../trials/trial';
import { isNotebook } from '../files/file-types';
import { parseFile } from '../files/parsed-file';
import { refusalOfRead, scanOptions, scanOptionsOf } from '../scan/scan-file';
import { reasonOf } from '../scan/unread';
import type { Placement } from '../workspace/placement';

export interface FoundRun extends Run {
  trial: Merged;
  path: string;
  reading: Reading;
  /** Its series under the name that its file gives it. */
  asRead: Series;
}

/** A trial, and the sighting to read its returns from. */
export interface Wanted {
  trial: Merged;
  sighting: Sighting;
  /** Where the run is saved in consecutive files, all of them in their order. */
  pieces?: Sighting[];
}

/** A file that could not be read this time. */
export interface Failure {
  name: string;
  reason: string;
}

type Seen = Sighting<SeriesTrial>;

/** Periods a year; 0 for a series with no dates, and for trades. */
function frequencyOf({ trial }: Seen): number {
  return trial.aspect === 'trades' || trial.sharpe === undefined ? 0 : Math.round(trial.periodsPerYear ?? 0);
}

/**
 * For each trial with returns on disk, the sighting that joins best: at the given frequency, or else at the one that
 * most trials have; then with dates; then any but a list of trades; then not held out; then with the most returns.
 */
export function sightingsToJoin(
  trials: Merged[],
  accepts: (sighting: Sighting) => boolean,
  periodsPerYear?: number | null,
): Wanted[] {
  const isLoadable = (each: Sighting): each is Seen =>
    isOnDisk(each.source) && isSeries(each) && !isNotebook(each.source.path) && accepts(each);
  const loadable = trials
    .filter((trial) => trial.some(isLoadable))
    .map((trial) => ({ trial, sightings: trial.filter(isLoadable) }));
  const frequencies = loadable.flatMap(({ sightings }) => [...new Set(sightings.map(frequencyOf))]).filter(Boolean);
  // In a tie the last wins, which is the finest.
  const usual = periodsPerYear ?? commonest(frequencies.sort((a, b) => a - b));
  const merits = (sighting: Seen): number[] => [
    Number(frequencyOf(sighting) === usual),
    Number(frequencyOf(sighting) > 0),
    Number(sighting.trial.aspect !== 'trades'),
    Number(!isHeldOut(sighting.source)),
    sighting.trial.series.observations,
    -sighting.trial.series.noise,
  ];
  const bestFirst = (a: Seen, b: Seen): number => {
    const own = merits(a);
    return (
      merits(b)
        .map((merit, at) => merit - own[at])
        .find(Boolean) ?? 0
    );
  };
  return loadable.map(({ trial, sightings }) => ({ trial, sighting: sightings.sort(bestFirst)[0] }));
}

/** A run is audited whole where all of its pieces were chosen. */
export function withPieces(wanted: Wanted[], { links }: Tally, chosen: Set<Source>): Wanted[] {
  const runs = piecesByRun(links);
  return wanted.map((each) => {
    const pieces = runs.get(each.sighting);
    return pieces?.every(({ source }) => chosen.has(source)) ? { ...each, pieces } : each;
  });
}

interface Loaded {
  reading: Reading;
  byName: Map<string, Series>;
}

async function load(
  placement: Placement,
  { path, part }: Source,
  corrections: Corrections,
  work: Work,
): Promise<Loaded | Failure> {
  work.step('Joining runs');
  try {
    const { tables } = await parseFile(join(placement.root, path), work);
    const table = tables.find(({ name }, index) => (name ?? `table ${index + 1}`) === part) ?? tables[0];
    const meaning = meaningOf(table, { ...scanOptions(placement, path), ...scanOptionsOf(corrections), path });
    if (!('reading' in meaning))
      return { name: path, reason: 'refusal' in meaning ? meaning.refusal.message : 'it holds no returns now' };
    const { reading } = meaning;
    return { reading, byName: new Map(reading.series.map((each) => [each.name, each])) };
  } catch (error) {
    return { name: path, reason: reasonOf(refusalOfRead(error)) };
  }
}

/** `corrections` overrule each file's own. `failures` collects the files that could not be read. */
export async function loadRuns(
  placement: Placement,
  wanted: Wanted[],
  corrections: Corrections,
  failures: Failure[],
  work: Work,
): Promise<FoundRun[]> {
  const loaded = new Map<Source, Loaded>();
  for (const source of new Set(
    wanted.flatMap(({ sighting, pieces = [sighting] }) => pieces.map((each) => each.source)),
  )) {
    const outcome = await load(placement, source, corrections, work);
    if ('reason' in outcome) failures.push(outcome);
    else loaded.set(source, outcome);
  }
  return wanted.flatMap(({ trial, sighting, pieces = [sighting] }) => {
    const parts = pieces.flatMap(({ source, trial: { name } }) => {
      const file = loaded.get(source);
      const series = file?.byName.get(name);
      return file && series ? [{ series, reading: file.reading }] : [];
    });
    if (parts.length < pieces.length) return [];
    const { reading, series } = parts.length > 1 ? concatenate(parts) : parts[0];
    return [{ trial, path: pieces[0].source.path, series, asRead: series, reading, clock: reading }];
  });
}

export function piecesNote(wanted: Wanted[]): string[] {
  const pieces = new Set(wanted.flatMap((each) => each.pieces?.map(({ source }) => source.path) ?? []));
  return pieces.size ? [`${pieces.size} files are consecutive pieces, and are put end to end.`] : [];
}

/** A run that has its file to itself is named for the file. */
export function namedByFile<Named extends Run & { path: string }>(runs: Named[]): Named[] {
  const perFile = new Map<string, number>();
  for (const { path } of runs) perFile.set(path, (perFile.get(path) ?? 0) + 1);
  const short = shortNames([...perFile.keys()]);
  const names = new Map([...perFile.keys()].map((path, index) => [path, short[index]]));
  const renamed = withUniqueNames(
    runs.map(({ path, series }) => ({
      ...series,
      name: `${names.get(path)}${perFile.get(path) === 1 ? '' : ` › ${series.name}`}`,
    })),
  );
  return runs.map((run, index) => ({ ...run, series: renamed[index] }));
}

export function joinNotes(joined: number, leftOut: Failure[]): string[] {
  const listed = leftOut
    .slice(0, 5)
    .map(({ name, reason }) => `${name} (${reason.replace(/\.$/, '')})`)
    .join('; ');
  return [
    ...(joined > 1 ? [`The returns of ${joined} runs are joined row by row.`] : []),
    ...(leftOut.length
      ? [
          `The join left out ${leftOut.length}, which still count as trials: ${listed}${leftOut.length > 5 ? '; …' : '.'}`,
        ]
      : []),
  ];
}

/** A run that is saved a file a sample or fold is joined by one of them. */
export function otherSamplesNote(wanted: Wanted[], chosen: Set<Source>): string[] {
  const leftOut = new Set<string>();
  for (const { trial, sighting } of wanted.filter((each) => each.trial.length > 1 && !each.pieces)) {
    const joined = sampled(sighting.source)?.sample;
    for (const { source } of joined ? trial : []) {
      const sample = chosen.has(source) ? sampled(source)?.sample : undefined;
      if (sample && sample !== joined) leftOut.add(sample);
    }
  }
  const listed = [...leftOut].slice(0, 5).join(', ') + (leftOut.size > 5 ? '…' : '');
  return leftOut.size
    ? [`The join left out the runs’ other periods (${listed}). To judge one of those, audit a file of it.`]
    : [];
}
