// One row a strategy and date, turned into one column a strategy.
import { assignRoles } from '../meaning/roles';
import { hintOf, isWindowName, isWorkingName, wordsOf } from '../meaning/vocabulary';
import { addProblem, enforceSize, isNumeric, labelAt, missingValues, quoted, type Column, type Table } from './table';

export interface Pivot {
  table: Table;
  /** The name of the column that held the values, which says what they are. */
  valueName: string;
  byTicker: boolean;
}

const REPEATS_TOLERATED = 0.02;

/** `table` has its dates first, in ascending order. Null when no columns tell the rows of one date apart. */
export function pivot(table: Table): Pivot | null {
  const [dates, ...rest] = table.columns;
  const times = dates.times as Float64Array;
  const window = rest.find(({ name }) => isWindowName(wordsOf(name)));
  const labelsOf = (keys: Column[]): string[] =>
    Array.from(times, (_, row) => keys.map((key) => labelAt(key, row) ?? '').join('_'));
  const varying = rest.filter((column) => {
    if (column !== window && isNumeric(column) && (hintOf(wordsOf(column.name)) || isWorkingName(wordsOf(column.name))))
      return false;
    const distinct = new Set<unknown>(column.text ?? column.values).size;
    return distinct > 1 && distinct <= table.rows / 2;
  });
  const plain = varying.filter((column) => column !== window);
  const text = plain.filter((column) => !isNumeric(column));
  const simple = [...text.map((column) => [column]), text, plain];
  const choices = [...simple, ...(window ? simple.map((choice) => [...choice, window]) : [])].filter(
    ({ length }) => length,
  );
  const separates = (labels: string[]): boolean =>
    new Set(labels).size <= table.rows / 2 && repeats(times, labels) <= REPEATS_TOLERATED * table.rows;
  const keys = choices.find((choice) => separates(labelsOf(choice)));
  if (!keys) return null;
  const others = rest.filter((column) => !keys.includes(column) && column !== window && isNumeric(column));
  const hinted = others.filter(({ name }) => hintOf(wordsOf(name)));
  const value = bestValue(hinted.length ? hinted : others);
  if (!value) return null;

  const labels = labelsOf(keys);
  const distinctTimes = Float64Array.from(new Set(times));
  const rows = distinctTimes.length;
  enforceSize(rows, new Set(labels).size);
  const series = new Map<string, Column>();
  const problems = [...(table.problems ?? [])];
  const windows: (string | undefined)[] = [];
  const lines = table.lines && new Int32Array(rows);
  for (let row = 0, at = 0; row < table.rows; row++) {
    if (times[row] !== distinctTimes[at]) at++;
    const column = series.get(labels[row]) ?? { name: labels[row], values: missingValues(rows) };
    series.set(labels[row], column);
    if (value.text?.[row])
      addProblem(problems, table, row, `${quoted(value.text[row] ?? '')} is not a number, so it is left out.`);
    if (!Number.isNaN(column.values[at]))
      addProblem(problems, table, row, `This date repeats for ${quoted(labels[row])}; the later row is used.`);
    column.values[at] = value.values[row];
    if (value.percentSigns && value.values[row]) column.percentSigns = (column.percentSigns ?? 0) + 1;
    if (window && !keys.includes(window)) windows[at] = labelAt(window, row);
    if (lines && table.lines) lines[at] = table.lines[row];
  }
  const windowColumn =
    window && windows.length ? [{ name: window.name, values: missingValues(rows), text: windows }] : [];
  const columns = [
    { name: dates.name, values: missingValues(rows), times: distinctTimes },
    ...series.values(),
    ...windowColumn,
  ];
  return {
    table: { ...table, columns, rows, lines, problems },
    valueName: value.name,
    byTicker: keys.some(({ name }) =>
      /^(?:ticker|symbol|asset|permno|isin|instrument|pair|stock)$/.test(wordsOf(name)),
    ),
  };
}

function bestValue(columns: Column[]): Column | undefined {
  const patterns = [
    /^(?:strategy|net|portfolio) ret/,
    /^(?:daily )?(?:returns?|ret)$/,
    /^(?:equity|nav)$/,
    /^adj/,
    /^(?:close|value)$/,
  ];
  const named = patterns.map((pattern) => columns.find(({ name }) => pattern.test(wordsOf(name)))).find(Boolean);
  return named ?? (columns.length === 1 ? columns[0] : assignRoles(columns, true).strategies[0]?.column);
}

function repeats(times: Float64Array, labels: string[]): number {
  const latest = new Map<string, number>();
  let count = 0;
  labels.forEach((label, row) => {
    count += +(latest.get(label) === times[row]);
    latest.set(label, times[row]);
  });
  return count;
}
