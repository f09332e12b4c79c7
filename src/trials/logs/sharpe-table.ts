// A log as the audit takes it: annual Sharpe ratios, and the length of the sample behind them.
import { refuse } from '../../core/refusal';
import { withUniqueNames } from '../../read/meaning/reading';
import { headlineOf, isSharpeName, sampleNamedIn, wordsOf } from '../../read/meaning/vocabulary';
import { quoted } from '../../read/table/table';
import { shortParamName, type Log } from './log';
import { rowsOfLog, type LogRow, type LogRows } from './rows';
import { sampleLengthAt } from './sample-length';
import { isBenchmarkScore } from './scores';

export interface SharpeTable {
  rows: { row: number; name: string; sharpe: number; params: LogRow['params'] }[];
  /** The one row that the table calls "the strategy". It is audited even where another did better. */
  headline?: string;
  years: number;
  /** The annual Sharpe ratio in a benchmark's row, or in its column beside the best row. */
  benchmark?: { name: string; sharpe: number };
  /** The rows are the winners of a larger search, so their spread is not that of its trials. */
  isPart: boolean;
  notes: string[];
}

const USUAL_YEARS = [1, 2, 3, 5, 10, 20];
const SMALL_VALUES =
  'These Sharpe ratios are all under 0.5, and are taken as annual. If they are per period, multiply them by the root of the periods in a year.';

function lackOf(log: Log, { rows, scale }: LogRows): string {
  if (!rows.some(({ sharpe }) => sharpe !== undefined)) {
    return log.lack ?? 'it has neither returns nor a column named as a Sharpe ratio';
  }
  return scale === 'unknown'
    ? 'its tool works out the Sharpe ratio in a way of its own'
    : 'its Sharpe ratios are per trade';
}

function refuseLog(log: Log, found: LogRows): never {
  const { length } = found.rows;
  const lack = lackOf(log, found);
  return refuse(
    'no-returns',
    length === 1
      ? `This is the record of one trial. It ${log.doubt ? 'can be counted' : 'counts'} towards the hurdle, but ${lack}. Audit its returns.`
      : `This is a log of ${length} trials. They ${log.doubt ? 'can be counted' : 'count'} towards the hurdle, but ${lack}. Audit the returns of the best one.`,
  );
}

function askYears({ score, doubt }: Log, trials: number): never {
  const sample = sampleNamedIn(wordsOf(score?.name ?? '')) ?? 'whole';
  const held =
    trials === 1
      ? 'This holds a Sharpe ratio, and not its returns.'
      : `This table holds the Sharpe ratios of ${trials} trials, and not their returns.`;
  const covered = sample === 'whole' ? `the backtest${trials === 1 ? '' : 's'}` : quoted(score?.name ?? '');
  return refuse('ambiguous', `${doubt ? `${doubt} ` : ''}${held} How many years of data did ${covered} cover?`, {
    correction: 'years',
    answers: USUAL_YEARS.map((value) => ({ label: `${value} year${value > 1 ? 's' : ''}`, value })),
  });
}

const PERIODS_BY_NAME = { daily: 252, weekly: 52, monthly: 12 };

/** What turns its Sharpe ratios into annual ones. */
function annualScaleOf({ score }: Log, { scale }: LogRows, given: number | undefined): number {
  if (scale !== 'per period') return 1;
  const named = Object.entries(PERIODS_BY_NAME).find(([word]) => wordsOf(score?.name ?? '').includes(word))?.[1];
  // A "monthly Sharpe ratio" is as often an annual one, worked out from monthly returns.
  const periods = given ?? (named === PERIODS_BY_NAME.daily ? named : undefined);
  if (periods) return Math.sqrt(periods);
  const usual = named ? [named] : [252, 365, 52, 12];
  const advice = named ? ' If they are annual already, name the column "annual_sharpe".' : '';
  return refuse('ambiguous', `These Sharpe ratios are per period. How many periods make a year?${advice}`, {
    correction: 'periodsPerYear',
    answers: usual.map((value) => ({ label: `${value} a year`, value })),
  });
}

function benchmarkOf(
  { table, score, isNegated }: Log,
  { benchmarks }: LogRows,
  bestRow: number,
): SharpeTable['benchmark'] {
  const sign = isNegated ? -1 : 1;
  const inRows = benchmarks.map(({ name, row }) => ({ name, sharpe: sign * (score?.values[row] ?? NaN) }));
  const inColumns = table.columns
    .filter((column) => isSharpeName(wordsOf(column.name)) && isBenchmarkScore({ column, words: wordsOf(column.name) }))
    .map(({ name, values }) => ({ name, sharpe: values[bestRow] }));
  // Of several, the hardest to beat.
  return [...inRows, ...inColumns]
    .filter(({ sharpe }) => Number.isFinite(sharpe))
    .sort((a, b) => b.sharpe - a.sharpe)[0];
}

function notesOn(log: Log, { scale }: LogRows): string[] {
  const { table, score, isNegated, notes = [] } = log;
  const rivals = table.columns.filter(({ name }) => isSharpeName(wordsOf(name)));
  const name = quoted(score?.name ?? '');
  return [
    ...notes,
    ...(rivals.length > 1 ? [`Of its ${rivals.length} columns of Sharpe ratios, ${name} is audited.`] : []),
    ...(isNegated ? [`${name} was minimised or is named as negated, so its sign is turned back.`] : []),
    ...(scale === 'per period'
      ? [`${name} is per period, and is multiplied by the root of the periods in a year.`]
      : []),
    ...(scale === 'small' ? [SMALL_VALUES] : []),
  ];
}

/** The years and the periods a year are those that the user has stated. */
export function sharpeTableOf(log: Log, givenYears: number | undefined, periodsPerYear?: number): SharpeTable {
  const found = rowsOfLog(log);
  if (found.scale === 'unknown' || found.scale === 'per trade') refuseLog(log, found);
  const toAnnual = annualScaleOf(log, found, periodsPerYear);
  const scored = found.rows.flatMap(({ row, trial, sharpe, params }) => {
    const named = params.map(([name, value]): LogRow['params'][number] => [shortParamName(name), value]);
    return sharpe === undefined ? [] : [{ row, name: trial.name, sharpe: toAnnual * sharpe, params: named }];
  });
  // A 0 stands for a failure, unless it is all that there is: backtesting.py once wrote it for any loss.
  const rows = withUniqueNames(scored.some(({ sharpe }) => sharpe) ? scored.filter(({ sharpe }) => sharpe) : scored);
  if (!rows.length) refuseLog(log, found);
  const best = rows.reduce((a, b) => (b.sharpe > a.sharpe ? b : a));
  const { sample, searched = 0 } = log.table;
  const stated = givenYears ? undefined : ((log.statesPeriod ? sampleLengthAt(log, best.row) : undefined) ?? sample);
  const benchmark = benchmarkOf(log, found, best.row);
  const isPart = searched > log.table.rows;
  return {
    rows,
    headline: headlineOf(rows.map(({ name }) => name)),
    years: givenYears ?? stated?.years ?? askYears(log, found.rows.length),
    benchmark: benchmark && { ...benchmark, sharpe: toAnnual * benchmark.sharpe },
    isPart,
    notes: [
      ...notesOn(log, found),
      ...(stated ? [`The sample’s length, ${+stated.years.toFixed(2)} years, comes from ${stated.source}.`] : []),
      ...(isPart ? [`These ${log.table.rows} rows are part of a search of at least ${searched}.`] : []),
    ],
  };
}
