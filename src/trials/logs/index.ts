import { wordsOf } from '../../read/meaning/vocabulary';
import type { Table } from '../../read/table/table';
import { withoutBreakdowns } from './breakdown';
import { gridOfReturns, heatmap } from './grids';
import { all, type Log } from './log';
import { longStatistics, statistics } from './statistics';
import { mlflow, optuna, rayTune, scikitLearn, wandbChart } from './trackers';
import { variants } from './variants';

export type { Log };

const RECOGNISERS = [
  optuna,
  mlflow,
  scikitLearn,
  rayTune,
  wandbChart,
  longStatistics,
  withoutBreakdowns(statistics),
  heatmap,
  withoutBreakdowns(variants),
  gridOfReturns,
];

/** Undefined when the rows are not variants. */
export function readLog(table: Table, path = ''): Log | undefined {
  if (!table.rows || !table.columns.length || table.columns.some(({ kind }) => kind)) return undefined;
  const columns = table.columns.map((column) => ({ column, words: wordsOf(column.name) }));
  const title = `${path.split('/').at(-1)} ${table.name ?? ''}`;
  for (const recognise of RECOGNISERS) {
    const log = recognise(table, columns, (kept) => readLog(kept, path), title);
    if (log) return log;
  }
  // A backtester's run counts even where it left no score.
  return table.tool === 'freqtrade'
    ? { table, why: 'freqtrade runs', params: all(columns, /^params\./), trading: true }
    : undefined;
}
