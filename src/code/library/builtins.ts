// Python's and NumPy's functions on constants, lists and ranges. Each gives undefined where it does not apply.
import { END, exactly, minus, newSymbol, symbol } from '../evaluator/linear';
import {
  asList,
  exactSize,
  generated,
  hasKnownItems,
  itemAt,
  itemsOf,
  lengthOf,
  mapped,
  sizeOf,
} from '../evaluator/sequences';
import {
  argument,
  dictOf,
  is,
  isConstant,
  linearOf,
  listOf,
  numberOf,
  timingOf,
  type Arguments,
  type Constant,
  type List,
  type Value,
} from '../evaluator/values';
import { isSeries } from '../timing/timing';

const LINSPACE_POINTS = 50;

type Builtin = (args: Arguments) => Value | undefined;

function rangeOf(args: Arguments): List | undefined {
  const { positional, named } = args;
  const [start, stop] =
    positional.length === 1 && !named.has('stop')
      ? [0, positional[0]]
      : [argument(args, 0, 'start') ?? 0, argument(args, 1, 'stop')];
  const step = argument(args, 2, 'step') ?? 1;
  const [from, to] = [linearOf(start), linearOf(stop)];
  if (!from || !to || args.hidden) return { type: 'list' };
  const range = typeof step === 'number' && step < 0 ? undefined : { start: from, stop: to };
  if (typeof start !== 'number' || typeof stop !== 'number' || typeof step !== 'number' || !step)
    return { type: 'list', range };
  return { ...generated(Math.max(0, Math.ceil((stop - start) / step)), (index) => start + index * step), range };
}

function spaced(args: Arguments, scale: (point: number) => number): List {
  const [start, stop] = [argument(args, 0, 'start'), argument(args, 1, 'stop')];
  const count = argument(args, 2, 'num') ?? LINSPACE_POINTS;
  if (typeof count !== 'number') return { type: 'list', array: true };
  if (typeof start !== 'number' || typeof stop !== 'number' || args.named.has('endpoint'))
    return { type: 'list', size: exactSize(count), array: true };
  const points = generated(count, (index) => scale(start + ((stop - start) * index) / Math.max(1, count - 1)));
  return args.named.has('dtype')
    ? { ...mapped(points, (point) => Math.trunc(Number(point))), array: true }
    : { ...points, array: true };
}

export function lengthValue(value: Value | undefined): Value {
  const known = lengthOf(value);
  const { rows, cursor } = timingOf(value);
  if (known !== undefined && !(is(value, 'data') && isSeries(value.timing))) return known;
  if (cursor || (is(value, 'list') && !rows)) return numberOf(symbol());
  return numberOf(rows ? minus(rows.to, rows.from) : symbol(END));
}

function zipped(sequences: Value[]): List {
  const lists = sequences.map(asList);
  const sizes = lists.map((list) => (list.size?.count === Infinity ? list.size : sizeOf(list)));
  if (!sizes.length || !sizes.every((size) => size !== undefined)) {
    const known = lists.map((list) => list.items?.length ?? list.size?.count ?? Infinity);
    const count = Math.min(...known);
    const isListed = lists.every(hasKnownItems) && count < Infinity;
    if (isListed)
      return { ...generated(count, (index) => listOf(lists.map((list) => itemAt(list, index)))), partial: true };
    return { type: 'list', zipped: sequences, size: count < Infinity ? { count, bound: true } : undefined };
  }
  const size = { count: Math.min(...sizes.map(({ count }) => count)), bound: sizes.some(({ bound }) => bound) };
  const grid = lists.find((list) => list.grid)?.grid;
  const part = lists.find((list) => list.part)?.part;
  if (!lists.every(hasKnownItems)) return { type: 'list', zipped: sequences, size, grid, part };
  return { ...generated(size.count, (index) => listOf(lists.map((list) => itemAt(list, index)))), grid, part };
}

function enumerated(args: Arguments): List {
  const start = argument(args, 1, 'start') ?? 0;
  const range = { start: linearOf(start) ?? exactly(0), stop: symbol(newSymbol()) };
  const first = typeof start === 'number' ? start : 0;
  return zipped([{ ...generated(Infinity, (index) => first + index), range }, args.positional[0] ?? null]);
}

function dictFrom({ positional: [pairs], named, hidden }: Arguments): Value | undefined {
  if (hidden) return undefined;
  if (is(pairs, 'dict')) return dictOf([...pairs.entries, ...named]);
  const items = pairs === undefined ? [] : itemsOf(pairs)?.map((pair) => itemsOf(pair));
  if (!items?.every((pair) => isConstant(pair?.[0]))) return undefined;
  return dictOf([...items.map((pair) => pair as [Constant, Value]), ...named]);
}

/** A copy, since the original may be appended to later. */
function listed({ positional: [value] }: Arguments): List | undefined {
  if (value === undefined) return listOf([]);
  return is(value, 'list') || is(value, 'dict') ? { ...asList(value), growth: undefined, array: false } : undefined;
}

function reordered(args: Arguments): List | undefined {
  const list = listed(args);
  const items = itemsOf(list);
  if (!list || items?.every(isConstant)) return list && { ...list, range: undefined };
  return { type: 'list', size: sizeOf(list), element: list.element ?? items?.[0], part: list.part };
}

function distinct(args: Arguments): List | undefined {
  const list = listed(args);
  const [items, size] = [itemsOf(list), sizeOf(list)];
  if (items?.every(isConstant)) return { ...listOf([...new Set(items)]), partial: list?.partial };
  return list && { type: 'list', size: size && { ...size, bound: true } };
}

function numeric(apply: (...numbers: number[]) => number): Builtin {
  return ({ positional }) => {
    const [first, ...rest] = positional;
    if (positional.length && positional.every((value) => typeof value === 'number')) return apply(...positional);
    if (!is(first, 'list') || timingOf(first).rows || !rest.every((value) => typeof value === 'number'))
      return undefined;
    return { ...mapped(first, (item) => (typeof item === 'number' ? apply(item, ...rest) : item)), array: true };
  };
}

function reducing(apply: (numbers: number[]) => number): Builtin {
  return ({ positional }) => {
    const items = positional.length === 1 && lengthOf(positional[0]) ? itemsOf(positional[0]) : positional;
    return items?.length && items.every((item) => typeof item === 'number') ? apply(items) : undefined;
  };
}

function whole(apply: (value: number, places?: number) => number): Builtin {
  return (args) => {
    const [value] = args.positional;
    return is(value, 'data') && value.linear ? value : numeric(apply)(args);
  };
}

/** `rng.integers(2, 40, 500)` is 500 unknown numbers. */
function drawn(sizeAt: number): Builtin {
  return (args) => {
    const count = argument(args, sizeAt, 'size');
    return typeof count === 'number' ? { type: 'list', size: exactSize(count), array: true } : undefined;
  };
}

function asArray(args: Arguments): Value | undefined {
  const [value] = args.positional;
  return is(value, 'list') && !timingOf(value).rows ? { ...value, growth: undefined, array: true } : undefined;
}

function wrapped({ positional: [value] }: Arguments): Value | undefined {
  return value;
}

export const BUILTINS: Record<string, Builtin> = {
  range: rangeOf,
  trange: rangeOf,
  prange: rangeOf,
  arange: (args) => ({ ...rangeOf(args), type: 'list', array: true }),
  linspace: (args) => spaced(args, (point) => point),
  logspace: (args) => spaced(args, (point) => 10 ** point),
  geomspace: (args) => ({ ...spaced(args, (point) => point), itemAt: undefined }),
  len: ({ positional: [value] }) => lengthValue(value),
  zip: ({ positional, hidden }) => (hidden ? { type: 'list' } : zipped(positional)),
  enumerate: enumerated,
  dict: dictFrom,
  OrderedDict: dictFrom,
  list: listed,
  tuple: listed,
  sorted: reordered,
  reversed: reordered,
  set: distinct,
  unique: distinct,
  array: asArray,
  asarray: asArray,
  tqdm: wrapped,
  tqdm_notebook: wrapped,
  delayed: wrapped,
  int: whole(Math.trunc),
  floor: whole(Math.floor),
  ceil: whole(Math.ceil),
  round: whole((value, places = 0) => Math.round(value * 10 ** places) / 10 ** places),
  float: numeric((value) => value),
  abs: numeric(Math.abs),
  sqrt: numeric(Math.sqrt),
  min: reducing((numbers) => Math.min(...numbers)),
  max: reducing((numbers) => Math.max(...numbers)),
  sum: reducing((numbers) => numbers.reduce((all, number) => all + number)),
  str: ({ positional: [value] }) => (isConstant(value) ? String(value) : '{}'),
  integers: drawn(2),
  randint: drawn(2),
  uniform: drawn(2),
  choice: drawn(1),
};
