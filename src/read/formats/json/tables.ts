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

/** `identity` is the same only for the same document. */
export function tablesOfJson(value: unknown, identity: string): Table[] {
  const { tables, rest } = partsOf(value, DEEPEST);
  if (!rest) return tables;
  const summary = tableOfRecords([flatten(rest)]);
  const stated = sharpeNames(summary);
  if (!tables.length || !stated.length) return [...tables, summary];
  // The best or the mean of the listed runs is no further run.
  if (stated.every((words) => OVER_RUNS.test(words)))
    return tables.some((table) => sharpeNames(table).length) ? tables : [...tables, summary];
  // Tables with the same columns are those of several runs.
  const isOneRun = new Set(tables.map(({ columns }) => columns.map(({ name }) => name).join())).size === tables.length;
  return [...tables, summary].map((table) => (isOneRun ? { ...table, run: identity } : table));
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
  const nested = others.flatMap(([name, member]) => {
    if (!depth || isScalar(member) || isList(member)) return [];
    const parts = partsOf(member, depth - 1);
    const tables = parts.tables.filter(({ rows }) => rows > 1);
    if (tables.length) rest.set(name, parts.rest);
    return tables.map((table) => ({ name, ...table }));
  });
  const tables = [
    ...(records.length ? [tableOfRecords(rowsOf(value, records))] : []),
    ...tableOfLists(others),
    ...nested.filter((table, at) => at < MOST_UNSCORED_TABLES || sharpeNames(table).length),
  ];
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
  const isColumnOfRuns =
    keys.length === 1 && isSharpeName(wordsOf(keys[0])) && Object.values(members[0]).every(isScalar);
  if (!isColumnOfRuns && !isSeries(members[0])) return undefined;
  const index = [...new Set(members.flatMap((cells) => Object.keys(cells)))];
  const filled = members.reduce((sum, cells) => sum + Object.keys(cells).length, 0);
  enforceSize(index.length, keys.length, filled * Float64Array.BYTES_PER_ELEMENT);
  const cellsOf = (member: Json): unknown[] => index.map((key) => member[key]);
  return tableOf([columnOf('index', index), ...members.map((member, at) => columnOf(keys[at], cellsOf(member)))]);
}

function splitTable({ columns, index, name }: Json, data: unknown[]): Table {
  const names: unknown[] = Array.isArray(columns) ? columns : [name ?? ''];
  enforceSize(data.length, names.length);
  const cells = (column: number): unknown[] => data.map((row) => (Array.isArray(row) ? row[column] : row));
  const labels = Array.isArray(index) && index.length === data.length ? [columnOf('index', index)] : [];
  return tableOf([...labels, ...names.map((label, column) => columnOf([label].flat().join('_'), cells(column)))]);
}
