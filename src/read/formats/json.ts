import type { Work } from '../../stats/work';
import { isDate } from '../dates';
import { allText, type Input } from '../input';
import { flatten, isObject, parseJson, type Json } from '../json-text';
import { columnOf, enforceSize, tableOf, tableOfRecords, type Table } from '../table';
import { tablesOfGrid } from '../table-builder';
import { freqtradeBacktest } from '../tools/freqtrade';
import { leanResult } from '../tools/lean';
import { read as readLines } from './json-lines';

const TOOLS = [leanResult, freqtradeBacktest];

export function read(input: Input, work: Work): Table[] {
  const text = allText(input);
  // Ray Tune and pandas both write one object a line into files named .json.
  if (/^\s*\{.*\}\r?\n\{/.test(text.slice(0, 2 ** 20))) return readLines(input, work);
  const value = parseJson(text);
  // Hurdle's own report is about trials, and holds none.
  if (isObject(value) && 'schemaVersion' in value && 'verdict' in value) return [];
  for (const tool of TOOLS) {
    const tables = tool(value);
    if (tables) return tables;
  }
  return tablesOfJson(value, 2);
}

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isRowKey = (key: string): boolean => /^-?\d+$/.test(key) || isDate(key);

/** pandas' orientations: columns, index, records, split, table and values, and a Series. */
function tablesOfJson(value: unknown, depth: number): Table[] {
  if (Array.isArray(value)) {
    if (value.every(isObject)) return [tableOfRecords(value.map(flatten))];
    return value.every(Array.isArray) ? tablesOfGrid(value) : [tableOf([columnOf('', value)])];
  }
  if (!isObject(value)) return [];
  if (Array.isArray(value.data) && (Array.isArray(value.index) || Array.isArray(value.columns)))
    return [splitTable(value, value.data)];
  const [keys, members] = [Object.keys(value), Object.values(value)];
  if (!keys.length) return [];
  if (members.every(isScalar) && keys.every(isRowKey))
    return [tableOf([columnOf('index', keys), columnOf('', members)])];
  if (members.every(isObject)) {
    if (!Object.keys(members[0]).every(isRowKey))
      return [tableOfRecords(members.map((record, row) => ({ index: keys[row], ...flatten(record) })))];
    const index = [...new Set(members.flatMap((cells) => Object.keys(cells)))];
    enforceSize(index.length, keys.length);
    return [
      tableOf([
        columnOf('index', index),
        ...members.map((cells, column) =>
          columnOf(
            keys[column],
            index.map((key) => cells[key]),
          ),
        ),
      ]),
    ];
  }
  const lists = Object.entries(value).filter(
    (entry): entry is [string, unknown[]] => Array.isArray(entry[1]) && entry[1].length > 1 && entry[1].every(isScalar),
  );
  const longest = lists.reduce((length, [, cells]) => Math.max(length, cells.length), 0);
  const columns = lists.filter(([, cells]) => cells.length === longest).map(([name, cells]) => columnOf(name, cells));
  const nested = Object.entries(depth ? value : {})
    .filter(([, member]) => !isScalar(member) && !(Array.isArray(member) && member.every(isScalar)))
    .flatMap(([name, member]) => tablesOfJson(member, depth - 1).map((table) => ({ name, ...table })))
    .filter(({ rows }) => rows > 1);
  const tables = [...(columns.length ? [tableOf(columns)] : []), ...nested.slice(0, 50)];
  return [...tables, tableOfRecords([flatten(value)])];
}

function splitTable({ columns, index, name }: Json, data: unknown[]): Table {
  const names: unknown[] = Array.isArray(columns) ? columns : [name ?? ''];
  enforceSize(data.length, names.length);
  const cells = (column: number): unknown[] => data.map((row) => (Array.isArray(row) ? row[column] : row));
  const labels = Array.isArray(index) && index.length === data.length ? [columnOf('index', index)] : [];
  return tableOf([...labels, ...names.map((label, column) => columnOf([label].flat().join('_'), cells(column)))]);
}
