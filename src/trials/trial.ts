import type { Fingerprint } from './identity/fingerprint';

export const SIDES = ['returns', 'trades', 'statistics'] as const;
export type Side = (typeof SIDES)[number];

/** One thing that was tried, described well enough to know it again in another file. */
export interface Trial {
  name: string;
  /** A tool's own identity for the run. */
  run?: string;
  /** The parameters' values, sorted, since tools name the same parameter differently. */
  params?: string;
  score?: number;
  /** Half of the last decimal place that the score was written to. */
  tolerance?: number;
  /** A row's total return as written, in percent or not, and half of its last decimal place. */
  total?: { value: number; tolerance: number };
  /** What its source shows of it, where the source holds no other trial. */
  side?: Side;
  /** Annual, and present only when its scale is known. */
  sharpe?: number;
  series?: Fingerprint;
  /** Of a series as its file has it, so that correcting how it is read makes no new trial. */
  checksum?: string;
  /** 2 for the second of its kind in one source, and so on. */
  repeat?: number;
  /** Stands for this many trials of which nothing else is known. */
  count?: number;
  /** Its line or its file looks half-written. It counts, and goes on the ledger once its file has come to rest. */
  unsettled?: true;
}

/** A file, or one sheet, study or cell of it. Within a source no two trials are the same trial. */
export interface Source {
  /** From the workspace's root, with forward slashes; empty for tries that the user logged. */
  path: string;
  part?: string;
  /** Why it counts. */
  why: string;
  /** Why it may not be a search for strategies at all. It counts only once the user includes it. */
  doubt?: string;
  /** Whether anything in it speaks of trading, rather than of any search. */
  trading?: boolean;
  trials: Trial[];
  /** When the file was written or the ledger's entry made, in epoch milliseconds. */
  at?: number;
  /** Present on entries of the ledger. */
  recorded?: true;
  /** Present on a version that is no longer on disk, and not yet on the ledger. */
  past?: true;
  /** Present on the result of a cell or a variable, which no scan would find. */
  unsaved?: boolean;
  /** The study of tries that the user logged. */
  study?: string;
}

/** Numbers the trials that nothing tells apart, so that a copy of the source pairs up with them one to one. */
export function numberRepeats(trials: Trial[]): Trial[] {
  // By a number first, which nearly always settles it, and costs less than text as a key.
  const seen = new Map<number | undefined, Map<string | undefined, number> | Trial>();
  const kindOf = ({ series, params }: Trial): string | undefined => series?.whole.join() ?? params;
  for (const trial of trials) {
    const key = trial.series?.whole[0] ?? trial.score;
    const earlier = seen.get(key);
    const counts = !earlier || earlier instanceof Map ? earlier : new Map([[kindOf(earlier), 1]]);
    seen.set(key, counts ?? trial);
    const repeat = (counts?.get(kindOf(trial)) ?? 0) + 1;
    counts?.set(kindOf(trial), repeat);
    if (repeat > 1) trial.repeat = repeat;
  }
  return trials;
}

/** FNV-1a and a second multiplier: short names for long text, with no need to resist forgery. */
export function digest(text: string): string {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(at), 0x85ebca6b) ^ (b >>> 15);
  }
  return (a >>> 0).toString(16).padStart(8, '0') + (b >>> 0).toString(16).padStart(8, '0');
}

/** One spelling for a value, whichever tool wrote it. */
export function paramText(value: string | number): string {
  if (typeof value === 'string' || Number.isInteger(value)) return String(value);
  const digits = value.toPrecision(8);
  // Spelling it a second time is slow, and only drops zeros at its end or an exponent.
  return digits.endsWith('0') || digits.includes('e') ? String(+digits) : digits;
}

/** A name such as `ma_5_100` spells its parameters. One without numbers stands for itself. */
export function paramsOfName(name: string): string | undefined {
  return paramsKey(name.match(/\d+(?:\.\d+)?/g)?.map((digits) => paramText(Number(digits))) ?? [name]);
}

export function paramsKey(texts: string[]): string | undefined {
  const key = texts
    .map((text) => text.toLowerCase())
    .sort()
    .join();
  return key.length > 40 ? digest(key) : key || undefined;
}
