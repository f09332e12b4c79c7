// Knows a series again after rounding, in another format, as equity, or with more days, from a few numbers.
import { isLevel } from '../../core/kinds';
import type { Series } from '../../read/meaning/series';
import { digestNumber } from '../trial';
import { combOf } from './comb';
import { innerPeriodOf, runningOf, type InnerPeriod, type Running, type TimeRange } from './rolling-period';
import { compact, signatureOf, type Signature } from './signature';

/** A series as seen from one of its ends, which a longer series with the same end shares. */
export interface Stretch {
  /** Counted from the first return that is not 0. */
  length: number;
  /** Of the first `ANCHOR_LENGTHS[anchorStep(length)]` returns. */
  anchor: Signature;
  /** The four sums behind the signature of each earlier anchor length. Known for files on disk, and not stored. */
  marks?: Float64Array;
}

export interface Fingerprint extends Stretch {
  /** Per period, with the number of returns that it rests on. */
  sharpe: number;
  observations: number;
  /** The file's last decimal place, and how far that can move a signature. */
  rounding: number;
  noise: number;
  whole: Signature;
  /** Without the first return, which equity cannot show. */
  tail: Signature;
  /** Without the last return, which moves until its day has closed. Absent where that return weighs much. */
  head?: Signature;
  /** Of all the returns, and the log of their compounded growth where that is a number. Resampling keeps one of them. */
  sum?: number;
  growth?: number;
  backwards?: Stretch;
  innerPeriod?: InnerPeriod;
  /** The times of its first and last return. */
  period?: TimeRange;
  /** The first and last value of an equity curve that has its source to itself. */
  levels?: { first: number; last: number };
  /** See `combOf`. */
  comb?: number;
  /** Known for files on disk, and not stored. */
  running?: Running;
}

export const MOST_NOISE = 0.05;
export const LEAST_NOISE = 1e-4;
const RESIDUE = 1e-12;
const MOST_WEIGHT_OF_LAST = 0.1;

/** Four lengths an octave, so that an anchor covers at least 84% of a series. */
const ANCHOR_LENGTHS = [...new Set(Array.from({ length: 104 }, (_, step) => Math.round(2 * 2 ** (step / 4))))];

/** The place in ANCHOR_LENGTHS of the longest that leaves out the last return, which may be half-written. */
export function anchorStep(length: number): number {
  return ANCHOR_LENGTHS.findIndex((anchor) => anchor >= length) - 1;
}

/** The signature of the first `ANCHOR_LENGTHS[step]` returns. Empty where it is not known. */
export function markAt({ length, anchor, marks }: Stretch, step: number): Signature {
  if (marks) return signatureOfMark(marks, step);
  return step === anchorStep(length) ? anchor : [];
}

function signatureOfMark(marks: Float64Array, step: number): Signature {
  const at = 4 * step;
  if (at < 0 || at >= marks.length) return [];
  return signatureOf(ANCHOR_LENGTHS[step], marks[at], marks[at + 1], marks[at + 2], marks[at + 3]);
}

type Walk = Required<Stretch> &
  Pick<Fingerprint, 'whole' | 'tail' | 'observations'> &
  Record<'sum' | 'squares' | 'compounded' | 'first', number>;

function walk(returns: Float64Array, direction: 1 | -1): Walk {
  const sums: number[] = [];
  const opening: number[] = [];
  let observations = 0;
  let length = 0;
  let sum = 0;
  let compounded = 1;
  let squares = 0;
  let lagOne = 0;
  let lagTwo = 0;
  let previous = 0;
  let before = 0;
  let leadingZeros = 0;
  let step = 0;
  for (let row = direction > 0 ? 0 : returns.length - 1; row >= 0 && row < returns.length; row += direction) {
    const value = returns[row];
    if (Number.isNaN(value)) continue;
    observations++;
    if (length === 0 && Math.abs(value) < RESIDUE) continue;
    if (length === ANCHOR_LENGTHS[step]) {
      sums.push(sum, squares, lagOne, lagTwo);
      step++;
    }
    if (length === leadingZeros + 1 && Math.abs(value) < RESIDUE) leadingZeros++;
    if (length++ < 3) opening.push(value);
    sum += value;
    compounded *= 1 + value;
    squares += value * value;
    lagOne += value * previous;
    lagTwo += value * before;
    before = previous;
    previous = value;
  }
  const [first, second, third] = opening;
  const whole = signatureOf(length, sum, squares, lagOne, lagTwo);
  const tail = signatureOf(
    length - 1 - leadingZeros,
    sum - first,
    squares - first * first,
    lagOne - first * second,
    lagTwo - first * third,
  );
  const marks = new Float64Array(sums);
  const anchor = signatureOfMark(marks, step - 1);
  return { length, anchor, marks, whole, tail, observations, sum, squares, compounded, first };
}

/** Undefined for a series with under three returns other than 0. */
export function fingerprintOf(
  { returns, rounding }: Pick<Series, 'returns' | 'rounding'>,
  times: Float64Array | null,
): Fingerprint | undefined {
  const { length, anchor, marks, whole, tail, observations, sum, squares, compounded } = walk(returns, 1);
  const deviation = Math.sqrt((squares - (sum * sum) / observations) / (observations - 1));
  if (length < 3 || !(deviation > RESIDUE && deviation < Infinity)) return undefined;
  // A warm-up is flat, where a run from an earlier date was already trading.
  const active = returns.findIndex((value) => Math.abs(value) >= RESIDUE);
  const fromEnd = walk(returns.subarray(active), -1);
  const running = times ? runningOf(returns, times) : undefined;
  return {
    length,
    observations,
    sharpe: sum / observations / deviation,
    rounding,
    noise: compact(Math.min(MOST_NOISE, LEAST_NOISE + (2 * rounding) / deviation)),
    whole,
    tail: tail.every(Number.isFinite) ? tail : whole,
    head: fromEnd.first ** 2 < MOST_WEIGHT_OF_LAST * squares ? fromEnd.tail : undefined,
    anchor,
    marks,
    sum,
    growth: compounded > 0 && compounded < Infinity ? Math.log(compounded) : undefined,
    backwards: { length: fromEnd.length, anchor: fromEnd.anchor, marks: fromEnd.marks },
    period: times ? periodOf(returns, times) : undefined,
    comb: combOf(returns),
    innerPeriod: times && running ? innerPeriodOf(running, times[active], times[times.length - 1]) : undefined,
    running,
  };
}

/** The same in any order of rows, since the order of day and month can be corrected too. */
export function checksumOf({ written }: Series): number {
  let size = 0;
  let sum = 0;
  for (let row = 0; row < written.length; row++) {
    size += Math.abs(written[row]) || 0;
    sum += written[row] || 0;
  }
  return digestNumber(`${size.toPrecision(11)} ${(sum / size).toFixed(10)}`);
}

/** How far the signatures of one series may differ between two files. */
export function toleranceBetween(first: Fingerprint, second: Fingerprint): number {
  // Two files that round alike hold the same digits if they hold the same series.
  return first.rounding === second.rounding ? LEAST_NOISE : Math.max(first.noise, second.noise);
}

export function signaturesAgree(a: Signature, b: Signature, tolerance: number): boolean {
  return a.every((value, index) => Math.abs(value - b[index]) <= tolerance);
}

const isPresent = (value: number): boolean => !Number.isNaN(value);

function periodOf(returns: Float64Array, times: Float64Array): TimeRange {
  return { from: times[returns.findIndex(isPresent)], to: times[returns.findLastIndex(isPresent)] };
}

export function levelsOf({ kind, written }: Series): Fingerprint['levels'] {
  if (!isLevel(kind)) return undefined;
  return { first: written[written.findIndex(isPresent)], last: written[written.findLastIndex(isPresent)] };
}
