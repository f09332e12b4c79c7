import type { Kind } from '../../core/kinds';
import { enforceExpansion, enforceLimit } from '../../core/limits';
import { refuse } from '../../core/refusal';
import { cellWriter, NESTED, type Cell } from './cells';

/** A backtester's own Sharpe ratio, and why it differs from ours. */
export interface Reported {
  tool: string;
  sharpe: number | null;
  reason: string;
}

/** Each cell is a number, a time, text or missing. */
export interface Column {
  name: string;
  /** NaN where the cell is no number. */
  values: Float64Array;
  /** Epoch milliseconds on the file's own clock; NaN where the cell is no ISO or typed date. */
  times?: Float64Array;
  text?: (string | undefined)[];
  /** How many numbers other than 0 carried a percent sign. */
  percentSigns?: number;
  /** Set by a reader that knows what the column holds. */
  kind?: Kind;
  benchmark?: boolean;
  reported?: Reported;
  /** It is the objective of a search that sought its lowest value. */
  minimised?: boolean;
  /** The user selected it, so it is audited whatever it is called. */
  selected?: boolean;
}

/** A fault that the user can mend. Lines count from 1. */
export interface Problem {
  line: number | null;
  message: string;
}

export interface Table {
  /** A sheet's name, or a study's. */
  name?: string;
  columns: Column[];
  rows: number;
  /** Where each row and the header stand in a text file. */
  lines?: Int32Array;
  header?: { line: number; rows: number };
  delimiter?: string;
  /** Rows left out, by cause. */
  leftOut?: Record<string, number>;
  problems?: Problem[];
  notes?: string[];
  tool?: string;
  /** The length of the sample behind a table of Sharpe ratios, and where its reader found it. */
  sample?: { years: number; source: string };
  /** The tool's own identity for this run, which its other files share. */
  run?: string;
  /** Set when the rows are only some of a search's results, such as its top ten: how many it had at least. */
  searched?: number;
  /** The text ended without a line break, so its last cell may be half-written. */
  openEnded?: boolean;
  /** The last line, which stops short and is left out. */
  cutOff?: number;
}

export function missingValues(rows: number): Float64Array {
  return new Float64Array(rows).fill(NaN);
}

/** Copies cells for as long as they are numbers, and returns how many that was. */
function copyNumbers(cells: ArrayLike<Cell>, values: Float64Array): number {
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell !== 'number' || !Number.isFinite(cell)) return row;
    values[row] = cell;
  }
  return cells.length;
}

export function columnOf(name: string, cells: ArrayLike<Cell>): Column {
  // An infinity is no number that can be audited, and becomes text like any other bad cell.
  const isReady = cells instanceof Float64Array && !cells.includes(Infinity) && !cells.includes(-Infinity);
  if (isReady) return { name, values: cells };
  const column: Column = { name, values: new Float64Array(cells.length) };
  const writer = cellWriter(',');
  for (let row = copyNumbers(cells, column.values); row < cells.length; row++) writer.write(column, row, cells[row]);
  writer.finish();
  return column;
}

export function timeColumn(name: string, times: Float64Array): Column {
  return { name, values: missingValues(times.length), times };
}

/** Stands for a column of lists or structures, which are not read. */
export function nestedColumn(name: string, rows: number): Column {
  return { name, values: missingValues(rows), text: new Array(rows).fill(NESTED) };
}

export function tableOf(columns: Column[], rest: Partial<Table> = {}): Table {
  return { columns, rows: columns[0]?.values.length ?? 0, ...rest };
}

export function tableOfRows(names: string[], rows: Cell[][], rest: Partial<Table> = {}): Table {
  enforceSize(rows.length, names.length);
  const cellsAt = (column: number): Cell[] => rows.map((row) => row[column]);
  const columns = names.map((name, column) => columnOf(name, cellsAt(column)));
  return tableOf(columns, rest);
}

export function tableOfRecords(records: Record<string, Cell>[], rest: Partial<Table> = {}): Table {
  const names = new Set<string>();
  let filled = 0;
  for (const record of records) {
    for (const name in record) {
      names.add(name);
      filled++;
    }
  }
  // Records that share few keys make a table that is nearly all gaps.
  enforceSize(records.length, names.size, filled * Float64Array.BYTES_PER_ELEMENT);
  const cellsOf = (name: string): Cell[] => records.map((record) => record[name]);
  const columns = Array.from(names, (name) => columnOf(name, cellsOf(name)));
  return tableOf(columns, rest);
}

/** `sourceBytes` is the size of what the table is made from, where that can be far smaller than the table. */
export function enforceSize(rows: number, columns: number, sourceBytes = Infinity): void {
  enforceLimit('columns', columns);
  enforceLimit('cells', rows * columns);
  enforceExpansion(rows * columns * Float64Array.BYTES_PER_ELEMENT, sourceBytes);
}

/** Any cell as a label; undefined when it is missing. */
export function labelAt({ values, times, text }: Column, row: number): string | undefined {
  if (text?.[row] !== undefined) return text[row];
  if (times && !Number.isNaN(times[row])) return new Date(times[row]).toISOString();
  return Number.isNaN(values[row]) ? undefined : String(values[row]);
}

export function countPresent(values: Float64Array | undefined): number {
  let count = 0;
  for (let row = 0; values && row < values.length; row++) count += +!Number.isNaN(values[row]);
  return count;
}

/** Whether the column holds more numbers than anything else. */
export function isNumeric({ values, times, text }: Column): boolean {
  if (!times && !text) return values.some((value) => !Number.isNaN(value));
  const texts = text?.reduce((count, cell) => (cell === undefined ? count : count + 1), 0) ?? 0;
  return countPresent(values) > countPresent(times) + texts;
}

/** A row of -1 is missing. */
export function takeValues(values: Float64Array, rows: ArrayLike<number>): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let row = 0; row < rows.length; row++) taken[row] = rows[row] < 0 ? NaN : values[rows[row]];
  return taken;
}

/** The given rows, in the given order. */
export function takeRows(table: Table, rows: number[]): Table {
  if (rows.length === table.rows && rows.every((row, index) => row === index)) return table;
  const { lines } = table;
  return {
    ...table,
    rows: rows.length,
    lines: lines && Int32Array.from(rows, (row) => lines[row]),
    columns: table.columns.map(({ values, times, text, ...rest }) => ({
      ...rest,
      values: takeValues(values, rows),
      times: times && takeValues(times, rows),
      text: text && rows.map((row) => text[row]),
    })),
  };
}

/** Keeps the rows that pass, and counts the others under `cause`. */
export function keepRows(table: Table, cause: string, keep: (row: number) => boolean): Table {
  let first = 0;
  while (first < table.rows && keep(first)) first++;
  if (first === table.rows) return table;
  const rows = Array.from({ length: first }, (_, row) => row);
  for (let row = first + 1; row < table.rows; row++) if (keep(row)) rows.push(row);
  const dropped = (table.leftOut?.[cause] ?? 0) + table.rows - rows.length;
  return { ...takeRows(table, rows), leftOut: { ...table.leftOut, [cause]: dropped } };
}

const MOST_PROBLEMS = 200;

export function addProblem(problems: Problem[], table: Pick<Table, 'lines'>, row: number, message: string): void {
  if (problems.length >= MOST_PROBLEMS) return;
  if (table.lines) problems.push({ line: table.lines[row], message });
  else problems.push({ line: null, message: `Row ${row + 1}: ${message}` });
}

export function cutOffAt(table: Table, line: number): Table {
  const problems = [...(table.problems ?? []), { line, message: 'This line is cut off, so it is left out.' }];
  return { ...table, problems, cutOff: line, openEnded: false };
}

/** The finished rows of a log are trials all the same, but part of a series would give a wrong figure. */
export function requireWhole({ cutOff }: Table): void {
  if (cutOff)
    refuse('truncated', `The file ends in the middle of line ${cutOff}: it is cut off, or still being written.`);
}

const LONGEST_QUOTE = 60;

export function quoted(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${shown}"`;
}
