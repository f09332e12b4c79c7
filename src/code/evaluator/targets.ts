// Assignment to a name, an attribute, a column or some rows.
import { columnOf, laidInto, namesOf, setColumn } from '../library/columns';
import { withName } from '../sizes/sharpe';
import type { Expression, ExpressionOf, Place } from '../syntax/tree';
import { withTimeframe } from '../timing/inputs';
import { BLANK_ARRAY } from '../timing/rows';
import { restamped } from '../timing/shifts';
import { TIMELESS, unaligned, type Timing } from '../timing/timing';
import { named } from '../timing/uses';
import { bind, write } from './branches';
import { putEntry } from './growth';
import { columnKeyOf, isEverything, isSlice, subscriptOf, type Subscript } from './indices';
import type { Run } from './run';
import { anyItemOf, asList, itemAt, sizeOf } from './sequences';
import { withRowsStored } from './stores';
import { asData, dataOf, is, mapTiming, timingOf, unknown, type Data, type Scope, type Value } from './values';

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

/** `frame[names] = other`. */
function setColumns(run: Run, frame: Data, names: string[] | undefined, other: Data, at: Place): void {
  const sources = other.closed ? [...(other.columns?.keys() ?? [])] : [];
  names?.forEach((name, index) => {
    setColumn(run, frame, name, columnOf(other, sources[index] ?? name), at);
  });
  if (names) return;
  // Which columns change is unknown, so what they all knew is forgotten.
  for (const [name, old] of frame.columns ?? []) {
    setColumn(run, frame, name, dataOf(unaligned(timingOf(old))), at);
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
  return setColumns(run, owner, namesOf(key), asData(value), target);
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
