// Loads the returns of runs that are saved a file each.
import { join } from 'node:path';
import type { Corrections } from '../../core/corrections';
import { append } from '../../core/grouping';
import { refusalOf } from '../../core/refusal';
import type { Work } from '../../core/work';
import { withUniqueNames } from '../../read/meaning/reading';
import { commonest } from '../../read/table/layout';
import type { Merged, Sighting } from '../../trials/identity';
import { isHeldOut, sampled } from '../../trials/identity/run-name';
import { shortNames, type Run } from '../../trials/join';
import { meaningOf } from '../../trials/sources';
import { parseFile } from '../files/parsed-file';
import type { Workspace } from '../scan/scan';
import { readOptions } from '../scan/scan-file';

export interface FoundRun extends Run {
  trial: Merged;
  path: string;
}

/** A trial, and the sighting to read its returns from. */
export interface Wanted {
  trial: Merged;
  sighting: Sighting;
}

/** Periods a year; 0 for a series with no dates, and for trades. */
function frequencyOf({ trial: { sharpe, series, side } }: Sighting): number {
  return side === 'trades' ? 0 : Math.round((Number(sharpe) / Number(series?.sharpe)) ** 2) || 0;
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
  const onDisk = trials.map((sightings) =>
    sightings.filter(
      (each) => each.trial.series && !each.source.recorded && !each.source.part?.startsWith('cell ') && accepts(each),
    ),
  );
  const frequencies = onDisk.flatMap((sightings) => [...new Set(sightings.map(frequencyOf))]).filter(Boolean);
  // In a tie the last wins, which is the finest.
  const usual = periodsPerYear ?? commonest(frequencies.sort((a, b) => a - b));
  const worth = (sighting: Sighting): number => {
    const [frequency, { observations, noise }] = [frequencyOf(sighting), sighting.trial.series!];
    const kind = frequency === usual ? 3 : frequency ? 2 : sighting.trial.side === 'trades' ? 0 : 1;
    return 1e9 * kind - 1e8 * +isHeldOut(sighting.source) + observations - noise;
  };
  return onDisk.flatMap((sightings, index) =>
    sightings.length ? [{ trial: trials[index], sighting: sightings.sort((a, b) => worth(b) - worth(a))[0] }] : [],
  );
}

/** `failures` collects the files that could not be read this time. */
export async function loadRuns(
  { root, config }: Workspace,
  wanted: Wanted[],
  corrections: Corrections,
  failures: { name: string; reason: string }[],
  work: Work,
): Promise<FoundRun[]> {
  const runs: FoundRun[] = [];
  const bySource = new Map<Sighting['source'], Wanted[]>();
  for (const each of wanted) append(bySource, each.sighting.source, each);
  for (const [{ path, part }, own] of bySource) {
    work.step('Joining runs');
    try {
      const { tables } = await parseFile(join(root, path), work);
      const table = tables.find(({ name }, index) => (name ?? `table ${index + 1}`) === part) ?? tables[0];
      const meaning = meaningOf(table, { ...readOptions(config.readings?.[path]), ...readOptions(corrections) });
      if (!('reading' in meaning)) {
        failures.push({
          name: path,
          reason: 'refusal' in meaning ? meaning.refusal.message : 'it holds no returns now',
        });
        continue;
      }
      const { times, periodsPerYear, series } = meaning.reading;
      const [clock, byName] = [{ times, periodsPerYear }, new Map(series.map((each) => [each.name, each]))];
      for (const { trial, sighting } of own) {
        const found = byName.get(sighting.trial.name);
        if (found) runs.push({ trial, path, clock, series: found });
      }
    } catch (error) {
      if (refusalOf(error).code === 'cancelled') throw error;
      failures.push({ name: path, reason: refusalOf(error).message });
    }
  }
  return runs;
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

export function joinNotes(joined: number, leftOut: { name: string; reason: string }[]): string[] {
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
export function otherSamplesNote(wanted: Wanted[], chosen: Set<Sighting['source']>): string[] {
  const leftOut = new Set<string>();
  for (const { trial, sighting } of wanted.filter((each) => each.trial.length > 1)) {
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
