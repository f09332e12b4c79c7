// A table with a row for each year, fold or sample describes one strategy, not as many variants.
import { isSpanName, isWindowName, wordsOf } from '../../read/names';
import { columnOf, labelAt, tableOf, type Column, type Table } from '../../read/table';
import { digest } from '../trial';
import type { Log } from './log';

const MOST_PERIODS = 500;

function namesPeriods(column: Column, { rows, columns }: Table): boolean {
  const { values, text } = column;
  if (text) {
    const labels = Array.from({ length: rows }, (_, row) => wordsOf(labelAt(column, row) ?? ''));
    return labels.every(isSpanName) && new Set(labels).size === rows;
  }
  if (!values.every((value, row) => value === values[0] + row)) return false;
  const words = wordsOf(column.name);
  if (/\byear\b|^(?:index|)$/.test(words)) return isSpanName(String(values[0]));
  // A window is as likely a parameter, unless the rows give its dates.
  return isWindowName(words) && values[0] <= 1 && (words !== 'window' || columns.some(({ times }) => times));
}

/** The log as one trial that is known by all its scores, if its rows are periods. */
export function oneIfByPeriod(log: Log): Log {
  const { table, score, doubt, trading } = log;
  if (table.rows < 2 || table.rows > MOST_PERIODS || table.tool) return log;
  if (!table.columns.some((column) => namesPeriods(column, table))) return log;
  const [label, scores] = [columnOf('name', ['by period']), columnOf('scores', [`#${digest(String(score?.values))}`])];
  return {
    table: tableOf([label, scores], { name: table.name }),
    why: 'one strategy, with a row for each period',
    lack: 'its rows are periods of one strategy',
    params: [scores],
    label,
    doubt,
    trading,
  };
}
