// Finds the column that dates the rows.
import { refuse } from '../../core/refusal';
import { median } from '../../stats/series/moments';
import { isIndexName, isTimeName, wordsOf } from '../meaning/vocabulary';
import { calendarDay, DAY, dependsOnOrder, isDate, ontoOneClock, parseDate, type DateOrder } from './dates';
import { countPresent, isNumeric, missingValues, quoted, type Column, type Table } from './table';

const COLUMNS_TRIED = 12;

/** The table with its dates as the `times` of its first column, or null when it has none. */
export function withDates(table: Table, order?: DateOrder): Table | null {
  const { columns } = table;
  // pandas puts the index last in Parquet.
  const near = columns.filter((_, index) => index < COLUMNS_TRIED || index >= columns.length - 2);
  const likeliest = [...near.filter(({ name }) => isIndexName(wordsOf(name)) || isTimeName(name)), ...near];
  for (const column of new Set(likeliest)) {
    const times = timesOf(column, column === columns[0], order);
    // A date that never changes, such as the day of the export, orders nothing.
    const clock = times && columns.find((other) => other !== column && isClock(other));
    const full = times && clock ? times.map((time, row) => time + clockTime(clock.text?.[row])) : times;
    if (!full || (table.rows > 1 && full.every((time) => !(Math.abs(time - full[0]) > 0)) && !Number.isNaN(full[0])))
      continue;
    return {
      ...table,
      columns: [{ ...column, times: full }, ...columns.filter((other) => other !== column && other !== clock)],
    };
  }
  return null;
}

function isClock({ text }: Column): boolean {
  return !Number.isNaN(clockTime(text?.[0]));
}

function clockTime(text: string | undefined): number {
  return text && /^\d\d?:\d\d/.test(text) ? (parseDate(`1970-01-01 ${text}`, 'day-first')?.clock ?? NaN) : NaN;
}

function timesOf(column: Column, isFirst: boolean, order?: DateOrder): Float64Array | undefined {
  const { times, text, values } = column;
  if (!times && !text) return numericTimes(column, isFirst);
  if (isNumeric(column)) return numericTimes(column, isFirst);
  if (!text) return times;
  const written = text.slice(0, 50).filter((cell): cell is string => cell !== undefined);
  if (written.filter(isDate).length <= written.length / 2 && countPresent(times) <= values.length / 2) return undefined;
  const parse = (chosen: DateOrder): Float64Array => {
    const [parsed, offsets] = [times?.slice() ?? missingValues(values.length), new Int32Array(values.length)];
    text.forEach((cell, row) => {
      const stamp = cell && parseDate(cell, chosen);
      if (stamp) [parsed[row], offsets[row]] = [stamp.clock, stamp.offset];
    });
    ontoOneClock(parsed, offsets);
    return parsed;
  };
  const example = text.find((cell) => cell && dependsOnOrder(cell));
  return order || !example
    ? parse(order ?? 'day-first')
    : settleOrder(parse('day-first'), parse('month-first'), example);
}

/** A day above 12 settles the order, then even spacing. */
function settleOrder(dayFirst: Float64Array, monthFirst: Float64Array, example: string): Float64Array {
  const lead = countPresent(dayFirst) - countPresent(monthFirst);
  if (lead) return lead > 0 ? dayFirst : monthFirst;
  if (dayFirst.every((time, row) => Object.is(time, monthFirst[row]))) return dayFirst;
  const [a, b] = [unevenness(dayFirst), unevenness(monthFirst)];
  // Under two years of month starts can also be the first days of January, so evenness must win by far.
  if (Math.max(a, b) > 5 * Math.min(a, b) && Math.min(a, b) < 5) return a < b ? dayFirst : monthFirst;
  return refuse('ambiguous', `Dates such as ${quoted(example)} can be read day first or month first.`, {
    correction: 'dateOrder',
    answers: [
      { label: 'Day first', value: 'day-first' },
      { label: 'Month first', value: 'month-first' },
    ],
  });
}

/** The longest step between days, in usual steps. */
function unevenness(times: Float64Array): number {
  const days = [...new Set(times.map((time) => Math.floor(time / DAY)))].filter((day) => !Number.isNaN(day));
  const steps = days.slice(1).map((day, index) => Math.abs(day - days[index]));
  return steps.reduce((longest, step) => Math.max(longest, step), 0) / median(steps);
}

const fromDigits = (value: number): number =>
  calendarDay(Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100);
const epoch =
  (perMillisecond: number) =>
  (value: number): number => {
    const time = value / perMillisecond;
    return time > -4e12 && time < 5e12 ? time : NaN;
  };

/** How numbers can be dates, by the size of a typical one. The last two need a name that says so. */
const NUMERIC_DATES: [least: number, most: number, toTime: (value: number) => number, needsName?: true][] = [
  [160001, 230012, (value) => fromDigits(value * 100 + 1)],
  [16000101, 23001231, fromDigits],
  [
    1.9e13,
    2.2e13,
    (value) =>
      fromDigits(Math.floor(value / 1e6)) +
      (Math.floor(value / 1e4) % 100) * 3.6e6 +
      (Math.floor(value / 100) % 100) * 6e4 +
      (value % 100) * 1e3,
  ],
  [1e8, 5e9, epoch(1e-3)],
  [1e11, 5e12, epoch(1)],
  [1e14, 5e15, epoch(1e3)],
  [1e17, 5e18, epoch(1e6)],
  [1800, 2200, (value) => calendarDay(value, 1, 1)],
  [10_000, 80_000, (value) => Math.round((value - 25_569) * 86_400) * 1000, true],
];

function numericTimes({ name, values }: Column, isFirst: boolean): Float64Array | undefined {
  const named = isTimeName(name);
  if (!named && !(isIndexName(wordsOf(name)) && (isFirst || name))) return undefined;
  const sample = values.subarray(0, 200).filter((value) => !Number.isNaN(value));
  const typical = Math.abs(median(sample));
  const [, , toTime, needsName] = NUMERIC_DATES.find(([least, most]) => typical >= least && typical <= most) ?? [];
  if (!toTime || (needsName && !/date|time|datum/i.test(name))) return undefined;
  if (!named) {
    // Without a name, only whole numbers that run one way are dates: prices and equity come in these sizes too.
    const direction = Math.sign(sample[1] - sample[0]);
    if (
      !sample.every(
        (value, row) => Number.isInteger(value) && (!row || Math.sign(value - sample[row - 1]) !== -direction),
      )
    )
      return undefined;
  }
  const times = values.map((value) => (typical > 80_000 || needsName || Number.isInteger(value) ? toTime(value) : NaN));
  return countPresent(times) >= 0.9 * countPresent(values) ? times : undefined;
}
