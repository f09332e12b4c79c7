// Whether two columns say the same thing, up to a scale and their rounding.
import { median } from '../../../stats/series/moments';
import type { Candidate } from '../candidate';
import { roundingOf } from '../series';

/** Arithmetic that holds on this many rows holds on the rest. */
export const ROWS_COMPARED = 3000;
const LEAST_MOVES = 8;
const ROWS_FOR_SCALE = 9;
const CLEAR_OF_ROUNDING = 3;
const MOST_MISSES = 0.1;
const RELATIVE_TOLERANCE = 0.03;

/** Each row's gain under one reading of a column, and how far rounding can have moved it. */
export interface Moves {
  values: Float64Array;
  blur: number;
  /** Differences of a curve are in its own unit. All others are the column as written, or a growth rate. */
  from: 'itself' | 'growth' | 'differences';
}

function stepsOf(values: Float64Array, step: (now: number, before: number) => number): Float64Array {
  const steps = new Float64Array(values.length);
  steps[0] = NaN;
  for (let row = 1; row < values.length; row++) steps[row] = step(values[row], values[row - 1]);
  return steps;
}

/** Every reading of a curve is tried, so that a relation can settle what the column alone does not. */
function measureMoves({ column, forms, profile }: Candidate): Moves[] {
  const values = column.values.subarray(0, ROWS_COMPARED);
  const blur = roundingOf(values);
  const growthFrom = (base: number): Moves => ({
    values: stepsOf(values, (now, before) => (base + before > 0 ? (base + now) / (base + before) - 1 : NaN)),
    blur: blur / Math.max(base + profile.min, 0.1 * (base + profile.mean)),
    from: 'growth',
  });
  const moves: Moves[] = [];
  if (forms.includes('change')) moves.push({ values, blur, from: 'itself' });
  if (forms.includes('factor')) moves.push({ values: values.map((value) => value - 1), blur, from: 'itself' });
  if (forms.includes('level')) moves.push(growthFrom(0));
  if (forms.includes('total')) moves.push(...[1, 100].filter((base) => base + profile.min > 0).map(growthFrom));
  if (forms.includes('level') || forms.includes('total')) {
    moves.push({ values: stepsOf(values, (now, before) => now - before), blur, from: 'differences' });
  }
  return moves;
}

const measured = new WeakMap<Candidate, Moves[]>();

export function movesOf(candidate: Candidate): Moves[] {
  const moves = measured.get(candidate) ?? measureMoves(candidate);
  measured.set(candidate, moves);
  return moves;
}

/** The usual ratio of `a` to `b` on their first clear moves. Undefined when those already differ in sign. */
function firstRatio(a: Moves, b: Moves): number | undefined {
  const ratios: number[] = [];
  let opposed = 0;
  for (let row = 0; row < a.values.length && ratios.length < ROWS_FOR_SCALE; row++) {
    if (!(Math.abs(a.values[row]) > 5 * a.blur && Math.abs(b.values[row]) > 5 * b.blur)) continue;
    const ratio = a.values[row] / b.values[row];
    if (ratio < 0 && ++opposed > 2) return undefined;
    ratios.push(ratio);
  }
  return ratios.length ? median(ratios) : undefined;
}

/** Whether `actual` is `expected` on nearly every row where either moves. A deposit or a fee may spoil a few. */
export function agreesWith(
  actual: Moves,
  expected: (row: number) => number,
  blur: number,
  mostMisses = MOST_MISSES,
): boolean {
  let moves = 0;
  let misses = 0;
  for (let row = 0; row < actual.values.length; row++) {
    const value = actual.values[row];
    const wanted = expected(row);
    // A move that rounding could hide would agree with anything.
    if (!(Math.max(Math.abs(value), Math.abs(wanted)) > CLEAR_OF_ROUNDING * (actual.blur + blur))) continue;
    moves++;
    // A log return differs from the simple one by about half its square.
    const tolerance = Math.abs(value) * (RELATIVE_TOLERANCE + Math.min(0.1, Math.abs(value))) + actual.blur + blur;
    if (Math.abs(value - wanted) > tolerance && ++misses > 4 + 2 * mostMisses * moves) return false;
  }
  return moves >= LEAST_MOVES && misses <= mostMisses * moves;
}

/** The number that turns `b` into `a` on nearly every row, such as 100 for percent beside fractions. */
export function scaleBetween(a: Moves, b: Moves): number | undefined {
  const scale = firstRatio(a, b);
  if (!scale || scale < 0) return undefined;
  return agreesWith(a, (row) => scale * b.values[row], scale * b.blur) ? scale : undefined;
}

/** For money beside returns, whose ratio drifts with the balance: each row's ratio is close to the last one's. */
export function driftsWith(a: Moves, b: Moves): boolean {
  let ratio = firstRatio(a, b) ?? NaN;
  if (!(ratio > 0)) return false;
  const expected = (row: number): number => {
    const [own, other] = [a.values[row], b.values[row]];
    const wanted = ratio * other;
    if (own / other > 0 && Math.abs(other) > 20 * b.blur && Math.abs(own) > 20 * a.blur) ratio = own / other;
    return wanted;
  };
  return agreesWith(a, expected, ratio * b.blur);
}
