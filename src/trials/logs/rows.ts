import { roundingOf } from '../../read/meaning/series';
import { isBenchmarkName, wordsOf } from '../../read/meaning/vocabulary';
import { labelAt, type Column, type Table } from '../../read/table/table';
import { trialOfRow } from '../new-trial';
import { numberRepeats, paramText, type Trial } from '../trial';
import type { Log } from '.';

export interface LogRow {
  row: number;
  trial: Trial;
  /** The row's Sharpe ratio as written, when it is a real result rather than a placeholder. */
  written?: number;
}

const FULL_PRECISION = 1e-8;
const LARGEST_REAL_SHARPE = 50;
// Sharpe ratios that are all this small could be per period, and would shrink the variance 252 times if taken as annual.
const SURELY_ANNUAL = 0.5;

const TOTAL_RETURN = /^(?:(?:metrics|user attrs) )?(?:(?:total|cum|cumulative|net) )*(?:returns?|ret)(?: pct)?$/;

function toleranceOf({ values }: Column): number {
  return 0.505 * roundingOf(values) + FULL_PRECISION;
}

/** The text stops without a line break, in a cell that is shorter than those above it. */
function looksHalfWritten({ openEnded, columns, rows }: Table): boolean {
  const lengthAt = (row: number): number => labelAt(columns[columns.length - 1], row)?.replace('-', '').length ?? 0;
  return Boolean(openEnded) && [2, 3, 4].every((back) => back > rows || lengthAt(rows - 1) < lengthAt(rows - back));
}

export function rowsOfLog(log: Log): { rows: LogRow[]; annual: boolean } {
  const { table, score, params, label } = log;
  const tolerance = score && toleranceOf(score);
  const shortNames = params.slice(0, 4).map(({ name }) => name.replace(/^(?:params?|config)[_./]/, ''));
  const total = table.columns.find(({ name }) => TOTAL_RETURN.test(wordsOf(name)));
  const totalTolerance = total ? toleranceOf(total) : 0;
  const rows: LogRow[] = [];
  for (let row = 0; row < table.rows; row++) {
    const given = label && labelAt(label, row);
    if (given && !table.tool && isBenchmarkName(wordsOf(given))) continue;
    const values = params.map((column) =>
      Number.isNaN(column.values[row]) ? labelAt(column, row) : column.values[row],
    );
    const value = score?.values[row] ?? NaN;
    const spelled = shortNames.map((param, at) => `${param}=${paramText(values[at] ?? '')}`).join(' ');
    const halfWritten = row === table.rows - 1 && looksHalfWritten(table);
    const cutTolerance = 10 ** -(String(value).split('.')[1]?.length ?? 0);
    const trial = trialOfRow({
      name: given ?? (spelled || `row ${row + 1}`),
      runId: log.run?.(row),
      label: given,
      params: params.flatMap(({ name }, at) => (values[at] === undefined ? [] : [[name, values[at]]])),
      score: Number.isFinite(value)
        ? { value, tolerance: halfWritten && score === table.columns.at(-1) ? cutTolerance : (tolerance ?? 0) }
        : undefined,
      total:
        total && Number.isFinite(total.values[row])
          ? { value: total.values[row], tolerance: totalTolerance }
          : undefined,
      unsettled: halfWritten || Boolean(table.cutOff),
    });
    const real = log.isSharpe && value !== 0 && Math.abs(value) < LARGEST_REAL_SHARPE && !log.unfinished?.(row);
    rows.push({ row, trial, written: real ? value : undefined });
  }
  const name = wordsOf(score?.name ?? '');
  const annual =
    !log.scaleUnknown &&
    !/\b(?:daily|weekly|monthly|per period|per trade)\b/.test(name) &&
    (/\bann/.test(name) || rows.some(({ written = 0 }) => Math.abs(written) >= SURELY_ANNUAL));
  if (annual) for (const { trial, written } of rows) trial.sharpe = written;
  numberRepeats(rows.map(({ trial }) => trial));
  return { rows, annual };
}
