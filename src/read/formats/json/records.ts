// Objects as rows: `{ params: {…}, metrics: {…} }` is one run in sections, and `{ fast: {…}, slow: {…} }` is two runs.
import { isBenchmarkName, isBreakdownName, isSharpeName, wordsOf } from '../../meaning/vocabulary';
import { isDate } from '../../table/dates';
import { commonest } from '../../table/layout';
import { isObject, type Json } from './text';

const DEEPEST = 4;
const LEAST_SERIES = 20;
const SECTION = /^(?:meta|metadata|info|config|configuration|params|parameters|settings|summary|best\b.*|top ?\d*)$/;

const isDateKey = (key: string): boolean => /\d/.test(key) && isDate(key);
export const isRowKey = (key: string): boolean => /^-?\d+$/.test(key) || isDateKey(key);

const isLongList = (value: unknown): boolean => Array.isArray(value) && value.length >= LEAST_SERIES;

function isKeyedByRow(value: Json): boolean {
  for (const key in value) return isRowKey(key);
  return false;
}

function* flatEntries(object: Json, prefix: string, depth: number): Generator<[string, unknown]> {
  for (const [key, value] of Object.entries(object)) {
    if (depth && isObject(value) && !isKeyedByRow(value)) yield* flatEntries(value, `${prefix}${key}.`, depth - 1);
    else yield [prefix + key, value];
  }
}

/** Lifts nesting, as in `{ params: { fast: 5 } }`, into names like `params.fast`. A series stays one cell. */
export function flatten(record: Json): Json {
  return Object.values(record).some(isObject) ? Object.fromEntries(flatEntries(record, '', DEEPEST)) : record;
}

function statesSharpe(record: Json): boolean {
  return Object.keys(record).some((key) => /sharpe|sr$/i.test(key) && isSharpeName(wordsOf(key)));
}

function holdsSharpe(value: unknown, depth = DEEPEST): boolean {
  if (Array.isArray(value)) return isObject(value[0]) && holdsSharpe(value[0], depth);
  if (!isObject(value)) return false;
  return statesSharpe(value) || (depth > 0 && Object.values(value).some((member) => holdsSharpe(member, depth - 1)));
}

/** `test` and `benchmark` beside one run are views of it, and no other runs. */
function namesRival(key: string): boolean {
  const words = wordsOf(key);
  return !isBreakdownName(words) && !isBenchmarkName(words);
}

/** A run that failed has only its error to show. */
function isFailedRun(member: Json): boolean {
  return Object.keys(member).every((field) => /error|status|message/i.test(field));
}

/** The keys of the members that are records of one kind. None, if the members are the sections of one record. */
export function recordKeys(object: Json): string[] {
  const memberAt = (key: string): Json => object[key] as Json;
  const members = Object.keys(object).filter((key) => isObject(object[key]));
  // pandas' index orientation, which can be large.
  if (members.length > 1 && isDateKey(members[0]) && !holdsSharpe(object[members[0]])) return members;
  const keys = members.filter((key) => !SECTION.test(wordsOf(key)));
  const scored = new Set(keys.filter((key) => holdsSharpe(object[key])));
  // Without a score, members that hold series are tables of their own.
  if (!scored.size && keys.length && Object.values(memberAt(keys[0])).some(isLongList)) return [];
  // Members are alike when they have a score, or the field that is commonest among the candidates.
  const candidates = scored.size ? [...scored] : keys;
  const sharedField = commonest(candidates.flatMap((key) => Object.keys(memberAt(key)))) ?? '';
  const alike = new Set(keys.filter((key) => scored.has(key) || Object.hasOwn(memberAt(key), sharedField)));
  const rivals = scored.size ? [...alike].filter(namesRival).length : alike.size;
  if (rivals < 2 || 2 * alike.size <= candidates.length) return [];
  return keys.filter((key) => alike.has(key) || isFailedRun(memberAt(key)));
}

/** A record that only lists further runs, as in `{ SPY: { fast: {…}, slow: {…} } }`, gives a row for each. */
export function rowsOf(object: Json, keys: string[], prefix = ''): Json[] {
  return keys.flatMap((key) => {
    const member = object[key] as Json;
    const inner = !statesSharpe(member) && holdsSharpe(member) ? recordKeys(member) : [];
    return inner.length ? rowsOf(member, inner, `${prefix}${key} `) : [{ index: prefix + key, ...flatten(member) }];
  });
}
