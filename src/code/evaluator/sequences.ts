// The sizes and items of lists and dicts.
import { constantOf, exactly, minus, plus, symbol } from './linear';
import { dataOf, is, listOf, numberOf, timingOf, unknown, type List, type Size, type Value } from './values';

/** Longer lists are known by their size, or work out each item when asked. */
export const MOST_ITEMS = 2_000;

/** A longer list is taken as a whole, and not item by item. */
export const LONGEST_TUPLE = 16;

export function exactSize(count: number): Size {
  return { count, bound: false };
}

export function sumOfSizes(sizes: (Size | undefined)[]): Size | undefined {
  if (!sizes.every((size) => size !== undefined)) return undefined;
  return { count: sizes.reduce((all, { count }) => all + count, 0), bound: sizes.some(({ bound }) => bound) };
}

export function productOfSizes(sizes: (Size | undefined)[]): Size | undefined {
  if (!sizes.every((size) => size !== undefined)) return undefined;
  return { count: sizes.reduce((all, { count }) => all * count, 1), bound: sizes.some(({ bound }) => bound) };
}

export function sizeOf(value: Value | undefined): Size | undefined {
  if (is(value, 'dict')) return sumOfSizes([exactSize(value.entries.size), sizeOf(value.rest)]);
  if (is(value, 'data')) return value.length === undefined ? undefined : exactSize(value.length);
  if (!is(value, 'list') || value.partial) return undefined;
  return value.items ? exactSize(value.items.length) : value.size;
}

export function lengthOf(value: Value | undefined): number | undefined {
  const size = sizeOf(value);
  return size?.bound === false ? size.count : undefined;
}

export function generated(count: number, itemAt: (index: number) => Value): List {
  return { type: 'list', size: exactSize(count), itemAt };
}

/** What a `for` runs over: a dict gives its keys. */
export function asList(value: Value | undefined): List {
  if (is(value, 'list')) return value;
  if (is(value, 'dict') && lengthOf(value.rest) === 0) return listOf([...value.entries.keys()]);
  return { type: 'list', size: sizeOf(value) };
}

export function itemAt(list: List, index: number): Value {
  const item = list.items ? list.items[index] : list.itemAt?.(index);
  return item === undefined ? anyItemOf(list) : item;
}

export function hasKnownItems({ items, itemAt }: List): boolean {
  return Boolean(items ?? itemAt);
}

export function itemsOf(value: Value | undefined, most = MOST_ITEMS): Value[] | undefined {
  const list = asList(value);
  const count = list.items?.length ?? list.size?.count ?? Infinity;
  if (count > most || !hasKnownItems(list)) return undefined;
  return list.items ?? Array.from({ length: count }, (_, index) => itemAt(list, index));
}

/** A value shaped like this one, with its constants forgotten. */
function generalised(value: Value, depth = 0): Value {
  if (typeof value !== 'object' || value === null || depth > 2) return unknown();
  if (value.type === 'list' && value.items && value.items.length <= LONGEST_TUPLE)
    return listOf(value.items.map((item) => generalised(item, depth + 1)));
  if (value.type !== 'dict') return value;
  const entries = [...value.entries].map(([key, item]) => [key, generalised(item, depth + 1)] as const);
  return { ...value, entries: new Map(entries) };
}

/** One value that stands for any of the items. */
export function anyItemOf(list: List): Value {
  if (list.element !== undefined) return list.element;
  if (list.zipped) return listOf(list.zipped.map((sequence) => anyItemOf(asList(sequence))));
  // Symbols are positive, so the items of `range(1, n)` are at least 1.
  if (list.range) return numberOf(plus(minus(list.range.start, exactly(1)), symbol()));
  const first = list.items ? list.items[0] : list.itemAt?.(0);
  if (first === undefined) return unknown();
  return is(first, 'data') ? dataOf({ ...timingOf(first), suspicions: timingOf(list).suspicions }) : generalised(first);
}

export function concatenated(lists: List[]): List {
  const parts = lists.map((list) => itemsOf(list));
  const partial = lists.some((list) => list.partial);
  if (parts.every((items) => items !== undefined) && parts.flat().length <= MOST_ITEMS)
    return { ...listOf(parts.flat()), partial };
  const element = lists.findLast((list) => list.element !== undefined)?.element;
  return { type: 'list', size: sumOfSizes(lists.map(sizeOf)), element };
}

export function mapped(list: List, change: (item: Value) => Value): List {
  const size = sizeOf(list);
  if (list.items) return { ...listOf(list.items.map(change)), array: list.array, partial: list.partial };
  if (!size || !list.itemAt) return { type: 'list', size, array: list.array };
  return { ...generated(size.count, (index) => change(itemAt(list, index))), array: list.array };
}

/** Python's `items[start:stop:step]`, for a positive step. A bound that is undefined was left out. */
export function sliced(list: List, start: Value | undefined, stop: Value | undefined, step: Value | undefined): List {
  const size = sizeOf(list);
  const [from, to, stride] = [start ?? 0, stop ?? Infinity, step ?? 1];
  const unsettled: List = { type: 'list', element: list.element };
  if (!size) return unsettled;
  if (typeof from !== 'number' || typeof to !== 'number' || typeof stride !== 'number' || stride < 1) {
    const reversed = stride === -1 && start === undefined && stop === undefined;
    return { ...unsettled, size: reversed ? size : { ...size, bound: true } };
  }
  const clamp = (index: number): number => Math.max(0, Math.min(size.count, index < 0 ? size.count + index : index));
  const count = Math.max(0, Math.ceil((clamp(to) - clamp(from)) / stride));
  if (!hasKnownItems(list)) return { ...unsettled, size: { count, bound: size.bound } };
  return { ...generated(count, (index) => itemAt(list, clamp(from) + index * stride)), array: list.array };
}

export function settledNumber(value: Value | undefined): number | undefined {
  if (typeof value === 'number') return value;
  return is(value, 'data') && value.linear ? constantOf(value.linear) : undefined;
}
