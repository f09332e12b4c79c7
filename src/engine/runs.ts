// Gathers the returns of runs that are saved a file each.
import { join } from 'node:path';
import { withUniqueNames } from '../read/reading';
import { refusalOf } from '../stats/refusal';
import type { Work } from '../stats/work';
import type { Corrections } from '../trials/config';
import { append } from '../trials/grouping';
import { shortNames, type Run } from '../trials/join';
import type { Merged, Sighting } from '../trials/merge';
import { meaningOf } from '../trials/sources';
import { contentsOfFile } from './contents';
import type { Workspace } from './scan';
import { readOptions } from './scan-file';

export interface FoundRun extends Run {
  trial: Merged;
  path: string;
}

/** Of a trial's sightings on disk, the one with the most returns. Dated ones come first. */
export function bestSighting(sightings: Merged, accepts: (sighting: Sighting) => boolean): Sighting | undefined {
  const worth = ({ trial }: Sighting): number =>
    (trial.sharpe === undefined ? 0 : 1e9) + (trial.series?.observations ?? 0) - (trial.series?.noise ?? 0);
  return sightings
    .filter(
      (each) => each.trial.series && !each.source.recorded && !each.source.part?.startsWith('cell ') && accepts(each),
    )
    .sort((a, b) => worth(b) - worth(a))[0];
}

/** `failures` collects the files that could not be read this time. */
export async function loadRuns(
  { root, config }: Workspace,
  wanted: { trial: Merged; sighting: Sighting }[],
  corrections: Corrections,
  failures: { name: string; reason: string }[],
  work: Work,
): Promise<FoundRun[]> {
  const runs: FoundRun[] = [];
  const bySource = new Map<Sighting['source'], typeof wanted>();
  for (const each of wanted) append(bySource, each.sighting.source, each);
  for (const [{ path, part }, own] of bySource) {
    work.step('Joining runs');
    try {
      const { tables } = await contentsOfFile(join(root, path), work);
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
