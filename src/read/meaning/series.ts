// One column's values as simple returns, with the faults found on the way.
import { isAdditive, isLevel, type Kind } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import { addProblem, labelAt, quoted, type Column, type Problem, type Reported, type Table } from '../table/table';
import { toReturns } from './kinds';

export interface Series {
  name: string;
  kind: Kind;
  returns: Float64Array;
  /** The numbers as the file has them. */
  written: Float64Array;
  /** The last decimal place that the file kept, as a return; 0 at full precision. */
  rounding: number;
  reported?: Reported;
  /** Neither a sign nor a tool says whether its returns are fractions or percent. */
  unitGuessed?: boolean;
  /** The column's place in the file, where it has one. */
  place?: number;
  /** Known to be after costs. */
  net?: boolean;
  /** The cost that its name states, and the same strategy at the table's other cost levels. */
  costBps?: number;
  costLevels?: { costBps: number; returns: Float64Array }[];
  /** For trades, how a gain of 100% is written: 1 or 100. Absent where they are in money. */
  stake?: number;
}

/** Past this share, the cells left out are likely a kind of number, such as all the losses, and no stray slips. */
const MOST_UNREAD = 0.05;
const MISSING_MARKS = [-99.99, -999, -999.99, -9999, -99999];

function leaves(values: Float64Array, low: number, high: number): boolean {
  for (let row = 0; row < values.length; row++) if (values[row] < low || values[row] > high) return true;
  return false;
}

/** Blanks the numbers that data vendors write for a missing cell, and infinities. */
export function withoutMarks(column: Column): Column {
  const { values } = column;
  if (!leaves(values, -99, Number.MAX_VALUE)) return column;
  // Money can really lose 999, but then other losses come near it.
  const marksAreOutliers = !values.some((value) => value < -60 && value > -Infinity && !MISSING_MARKS.includes(value));
  const text = [...(column.text ?? [])];
  const cleaned = values.map((value, row) => {
    if (Math.abs(value) === Infinity) text[row] = String(value);
    return Math.abs(value) === Infinity || (marksAreOutliers && MISSING_MARKS.includes(value)) ? NaN : value;
  });
  return { ...column, values: cleaned, text: text.length ? text : undefined };
}

export function seriesOf(column: Column, kind: Kind, table: Table, problems: Problem[]): Series {
  const { name, values } = column;
  const where = name ? ` in ${quoted(name)}` : '';
  for (let row = 0; (column.text ?? column.times) && row < values.length; row++) {
    const label = Number.isNaN(values[row]) && labelAt(column, row);
    if (label) addProblem(problems, table, row, `${quoted(label)}${where} is not a number, so it is left out.`);
  }
  const unread = column.text?.filter(Boolean) ?? [];
  if (unread.length > Math.max(3, MOST_UNREAD * values.length)) {
    refuse(
      'unreadable',
      `${unread.length} cells${where} are not numbers, such as ${quoted(unread[0] ?? '')}. Mend them, or leave them empty.`,
    );
  }
  if (column.percentSigns && values.filter((value) => Math.abs(value) > 0).length > column.percentSigns) {
    refuse('unreadable', `Some numbers${where} have a percent sign and some have none. Write them all one way.`);
  }
  const returns = toReturns(isLevel(kind) ? withoutFalseZeros(column, table, problems) : values, kind);
  const losesAll = !isAdditive(kind) && leaves(returns, -1, Number.MAX_VALUE);
  for (let row = 0; losesAll && row < returns.length; row++) {
    if (returns[row] < -1)
      addProblem(
        problems,
        table,
        row,
        `A return of ${(100 * returns[row]).toFixed(1)}%${where} is below −100%. It is kept; check its unit.`,
      );
  }
  const unitGuessed = (kind === 'returns' || kind === 'percent') && !column.kind && !column.percentSigns;
  return {
    name,
    kind,
    returns,
    written: values,
    unitGuessed,
    rounding: roundingOf(values, kind),
    reported: column.reported,
  };
}

/** Zeros before the first balance are no part of the record. A later one that recovers is a missing quote. */
function withoutFalseZeros({ name, values }: Column, table: Table, problems: Problem[]): Float64Array {
  const firstPositive = values.findIndex((value) => value > 0);
  const lastPositive = values.findLastIndex((value) => value > 0);
  return values.map((value, row) => {
    if (!(value <= 0) || row > lastPositive) return value;
    if (value === 0 && row < firstPositive) return NaN;
    if (value < 0) {
      refuse('ambiguous', `${quoted(name)} falls below zero and recovers, so it is no price or equity.`, {
        correction: 'kind',
        answers: [
          { label: 'cumulative money P&L', value: 'cumulative-pnl' },
          { label: 'simple returns', value: 'returns' },
        ],
      });
    }
    addProblem(problems, table, row, `A level of 0 in ${quoted(name)} is taken as missing.`);
    return NaN;
  });
}

/** The last decimal place that the values were written to, judged from the last few; 0 at full precision. */
export function roundingOf(values: Float64Array, kind: Kind = 'returns'): number {
  const sample: number[] = [];
  for (let row = values.length - 1; row >= 0 && sample.length < 12; row--)
    if (values[row] && values[row] !== sample.at(-1)) sample.push(values[row]);
  const fits = (scale: number): boolean =>
    sample.every((value) => Math.abs(value * scale - Math.round(value * scale)) < 1e-4);
  const scale = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].find(fits);
  if (!scale || !sample.length) return 0;
  return (
    1 / scale / (isLevel(kind) ? Math.abs(sample[0]) : kind === 'bps' ? 10_000 : kind.endsWith('percent') ? 100 : 1)
  );
}
