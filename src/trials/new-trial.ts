// How a reader describes what it found. Nothing outside src/trials/identity and the ledger needs a trial's other fields.
import type { Reading } from '../read/meaning/reading';
import type { Series } from '../read/meaning/series';
import { checksumOf, fingerprintOf, levelsOf } from './identity/fingerprint';
import { namedParamsKey, paramsKey, paramsOfName } from './identity/parameters';
import { runName } from './identity/run-name';
import { digest, paramText, type Trial, type Written } from './trial';

export type { Written };

export interface RowFacts {
  name: string;
  /** A tool's own identity for the run. */
  runId?: string;
  /** What a column such as `backtest_id` holds, in a log that no tool wrote. */
  logId?: string;
  /** Names and values. Where there are none, the numbers in `label` stand for them. */
  params: [name: string, value: string | number][];
  /** What the table calls the row, if it does. */
  label?: string;
  score?: Written;
  /** The total return, in percent or not. */
  total?: Written;
  /** Annual, and given only when its scale is known. */
  sharpe?: number;
  /** It stands for several rows, which break one trial down by period, regime or cost. */
  brokenDown?: boolean;
  /** Its line or its file looks half-written. */
  unsettled?: boolean;
}

const MOST_NAME_CHARACTERS = 100;
const LEAST_ID_CHARACTERS = 8;
const MLFLOW_ARTIFACT = /(?:^|\/)([0-9a-f]{32})\/artifacts\//;

export function trialOfSeries(series: Series, reading: Reading, place: { path: string; part?: string }): Trial {
  const { name } = series;
  const { table, times, periodsPerYear } = reading;
  const isAlone = reading.series.length === 1;
  const runId = isAlone ? (MLFLOW_ARTIFACT.exec(place.path)?.[1] ?? (table.run && digest(table.run))) : undefined;
  const fingerprint = fingerprintOf(series, times);
  if (!fingerprint) return { kind: 'row', name, runId, params: `flat ${name}` };
  // A column that is only called "returns" leaves its parameters to the file's name, or the folder's.
  const telling = isAlone && !/\d/.test(name) ? runName(place.path, place.part) : undefined;
  const aspect = series.kind === 'trades' ? 'trades' : 'returns';
  return {
    kind: 'series',
    name,
    runId,
    params: paramsOfName(telling && /\d/.test(telling) ? telling : name),
    aspect: isAlone ? aspect : undefined,
    sharpe: periodsPerYear ? fingerprint.sharpe * Math.sqrt(periodsPerYear) : undefined,
    periodsPerYear: periodsPerYear ?? undefined,
    series: isAlone ? { ...fingerprint, levels: levelsOf(series) } : fingerprint,
    checksum: checksumOf(series),
  };
}

/** Logs often shorten a hash, as git does. Anything shorter, such as "run_3", recurs in every log. */
function idKey(id: string): string | undefined {
  if (id.length < LEAST_ID_CHARACTERS) return undefined;
  return /^(?=.*[a-f])[\da-f-]+$/i.test(id) ? id.slice(0, LEAST_ID_CHARACTERS).toLowerCase() : id;
}

export function trialOfRow(facts: RowFacts): Trial {
  const { name, runId, logId, params, label, score, total, sharpe, unsettled } = facts;
  const names = params.map(([each]) => each);
  const values = params.map(([, value]) => paramText(value));
  return {
    kind: 'row',
    name: name.slice(0, MOST_NAME_CHARACTERS),
    runId,
    logId: logId && idKey(logId),
    params: label && !params.length ? paramsOfName(label) : paramsKey(values),
    namedParams: namedParamsKey(names, values),
    score,
    total,
    sharpe,
    brokenDown: (label && facts.brokenDown) || undefined,
    unsettled: unsettled || undefined,
  };
}

/**
 * Tries of which only the number is known. Two with the same `evidence` are the same tries. `searched` is the size of
 * the whole search, where some of its trials are listed apart from these.
 */
export function trialOfCount(name: string, count: number, evidence: string, searched?: number): Trial {
  return { kind: 'count', name, count, searched, runId: digest(evidence) };
}

/** A row that has its source to itself holds one run's statistics. `toolRun` is the table's own `run`. */
export function asStatistics(trial: Trial, toolRun: string | undefined): Trial {
  return { ...trial, aspect: 'statistics', runId: toolRun ? digest(toolRun) : trial.runId };
}

/** False for a row, and for a series that is too short or too flat to be known again. */
export function hasReturns(trial: Trial): boolean {
  return trial.kind === 'series';
}
