// One row a strategy and date, turned into one column a strategy.
import { median, present } from '../../stats/series/moments';
import { isAssetKeyName, isWindowName, nameOf, namesMeasure, says, wordsOf, type Name } from '../meaning/vocabulary';
import {
  addProblem,
  enforceSize,
  isNumeric,
  labelAt,
  missingValues,
  quoted,
  timeColumn,
  type Column,
  type Table,
} from './table';

export interface Pivot {
  table: Table;
  /** The name of the column that held the values, which says what they are. */
  valueName: string;
  isKeyedByAsset: boolean;
}

/** The columns that tell the rows of one date apart, and each row's label by them. */
interface Keys {
  columns: Column[];
  labels: string[];
}

const REPEATS_TOLERATED = 0.02;

function repeats(times: Float64Array, labels: string[]): number {
  const latest = new Map<string, number>();
  let count = 0;
  labels.forEach((label, row) => {
    count += +(latest.get(label) === times[row]);
    latest.set(label, times[row]);
  });
  return count;
}

function couldBeKey(column: Column, rows: number): boolean {
  const name = nameOf(column.name);
  const isMeasured = namesMeasure(name) || says(name, 'price', 'position', 'weight', 'signal', 'turnover', 'drawdown');
  if (isNumeric(column) && isMeasured && !name.stem) return false;
  const distinct = new Set<unknown>(column.text ?? column.values).size;
  return distinct > 1 && distinct <= rows / 2;
}

/** Undefined unless these columns tell the rows of each date apart. */
function keysOf(times: Float64Array, columns: Column[]): Keys | undefined {
  const [{ text }] = columns;
  const labelOf = (row: number): string =>
    text && columns.length === 1 ? (text[row] ?? '') : columns.map((key) => labelAt(key, row) ?? '').join('_');
  const labels = Array.from(times, (_, row) => labelOf(row));
  const isShared = new Set(labels).size <= times.length / 2;
  return isShared && repeats(times, labels) <= REPEATS_TOLERATED * times.length ? { columns, labels } : undefined;
}

/** A column that changes over time, such as "train" and "test", would cut each series into pieces. */
function withFewestColumns(times: Float64Array, all: Keys): Keys {
  return all.columns.reduceRight((keys, column) => {
    const others = keys.columns.filter((each) => each !== column);
    return (others.length > 0 && keysOf(times, others)) || keys;
  }, all);
}

/** Tries one column of text, then all of them, then the parameters too, and last each of these with the window. */
function findKeys(times: Float64Array, columns: Column[], window: Column | undefined): Keys | undefined {
  const plain = columns.filter((column) => column !== window && couldBeKey(column, times.length));
  const text = plain.filter((column) => !isNumeric(column));
  const choices = [...text.map((column) => [column]), text, plain].filter(({ length }) => length);
  const withWindow = window ? choices.map((choice) => [...choice, window]) : [];
  for (const choice of [...choices, ...withWindow]) {
    const keys = keysOf(times, choice);
    if (keys) return withFewestColumns(times, keys);
  }
  return undefined;
}

/** Whether a column of text has one value a date, as a column that marks the test period has. */
function isOfTheDate({ text }: Column, times: Float64Array): boolean {
  return text !== undefined && times.every((time, row) => time !== times[row - 1] || text[row] === text[row - 1]);
}

/** The likeliest column of values first. */
const VALUE_NAMES: ((name: Name) => boolean)[] = [
  (name) => says(name, 'strategy', 'net') && says(name, 'returns') && !says(name, 'cumulative', 'gross'),
  (name) =>
    says(name, 'returns') &&
    !says(name, 'cumulative', 'future', 'label', 'excess', 'benchmark', 'market', 'gross') &&
    !name.stem,
  (name) => says(name, 'equity'),
  (name) => says(name, 'pnl'),
  (name) => says(name, 'price') && /\badj/.test(name.words),
  (name) => says(name, 'price'),
  (name) => namesMeasure(name) && !says(name, 'future', 'label'),
  (name) => name.words === 'value',
];

function findValues(columns: Column[]): Column | undefined {
  const names = columns.map(({ name }) => nameOf(name));
  const place = VALUE_NAMES.map((matches) => names.findIndex(matches)).find((found) => found >= 0);
  return columns[place ?? (columns.length === 1 ? 0 : -1)];
}

/**
 * An account that is written after each fill runs on from row to row, whatever symbol the row names. Several series
 * differ more from each other than each does from its own last value.
 */
function runsOnAcrossKeys({ values }: Column, labels: string[]): boolean {
  const latest = new Map<string, number>();
  const sample = values.subarray(-5000);
  const first = values.length - sample.length;
  const withinKey = sample.map((value, at) => {
    const before = latest.get(labels[first + at]) ?? NaN;
    latest.set(labels[first + at], value);
    return Math.abs(value - before);
  });
  const downRows = sample.map((value, at) => Math.abs(value - sample[at - 1]));
  const step = median(present(downRows));
  const isLevel = !sample.some((value) => value <= 0) && step < 0.1 * median(present(sample));
  return isLevel && step < median(present(withinKey));
}

/** `carried` are the columns that describe each date, such as its window or its sample. */
function spread(table: Table, value: Column, labels: string[], carried: Column[]): Table {
  const [dates] = table.columns;
  const times = dates.times as Float64Array;
  const distinctTimes = times.filter((time, row) => time !== times[row - 1]);
  const rows = distinctTimes.length;
  enforceSize(rows, new Set(labels).size);
  const series = new Map<string, Column>();
  const problems = [...(table.problems ?? [])];
  const lastRows = new Int32Array(rows);
  for (let row = 0, at = 0; row < table.rows; row++) {
    if (times[row] !== distinctTimes[at]) at++;
    const label = labels[row];
    let column = series.get(label);
    if (!column) series.set(label, (column = { name: label, values: missingValues(rows), selected: value.selected }));
    const unread = value.text?.[row];
    if (unread) addProblem(problems, table, row, `${quoted(unread)} is not a number, so it is left out.`);
    if (!Number.isNaN(column.values[at])) {
      addProblem(problems, table, row, `This date repeats for ${quoted(label)}; the later row is used.`);
    }
    column.values[at] = value.values[row];
    if (value.percentSigns && value.values[row]) column.percentSigns = (column.percentSigns ?? 0) + 1;
    lastRows[at] = row;
  }
  const byDate = ({ name }: Column, at: number): Column => ({
    name,
    values: missingValues(rows),
    text: Array.from(lastRows, (row) => labelAt(carried[at], row)),
  });
  const columns = [timeColumn(dates.name, distinctTimes), ...series.values(), ...carried.map(byDate)];
  return { ...table, columns, rows, lines: table.lines && lastRows.map((row) => table.lines?.[row] ?? 0), problems };
}

/** `table` has its dates first, in ascending order. Null when no columns tell the rows of one date apart. */
export function pivot(table: Table): Pivot | null {
  const [dates, ...rest] = table.columns;
  const window = rest.find(({ name }) => isWindowName(wordsOf(name)));
  const keys = findKeys(dates.times as Float64Array, rest, window);
  if (!keys) return null;
  const numeric = rest.filter((column) => !keys.columns.includes(column) && column !== window && isNumeric(column));
  const selected = numeric.filter((column) => column.selected);
  const value = findValues(selected.length ? selected : numeric);
  if (!value || runsOnAcrossKeys(value, keys.labels)) return null;
  const times = dates.times as Float64Array;
  const carried = rest.filter(
    (column) => !keys.columns.includes(column) && (column === window || isOfTheDate(column, times)),
  );
  return {
    table: spread(table, value, keys.labels, carried),
    valueName: value.name,
    isKeyedByAsset: keys.columns.some(({ name }) => isAssetKeyName(wordsOf(name))),
  };
}
