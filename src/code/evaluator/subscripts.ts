// Reading `owner[...]`: an item, some columns, or some rows.
import { columnOf, namesOf, selectedColumns, someColumns } from '../library/columns';
import { lineAt } from '../library/frameworks';
import { extentOfRows, partOf, rowsOfSlice } from '../sizes/extents';
import { withName } from '../sizes/sharpe';
import { textOf, type ExpressionOf, type Place } from '../syntax/tree';
import { earned } from '../timing/earnings';
import { lastRow, rowAt, slicedRows, someRows, timeless, withRows } from '../timing/rows';
import { reversed } from '../timing/shifts';
import { advanced, aligned, isSeries, unaligned, type Timing } from '../timing/timing';
import {
  columnKeyOf,
  isDate,
  isEverything,
  isSlice,
  rowOf,
  subscriptOf,
  type Index,
  type Slice,
  type Subscript,
} from './indices';
import { exactly, newSymbol, symbol, typicalOf, type Linear } from './linear';
import type { Run } from './run';
import { anyItemOf, itemAt, itemsOf, lengthOf, settledNumber, sliced } from './sequences';
import {
  asData,
  dataOf,
  is,
  isConstant,
  linearOf,
  listOf,
  mapTiming,
  numberOf,
  timingOf,
  unknown,
  type Data,
  type Dict,
  type List,
  type Scope,
  type Value,
} from './values';

const SAME_DATE = /(?:date|time|day|month|index)[^=]*==|==.*(?:date|day|month)/i;

function entryOf(dict: Dict, index: Index): Value {
  const key = isSlice(index) ? undefined : index.value;
  const entry = isConstant(key) ? dict.entries.get(key) : undefined;
  if (entry !== undefined) return typeof key === 'string' ? withName(entry, key) : entry;
  const values = isConstant(key) || !dict.entries.size ? dict.rest : listOf([...dict.entries.values()]);
  return anyItemOf(values);
}

function itemOf(list: List, { indices: [index], base }: Subscript): Value {
  if (isSlice(index)) {
    const part = isEverything(index) ? list.part : partOf(list, base, rowsOfSlice(index.start, index.stop));
    return { ...sliced(list, index.start, index.stop, index.step), part };
  }
  const position = settledNumber(index.value);
  const length = lengthOf(list);
  if (position === undefined || length === undefined) return anyItemOf(list);
  return itemAt(list, position < 0 ? length + position : position);
}

/** A date names the same row wherever it is written. */
function labelOf(value: Value | undefined): Linear | undefined {
  if (value === undefined) return undefined;
  return typeof value === 'string' ? symbol(value) : (linearOf(value) ?? symbol());
}

function slicedTiming(
  timing: Timing,
  { start, stop, step }: Slice,
  accessor: Subscript['accessor'],
  at: Place,
): Timing {
  if (step === -1 && start === undefined && stop === undefined) return reversed(timing, at);
  if (step !== undefined && step !== 1) return unaligned(timing);
  const byLabel = accessor === 'label' || [start, stop].some((bound) => typeof bound === 'string' || isDate(bound));
  if (byLabel) return someRows(timing, labelOf(start), labelOf(stop));
  return slicedRows(timing, linearOf(start), linearOf(stop));
}

/** Rows picked by a mask, or by a list of positions such as a fold's. */
function maskedTiming(timing: Timing, mask: Data, code: Place, bounds: [Linear, Linear], section: string): Timing {
  if (!timing.rows || timing.cursor) return timing;
  // The rows of one date are a cross-section, whose statistics know nothing of other dates.
  if (SAME_DATE.test(textOf(code))) return { ...unaligned(timing), cursor: section };
  const picked = mask.calendar && mask.timing.rows?.table === timing.rows.table ? mask.timing.rows : undefined;
  const some = picked ? withRows(timing, picked) : someRows(timing, ...bounds);
  // Turning points are picked out by their positions.
  const turns = mask.timing.peeks.filter(({ kind }) => kind === 'centred-window');
  return { ...some, peeks: [...turns, ...some.peeks] };
}

function singleRow(run: Run, data: Data, value: Value, at: Place): Data {
  const position = settledNumber(value);
  const { timing } = data;
  if (run.framework === 'backtrader' && timing.cursor) return mapTiming(data, (line) => lineAt(line, value, at));
  if (!timing.rows && !data.columns?.size) return { ...dataOf(timing), statistic: data.statistic };
  // A window that ends at the loop's row, counted from its end.
  if (timing.cursor && position !== undefined && position < 0)
    return mapTiming(data, (own) => advanced(own, position + 1));
  const isLast = position !== undefined && position < 0;
  return { ...mapTiming(data, (own) => (isLast ? lastRow(run, own, at) : timeless(own))), statistic: data.statistic };
}

function rowsOf(run: Run, data: Data, index: Index, { accessor, base }: Subscript, at: Place): Data {
  if (isEverything(index)) return data;
  const { calendar, statistic } = data;
  const row = rowOf(run, index, accessor);
  if (row && calendar && !isSlice(index)) return { ...numberOf(row.index), calendar };
  if (row) return mapTiming(data, (timing) => rowAt(timing, row, at));
  // What lies after a loop's row is where a trade ends or a label comes from.
  if (isSlice(index) && rowOf(run, { code: index.code, value: index.start ?? null }, accessor))
    return mapTiming(data, timeless);
  if (isSlice(index)) {
    const most = accessor === 'label' ? undefined : rowsOfSlice(index.start, index.stop);
    // The rows between two dates, or from a split onwards, are a sample that the author chose.
    const isByDate = [index.start, index.stop].some((bound) => typeof bound === 'string' || isDate(bound));
    const isLastFew = (typicalOf(linearOf(index.start) ?? exactly(0)) ?? 0) < 0;
    const isChosen = accessor === 'label' || isByDate || (index.stop === undefined && !isLastFew);
    const extent = isChosen ? { part: partOf(data, base, undefined, true) } : extentOfRows(data, base, most);
    return {
      ...mapTiming(data, (timing) => slicedTiming(timing, index, accessor, at)),
      ...extent,
      calendar,
      statistic,
    };
  }
  const { value, code } = index;
  const picksMany = is(value, 'list') || typeof value === 'string' || (is(value, 'data') && isMask(value));
  // `frame[features]`, where the list is not known, picks columns.
  const isList = is(value, 'data') && !value.timing.stance && !value.calendar;
  if (picksMany && isList && accessor === 'plain' && data.columns?.size && !data.timing.positional)
    return someColumns(data);
  if (!picksMany) return singleRow(run, data, value, at);
  const bounds: [Linear, Linear] = [symbol(), symbol()];
  const section = newSymbol();
  const picked = mapTiming(data, (timing) => maskedTiming(timing, asData(value), code, bounds, section));
  return { ...picked, part: partOf(data, base, undefined, true), calendar, statistic };
}

function isMask({ timing, calendar }: Data): boolean {
  return isSeries(timing) || timing.stance !== undefined || (calendar !== undefined && timing.rows !== undefined);
}

/** Columns by position, as in `iloc[:, :3]`. Only a frame whose columns are all known has an order. */
function columnsByPosition(data: Data, index: Index): Data {
  const names = listOf([...(data.columns?.keys() ?? [])]);
  const position = isSlice(index) ? undefined : settledNumber(index.value);
  if (!data.closed)
    return position === undefined || data.columns?.size ? someColumns(data) : columnOf(data, `${position}`);
  if (isSlice(index)) return selectedColumns(data, namesOf(sliced(names, index.start, index.stop, index.step)));
  const name = position === undefined ? undefined : itemsOf(names)?.at(position);
  return typeof name === 'string' ? columnOf(data, name) : someColumns(data);
}

function columnsOf(data: Data, index: Index): Data {
  const value = isSlice(index) ? undefined : index.value;
  if (isEverything(index) || value === null || is(value, 'external')) return data;
  const key = columnKeyOf(index);
  if (key !== undefined) return columnOf(data, key);
  return is(value, 'list') ? selectedColumns(data, namesOf(value)) : columnsByPosition(data, index);
}

/** Columns that a statistic or a loop's row has picked are a position in those assets. */
function assetsPicked(run: Run, data: Data, subscript: Subscript, at: Place): Data | undefined {
  const [first, second] = subscript.indices;
  const index = second ?? first;
  const choice = isSlice(index) ? undefined : index.value;
  if (!is(choice, 'data') || choice.linear || (!second && subscript.accessor !== 'plain')) return undefined;
  const picker = choice.timing;
  const isByStatistic = !picker.rows && picker.peeks.length > 0 && (second !== undefined || !picker.stance);
  const isByRow = picker.cursor !== undefined && picker.chosen && (second !== undefined || data.timing.cursor);
  if (!isByStatistic && !isByRow) return undefined;
  const { timing } = someColumns(second ? rowsOf(run, data, first, subscript, at) : data);
  // The best of several strategies is a search, which the audit judges.
  if (!timing.covers || timing.covers.earned) return dataOf(timing);
  return dataOf(earned(run, ...aligned(picker, timing), at));
}

function subscripted(run: Run, data: Data, subscript: Subscript, at: Place): Data {
  const { accessor, indices } = subscript;
  const [first, second] = indices;
  const picked = assetsPicked(run, data, subscript, at);
  if (picked) return picked;
  if (second) return rowsOf(run, columnsOf(data, second), first, subscript, at);
  const value = isSlice(first) ? undefined : first.value;
  const key = columnKeyOf(first);
  const isOneRow = data.timing.cursor !== undefined && typeof value === 'string';
  if (key !== undefined && (accessor === 'plain' || isOneRow) && run.framework !== 'backtrader')
    return columnOf(data, key);
  if (typeof value === 'string' && key !== undefined) return columnOf(data, key);
  if (accessor === 'plain' && is(value, 'list') && !timingOf(value).rows) return selectedColumns(data, namesOf(value));
  return rowsOf(run, data, first, subscript, at);
}

export function evaluateSubscript(run: Run, expression: ExpressionOf<'subscript'>, scope: Scope): Value {
  const subscript = subscriptOf(run, expression, scope);
  const owner = run.evaluate(subscript.base, scope);
  if (is(owner, 'dict')) return entryOf(owner, subscript.indices[0]);
  const isRows = is(owner, 'list') && is(owner.element, 'data') && owner.element.timing.positional;
  if (is(owner, 'list') && !isRows) return itemOf(owner, subscript);
  if (isConstant(owner)) return unknown();
  // `np.r_[0, returns]` is a call in all but its brackets.
  if (is(owner, 'external') && /\.[rc]_$/.test(owner.path)) {
    const positional = subscript.indices.map((index) => (isSlice(index) ? unknown() : index.value));
    return run.call(owner, { positional, named: new Map(), at: expression });
  }
  return subscripted(run, asData(owner), subscript, expression);
}
