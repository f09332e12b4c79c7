// Tables whose time does not run down one column.
import { wordsOf } from '../meaning/vocabulary';
import { calendarDay, isDate } from './dates';
import { monthsOfNames } from './dates/month-names';
import { areDates } from './dates/written-column';
import { columnOf, labelAt, tableOf, timeColumn, type Column, type Table } from './table';

function withoutPlaces({ name, leftOut }: Table, columns: Column[]): Table {
  return tableOf(columns, { name, leftOut });
}

/** A cell with its percent sign, for moving it to another column. */
function cellAt(column: Column, row: number): unknown {
  const value = column.values[row];
  return Number.isNaN(value) ? labelAt(column, row) : column.percentSigns ? `${value}%` : value;
}

/** A strategy a row, and a date a column. */
export function datesAcross(table: Table): Table | undefined {
  const { columns } = table;
  const names = columns.map(({ name }) => name);
  if (columns.length < 6 || columns[0].times || !names.slice(-5).every(isDate)) return undefined;
  const dated = columns.filter(({ name }) => isDate(name));
  if (!areDates(dated.map(({ name }) => name))) return undefined;
  const labels = columns.filter(({ name }) => !isDate(name));
  const series = Array.from({ length: table.rows }, (_, row) =>
    columnOf(
      labels.map((label) => labelAt(label, row)).join('_'),
      dated.map((column) => cellAt(column, row)),
    ),
  );
  return withoutPlaces(table, [
    columnOf(
      'date',
      dated.map(({ name }) => name),
    ),
    ...series,
  ]);
}

const isYear = (value: number): boolean => Number.isInteger(value) && value > 1800 && value < 2200;

/** A factsheet's calendar: a year a row, and a month a column. */
export function monthsAcross(table: Table): Table | undefined {
  const { columns } = table;
  if (columns.length < 13 || columns.length > 20 || !columns[0].values.every(isYear)) return undefined;
  const numbered = columns.slice(1, 13).every(({ name }, index) => name === String(index + 1));
  const named = monthsOfNames(columns.map(({ name }) => name));
  const months = Array.from({ length: 12 }, (_, index) =>
    numbered ? columns[index + 1] : (columns[named.indexOf(index + 1)] as Column | undefined),
  );
  if (months.includes(undefined)) return undefined;
  const years = [...columns[0].values];
  const times = Float64Array.from(years.flatMap((year) => months.map((_, index) => calendarDay(year, index + 1, 1))));
  const cells = years.flatMap((_, row) => months.map((month) => cellAt(month as Column, row)));
  return withoutPlaces(table, [timeColumn('date', times), columnOf('return', cells)]);
}

/** The year, the month and perhaps the day, in a column each. */
export function datesInParts(table: Table): Table | undefined {
  const few = table.columns.slice(0, 12);
  const [year, month, day] = ['year', 'month', 'day'].map((part) => few.find(({ name }) => wordsOf(name) === part));
  if (!year || !month || few.some(({ times }) => times) || !year.values.every(isYear)) return undefined;
  const named = month.text ? monthsOfNames(Array.from(month.text, (name) => name ?? '')) : [];
  const times = year.values.map((value, row) =>
    calendarDay(value, month.values[row] || named[row], day?.values[row] ?? 1),
  );
  return {
    ...table,
    columns: [timeColumn('date', times), ...table.columns.filter((column) => ![year, month, day].includes(column))],
  };
}
