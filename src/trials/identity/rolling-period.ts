// Knows a series again when its period has rolled on, as a download of "the last five years" does every day.
import { signatureOf, type Signature } from './signature';

/** Times are epoch milliseconds. */
export interface TimeRange {
  from: number;
  to: number;
}

/** At least three quarters of a series' active period, with most of the slack at the start. */
export interface InnerPeriod extends TimeRange {
  signature: Signature;
  /** The time of the series' last return. */
  last: number;
}

/** The terms of a signature, summed up to each multiple of `step` from `start` on. */
export interface Running {
  start: number;
  step: number;
  totals: Float64Array;
}

const TERMS = 5;
const LEAST_STEPS = 16;
const SLACK_STEPS = 2;
const LEAST_ROWS = 60;

/** The step is a power of two, so that periods of about the same length are cut at the same times. */
export function runningOf(returns: Float64Array, times: Float64Array): Running | undefined {
  const step = 2 ** Math.floor(Math.log2((times[times.length - 1] - times[0]) / LEAST_STEPS));
  if (times.length < LEAST_ROWS || !(step >= 1)) return undefined;
  const start = Math.ceil(times[2] / step) * step;
  const totals: number[] = [];
  let [count, sum, squares, lagOne, lagTwo, previous, before] = [0, 0, 0, 0, 0, 0, 0];
  for (let row = 0, next = start; row < returns.length; row++) {
    for (; times[row] >= next; next += step) totals.push(count, sum, squares, lagOne, lagTwo);
    const value = returns[row];
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    squares += value * value;
    lagOne += value * previous;
    lagTwo += value * before;
    before = previous;
    previous = value;
  }
  return { start, step, totals: new Float64Array(totals) };
}

/** Undefined unless the span holds most of the series' movement, and so can speak for it. */
export function signatureOver({ start, step, totals }: Running, { from, to }: TimeRange): Signature | undefined {
  const [low, high] = [(TERMS * (from - start)) / step, (TERMS * (to - start)) / step];
  if (low % TERMS || high % TERMS || low < 0 || high <= low || high >= totals.length) return undefined;
  const term = (at: number): number => totals[high + at] - totals[low + at];
  if (!(2 * term(2) > totals[totals.length - TERMS + 2])) return undefined;
  return signatureOf(term(0), term(1), term(2), term(3), term(4));
}

/** `active` is the time of the first return that is not 0, since a warm-up rolls on with the period. */
export function innerPeriodOf(running: Running, active: number, last: number): InnerPeriod | undefined {
  const { step } = running;
  const [from, to] = [(Math.ceil(active / step) + SLACK_STEPS) * step, Math.floor(last / step) * step];
  const signature = 4 * (to - from) >= 3 * (last - active) ? signatureOver(running, { from, to }) : undefined;
  return signature && { from, to, signature, last };
}
