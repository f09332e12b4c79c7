// What the evaluator knows of a Python value.
import type { Definition, ExpressionOf, Place } from '../syntax/tree';
import { combined, rawTiming, TIMELESS, type Peek, type Timing } from '../timing/timing';
import { exactly, newSymbol, symbol, type Linear } from './linear';

export type Constant = number | string | boolean | null;
export type Value = Constant | Data | List | Dict | Closure | Class | Instance | External;

export interface Size {
  count: number;
  /** The count is only an upper bound. */
  bound: boolean;
}

export interface Part {
  /** The 10 of `head(10)`. */
  most?: number;
  /** The rows of the whole. */
  of?: number;
  /** The variable that holds the whole. */
  whole?: string;
  filtered?: boolean;
}

export type SharpeUnit = 'annual' | 'per-period' | 'unknown';

/** A step on the way to a Sharpe ratio. It is scaled once it has been multiplied by anything. */
export interface Statistic {
  name: 'mean' | 'deviation' | 'sharpe';
  unit: SharpeUnit;
}

/** A frame, a series, an array or a number whose contents the source does not settle. */
export interface Data {
  type: 'data';
  id: string;
  /** Of a frame: that of the columns which are not listed. */
  timing: Timing;
  columns?: Map<string, Value>;
  /** A series' own name, which becomes its column's. */
  label?: string;
  /** It has no columns but those listed. */
  closed?: boolean;
  /** Its value, should it be a whole number. */
  linear?: Linear;
  /** It is an index of dates, or one of them; or the day, week or month that each date falls in. */
  calendar?: 'dates' | 'periods';
  /** It waits for an aggregate, as `prices.rolling(20)` does. */
  grouping?: Grouping;
  /** An object of a library's class. */
  made?: Made;
  length?: number;
  part?: Part;
  statistic?: Statistic;
}

export type Grouping =
  | { by: 'window'; peek?: Peek; lags?: boolean }
  | { by: 'resample'; at: Place; stampedAtStart: boolean | undefined; weekly: boolean }
  | { by: 'asset' | 'date' | 'period' | 'period-of-panel' | 'unknown' };

export interface Made {
  className: string;
  args: Arguments;
  /** What it has learnt from `fit`. */
  fitted?: Timing;
}

/** A list, a tuple, a set, a range or an array of constants. */
export interface List {
  type: 'list';
  /** Set when every item is known. */
  items?: Value[];
  /** Items that are too many to hold, by their index. */
  itemAt?: (index: number) => Value;
  size?: Size;
  /** Stands for any item, when they are not known one by one. */
  element?: Value;
  /** It may have other items too, as the columns of a loaded frame do. */
  partial?: boolean;
  /** Arithmetic applies to each item. */
  array?: boolean;
  part?: Part;
  range?: { start: Linear; stop: Linear };
  /** The sequences that `zip` or `enumerate` runs along together. */
  zipped?: Value[];
  /** The call that made it, when it is a grid of parameters such as `product(fast, slow)`. */
  grid?: Place;
  /** The loops and guards that were open when it was made, which do not multiply what is added to it. */
  madeWithin?: unknown[];
  growth?: { base: Size | undefined; additions: Addition[] };
}

/** What one `append` has added to a list over one run of the loops around it. */
export interface Addition {
  at: Place;
  loop: unknown;
  size: Size | undefined;
  counted?: boolean;
}

export interface Dict {
  type: 'dict';
  entries: Map<Constant, Value>;
  /** The values whose keys are not known. */
  rest: List;
}

export interface Scope {
  variables: Map<string, Value>;
  parent?: Scope;
  globals?: Set<string>;
}

export interface Closure {
  type: 'function';
  definition: Definition;
  scope: Scope;
  self?: Value;
  /** The arguments that `functools.partial` has fixed. */
  fixed?: Pick<Arguments, 'positional' | 'named'>;
}

export interface Class {
  type: 'class';
  name: string;
  bases: Value[];
  members: Map<string, Value>;
}

export interface Instance {
  type: 'instance';
  of: Class;
  members: Map<string, Value>;
}

/** Something imported or built in, by its dotted path. */
export interface External {
  type: 'external';
  path: string;
}

export interface Arguments {
  positional: Value[];
  named: Map<string, Value>;
  /** Unpacking hides some of them. */
  hidden?: boolean;
  at: Place;
  call?: ExpressionOf<'call'>;
}

type Structured = Exclude<Value, Constant>;

export function is<Type extends Structured['type']>(
  value: Value | undefined,
  type: Type,
): value is Extract<Structured, { type: Type }> {
  return typeof value === 'object' && value?.type === type;
}

export function isConstant(value: Value | undefined): value is Constant {
  return value === null || (value !== undefined && typeof value !== 'object');
}

export function dataOf(timing: Timing): Data {
  return { type: 'data', id: newSymbol(), timing };
}

export function unknown(id: string = newSymbol()): Data {
  return { type: 'data', id, timing: rawTiming(id) };
}

export function numberOf(linear: Linear): Data {
  return { ...dataOf(TIMELESS), linear };
}

export function linearOf(value: Value | undefined): Linear | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? exactly(value) : undefined;
  if (is(value, 'external')) return symbol(value.path);
  return is(value, 'data') ? (value.linear ?? symbol(value.id)) : undefined;
}

export function listOf(items: Value[]): List {
  return { type: 'list', items };
}

export function dictOf(entries: Iterable<[Constant, Value]>): Dict {
  return { type: 'dict', entries: new Map(entries), rest: listOf([]) };
}

export function argument({ positional, named }: Arguments, index: number, name = ''): Value | undefined {
  return named.has(name) ? named.get(name) : positional[index];
}

const MOST_PARTS = 400;

/** The values within a list, a dict or a frame. */
export function partsOf(value: Value | undefined): Value[] {
  if (is(value, 'data')) return [...(value.columns?.values() ?? [])];
  if (is(value, 'dict')) return [...value.entries.values(), ...partsOf(value.rest)];
  if (!is(value, 'list')) return [];
  return value.items?.slice(0, MOST_PARTS) ?? (value.element === undefined ? [] : [value.element]);
}

/** A value and those within it, at any depth and nearest first. A list may hold itself, so there is a limit. */
export function contentsOf(value: Value): Value[] {
  const contents = [value];
  for (let next = 0; next < contents.length && contents.length < MOST_PARTS; next++)
    contents.push(...partsOf(contents[next]));
  return contents;
}

/** What a value knows as a whole. */
export function timingOf(value: Value | undefined): Timing {
  if (value === undefined || isConstant(value)) return TIMELESS;
  if (value.type === 'data' && !value.columns?.size) return value.timing;
  const all = contentsOf(value).flatMap((part) => {
    if (is(part, 'external')) return rawTiming(part.path);
    return is(part, 'data') && !(part.closed && part.columns?.size) ? part.timing : [];
  });
  if (all.length < 2) return all[0] ?? TIMELESS;
  // A frame of prices is a price, and a frame of returns over the same bar is a return.
  const { level, covers } = all[0];
  return {
    ...combined(all),
    level: all.every((timing) => timing.level === level) ? level : undefined,
    covers: all.every((timing) => timing.covers?.from === covers?.from) ? covers : undefined,
    mixed: true,
  };
}

export function asData(value: Value | undefined): Data {
  if (is(value, 'external')) return unknown(value.path);
  return is(value, 'data') ? value : dataOf(timingOf(value));
}

/** The same change to a series, or to each column of a frame. */
export function mapTiming(data: Data, change: (timing: Timing) => Timing): Data {
  const changed = ([name, column]: [string, Value]): [string, Value] => [name, dataOf(change(timingOf(column)))];
  const columns = data.columns && new Map([...data.columns].map(changed));
  return { ...dataOf(change(data.timing)), columns, closed: data.closed };
}
