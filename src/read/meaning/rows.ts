// A table's rows in time order, with one column a series.
import { refuse } from '../../core/refusal';
import { withDates } from '../table/date-column';
import type { DateOrder } from '../table/dates';
import { pivot, type Pivot } from '../table/long-format';
import { inTimeOrder, repeatedDates, withoutCopies } from '../table/row-order';
import { isNumeric, keepRows, labelAt, type Column, type Table } from '../table/table';
import { adaptToTool } from '../tools';
import { candidateOf, type Candidate } from './candidate';
import { withoutMarks } from './series';
import { isWindowName, nameOf, sampleNamedIn, wordsOf, type Name } from './vocabulary';

export interface Rows {
  /** Its dates, where it has any, are the `times` of its first column. */
  table: Table;
  isDated: boolean;
  isTrades: boolean;
  /** Of the first columns as the file has them, text too. */
  names: Name[];
  /** A column marks rows as buys and sells, or by how a trade ended. */
  hasBuysAndSells: boolean;
  /** Where the file had a row for each series and date. */
  long?: Pivot;
}

/** Past this share, repeated dates are the table's layout and no slips. */
const MOST_REPEATED_DATES = 0.2;
const MOST_NAMES_WEIGHED = 200;

function marksTrades({ text = [] }: Column): boolean {
  const isMark = (label: string | undefined): boolean =>
    /^(?:buy|sell|long|short|tp|sl|compra|venta|买入|卖出)$/i.test(label ?? '');
  return text.slice(0, 50).filter(isMark).length > 2;
}

function repeatsDates({ table, isDated, isTrades }: Rows): boolean {
  return isDated && !isTrades && repeatedDates(table) > MOST_REPEATED_DATES * table.rows;
}

export function rowsOf(source: Table, dateOrder: DateOrder | undefined, saidTrades: boolean): Rows {
  const adapted = adaptToTool(source, dateOrder);
  const dated = withDates(adapted, dateOrder);
  const isTrades = saidTrades || adapted.columns.some(({ kind }) => kind === 'trades');
  const table = dated ? inTimeOrder(dated) : adapted;
  const rows: Rows = {
    table,
    isDated: Boolean(dated),
    isTrades,
    names: table.columns.slice(0, MOST_NAMES_WEIGHED).map(({ name }) => nameOf(name)),
    hasBuysAndSells: table.columns.some(marksTrades),
  };
  const long = repeatsDates(rows) ? pivot(rows.table) : null;
  return long ? { ...rows, table: long.table, long } : rows;
}

/** A series of a long table is named for its key, and measures what the column of values did. */
function nameInLong(key: string, measure: Name): Name {
  const own = nameOf(key);
  return { ...own, terms: new Set([...own.terms, ...measure.terms]), stem: own.stem || own.words };
}

export function candidatesOf({ table, isDated, long }: Rows): Candidate[] {
  const columns = table.columns.slice(isDated ? 1 : 0).filter((column) => column.kind || isNumeric(column));
  const measure = long && nameOf(long.valueName);
  return columns.map((column) => candidateOf(withoutMarks(column), measure && nameInLong(column.name, measure)));
}

/** An account that is written after each fill has several levels for one date, of which the last is the day's. */
export function withOneRowADate(rows: Rows, holdsCurves: boolean): Rows {
  if (!rows.isDated || rows.isTrades || !repeatedDates(rows.table)) return rows;
  const times = rows.table.columns[0].times as Float64Array;
  if (holdsCurves) {
    return {
      ...rows,
      table: keepRows(rows.table, 'earlier rows of the same date', (row) => times[row] !== times[row + 1]),
    };
  }
  const distinct = { ...rows, table: withoutCopies(rows.table) };
  if (!repeatsDates(distinct)) return distinct;
  return refuse(
    'ambiguous',
    'Many dates repeat, and no column tells their rows apart. If rows are trades, say so; if they are several strategies, add a column that names each.',
    { correction: 'kind', answers: [{ label: 'Each row is a trade', value: 'trades' }] },
  );
}

function labelsOf(column: Column, rows: number): (string | undefined)[] {
  return Array.from({ length: rows }, (_, row) => labelAt(column, row));
}

/** Each row's walk-forward window. A column that holds one value, or changes every row, is a parameter. */
export function windowsOf({ columns, rows }: Table): (string | undefined)[] | undefined {
  const column = columns.find(({ name }) => /^[a-z]/i.test(name) && isWindowName(wordsOf(name)));
  const labels = column ? labelsOf(column, rows) : [];
  const changes = labels.filter((label, row) => row && label !== labels[row - 1]).length;
  const namesSamples = labels.every((label) => sampleNamedIn(wordsOf(label ?? '')));
  return changes >= 1 && changes <= rows / 2 && !namesSamples ? labels : undefined;
}

function sampleOfLabel(label: string | undefined): ReturnType<typeof sampleNamedIn> {
  const words = wordsOf(label ?? '');
  return /^(?:live|paper|forward)\b/.test(words) ? 'test' : words === 'backtest' ? 'training' : sampleNamedIn(words);
}

/** Whether each row is marked as unseen by a column such as "sample". Validation rows are, if none are for testing. */
export function heldOutOf({ columns, rows }: Table): boolean[] | undefined {
  for (const { text } of columns) {
    if (!text || sampleOfLabel(text[0]) !== 'training') continue;
    const known = new Map([...new Set(text)].slice(0, 10).map((label) => [label, sampleOfLabel(label)]));
    const unseen = [...known.values()].includes('test') ? 'test' : 'validation';
    const flags = Array.from({ length: rows }, (_, row) => known.get(text[row]) === unseen);
    if (flags.includes(true)) return flags;
  }
  return undefined;
}
