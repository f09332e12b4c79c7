// A table with a row for each year, fold or sample describes one strategy, not as many variants.
import { roundingOf } from '../../read/meaning/series';
import { isBreakdownName, isWindowName, wordsOf } from '../../read/meaning/vocabulary';
import { columnOf, labelAt, tableOf, type Column, type Table } from '../../read/table/table';
import { digest } from '../trial';
import type { Log, Recognise } from './log';

const MOST_PERIODS = 500;

function namesPeriods(column: Column, { rows, columns }: Table): boolean {
  const { values, text } = column;
  if (text) {
    const labels = Array.from({ length: rows }, (_, row) => wordsOf(labelAt(column, row) ?? ''));
    return labels.every(isBreakdownName) && new Set(labels).size === rows;
  }
  if (!values.every((value, row) => value === values[0] + row)) return false;
  const words = wordsOf(column.name);
  if (/\byear\b|^(?:index|)$/.test(words)) return isBreakdownName(String(values[0]));
  // A window is as likely a parameter, unless the rows give its dates.
  return isWindowName(words) && values[0] <= 1 && (words !== 'window' || columns.some(({ times }) => times));
}

/**
 * A first score in full precision tells the run from any other, and stays as further periods are added. Rounded scores
 * do so only all together.
 */
function identityOf({ table, score, params, label }: Log): Pick<Log, 'table' | 'score' | 'params' | 'label'> {
  if (score?.values[0] && !roundingOf(score.values))
    return { table: { ...table, rows: 1, openEnded: false }, score, params, label };
  const [name, scores] = [columnOf('name', ['by period']), columnOf('scores', [`#${digest(String(score?.values))}`])];
  return { table: tableOf([name, scores], { name: table.name, cutOff: table.cutOff }), params: [scores], label: name };
}

/** Takes what `recognise` finds as one trial, where its rows are periods. */
export function orByPeriod(recognise: Recognise): Recognise {
  return (...args) => {
    const log = recognise(...args);
    if (!log) return undefined;
    const { table, doubt, trading } = log;
    if (table.rows < 2 || table.rows > MOST_PERIODS || table.tool) return log;
    if (!table.columns.some((column) => namesPeriods(column, table))) return log;
    return {
      ...identityOf(log),
      why: 'one strategy, with a row for each period',
      lack: 'its rows are periods of one strategy',
      doubt,
      trading,
    };
  };
}
