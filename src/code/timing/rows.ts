// Picking, slicing and storing rows, and statistics over them.
import { constantOf, END, exactly, minus, plus, symbol, typicalOf, type Linear } from '../evaluator/linear';
import type { Cursor, Run } from '../evaluator/run';
import type { Place } from '../syntax/tree';
import { confirm } from './earnings';
import {
  advanced,
  advancedAt,
  asSeries,
  derived,
  either,
  laidAlong,
  reachesEnd,
  TIMELESS,
  unaligned,
  withPeek,
  type PeekKind,
  type Rows,
  type Timing,
} from './timing';
import { excuse } from './uses';

/** A row that is named by a loop's index, as in `i - 1`. */
export interface RowIndex {
  cursor: Cursor;
  index: Linear;
  /** Undefined when the source does not say whether it is before or after. */
  offset: number | undefined;
  /** It is a date and not a position. */
  byLabel: boolean;
}

export function rowIndexOf(run: Run, index: Linear | undefined, byLabel: boolean): RowIndex | undefined {
  const cursor = run.cursors.findLast(({ name }) => index?.terms[name]);
  if (!index || !cursor) return undefined;
  const nested = run.cursors.some(({ name }) => name !== cursor.name && index.terms[name]);
  const offset = nested ? undefined : typicalOf(minus(index, symbol(cursor.name)));
  return { cursor, index, offset, byLabel };
}

/** What is left of a value when its rows are lost: which leaks went into it. */
export function timeless({ suspicions }: Timing): Timing {
  return { ...TIMELESS, suspicions };
}

export function rowAt(timing: Timing, { cursor, index, offset, byLabel }: RowIndex, at: Place): Timing {
  cursor.used = true;
  const { stored } = timing;
  if (stored && constantOf(minus(stored.index, index)) === 0) return stored.timing;
  if (timing.cursor) return timeless(timing);
  if (!timing.rows) return timing;
  const moved = offset === undefined ? unaligned(timing) : advancedAt(timing, offset, 'later-row', at, cursor.pass);
  return { ...asSeries(moved), cursor: cursor.name, positional: !byLabel, temporal: true, stored: undefined };
}

/** The series that a loop makes by putting this value in the row at `offset` from its index. */
export function seriesOfRows(value: Timing, offset: number | undefined, at: Place, now: number): Timing {
  // A value that no row of the loop went into has no known place in time.
  if (!value.cursor) return { ...unaligned(value), rows: undefined, stored: undefined };
  const moved = offset === undefined ? unaligned(value) : advanced(value, -offset);
  const backdated = offset !== undefined && offset < now ? advancedAt(value, -offset, 'later-row', at, -now) : moved;
  const isAhead = backdated.peeks[0]?.at === at && backdated.peeks[0].lead > 0;
  return { ...(isAhead ? backdated : moved), cursor: undefined, stored: undefined };
}

/** A series after some of its rows were overwritten. It keeps its own way of lining up. */
export function overwritten(series: Timing, values: Timing): Timing {
  const hasRows = series.rows !== undefined && !series.rows.assumed;
  const merged = either({ ...series, positional: undefined }, { ...values, positional: undefined }, 'data');
  return { ...merged, rows: hasRows ? series.rows : merged.rows, positional: series.positional, cursor: series.cursor };
}

export function withRowStored(run: Run, series: Timing, row: RowIndex, value: Timing, at: Place): Timing {
  row.cursor.used = true;
  const ownRow = value.cursor && value.cursor !== row.cursor.name ? unaligned(value) : value;
  const laid = series.rows && ownRow.cursor && !row.byLabel ? laidAlong(ownRow, series.rows) : ownRow;
  const earlier = series.stored && constantOf(minus(series.stored.index, row.index)) === 0 ? series.stored : undefined;
  const isSoleValue = !run.conditions.length;
  const timing = isSoleValue || !earlier ? ownRow : either(earlier.timing, ownRow, 'data');
  const stored = isSoleValue || earlier ? { index: row.index, timing } : undefined;
  return { ...overwritten(series, seriesOfRows(laid, row.offset, at, row.cursor.pass)), stored };
}

/** Python counts a negative bound from the end. */
function boundWithin(rows: Rows, bound: Linear): Linear {
  const fromEnd = !(END in bound.terms) && (typicalOf(bound) ?? 0) < 0;
  return plus(fromEnd ? rows.to : rows.from, bound);
}

export function withRows(timing: Timing, rows: Rows): Timing {
  const isSplit = !reachesEnd(rows);
  const peeks = timing.peeks.map((peek) => (peek.sample && isSplit ? { ...peek, split: true } : peek));
  return { ...timing, rows, peeks, stored: undefined };
}

/** `x[start:stop]` by position. */
export function slicedRows(timing: Timing, start: Linear | undefined, stop: Linear | undefined): Timing {
  if (timing.cursor) return stop ? advanced(timing, Math.min(0, typicalOf(stop) ?? 0)) : timing;
  const { rows } = timing;
  if (!rows) return timing;
  const [from, to] = [start ? boundWithin(rows, start) : rows.from, stop ? boundWithin(rows, stop) : rows.to];
  return withRows(timing, { table: rows.table, from, to });
}

/** Rows picked by dates or by a mask: which they are is unknown, but `from` and `to` name them for comparison. */
export function someRows(timing: Timing, from: Linear | undefined, to: Linear | undefined): Timing {
  const { rows } = timing;
  if (!rows || timing.cursor) return timing;
  return withRows(timing, { table: rows.table, from: from ?? rows.from, to: to ?? rows.to });
}

/** The latest row is all that live code reads, and nothing comes after it. */
export function lastRow(run: Run, timing: Timing, at: Place): Timing {
  if (timing.cursor) return timing;
  excuse(run, timing.peeks);
  // The last price leaks when earlier rows are measured against it.
  if (timing.level === undefined || !timing.rows) return timeless(timing);
  return withPeek(timeless(timing), { kind: 'later-row', at, lead: Infinity, sample: timing.rows, deliberate: true });
}

/** A statistic over all of a value's rows. Over a window in a loop, it knows what the window's last row does. */
export function statisticOf(run: Run, timing: Timing, at: Place, kind: PeekKind = 'whole-sample'): Timing {
  confirm(run, timing, 'added');
  if (timing.cursor) return { ...derived(timing), judgesReturn: undefined };
  const isUnfinished = timing.stored || run.cursors.some(({ name }) => name === timing.growsWith);
  if (isUnfinished && run.cursors.length) return timeless(timing);
  const statistic = {
    ...timeless(timing),
    temporal: timing.temporal,
    peeks: timing.peeks.filter(({ sample }) => sample),
  };
  return timing.rows ? withPeek(statistic, { kind, at, lead: Infinity, sample: timing.rows }) : statistic;
}

/** Each row measured against all the others, as a rank or a z-score is. */
export function againstWholeSample(run: Run, timing: Timing, at: Place): Timing {
  const [peek] = statisticOf(run, timing, at).peeks;
  return peek?.at === at ? withPeek(derived(timing), peek) : derived(timing);
}

/** A list of new rows, as `np.zeros(n)` or `[0] * n` is. It lines up with whatever is stored in it. */
export const BLANK_ARRAY: Timing = { ...TIMELESS, positional: true };

export function withEndsMoved(timing: Timing, from: number | Linear, to: number): Timing {
  const { rows } = timing;
  if (!rows || timing.cursor) return timing;
  const start = plus(rows.from, typeof from === 'number' ? exactly(from) : from);
  return { ...timing, rows: { table: rows.table, from: start, to: plus(rows.to, exactly(to)) } };
}
