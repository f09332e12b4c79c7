// The tables in a JSON value: pandas' orientations, lists of runs, and one run with its series.
import { isSharpeName, wordsOf } from '../../meaning/vocabulary';
import { tablesOfGrid } from '../../table/builder';
import { columnOf, enforceSize, tableOf, tableOfRecords, type Table } from '../../table/table';
import { flatten, isRowKey, recordKeys, rowsOf } from './records';
import { isObject, type Json } from './text';

const DEEPEST = 3;
const MOST_UNSCORED_TABLES = 1000;
const OVER_RUNS = /\b(?:best|top|mean|avg|average|median|max|min)\b/;

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isList = (value: unknown): value is unknown[] => Array.isArray(value) && value.every(isScalar);
const isSeries = (value: unknown): value is Json =>
  isObject(value) && Object.entries(value).every(([key, cell]) => isScalar(cell) && isRowKey(key));

function sharpeNames({ columns }: Table): string[] {
  return columns.map(({ name }) => wordsOf(name)).filter(isSharpeName);
}

const statesSharpe = (table: Table): boolean => sharpeNames(table).length > 0;

/** A document's tables, and then its loose figures as a table of one row. `identity` differs between documents. */
export function tablesOfJson(value: unknown, identity: string): Table[] {
  const { tables, rest } = partsOf(value, DEEPEST);
  if (!rest) return tables;
  const summary = tableOfRecords([flatten(rest)]);
  const all = [...tables, summary];
  if (!tables.length || !statesSharpe(summary)) return all;
  // The best or the mean of the listed runs is no further run.
  if (sharpeNames(summary).every((words) => OVER_RUNS.test(words))) return tables.some(statesSharpe) ? tables : all;
  // Tables with the same columns belong to several runs. Tables that all differ are views of one.
  const headers = new Set(tables.map(({ columns }) => columns.map(({ name }) => name).join()));
  return headers.size === tables.length ? all.map((table) => ({ ...table, run: identity })) : all;
}

/** `rest` is what an object holds besides its tables. */
function partsOf(value: unknown, depth: number): { tables: Table[]; rest?: Json } {
  if (Array.isArray(value)) return { tables: tablesOfArray(value) };
  if (!isObject(value) || !Object.keys(value).length) return { tables: [] };
  const frame = frameOf(value);
  if (frame) return { tables: [frame] };
  const records = recordKeys(value);
  const listed = new Set(records);
  const others = Object.entries(value).filter(([key]) => !listed.has(key));
  const rest = new Map(others);
  const nested: Table[] = [];
  for (const [name, member] of others) {
    if (!depth || isScalar(member) || isList(member)) continue;
    const parts = partsOf(member, depth - 1);
    const inner = parts.tables.filter(({ rows }) => rows > 1);
    if (inner.length) rest.set(name, parts.rest);
    for (const table of inner) {
      if (nested.length < MOST_UNSCORED_TABLES || statesSharpe(table)) nested.push({ name, ...table });
    }
  }
  const ofRecords = records.length ? [tableOfRecords(rowsOf(value, records))] : [];
  const tables = [...ofRecords, ...tableOfLists(others), ...nested];
  return { tables, rest: rest.size ? Object.fromEntries(rest) : undefined };
}

function tablesOfArray(value: unknown[]): Table[] {
  if (value.every(isObject)) return [tableOfRecords(value.map(flatten))];
  return value.every(Array.isArray) ? tablesOfRows(value) : [tableOf([columnOf('', value)])];
}

/** One long list among many short ones would make a table that is nearly all gaps. */
function tablesOfRows(rows: unknown[][]): Table[] {
  const filled = rows.reduce((sum, { length }) => sum + length, 0);
  return tablesOfGrid(rows, filled * Float64Array.BYTES_PER_ELEMENT);
}

/** The longest lists, side by side. */
function tableOfLists(members: [string, unknown][]): Table[] {
  const lists = members.filter((entry): entry is [string, unknown[]] => isList(entry[1]) && entry[1].length > 1);
  const longest = lists.reduce((length, [, cells]) => Math.max(length, cells.length), 0);
  const columns = lists.filter(([, cells]) => cells.length === longest).map(([name, cells]) => columnOf(name, cells));
  return columns.length ? [tableOf(columns)] : [];
}

/** pandas' orientations that are objects: split, a Series, and columns. */
function frameOf(value: Json): Table | undefined {
  if (Array.isArray(value.data) && (Array.isArray(value.index) || Array.isArray(value.columns)))
    return splitTable(value, value.data);
  const [keys, members] = [Object.keys(value), Object.values(value)];
  if (isSeries(value)) return tableOf([columnOf('index', keys), columnOf('', members)]);
  if (!members.every(isObject)) return undefined;
  // `{ sharpe: { fast: 1.2, slow: 0.8 } }` is one column, whose rows have names.
  const isOneSharpeColumn = keys.length === 1 && isSharpeName(wordsOf(keys[0]));
  const isColumnOfRuns = isOneSharpeColumn && Object.values(members[0]).every(isScalar);
  return isColumnOfRuns || isSeries(members[0]) ? tableOfColumns(keys, members) : undefined;
}

/** `{ name: { row: cell } }`, which is pandas' default. */
function tableOfColumns(names: string[], members: Json[]): Table {
  const keys = members.flatMap((cells) => Object.keys(cells));
  const index = [...new Set(keys)];
  enforceSize(index.length, names.length, keys.length * Float64Array.BYTES_PER_ELEMENT);
  const cellsOf = (member: Json): unknown[] => index.map((key) => member[key]);
  const columns = members.map((member, at) => columnOf(names[at], cellsOf(member)));
  return tableOf([columnOf('index', index), ...columns]);
}

/** `{ columns, index, data }`, or `{ name, index, data }` for a Series. */
function splitTable({ columns, index, name }: Json, data: unknown[]): Table {
  const names: unknown[] = Array.isArray(columns) ? columns : [name ?? ''];
  const filled = data.reduce<number>((sum, row) => sum + (Array.isArray(row) ? row.length : 1), 0);
  enforceSize(data.length, names.length, filled * Float64Array.BYTES_PER_ELEMENT);
  const cells = (column: number): unknown[] => data.map((row) => (Array.isArray(row) ? row[column] : row));
  const labels = Array.isArray(index) && index.length === data.length ? [columnOf('index', index)] : [];
  return tableOf([...labels, ...names.map((label, column) => columnOf([label].flat().join('_'), cells(column)))]);
}
