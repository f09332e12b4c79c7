// One row a strategy and date, turned into one column a strategy.
import { median, present } from '../../stats/series/moments';
import { isAssetKeyName, isWindowName, nameOf, namesMeasure, says, wordsOf, type Name } from '../meaning/vocabulary';
import { addProblem, enforceSize, isNumeric, labelAt, missingValues, quoted, type Column, type Table } from './table';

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

/** Tries one column of text, then all of them, then the parameters too, and last each of those with the window. */
function findKeys(times: Float64Array, columns: Column[], window: Column | undefined): Keys | undefined {
  const plain = columns.filter((column) => column !== window && couldBeKey(column, times.length));
  const text = plain.filter((column) => !isNumeric(column));
  const simple = [...text.map((column) => [column]), text, plain];
  const choices = [...simple, ...(window ? simple.map((choice) => [...choice, window]) : [])];
  for (const keys of choices.filter(({ length }) => length)) {
    const labelOf = (row: number): string => keys.map((key) => labelAt(key, row) ?? '').join('_');
    const labels = keys.length === 1 && keys[0].text ? Array.from(keys[0].text, (label) => label ?? '') : [];
    for (let row = labels.length; row < times.length; row++) labels.push(labelOf(row));
    const separates =
      new Set(labels).size <= times.length / 2 && repeats(times, labels) <= REPEATS_TOLERATED * times.length;
    if (separates) return { columns: keys, labels };
  }
  return undefined;
}

/** The likeliest column of values first. */
const VALUE_NAMES: ((name: Name) => boolean)[] = [
  (name) => says(name, 'strategy', 'net') && says(name, 'returns'),
  (name) => says(name, 'returns') && !says(name, 'cumulative', 'future', 'benchmark', 'market', 'gross') && !name.stem,
  (name) => says(name, 'equity'),
  (name) => says(name, 'pnl'),
  (name) => says(name, 'price') && /\badj/.test(name.words),
  (name) => says(name, 'price'),
  namesMeasure,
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

function spread(table: Table, value: Column, { columns: keys, labels }: Keys, window: Column | undefined): Table {
  const [dates] = table.columns;
  const times = dates.times as Float64Array;
  const distinctTimes = times.filter((time, row) => time !== times[row - 1]);
  const rows = distinctTimes.length;
  enforceSize(rows, new Set(labels).size);
  const series = new Map<string, Column>();
  const problems = [...(table.problems ?? [])];
  const windows: (string | undefined)[] = [];
  const keepsWindow = window && !keys.includes(window);
  const lines = table.lines && new Int32Array(rows);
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
    if (keepsWindow) windows[at] = labelAt(window, row);
    if (lines && table.lines) lines[at] = table.lines[row];
  }
  const columns = [
    { name: dates.name, values: missingValues(rows), times: distinctTimes },
    ...series.values(),
    ...(keepsWindow ? [{ name: window.name, values: missingValues(rows), text: windows }] : []),
  ];
  return { ...table, columns, rows, lines, problems };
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
  return {
    table: spread(table, value, keys, window),
    valueName: value.name,
    isKeyedByAsset: keys.columns.some(({ name }) => isAssetKeyName(wordsOf(name))),
  };
}
