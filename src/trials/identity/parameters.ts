// One spelling for a trial's parameters, whichever tool wrote them. These keys are part of the ledger's format.
import { wordsOf } from '../../read/meaning/vocabulary';
import { digest, digestNumber, paramText } from '../trial';

const LONGEST_KEY = 40;
const TOOL_PREFIX = /^(?:params?|parameters?|config) /;

/** A name such as `ma_5_100` spells its parameters. One without numbers stands for itself. */
export function paramsOfName(name: string): string | undefined {
  return paramsKey(name.match(/\d+(?:\.\d+)?/g)?.map((digits) => paramText(Number(digits))) ?? [name]);
}

export function paramsKey(texts: string[]): string | undefined {
  const key = texts
    .map((text) => text.toLowerCase())
    .sort()
    .join();
  return key.length > LONGEST_KEY ? digest(key) : key || undefined;
}

/** Every row of a table has the same names, so the last table's are kept. */
const spellings = new Map<string, number>();
const MOST_SPELLINGS = 1000;

function hashOfName(name: string): number {
  if (spellings.size > MOST_SPELLINGS) spellings.clear();
  const hash = spellings.get(name) ?? digestNumber(wordsOf(name).replace(TOOL_PREFIX, ''));
  spellings.set(name, hash);
  return hash;
}

/** The same for `params_fast = 5` and `Fast = 5` in any order of columns, and another for `lookback = 5`. */
export function namedParamsKey(names: string[], texts: string[]): number | undefined {
  if (!names.length) return undefined;
  const pairs = names.map((name, at) => `${hashOfName(name)}=${texts[at].toLowerCase()}`);
  return digestNumber(pairs.sort().join());
}
