// How many variants were scored on held-out rows.
import { join } from 'node:path';
import { plural } from '../../../core/plural';
import { refusalOf } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import { isSharpeName, sampleNamedIn, wordsOf } from '../../../read/meaning/vocabulary';
import type { Table } from '../../../read/table/table';
import { present } from '../../../stats/series/moments';
import type { Sighting } from '../../../trials/identity';
import { sampleOf, type Sample } from '../../../trials/identity/run-name';
import { isOnDisk } from '../../../trials/trial';
import { parseFile } from '../../files/parsed-file';
import type { AuditInputs } from '../inputs';
import { heldOutSample } from './files';

const MOST_LOGS = 50;

/** The rows of a log that have a Sharpe ratio on this sample, as under `oos_sharpe`. */
function scoredIn({ columns }: Table, sample: Sample): number {
  const scores = columns.filter(({ name }) => isSharpeName(wordsOf(name)) && sampleNamedIn(wordsOf(name)) === sample);
  return Math.max(0, ...scores.map(({ values }) => present(values).length));
}

async function looksInLogs(sample: Sample, { merged, placement }: AuditInputs, work: Work): Promise<number> {
  const rows = merged
    .flat()
    .filter(({ source, trial }) => trial.kind === 'row' && source.trials.length > 1 && isOnDisk(source));
  let most = 0;
  for (const path of [...new Set(rows.map(({ source }) => source.path))].slice(0, MOST_LOGS)) {
    try {
      const { tables } = await parseFile(join(placement.root, path), work);
      most = Math.max(most, ...tables.map((table) => scoredIn(table, sample)));
    } catch (error) {
      // A store of runs is no one file, and a log may have gone since it was counted.
      if (refusalOf(error).code === 'cancelled') throw error;
    }
  }
  return most;
}

/** The study's trials that have a file of this sample, gone ones included, or a score on it in a log. */
export async function looksAt(sample: Sample, inputs: AuditInputs, work: Work): Promise<number> {
  const withFile = inputs.merged.filter((trial) => trial.some(({ source }) => heldOutSample(source) === sample));
  return Math.max(1, withFile.length, await looksInLogs(sample, inputs, work));
}

/** "test" in a name may only mean a backtest, so the run must also have training rows, or earlier ones. */
function isBacktestOf({ clock: { times } }: AuditInputs, { source, trial }: Sighting): boolean {
  if (sampleOf(source) === 'train') return true;
  const end = trial.kind === 'series' ? trial.series.period?.to : undefined;
  return !heldOutSample(source) && times !== null && end !== undefined && end <= times[0];
}

/**
 * A test or live file that is opened itself played no part in the search, so it is charged for its looks instead.
 * Undefined for any other file.
 */
export async function chargedForLooks(
  inputs: AuditInputs,
  notices: string[],
  work: Work,
): Promise<AuditInputs | undefined> {
  const { placement, part, reading, origins, liveRecords, series, others } = inputs;
  const sample = reading && heldOutSample({ path: placement.path, part });
  if (!sample) return undefined;
  const backtest = origins[0].trial?.find((sighting) => isBacktestOf(inputs, sighting))?.source;
  const isUnowned = liveRecords.some(({ source }) => source.path === placement.path);
  if (!backtest && !isUnowned) return undefined;
  const looks = Math.max(series.length, isUnowned ? liveRecords.length : await looksAt(sample, inputs, work));
  const advice = backtest ? ` Audit ${backtest.path} for a test that holds however often you look.` : '';
  notices.push(
    `These rows played no part in the search, so they are charged only for ${plural(looks, 'look')}.${advice}`,
  );

  // A count declared for this very file is a count of looks. One for its folder is the search's.
  const { trials: declared } = placement.corrections;
  const own = placement.inheritedFrom.trials ? undefined : declared;
  const isCounted = (others.recorded ?? 0) > 1 || declared !== undefined;
  const corrections = { ...placement.corrections, trials: own ?? (isCounted ? looks : undefined) };
  return { ...inputs, others: { recorded: looks }, placement: { ...placement, corrections } };
}
