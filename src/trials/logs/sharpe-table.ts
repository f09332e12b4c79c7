// A log as the audit takes it: annual Sharpe ratios, and the length of the sample behind them.
import { refuse } from '../../core/refusal';
import { withUniqueNames } from '../../read/meaning/reading';
import { wordsOf } from '../../read/meaning/vocabulary';
import { median, present } from '../../stats/series/moments';
import type { Log } from './log';
import { rowsOfLog } from './rows';

export interface SharpeTable {
  rows: { row: number; name: string; sharpe: number }[];
  years: number;
  /** The annual Sharpe ratio in a benchmark's row, or in its column beside the best row. */
  benchmark?: { name: string; sharpe: number };
  notes: string[];
}

/** `givenYears` is the length that the user has stated. */
export function sharpeTableOf(log: Log, givenYears: number | undefined): SharpeTable {
  const { rows, annual } = rowsOfLog(log);
  const scored = withUniqueNames(
    rows.flatMap(({ row, trial, written }) =>
      written === undefined ? [] : [{ row, name: trial.name, sharpe: written }],
    ),
  );
  if (!scored.length || !annual) {
    const lack = scored.length
      ? 'nothing shows that its Sharpe ratios are annual (if they are, name the column "annual_sharpe")'
      : (log.lack ?? 'it has neither returns nor a column named as a Sharpe ratio');
    refuse(
      'no-returns',
      rows.length === 1
        ? `This is the record of one trial. It ${log.doubt ? 'can be counted' : 'counts'} towards the hurdle, but ${lack}. Audit its returns.`
        : `This is a log of ${rows.length} trials. They ${log.doubt ? 'can be counted' : 'count'} towards the hurdle, but ${lack}. Audit the returns of the best one.`,
    );
  }
  const stated = log.table.columns.find(({ name }) => wordsOf(name) === 'years');
  const years = givenYears ?? (stated && median(present(stated.values)));
  if (!years) {
    refuse(
      'ambiguous',
      `This table holds the Sharpe ratios of ${rows.length} trials, and not their returns. How many years of data did the backtests cover?`,
      {
        correction: 'years',
        answers: [1, 2, 3, 5, 10, 20].map((value) => ({ label: `${value} year${value > 1 ? 's' : ''}`, value })),
      },
    );
  }
  return { rows: scored, years, notes: [] };
}
