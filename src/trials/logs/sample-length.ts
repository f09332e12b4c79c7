// The years behind a Sharpe ratio, where its table states them.
import { sampleNamedIn, wordsOf } from '../../read/meaning/vocabulary';
import { DAY, parseIsoDate } from '../../read/table/dates';
import { usualStep } from '../../read/table/frequency';
import { quoted, type Column, type Table } from '../../read/table/table';
import type { Log } from './log';

export interface SampleLength {
  years: number;
  source: string;
}

const YEAR = 365.25 * DAY;
/** Two times closer than this are when the program started and ended. */
const SHORTEST_BACKTEST = 5 * DAY;

const NOT_OF_THE_SAMPLE = /drawdown|\bdd\b|peak|trade|run|job|value|equity|cash|capital|balance/;
const START = /\b(?:start|begin|from|first)(?: date| time| period| day)?$|开始/;
const END = /\b(?:end|to|until|last)(?: date| time| period| day)?$|结束/;
const YEARS = /\byears$/;

/** Whether a column of another table's statistics says when the backtest ran. */
export function statesPeriod(words: string): boolean {
  return [START, END, YEARS].some((pattern) => pattern.test(words)) && !NOT_OF_THE_SAMPLE.test(words);
}

function timeAt({ times, text }: Column, row: number): number {
  return times?.[row] ?? parseIsoDate(text?.[row] ?? '')?.clock ?? NaN;
}

function between(from: number, to: number, source: string): SampleLength | undefined {
  return to - from >= SHORTEST_BACKTEST ? { years: (to - from + DAY) / YEAR, source } : undefined;
}

/** One cell such as "2015-01-01 to 2024-12-31". */
function fromRange(column: Column, row: number): SampleLength | undefined {
  const [from, to] = (column.text?.[row]?.match(/\d{4}-\d\d-\d\d/g) ?? []).map(
    (date) => parseIsoDate(date)?.clock ?? NaN,
  );
  return between(from, to, `the dates in ${quoted(column.name)}`);
}

/**
 * The column of end dates, where the rows are windows that roll forward, as a walk-forward run's are. Reruns on the last
 * five years move by only a few days.
 */
export function rollingWindowEnds(table: Table): Column | undefined {
  const [starts, ends] = [START, END].map((pattern) =>
    table.columns.findLast(({ name, times }) => times && pattern.test(wordsOf(name)) && statesPeriod(wordsOf(name))),
  );
  if (!starts?.times || !ends?.times) return undefined;
  const length = ends.times[0] - starts.times[0];
  const steps = [starts.times, ends.times].map((times) => usualStep(times.toSorted()).step);
  return length >= SHORTEST_BACKTEST && steps.every((step) => step > length / 5) ? ends : undefined;
}

export function sampleLengthAt({ table, score }: Log, row: number): SampleLength | undefined {
  const sampleOf = (name: string): string => sampleNamedIn(wordsOf(name)) ?? 'whole';
  // The dates of the whole backtest would overstate the data behind an in-sample Sharpe ratio.
  const own = table.columns.filter(({ name }) => sampleOf(name) === sampleOf(score?.name ?? ''));
  const find = (pattern: RegExp): Column[] =>
    own.filter(({ name }) => pattern.test(wordsOf(name)) && !NOT_OF_THE_SAMPLE.test(wordsOf(name)));
  const years = find(YEARS).find(
    ({ name, values }) => values[row] > 0 && !/train|look|window|positive|win/i.test(name),
  );
  if (years) return { years: years.values[row], source: `the column ${quoted(years.name)}` };
  const [start, end] = [START, END].map((pattern) =>
    find(pattern).find((column) => !Number.isNaN(timeAt(column, row))),
  );
  const stated =
    start && end && between(timeAt(start, row), timeAt(end, row), `${quoted(start.name)} and ${quoted(end.name)}`);
  return stated || find(/\b(?:period|range|dates|sample)\b/).flatMap((column) => fromRange(column, row) ?? [])[0];
}
