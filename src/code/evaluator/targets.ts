// Assignment to a name, an attribute, a column or some rows.
import { columnOf, laidInto, namesOf, setColumn } from '../library/columns';
import { withName } from '../sizes/sharpe';
import type { Expression, ExpressionOf, Place } from '../syntax/tree';
import { earned } from '../timing/earnings';
import { withTimeframe } from '../timing/inputs';
import { BLANK_ARRAY, overwritten, slicedRows, withRowStored } from '../timing/rows';
import { restamped } from '../timing/shifts';
import {
  advancedAt,
  combined,
  decided,
  isSeries,
  offsetBetween,
  TIMELESS,
  unaligned,
  type Timing,
} from '../timing/timing';
import { named } from '../timing/uses';
import { bind, write } from './branches';
import { putEntry } from './growth';
import { columnKeyOf, isEverything, isSlice, rowOf, subscriptOf } from './indices';
import type { Index, Slice, Subscript } from './indices';
import { END, minus, symbol } from './linear';
import type { Run } from './run';
import { anyItemOf, asList, itemAt, settledNumber, sizeOf } from './sequences';
import {
  asData,
  dataOf,
  is,
  linearOf,
  mapTiming,
  timingOf,
  unknown,
  type Data,
  type Scope,
  type Value,
} from './values';

function unpack(run: Run, { items }: ExpressionOf<'list'>, value: Value, scope: Scope): void {
  const list = asList(value);
  const isRegular =
    !items.some(({ type }) => type === 'starred') && (sizeOf(list)?.count ?? items.length) === items.length;
  items.forEach((item, index) => {
    // The slope and the intercept of a fit, or the lines of an indicator, each know what the whole does.
    if (is(value, 'data') && !value.timing.rows?.assumed) assign(run, item, dataOf(value.timing), scope);
    else if (item.type === 'starred') assign(run, item.value, unknown(), scope);
    else assign(run, item, isRegular ? itemAt(list, index) : anyItemOf(asList(undefined)), scope);
  });
}

/** An array's values put into a slice. A blank array takes its rows from them. */
function withSliceStored(series: Timing, { start, stop }: Slice, value: Timing, at: Place): Timing {
  const offset = linearOf(start);
  if (!value.rows || !value.positional) return value;
  if (!series.rows) {
    const from = offset ? minus(value.rows.from, offset) : value.rows.from;
    const adopted = { ...value, rows: { table: value.rows.table, from, to: symbol(END) } };
    const early =
      settledNumber(start) === undefined && start !== undefined
        ? undefined
        : offsetBetween({ ...adopted.rows, from: minus(from, from) }, adopted.rows);
    // `ahead[:-1] = close[1:]` is as long as `close`, and each row holds the next.
    const isPulledBack = stop !== undefined && early !== undefined && early > 0;
    if (!isPulledBack) return adopted;
    return { ...advancedAt(value, early, 'later-row', at), rows: { ...adopted.rows, from: minus(from, from) } };
  }
  const target = slicedRows(series, offset, linearOf(stop)).rows;
  const lead = target && offsetBetween(target, value.rows);
  return { ...(lead === undefined ? unaligned(value) : advancedAt(value, lead, 'later-row', at)), rows: series.rows };
}

function withRowsStored(
  run: Run,
  series: Timing,
  index: Index,
  accessor: Subscript['accessor'],
  value: Timing,
  at: Place,
): Timing {
  const row = rowOf(run, index, accessor);
  if (row) return withRowStored(run, series, row, value, at);
  const given = value.cursor && !series.cursor ? { ...unaligned(value), cursor: undefined, rows: undefined } : value;
  if (isSlice(index)) {
    const stored = withSliceStored(series, index, given, at);
    const runsToEnd = index.stop === undefined || (settledNumber(index.stop) ?? 0) < 0;
    // What is left of the old rows is a warm-up, and says nothing of the rest.
    const replaces = runsToEnd && isSeries(stored);
    return overwritten(
      replaces ? { ...BLANK_ARRAY, rows: series.rows, positional: series.positional } : series,
      stored,
    );
  }
  const mask = timingOf(index.value);
  if (!isSeries(mask) && !(mask.stance && mask.rows)) return overwritten(series, given);
  const merged = overwritten(series, combined([given, mask]));
  // A return that is cleared in some rows is held in the others.
  if (series.covers && !series.covers.earned && value === TIMELESS) return earned(run, decided(mask), series, at);
  if (series.covers) return { ...merged, covers: series.covers, stance: undefined };
  const isPrice = series.level !== undefined && isSeries(series);
  return isPrice
    ? { ...merged, level: series.level, stance: undefined, gapped: true }
    : { ...decided(merged), judgesReturn: undefined };
}

/** A series is replaced by its changed copy under the same name, so that a branch can undo it. */
function storeRows(run: Run, owner: Data, subscript: Subscript, value: Value, scope: Scope, at: Place): void {
  const [rows, columns] = subscript.indices;
  const stored = (series: Timing): Timing => withRowsStored(run, series, rows, subscript.accessor, timingOf(value), at);
  const isByName = columns && !isSlice(columns) && (subscript.accessor === 'label' || owner.columns?.size);
  const keys = isByName ? (namesOf(columns.value) ?? namesOf(columnKeyOf(columns))) : undefined;
  if (!keys && !owner.columns?.size) assign(run, subscript.base, dataOf(stored(owner.timing)), scope, at);
  for (const key of keys ?? []) {
    const old = owner.columns?.has(key) ? columnOf(owner, key).timing : { ...TIMELESS, rows: owner.timing.rows };
    setColumn(run, owner, key, isEverything(rows) ? value : dataOf(stored(old)), at);
  }
}

function assignSubscript(run: Run, target: ExpressionOf<'subscript'>, value: Value, scope: Scope): void {
  const subscript = subscriptOf(run, target, scope);
  const owner = run.evaluate(subscript.base, scope);
  const [index, second] = subscript.indices;
  const key = isSlice(index) ? undefined : index.value;
  if (is(owner, 'dict')) return putEntry(run, owner, key ?? null, value, target);
  if (is(owner, 'list')) {
    const series = owner.element === undefined ? BLANK_ARRAY : { ...timingOf(owner), positional: true };
    return storeRows(run, dataOf(series), subscript, value, scope, target);
  }
  if (!is(owner, 'data')) return undefined;
  const isColumn = subscript.accessor === 'plain' && !second;
  const column = isColumn ? columnKeyOf(index) : undefined;
  if (column !== undefined) return setColumn(run, owner, column, value, target);
  if (!isColumn || !is(key, 'list') || timingOf(key).rows)
    return storeRows(run, owner, subscript, value, scope, target);
  const given = asData(value);
  const names = namesOf(key);
  // Which columns change is unknown, so what they knew is forgotten.
  if (!names)
    return owner.columns?.forEach((old, name) => setColumn(run, owner, name, dataOf(unaligned(timingOf(old))), target));
  const sources = given.closed ? [...(given.columns?.keys() ?? [])] : [];
  return names.forEach((name, at) => setColumn(run, owner, name, columnOf(given, sources[at] ?? name), target));
}

function renameColumns(run: Run, frame: Data, names: string[] | undefined): void {
  const columns = [...(frame.columns?.values() ?? [])];
  if (!frame.closed || run.counting) return;
  frame.columns = new Map(names?.length === columns.length ? names.map((name, at) => [name, columns[at]]) : []);
}

/** A new index lays the values along other dates. One that is worked out from the old moves them by an unknown time. */
function withIndex(timing: Timing, index: Value, at: Place): Timing {
  if (timing.resampled) return restamped(timing);
  if (!is(index, 'data') || !index.timing.rows || index.timing.rows.assumed) return timing;
  return index.calendar ? laidInto(index.timing, { ...timing, positional: true }, at) : unaligned(timing);
}

function assignAttribute(run: Run, target: ExpressionOf<'attribute'>, value: Value, scope: Scope): void {
  const owner = run.evaluate(target.owner, scope);
  const { name } = target;
  if (is(owner, 'instance') || is(owner, 'class')) write(run, owner.members, name, named(run, value, name, target));
  if (!is(owner, 'data')) return;
  if (name === 'columns') renameColumns(run, owner, namesOf(value));
  else if (name !== 'index' && owner.columns?.has(name)) setColumn(run, owner, name, value, target);
  else if (name === 'index') {
    const indexed = mapTiming(owner, (timing) => withIndex(timing, value, target));
    storeInPlace(run, target.owner, owner, { ...indexed, length: owner.length }, scope);
  }
}

function bindNamed(run: Run, scope: Scope, name: string, value: Value, at: Place): void {
  const given = is(value, 'data') ? withTimeframe(value, name, at) : value;
  bind(run, scope, name, withName(named(run, given, name, at), name));
}

export function assign(run: Run, target: Expression, value: Value, scope: Scope, at: Place = target): void {
  if (target.type === 'name') bindNamed(run, scope, target.name, value, at);
  else if (target.type === 'list') unpack(run, target, value, scope);
  else if (run.counting) return;
  else if (target.type === 'attribute') assignAttribute(run, target, value, scope);
  else if (target.type === 'subscript') assignSubscript(run, target, value, scope);
}

/** `inplace=True`. A frame keeps its identity, since a caller may hold it too. */
export function storeInPlace(run: Run, target: Expression, owner: Value, result: Value, scope: Scope): void {
  if (!is(owner, 'data') || !is(result, 'data') || run.counting) return;
  if (target.type !== 'name' && !owner.columns) return assign(run, target, result, scope);
  const columns = (owner.columns ??= new Map());
  for (const name of [...columns.keys()]) if (!result.columns?.has(name)) columns.delete(name);
  result.columns?.forEach((column, name) => write(run, columns, name, column));
  Object.assign(owner, { timing: result.timing, length: result.length, part: result.part });
}
