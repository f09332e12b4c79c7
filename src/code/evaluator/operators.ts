// Operators, on constants where they are known and on timings where they are not.
import { statisticOfOperation } from '../sizes/sharpe';
import { COMPARISON, timingOfOperation, type Site } from '../timing/arithmetic';
import { BLANK_ARRAY, withEndsMoved } from '../timing/rows';
import { derived, isSeries, unaligned } from '../timing/timing';
import { constantOf, minus, plus, times, type Linear } from './linear';
import type { Run } from './run';
import { concatenated, generated, itemsOf, lengthOf, mapped, MOST_ITEMS } from './sequences';
import {
  dataOf,
  dictOf,
  is,
  isConstant,
  linearOf,
  listOf,
  timingOf,
  unknown,
  type Constant,
  type Data,
  type List,
  type Value,
} from './values';

const LONGEST_STRING = 1_000;

/** Undefined when the source does not settle it. */
export function truthOf(value: Value): boolean | undefined {
  if (isConstant(value)) return Boolean(value);
  if (!is(value, 'list') && !is(value, 'dict')) return undefined;
  // An empty list may yet be filled by code that was not followed.
  return (lengthOf(value) ?? 0) > 0 ? true : undefined;
}

const ARITHMETIC: Record<string, (left: number, right: number) => Constant> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '//': (left, right) => Math.floor(left / right),
  '%': (left, right) => left - right * Math.floor(left / right),
  '**': (left, right) => left ** right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

function ofConstants(operator: string, left: Constant, right: Constant): Constant | undefined {
  if (operator === '==' || operator === 'is') return left === right;
  if (operator === '!=' || operator === 'is not') return left !== right;
  if (typeof left === 'boolean' && typeof right === 'boolean' && /^[&|]$/.test(operator))
    return operator === '&' ? left && right : left || right;
  if (typeof left === 'string' && typeof right === 'string') {
    if (operator === '+') return (left + right).slice(0, LONGEST_STRING);
    if (operator === '/') return `${left}/${right}`.slice(0, LONGEST_STRING);
    if (/^[<>]/.test(operator)) return ARITHMETIC[operator]?.(Number(left > right), Number(left < right));
    return /^(?:not )?in$/.test(operator) ? right.includes(left) === (operator === 'in') : undefined;
  }
  if (typeof left === 'string' || typeof right === 'string' || left === null || right === null) return undefined;
  return ARITHMETIC[operator]?.(Number(left), Number(right));
}

function contains(container: Value, item: Value): boolean | undefined {
  if (!isConstant(item)) return undefined;
  if (is(container, 'data')) return typeof item === 'string' && container.columns?.has(item) ? true : undefined;
  const items = itemsOf(container);
  if (items?.includes(item)) return true;
  return items?.every(isConstant) && lengthOf(container) !== undefined ? false : undefined;
}

function repeated(list: List, count: Value): Value {
  const items = itemsOf(list);
  if (!items || typeof count !== 'number') return dataOf(BLANK_ARRAY);
  const length = Math.max(0, Math.floor(count)) * items.length;
  const all = generated(length, (index) => items[index % items.length]);
  return length <= MOST_ITEMS ? listOf(itemsOf(all) ?? []) : all;
}

/** `[0] + signals[:-1]`: a list of rows with constants put before or after it. */
function extended(left: Value, right: Value): Value | undefined {
  const [list, rows] = is(left, 'list') ? [left, right] : [right, left];
  if (!is(list, 'list') || list.array || !is(rows, 'data') || !rows.timing.positional) return undefined;
  const added = lengthOf(list);
  if (added === undefined) return dataOf(unaligned(rows.timing));
  return dataOf(list === left ? withEndsMoved(rows.timing, -added, 0) : withEndsMoved(rows.timing, 0, added));
}

function ofContainers(operator: string, left: Value, right: Value): Value | undefined {
  if (operator === 'in' || operator === 'not in') {
    const found = contains(right, left);
    return found === undefined ? undefined : found === (operator === 'in');
  }
  const each = (first: Value, second: Value): Value =>
    (isConstant(first) && isConstant(second) ? ofConstants(operator, first, second) : undefined) ?? unknown();
  if (is(left, 'list') && left.array && isConstant(right)) return mapped(left, (item) => each(item, right));
  if (is(right, 'list') && right.array && isConstant(left)) return mapped(right, (item) => each(left, item));
  if (is(left, 'dict') && is(right, 'dict') && operator === '|') return dictOf([...left.entries, ...right.entries]);
  if (operator === '+' && is(left, 'list') !== is(right, 'list')) return extended(left, right);
  if (!is(left, 'list') || left.array) return undefined;
  if (operator === '+' && is(right, 'list') && !right.array) return concatenated([left, right]);
  return operator === '*' ? repeated(left, right) : undefined;
}

function linearResult(operator: string, left: Value, right: Value): Linear | undefined {
  const [first, second] = [linearOf(left), linearOf(right)];
  if (!first || !second) return undefined;
  if (operator === '+') return plus(first, second);
  if (operator === '-') return minus(first, second);
  const [firstFactor, secondFactor] = [constantOf(first), constantOf(second)];
  if (operator === '*' && firstFactor !== undefined) return times(second, firstFactor);
  if (operator === '*' && secondFactor !== undefined) return times(first, secondFactor);
  // `-window // 2` is still negative.
  return /^\/\/?$/.test(operator) && secondFactor ? times(first, 1 / secondFactor) : undefined;
}

/** A frame and a constant, or two frames, column by column. */
function columnsResult(run: Run, operator: string, left: Value, right: Value, site: Site): Data | undefined {
  if (!is(left, 'data') || !left.columns?.size) return undefined;
  const isFrame = is(right, 'data') && Boolean(right.columns?.size);
  if (!isFrame && timingOf(right).rows) return undefined;
  const partner = (name?: string): Value => {
    if (!isFrame) return right;
    return (name === undefined ? undefined : right.columns?.get(name)) ?? dataOf(right.timing);
  };
  const apply = (column: Value, name?: string): Data =>
    dataOf(timingOfOperation(run, operator, [column, partner(name)], site));
  const columns = new Map([...left.columns].map(([name, column]) => [name, apply(column, name)]));
  return { ...apply(dataOf(left.timing)), columns, closed: left.closed };
}

export function operated(run: Run, operator: string, left: Value, right: Value, site: Site): Value {
  const exact =
    isConstant(left) && isConstant(right) ? ofConstants(operator, left, right) : ofContainers(operator, left, right);
  if (exact !== undefined) return exact;
  if (/^is/.test(operator) && right === null && isPresent(left)) return operator !== 'is';
  const isPath = typeof right === 'string' && (operator === '/' || (operator === '+' && /\.\w+$/.test(right)));
  if (isPath) return operator === '/' ? `{}/${right}` : `{}${right}`;
  if (typeof left === 'string' && (operator === '%' || operator === '+')) return `${left}{}`;
  const frame = operator === '@' ? undefined : columnsResult(run, operator, left, right, site);
  const result = frame ?? dataOf(timingOfOperation(run, operator, [left, right], site));
  if (COMPARISON.test(operator)) return result;
  // A window times a kernel is a weighted average of the past, and no longer a return.
  if (operator === '@' && result.timing.cursor && !result.timing.covers?.earned) return dataOf(derived(result.timing));
  const isNumber = !isSeries(result.timing) && !result.timing.cursor;
  return {
    ...result,
    linear: isNumber ? linearResult(operator, left, right) : undefined,
    statistic: statisticOfOperation(operator, left, right, site.at),
    length: lengthOf(left) ?? lengthOf(right),
  };
}

/** It is surely not None. An unknown argument may be. */
function isPresent(value: Value): boolean {
  return is(value, 'data') ? isSeries(value.timing) : !is(value, 'external');
}
