import { enforceLimit } from '../../../core/limits';
import { refuse } from '../../../core/refusal';

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path of keys. The first letter of a key may be a capital, as in LEAN's older files. */
export function dig(value: unknown, ...path: string[]): unknown {
  return path.reduce(
    (at, key) => (isObject(at) ? (at[key] ?? at[key[0].toUpperCase() + key.slice(1)]) : undefined),
    value,
  );
}

export function listAt(value: unknown, ...path: string[]): unknown[] {
  const list = dig(value, ...path);
  return Array.isArray(list) ? list : [];
}

export function objectAt(value: unknown, ...path: string[]): Json {
  const object = dig(value, ...path);
  return isObject(object) ? object : {};
}

/** JSON.parse alone will do unless the text has Python's bare words, or lists and objects that open 32 in a row. */
const NEEDS_STANDARDISING = /NaN|Infinity|(?:[[{]\s*(?:"[^"\n]{0,40}"\s*:\s*)?){32}/;
const TOKEN = /\\.|["[\]{}]|NaN|-?Infinity/g;
const LONGEST_COMPLAINT = 100;

/** Measures the nesting, and replaces the bare NaN and Infinity that Python writes and JSON lacks. */
function standardise(text: string): string {
  let depth = 0;
  let inString = false;
  return text.replace(TOKEN, (token) => {
    if (token === '"') inString = !inString;
    else if (inString) return token;
    else if (token === '[' || token === '{') enforceLimit('nesting', ++depth);
    else if (token === ']' || token === '}') depth--;
    else return token === 'NaN' ? 'null' : `"${token}"`;
    return token;
  });
}

function likelyCause(text: string): string {
  if (!text.trim()) return 'it is empty';
  if (/^[ \t]*(?:\/\/|\/\*|#|```)/m.test(text)) return 'it has a comment or a code fence';
  if (/,\s*[\]}]|[\]}],\s*$/.test(text.slice(-200))) return 'it has a comma with nothing after it, or is cut off';
  return 'it may be cut off, or still being written';
}

export function parseJson(text: string, where = 'The file'): unknown {
  const standard = NEEDS_STANDARDISING.test(text) ? standardise(text) : text;
  try {
    return JSON.parse(standard);
  } catch (error) {
    const complaint = (error as Error).message.slice(0, LONGEST_COMPLAINT);
    return refuse('unreadable', `${where} is not valid JSON: ${likelyCause(text)} (${complaint}).`);
  }
}
