// Finds the column that dates the rows.
import { isIndexName, isTimeName, wordsOf } from '../meaning/vocabulary';
import { parseDate, type DateOrder } from './dates';
import { numberedTimes, type Heading, type NumberedTimes } from './dates/numbered';
import { writtenTimes } from './dates/written-column';
import { isNumeric, missingValues, type Column, type Table } from './table';

export { refuseUnreadDates } from './dates/unread';

const FIRST_COLUMNS_TRIED = 12;
/** pandas puts the index last in Parquet. */
const LAST_COLUMNS_TRIED = 2;
/** These are often numbered like dates, as the seeds 2020, 2021, 2022 are. */
const IDENTIFIER = /\b(?:seeds?|id|run|trial|number|version|state)\b/;

/** The table with its dates as the `times` of its first column, or null when it has none. */
export function withDates(table: Table, order?: DateOrder): Table | null {
  const { columns } = table;
  for (const column of likeliestFirst(columns)) {
    const found = timesOf(column, columns, order);
    if (!found) continue;
    const clock = columns.find((other) => other !== column && !Number.isNaN(clockTime(other.text?.[0])));
    const times = clock ? found.times.map((time, row) => time + clockTime(clock.text?.[row])) : found.times;
    // A date that never changes, such as the day of the export, orders nothing.
    if (table.rows > 1 && neverChanges(times)) continue;
    const others = columns.filter((other) => other !== column && other !== clock);
    const dated = { ...table, columns: [{ ...column, times }, ...others] };
    return found.note ? { ...dated, notes: [...(table.notes ?? []), found.note] } : dated;
  }
  return null;
}

function likeliestFirst(columns: Column[]): Set<Column> {
  const tried = columns.filter((_, at) => at < FIRST_COLUMNS_TRIED || at >= columns.length - LAST_COLUMNS_TRIED);
  const named = tried.filter(({ name }) => isIndexName(wordsOf(name)) || isTimeName(name));
  return new Set([...named, ...tried]);
}

function neverChanges(times: Float64Array): boolean {
  return !Number.isNaN(times[0]) && times.every((time) => Number.isNaN(time) || time === times[0]);
}

/** The time of day in a column of its own, beside the dates. */
function clockTime(text: string | undefined): number {
  if (!text || !/^\d\d?:\d\d/.test(text)) return NaN;
  return parseDate(`1970-01-01 ${text}`, 'day-first')?.clock ?? NaN;
}

/** Undefined for a column of numbers that cannot be the dates, by its name and place. */
function headingOf(column: Column, columns: Column[]): Heading | undefined {
  const { name } = column;
  if (isTimeName(name)) return /date|time|datum|fecha/i.test(name) ? 'date' : 'time';
  const words = wordsOf(name);
  if (name && isIndexName(words)) return 'index';
  const [first, second] = columns;
  const followsCounter = column === second && first.values[1] - first.values[0] === 1 && first.values[0] <= 1;
  if (!second || IDENTIFIER.test(words) || (column !== first && !followsCounter)) return undefined;
  if (name) return 'other';
  if (second.name) return 'index';
  return column === first ? 'none' : 'other';
}

function timesOf(column: Column, columns: Column[], order?: DateOrder): NumberedTimes | undefined {
  const { times, text, values } = column;
  if ((!times && !text) || isNumeric(column)) {
    const heading = headingOf(column, columns);
    return heading && numberedTimes(values, heading);
  }
  const read = text ? writtenTimes(text, times ?? missingValues(values.length), order) : times;
  return read && { times: read };
}
