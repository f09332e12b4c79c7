import type { Fingerprint } from './identity/fingerprint';

export const ASPECTS = ['returns', 'trades', 'statistics'] as const;
export type Aspect = (typeof ASPECTS)[number];

/** A figure as its file has it. `tolerance` is half of its last decimal place. */
export interface Written {
  value: number;
  tolerance: number;
}

interface Described {
  name: string;
  /** A tool's own identity for the run. */
  runId?: string;
  /** The parameters' values, sorted, which is all that a name such as `ma_5_20` gives. */
  params?: string;
  /** A hash of the parameters' names with their values, where the names are known. */
  namedParams?: number;
  /** What its source shows of it, where the source holds no other trial. */
  aspect?: Aspect;
  /** Annual, and present only when its scale is known. */
  sharpe?: number;
  /** 2 for the second of its kind in one source, and so on. */
  repeat?: number;
  /** Its line or its file looks half-written. It counts, and goes on the ledger once its file has come to rest. */
  unsettled?: true;
}

export interface SeriesTrial extends Described {
  kind: 'series';
  series: Fingerprint;
  periodsPerYear?: number;
  /** Of the numbers as its file has them, so that correcting how it is read makes no new trial. */
  checksum?: number;
}

/** A row of a log, or a series that is too flat to be known by its returns. */
export interface RowTrial extends Described {
  kind: 'row';
  /** It stands for a named strategy's rows by period, regime or cost. */
  brokenDown?: true;
  /** An id from the user's own log. It may be a hash of the settings, which a change to the code leaves as it was. */
  logId?: string;
  score?: Written;
  /** The total return, in percent or not. */
  total?: Written;
}

/** Tries of which only the number is known. */
export interface CountedTries extends Described {
  kind: 'count';
  count: number;
  /** The size of the whole search, where some of its trials are listed apart from these. */
  searched?: number;
}

/** One thing that was tried, described well enough to know it again in another file. */
export type Trial = SeriesTrial | RowTrial | CountedTries;

/** A study as the config had it. By its globs it is found again once it is renamed. */
export interface StudyName {
  name: string;
  globs: string[];
}

/** What the ledger knows of a source besides its trials. */
export interface Recorded {
  id: string;
  /** When it was recorded, in epoch milliseconds. */
  at: number;
  /** Where its file was then. */
  path: string;
  /** Its study then, unless that was the unnamed one. */
  study?: StudyName;
  /** Studies that its file has been moved out of. It was tried there, so it still counts there. */
  leftStudies?: StudyName[];
  /** Format 1 did not store whether a source was doubtful. */
  format: 1 | 2;
  struck?: { at: number; reason: string };
}

/** A file, or one sheet, study or cell of it. Within a source no two trials are the same trial. */
export interface Source {
  /** From the workspace's root, with forward slashes; empty for tries that the user logged. */
  path: string;
  part?: string;
  /** Why it counts. */
  why: string;
  /** Why it may not be a search for strategies at all. It counts only while the user includes it. */
  doubt?: string;
  /** Whether anything in it speaks of trading, rather than of any search. */
  trading?: boolean;
  trials: Trial[];
  /** How many weights of a blend its search tuned. It is not stored. */
  weights?: number;
  /** When the file was written or the tries were logged, in epoch milliseconds. */
  at?: number;
  recorded?: Recorded;
  /** Present on a version from git history, which is not yet on the ledger. */
  past?: true;
  /** Present on the result of a cell or a variable, which no scan would find. */
  unsaved?: boolean;
}

export function isOnDisk({ recorded, past }: Source): boolean {
  return !recorded && !past;
}

export function sizeOfTrial(trial: Trial): number {
  return trial.kind === 'count' ? trial.count : 1;
}

export function sizeOfSource({ trials }: Source): number {
  return trials.reduce((size, trial) => size + sizeOfTrial(trial), 0);
}

/** Numbers the trials that nothing tells apart, so that a copy of the source pairs up with them one to one. */
export function numberRepeats(trials: Trial[]): Trial[] {
  const figureOf = (trial: Trial): number | undefined =>
    trial.kind === 'series' ? trial.series.whole[0] : (trial as RowTrial).score?.value;
  const keyOf = (trial: Trial): string | undefined =>
    trial.kind === 'series' ? trial.series.whole.join() : `${trial.params} ${trial.namedParams}`;
  // By a number first, which nearly always settles it, and costs less than text as a key.
  const seen = new Map<number | undefined, Map<string | undefined, number> | Trial>();
  for (const trial of trials) {
    const earlier = seen.get(figureOf(trial));
    if (!earlier) {
      seen.set(figureOf(trial), trial);
      continue;
    }
    const counts = earlier instanceof Map ? earlier : new Map([[keyOf(earlier), 1]]);
    const repeat = (counts.get(keyOf(trial)) ?? 0) + 1;
    seen.set(figureOf(trial), counts.set(keyOf(trial), repeat));
    if (repeat > 1) trial.repeat = repeat;
  }
  return trials;
}

/** One spelling for a value, whichever tool wrote it. */
export function paramText(value: string | number): string {
  if (typeof value === 'string' || Number.isInteger(value)) return String(value);
  const digits = value.toPrecision(8);
  // Spelling it a second time is slow, and only drops zeros at its end or an exponent.
  return digits.endsWith('0') || digits.includes('e') ? String(+digits) : digits;
}

/** FNV-1a and a second multiplier, with no need to resist forgery. */
function hashes(text: string): [number, number] {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(at), 0x85ebca6b) ^ (b >>> 15);
  }
  return [a >>> 0, b >>> 0];
}

/** A short name for long text. It is part of the ledger's format. */
export function digest(text: string): string {
  const [a, b] = hashes(text);
  return a.toString(16).padStart(8, '0') + b.toString(16).padStart(8, '0');
}

/** The same as a whole number of 46 bits, which the ledger stores in six bytes. */
export function digestNumber(text: string): number {
  const [a, b] = hashes(text);
  return b * 2 ** 14 + (a >>> 18);
}
