// Puts dated rows in time order, and deals with rows whose date is missing or repeated.
import { refuse } from '../../core/refusal';
import { addProblem, keepRows, labelAt, quoted, takeRows, type Table } from './table';

const timesIn = (table: Table): Float64Array => table.columns[0].times as Float64Array;

function ascends(times: Float64Array): boolean {
  for (let row = 1; row < times.length; row++) if (times[row] < times[row - 1]) return false;
  return true;
}

export function inTimeOrder(dated: Table): Table {
  const problems = [...(dated.problems ?? [])];
  const [dates] = dated.columns;
  const table = keepRows({ ...dated, problems }, 'no date', (row) => {
    if (!Number.isNaN(timesIn(dated)[row])) return true;
    const written = dates.text?.[row] ?? (Number.isNaN(dates.values[row]) ? undefined : String(dates.values[row]));
    addProblem(
      problems,
      dated,
      row,
      `${written ? `${quoted(written)} is not a date` : 'This row has no date'}, so the row is left out.`,
    );
    return false;
  });
  if (table.rows < 0.8 * dated.rows && dated.rows > 10) {
    const { line, message } = problems[dated.problems?.length ?? 0] ?? {};
    refuse(
      'unreadable',
      `${dated.rows - table.rows} of ${dated.rows} rows have no readable date. ${line ? `Line ${line}: ` : ''}${message ?? ''}`,
    );
  }
  const times = timesIn(table);
  if (ascends(times)) return table;
  // In a file that runs newest first, rows of one date do too.
  const tie = times[0] > times[times.length - 1] ? -1 : 1;
  return takeRows(
    table,
    [...times.keys()].sort((a, b) => times[a] - times[b] || tie * (a - b)),
  );
}

export function repeatedDates(table: Table): number {
  const times = timesIn(table);
  let count = 0;
  for (let row = 1; row < times.length; row++) count += +(times[row] === times[row - 1]);
  return count;
}

/** Drops rows that are exact copies. Rows that share a date and differ are kept, since either could be the right one. */
export function withoutCopies(table: Table): Table {
  const problems = [...(table.problems ?? [])];
  const times = timesIn(table);
  return keepRows({ ...table, problems }, 'repeated rows', (row) => {
    if (times[row] !== times[row - 1]) return true;
    const copy = table.columns.every(
      (column) =>
        (!column.name && column !== table.columns.at(-1)) || labelAt(column, row) === labelAt(column, row - 1),
    );
    const date = new Date(times[row]).toISOString().replace(/T00:00:00.000Z|.000Z/, '');
    addProblem(
      problems,
      table,
      row,
      `The date ${date} repeats${copy ? ' with the same values, so this row is left out' : ' with other values; both rows are kept'}.`,
    );
    return !copy;
  });
}
