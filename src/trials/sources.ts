// What a file's tables count for.
import { refusalOf, type Refusal } from '../core/refusal';
import { interpret, type Reading, type ReadOptions } from '../read/meaning/reading';
import type { Table } from '../read/table/table';
import { adaptToTool } from '../read/tools';
import { readLog, type Log } from './logs';
import { weightsAmong } from './logs/log';
import { rowsOfLog } from './logs/rows';
import { asStatistics, hasReturns, trialOfSeries } from './new-trial';
import { numberRepeats, type Source } from './trial';

/** A table is a log of variants, or returns over time, or neither. */
export type Meaning = { table: Table; part?: string } & ({ log: Log } | { reading: Reading } | { refusal: Refusal });

export function meaningOf(table: Table, options: ReadOptions, part = table.name): Meaning {
  try {
    const log =
      options.kind || adaptToTool(table, options.dateOrder) !== table ? undefined : readLog(table, options.path);
    return log ? { table, part, log } : { table, part, reading: interpret(table, options) };
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal.code === 'failed' || refusal.code === 'truncated') throw error;
    return { table, part, refusal };
  }
}

export function isMarketData(meaning: Meaning): boolean {
  return 'reading' in meaning && meaning.reading.market;
}

export function sourceOfReading(path: string, part: string | undefined, reading: Reading): Source {
  const { series, table, doubt } = reading;
  const trials = series.map((each) => trialOfSeries(each, reading, { path, part }));
  const why = `${table.tool ? `${table.tool}: ` : ''}${series.length === 1 ? 'a series of results' : 'columns of results'}`;
  return { path, part, why, doubt, trading: !doubt, trials: numberRepeats(trials) };
}

/** Undefined for market data and for tables about other things. */
export function sourceOf(path: string, meaning: Meaning, options: ReadOptions): Source | undefined {
  const { part, table } = meaning;
  if ('reading' in meaning) {
    const { market, doubt } = meaning.reading;
    const source = market && !doubt ? undefined : sourceOfReading(path, part, meaning.reading);
    // A row or two are the start of a file that is being written, and could not be known again.
    return source?.trials.some(hasReturns) ? source : undefined;
  }
  if ('log' in meaning) {
    const { why, doubt, trading } = meaning.log;
    const trials = rowsOfLog(meaning.log).rows.map(({ trial }) => trial);
    if (trials.length === 1) trials[0] = asStatistics(trials[0], table.run);
    return { path, part, why, doubt, trading, trials, weights: weightsAmong(meaning.log) };
  }
  const { code, message, question } = meaning.refusal;
  if (code !== 'ambiguous' || !question || question.correction in options) return undefined;
  // However the question is answered, the series were tried. Their Sharpe ratios stay unknown.
  const answered = { ...options, [question.correction]: question.answers[0].value };
  const source = sourceOf(path, meaningOf(table, { ...answered, isGuess: true }, part), answered);
  if (!source) return undefined;
  // Rows that share their dates are as likely holdings or rankings as trades.
  const doubt = source.doubt ?? (question.answers[0].value === 'trades' ? message : undefined);
  const trials = source.trials.map((trial) => ({ ...trial, sharpe: undefined }));
  return { ...source, doubt, trading: !doubt, trials };
}
