// The methods of lists, dicts and strings.
import { write } from '../evaluator/branches';
import { append, forget, grow } from '../evaluator/growth';
import type { Run } from '../evaluator/run';
import { anyItemOf, asList, concatenated, itemsOf, lengthOf, mapped, sizeOf } from '../evaluator/sequences';
import {
  dictOf,
  is,
  isConstant,
  listOf,
  unknown,
  type Arguments,
  type Dict,
  type List,
  type Value,
} from '../evaluator/values';
import { withName } from '../sizes/sharpe';

/** Undefined for a method that only an array or a series has. */
export function listMethod(run: Run, list: List, name: string, { positional, at }: Arguments): Value | undefined {
  const last = positional.at(-1) ?? null;
  switch (name) {
    case 'append':
    case 'add':
      append(run, list, last, at);
      return null;
    case 'extend':
      grow(run, list, itemsOf(last) ?? [anyItemOf(asList(last))], at, sizeOf(last));
      return null;
    case 'remove':
      if (!list.items || !isConstant(last) || run.counting) forget(run, list);
      else list.items = list.items.filter((item) => item !== last);
      return null;
    case 'insert':
    case 'pop':
    case 'clear':
      forget(run, list);
      return unknown();
    case 'drop':
    case 'difference': {
      const dropped = typeof last === 'string' ? [last] : itemsOf(last);
      if (!list.items || !dropped?.every(isConstant)) return { type: 'list' };
      return { ...list, items: list.items.filter((item) => !(isConstant(item) && dropped.includes(item))) };
    }
    case 'astype':
      return is(last, 'external') && /int/.test(last.path)
        ? mapped(list, (item) => (typeof item === 'number' ? Math.trunc(item) : item))
        : list;
    case 'copy':
    case 'tolist':
    case 'to_list':
    case 'round':
    case 'sort':
      return { ...list, growth: undefined, array: list.array && name === 'round' };
    default:
      return undefined;
  }
}

export function dictMethod(run: Run, dict: Dict, name: string, { positional, named }: Arguments): Value {
  const [key, fallback = null] = positional;
  const withRest = (known: Value[], other: (value: Value) => Value): List => {
    const rest: List = { type: 'list', size: sizeOf(dict.rest), element: other(anyItemOf(dict.rest)) };
    return lengthOf(dict.rest) === 0 ? listOf(known) : concatenated([listOf(known), rest]);
  };
  switch (name) {
    case 'keys':
      return withRest([...dict.entries.keys()], () => unknown());
    case 'values':
      return withRest([...dict.entries.values()], (value) => value);
    case 'items':
      return withRest([...dict.entries].map(listOf), (value) => listOf([unknown(), value]));
    case 'get':
      if (!isConstant(key)) return unknown();
      return withName(dict.entries.get(key) ?? (lengthOf(dict.rest) === 0 ? fallback : unknown()), String(key));
    case 'copy':
      return { ...dictOf(dict.entries), rest: { ...dict.rest, growth: undefined } };
    case 'update':
      if (run.counting) return null;
      for (const [entry, value] of [...(is(key, 'dict') ? key.entries : []), ...named])
        write(run, dict.entries, entry, value);
      if (key !== undefined && !is(key, 'dict')) forget(run, dict.rest);
      return null;
    default:
      forget(run, dict.rest);
      return unknown();
  }
}

export function stringMethod(text: string, name: string, { positional }: Arguments): Value {
  const wanted = is(positional[0], 'list') ? itemsOf(positional[0]) : positional.slice(0, 1);
  const affixes = wanted?.every((item) => typeof item === 'string') ? wanted : undefined;
  const isKnown = !text.includes('{');
  if (name === 'lower') return text.toLowerCase();
  if (name === 'upper') return text.toUpperCase();
  if (name === 'startswith' && affixes) return affixes.some((affix) => text.startsWith(affix));
  if (name === 'endswith' && affixes && isKnown) return affixes.some((affix) => text.endsWith(affix));
  if (name !== 'format') return unknown();
  const fields = [...positional];
  return text.replace(/\{\d*(?::[^{}]*)?\}/g, () => {
    const field = fields.shift();
    return isConstant(field) ? String(field) : '{}';
  });
}
