// The timing of a series after `series[index] = value`.
import type { Place } from '../syntax/tree';
import { earned } from '../timing/earnings';
import { overwritten, slicedRows, withRowStored } from '../timing/rows';
import {
  advancedAt,
  combined,
  decided,
  isSeries,
  offsetBetween,
  TIMELESS,
  unaligned,
  type Rows,
  type Timing,
} from '../timing/timing';
import { isSlice, rowOf, type Index, type Slice, type Subscript } from './indices';
import { constantOf, END, exactly, minus, symbol } from './linear';
import type { Run } from './run';
import { settledNumber } from './sequences';
import { linearOf, timingOf } from './values';

/** A blank array takes its rows from the values that are put into it. */
function intoBlank({ start, stop }: Slice, value: Timing, rows: Rows, at: Place): Timing {
  const from = minus(rows.from, linearOf(start) ?? exactly(0));
  const whole = { table: rows.table, from, to: symbol(END) };
  const early = constantOf(from) ?? 0;
  if (stop === undefined || early <= 0) return { ...value, rows: whole };
  // `ahead[:-1] = close[1:]` is as long as `close`, and each row holds the next.
  return { ...advancedAt(value, early, 'later-row', at), rows: { ...whole, from: exactly(0) } };
}

/** An array lines up with the slice by position, and a series by its index. */
function laidIntoSlice(series: Timing, slice: Slice, value: Timing, at: Place): Timing {
  if (!value.rows || !value.positional) return value;
  const target = slicedRows(series, linearOf(slice.start), linearOf(slice.stop)).rows;
  if (!target) return intoBlank(slice, value, value.rows, at);
  const lead = offsetBetween(target, value.rows);
  const laid = lead === undefined ? unaligned(value) : advancedAt(value, lead, 'later-row', at);
  return { ...laid, rows: series.rows };
}

function withSliceStored(series: Timing, slice: Slice, value: Timing, at: Place): Timing {
  const stored = laidIntoSlice(series, slice, value, at);
  const runsToEnd = slice.stop === undefined || (settledNumber(slice.stop) ?? 0) < 0;
  if (!runsToEnd || !isSeries(stored)) return overwritten(series, stored);
  // What is left of the old rows is a warm-up, and says nothing of the rest.
  return overwritten({ ...TIMELESS, rows: series.rows, positional: series.positional }, stored);
}

function withMaskStored(run: Run, series: Timing, mask: Timing, value: Timing, at: Place): Timing {
  const isMask = isSeries(mask) || (mask.stance && mask.rows);
  if (!isMask) return overwritten(series, value);
  const { covers, level } = series;
  // A return that is cleared in some rows is held in the others.
  if (covers && !covers.earned && value === TIMELESS) return earned(run, decided(mask), series, at);
  const merged = overwritten(series, combined([value, mask]));
  if (covers) return { ...merged, covers, stance: undefined };
  const isPrice = level !== undefined && isSeries(series);
  if (isPrice) return { ...merged, level, stance: undefined, gapped: true };
  return { ...decided(merged), judgesReturn: undefined };
}

export function withRowsStored(
  run: Run,
  series: Timing,
  index: Index,
  accessor: Subscript['accessor'],
  value: Timing,
  at: Place,
): Timing {
  const row = rowOf(run, index, accessor);
  if (row) return withRowStored(run, series, row, value, at);
  const isOneRow = value.cursor && !series.cursor;
  const given = isOneRow ? { ...unaligned(value), cursor: undefined, rows: undefined } : value;
  if (isSlice(index)) return withSliceStored(series, index, given, at);
  return withMaskStored(run, series, timingOf(index.value), given, at);
}
