import type { Fingerprint } from './fingerprint';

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
  /** Annual, and present only when its scale is known. */
  sharpe?: number;
  series?: Fingerprint;
  /** 2 for the second of its kind in one source, and so on. */
  repeat?: number;
  /** Stands for this many trials of which nothing else is known. */
  count?: number;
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
  /** The study of tries that the user logged. */
  study?: string;
}

/** Numbers the trials that nothing tells apart, so that a copy of the source pairs up with them one to one. */
export function numberRepeats(trials: Trial[]): Trial[] {
  const seen = new Map<string, number>();
  for (const trial of trials) {
    const key = trial.series ? trial.series.whole.join() : `${trial.params}|${trial.score}`;
    const repeat = (seen.get(key) ?? 0) + 1;
    seen.set(key, repeat);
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

export function paramsKey(values: (string | number)[]): string | undefined {
  if (!values.length) return undefined;
  const key = values
    .map((value) =>
      typeof value === 'string' ? value.toLowerCase() : Number.isInteger(value) ? value : +value.toPrecision(8),
    )
    .sort()
    .join();
  return key.length > 40 ? digest(key) : key;
}
