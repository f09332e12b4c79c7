// A log's rows as trials.
import { roundingOf } from '../../read/meaning/series';
import { isTickerName, nameOf, namesBenchmark, says, wordsOf } from '../../read/meaning/vocabulary';
import { labelAt, type Column, type Table } from '../../read/table/table';
import { trialOfRow, type RowFacts, type Written } from '../new-trial';
import { numberRepeats, paramText, type Trial } from '../trial';
import { RUN_ID, shortParamName, type Log } from './log';
import { LARGEST_REAL_SHARPE } from './scores';

export interface LogRow {
  row: number;
  trial: Trial;
  params: RowFacts['params'];
  /** The row's Sharpe ratio, with its sign turned back if it was negated. Absent for a placeholder. */
  sharpe?: number;
}

export interface LogRows {
  rows: LogRow[];
  /** Rows that hold a benchmark's figures, and are no trials. */
  benchmarks: { name: string; row: number }[];
  /** Sharpe ratios that are all small may be annual and weak, or per period. */
  scale: 'annual' | 'small' | 'per period' | 'per trade' | 'unknown';
}

const FULL_PRECISION = 1e-8;
// Taking per-period Sharpe ratios as annual would shrink the trials' variance 252 times.
const SURELY_ANNUAL = 0.5;
const MOST_PARAMS_IN_A_NAME = 4;
const MOST_LABELS_WEIGHED = 200;

const TOTAL_RETURN = /^(?:(?:metrics|user attrs) )?(?:(?:total|cum|cumulative|net) )*(?:returns?|ret)(?: pct)?$/;

/** Reads a column's figures with half of their last decimal place. */
function figuresOf(column: Column | undefined, sign = 1): (row: number) => Written | undefined {
  const tolerance = column ? 0.505 * roundingOf(column.values) + FULL_PRECISION : 0;
  return (row) =>
    column && Number.isFinite(column.values[row]) ? { value: sign * column.values[row] + 0, tolerance } : undefined;
}

/** The text stops without a line break, in a cell that is shorter than those above it. */
function looksHalfWritten({ openEnded, columns, rows }: Table): boolean {
  const lengthAt = (row: number): number => labelAt(columns[columns.length - 1], row)?.replace('-', '').length ?? 0;
  return Boolean(openEnded) && [2, 3, 4].every((back) => back > rows || lengthAt(rows - 1) < lengthAt(rows - back));
}

/** A figure that was cut off is known only to the digits that it has. */
function asCutOff({ value }: Written): Written {
  return { value, tolerance: 10 ** -(String(value).split('.')[1]?.length ?? 0) };
}

/** "Benchmark + value tilt" is a strategy. */
const ADDS_TO_A_MARKET = /\+ ?\p{L}|(?<!\p{L})(?:plus|tilt|overlay|hedged?|timing|timed)(?!\p{L})/iu;

/** "S&P 500" among strategies is their benchmark. Among other markets it is one more backtest. */
function benchmarkTest({ table, label }: Log): (given: string) => boolean {
  if (table.tool || !label) return () => false;
  const isMarket = (given: string): boolean => {
    const name = nameOf(given);
    // A variant called "baseline" is the one that the others change.
    return namesBenchmark(name) && name.words !== 'baseline' && !ADDS_TO_A_MARKET.test(given);
  };
  const weighed = (label.text ?? []).slice(0, MOST_LABELS_WEIGHED).filter((given) => given !== undefined);
  const isByMarket = weighed.filter((given) => isTickerName(given) || isMarket(given)).length > 0.7 * weighed.length;
  return isByMarket ? (given) => says(nameOf(given), 'benchmark') : isMarket;
}

function paramsAt(columns: Column[], row: number): RowFacts['params'] {
  const params: RowFacts['params'] = [];
  for (const column of columns) {
    const value = Number.isNaN(column.values[row]) ? labelAt(column, row) : column.values[row];
    if (value !== undefined) params.push([column.name, value]);
  }
  return params;
}

function nameAt(row: number, params: RowFacts['params'], { rows }: Table): string {
  const spelled = params
    .slice(0, MOST_PARAMS_IN_A_NAME)
    .map(([name, value]) => `${shortParamName(name)}=${paramText(value)}`);
  return spelled.join(' ') || (rows === 1 ? 'strategy' : `row ${row + 1}`);
}

function scaleOf({ score, scaleUnknown }: Log, rows: LogRow[]): LogRows['scale'] {
  const words = wordsOf(score?.name ?? '');
  const isLarge = rows.some(({ sharpe = 0 }) => Math.abs(sharpe) >= SURELY_ANNUAL);
  if (scaleUnknown) return 'unknown';
  if (/\bann/.test(words)) return 'annual';
  if (/\bper trade\b/.test(words)) return 'per trade';
  // A "daily Sharpe ratio" of 1.2 is an annual one, worked out from daily returns.
  if (/\b(?:weekly|monthly|per period)\b/.test(words) || (/\bdaily\b/.test(words) && !isLarge)) return 'per period';
  return isLarge ? 'annual' : 'small';
}

export function rowsOfLog(log: Log): LogRows {
  const { table, score, label } = log;
  const scoreAt = figuresOf(score, log.isNegated ? -1 : 1);
  const totalAt = figuresOf(table.columns.find(({ name }) => TOTAL_RETURN.test(wordsOf(name))));
  const ids = table.tool ? undefined : table.columns.find(({ name }) => RUN_ID.test(wordsOf(name)) || name === 'id');
  const isBenchmark = benchmarkTest(log);
  const halfWrittenRow = looksHalfWritten(table) ? table.rows - 1 : -1;
  const found: Omit<LogRows, 'scale'> = { rows: [], benchmarks: [] };
  for (let row = 0; row < table.rows; row++) {
    const given = label && labelAt(label, row);
    if (given && isBenchmark(given)) {
      found.benchmarks.push({ name: given, row });
      continue;
    }
    const params = paramsAt(log.params, row);
    const written = scoreAt(row);
    const isCut = written && row === halfWrittenRow && score === table.columns.at(-1);
    const trial = trialOfRow({
      name: given ?? nameAt(row, params, table),
      runId: log.run?.(row),
      brokenDown: log.brokenDown,
      logId: ids && labelAt(ids, row),
      label: given,
      params,
      score: isCut ? asCutOff(written) : written,
      total: totalAt(row),
      unsettled: row === halfWrittenRow || Boolean(table.cutOff),
    });
    const value = written?.value ?? NaN;
    const isReal = log.isSharpe && Math.abs(value) < LARGEST_REAL_SHARPE && !log.isPartial?.(row);
    found.rows.push({ row, trial, params, sharpe: isReal ? value : undefined });
  }
  const scale = scaleOf(log, found.rows);
  // The winners of a larger search are alike, and would understate the spread of its trials. Many tools write 0 for a failure.
  if (scale === 'annual' && (table.searched ?? 0) <= table.rows) {
    for (const { trial, sharpe } of found.rows) trial.sharpe = sharpe || undefined;
  }
  numberRepeats(found.rows.map(({ trial }) => trial));
  return { ...found, scale };
}
