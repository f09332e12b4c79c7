// How a reader describes what it found. Nothing outside src/trials/identity and the ledger needs a trial's other fields.
import type { Reading } from '../read/meaning/reading';
import type { Series } from '../read/meaning/series';
import { checksumOf, fingerprintOf } from './identity/fingerprint';
import { runName } from './identity/run-name';
import { digest, paramsKey, paramsOfName, paramText, type Trial } from './trial';

/** A figure as its file has it. `tolerance` is half of its last decimal place. */
export interface Written {
  value: number;
  tolerance: number;
}

export interface RowFacts {
  name: string;
  /** A tool's own identity for the run. */
  runId?: string;
  /** Names and values. Where there are none, the numbers in `label` stand for them. */
  params: [name: string, value: string | number][];
  /** What the table calls the row, if it does. */
  label?: string;
  score?: Written;
  /** The total return, in percent or not. */
  total?: Written;
  /** Annual, and given only when its scale is known. */
  sharpe?: number;
  /** Its line or its file looks half-written. */
  unsettled?: boolean;
}

const MOST_NAME_CHARACTERS = 100;
const MLFLOW_ARTIFACT = /(?:^|\/)([0-9a-f]{32})\/artifacts\//;

export function trialOfSeries(series: Series, reading: Reading, place: { path: string; part?: string }): Trial {
  const { name } = series;
  const { table, times, periodsPerYear } = reading;
  const isAlone = reading.series.length === 1;
  const run = isAlone ? (MLFLOW_ARTIFACT.exec(place.path)?.[1] ?? (table.run && digest(table.run))) : undefined;
  const fingerprint = fingerprintOf(series, times);
  if (!fingerprint) return { name, run, params: `flat ${name}` };
  // A column that is only called "returns" leaves its parameters to the file's name, or the folder's.
  const telling = isAlone && !/\d/.test(name) ? runName(place.path, place.part) : undefined;
  const side = series.kind === 'trades' ? 'trades' : 'returns';
  return {
    name,
    run,
    params: paramsOfName(telling && /\d/.test(telling) ? telling : name),
    side: isAlone ? side : undefined,
    sharpe: periodsPerYear ? fingerprint.sharpe * Math.sqrt(periodsPerYear) : undefined,
    series: fingerprint,
    checksum: checksumOf(series),
  };
}

export function trialOfRow({ name, runId, params, label, score, total, sharpe, unsettled }: RowFacts): Trial {
  const values = params.map(([, value]) => paramText(value));
  return {
    name: name.slice(0, MOST_NAME_CHARACTERS),
    run: runId,
    params: label && !params.length ? paramsOfName(label) : paramsKey(values),
    score: score?.value,
    tolerance: score?.tolerance,
    total,
    sharpe,
    unsettled: unsettled || undefined,
  };
}

/** Tries of which only the number is known. Two with the same `evidence` are the same tries. */
export function trialOfCount(name: string, count: number, evidence: string): Trial {
  return { name, count, run: digest(evidence) };
}

/** A row that has its source to itself holds one run's statistics. `toolRun` is the table's own `run`. */
export function asStatistics(trial: Trial, toolRun: string | undefined): Trial {
  return { ...trial, side: 'statistics', run: toolRun ? digest(toolRun) : trial.run };
}

/** False for a row, and for a series that is too short or too flat to be known again. */
export function hasReturns(trial: Trial): boolean {
  return trial.series !== undefined;
}
