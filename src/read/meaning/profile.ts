// What a column's values look like, whatever its name says. It is measured once, and every rule reads it.
import { median } from '../../stats/series/moments';

/** Zeros at the start are a warm-up or an account not yet funded. Only `count` and `isFlat` take them in. */
export interface Profile {
  count: number;
  leadingZeros: number;
  first: number;
  min: number;
  max: number;
  mean: number;
  deviation: number;
  positives: number;
  negatives: number;
  /** How many values are below the one before them. */
  falls: number;
  /** Von Neumann's ratio: near 2 for returns, near 0 for a level that wanders. */
  roughness: number;
  /** The root mean square of the steps between values. */
  step: number;
  /** The median size of the values that are not 0. */
  size: number;
  isWhole: boolean;
  isFlat: boolean;
}

const SIZES_SAMPLED = 31;
const RESIDUE = 1e-12;

/** The sizes of an even sample of the values that are not 0. */
function sampledSizes(values: Float64Array): number[] {
  const sizes: number[] = [];
  const stride = Math.ceil(values.length / SIZES_SAMPLED);
  for (let row = 0; row < values.length; row += values[row] ? stride : 1) {
    if (values[row]) sizes.push(Math.abs(values[row]));
  }
  return sizes;
}

/** One pass, kept apart so that it compiles to a tight loop. Sums start from `first`, which keeps a level's exact. */
function totalsOf(values: Float64Array, first: number): Float64Array {
  let count = 0;
  let previous = first;
  let min = first;
  let max = first;
  let sum = 0;
  let squares = 0;
  let stepSquares = 0;
  let positives = 0;
  let negatives = 0;
  let falls = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    count++;
    if (value < min) min = value;
    if (value > max) max = value;
    positives += +(value > 0);
    negatives += +(value < 0);
    falls += +(value < previous);
    sum += value - first;
    squares += (value - first) * (value - first);
    stepSquares += (value - previous) * (value - previous);
    previous = value;
  }
  return Float64Array.of(count, min, max, sum, squares, stepSquares, positives, negatives, falls);
}

export function profileOf(values: Float64Array): Profile {
  let start = 0;
  let leadingZeros = 0;
  for (; start < values.length && !values[start]; start++) leadingZeros += +(values[start] === 0);
  const active = values.subarray(start);
  const first = active[0] ?? 0;
  const [count, min, max, sum, squares, stepSquares, positives, negatives, falls] = totalsOf(active, first);
  const spread = count ? Math.max(0, squares - (sum * sum) / count) : 0;
  const isConstant = max - min <= RESIDUE * Math.max(1, Math.abs(max));
  return {
    count: count + leadingZeros,
    leadingZeros,
    first,
    min,
    max,
    mean: count ? first + sum / count : 0,
    deviation: Math.sqrt(spread / Math.max(1, count - 1)),
    positives,
    negatives,
    falls,
    roughness: spread > 0 ? stepSquares / spread : 2,
    step: count > 1 ? Math.sqrt(stepSquares / (count - 1)) : Math.abs(first),
    size: count ? median(sampledSizes(active)) : 0,
    isWhole: !active.some((value) => value % 1),
    isFlat: isConstant && !(leadingZeros && Math.abs(first) > RESIDUE),
  };
}

/** Too persistent for returns. The bound lies three standard errors or more below what independent values give. */
export function wanders({ count, leadingZeros, roughness }: Profile): boolean {
  const active = count - leadingZeros;
  return active >= 10 && roughness < Math.min(0.9, 0.3 + 12 / active);
}

/** Stays far above 0 for the size of its steps, as a price or a balance does. */
export function looksLikeLevel(profile: Profile): boolean {
  const { min, first, step } = profile;
  if (min < 0 || first <= 0) return false;
  if (wanders(profile)) return first > 4 * step || first >= 1;
  // A few yearly balances can grow fast, but they do not jump about.
  return (min > 4 * step && min > 0.2) || (min >= 100 && profile.roughness < 1);
}

/** Such as -1, 0 and 1: a position or a flag. */
export function takesFewValues({ isWhole, isFlat, min, max }: Profile): boolean {
  return isWhole && !isFlat && max - min <= 4 && Math.abs(max) <= 10;
}

/** Fewer values than this can share a sign by chance. */
const LEAST_FOR_SIGN = 8;

export const isNeverNegative = ({ positives, negatives }: Profile): boolean =>
  !negatives && positives >= LEAST_FOR_SIGN;
export const isNeverPositive = ({ positives, negatives }: Profile): boolean =>
  !positives && negatives >= LEAST_FOR_SIGN;

export function looksLikeReturns(profile: Profile): boolean {
  if (profile.isFlat || wanders(profile) || looksLikeLevel(profile) || takesFewValues(profile)) return false;
  // Too few to judge by sign, but a count or a ratio is more likely than gains of over 100%.
  if (!profile.negatives && profile.size > 1) return false;
  return !isNeverNegative(profile) && !isNeverPositive(profile);
}

/** Starts at, or one step from, a sum that somebody chose: 1, 100, 10,000 or 250,000. A price seldom does. */
export function startsAtRoundSum({ first, step, mean, min }: Profile): boolean {
  if (min < 0 || !(first > 4 * step * (first / mean))) return false;
  const power = 10 ** Math.round(Math.log10(first));
  const oneStep = 4 * step * (first / mean);
  if (power !== 10 && power >= 1 && Math.abs(first - power) <= Math.min(oneStep, 0.05 * power)) return true;
  return first >= 1000 && first === Number(first.toPrecision(2));
}

/** A running total of gains starts within a few steps of 0. */
export function startsNearZero({ first, step }: Profile): boolean {
  return Math.abs(first) <= 4 * step;
}
