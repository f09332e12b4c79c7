// The difference of two Sharpe ratios, by Ledoit and Wolf's (2008) studentised circular block bootstrap.
// It holds for fat tails and for memory, which Jobson and Korkie's test does not.
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { countBelow, moments, quantile } from '../series/moments';

/** Per period. */
export interface SharpeDifference {
  difference: number;
  error: number;
  /** The 90% range. */
  low: number;
  high: number;
  /** Two-sided. */
  pValue: number;
}

const RESAMPLES = 1999;
const MOST_BLOCKS = 500;
const LEAST_BLOCKS = 10;
/** A levered copy of a series differs from it by rounding alone. */
const RESIDUE = 1e-9;
/** The means of a, b, a² and b², of which the difference is a function. */
const TERMS = 4;

function differenceOf([a, b, squareA, squareB]: Float64Array): number {
  return a / Math.sqrt(squareA - a * a) - b / Math.sqrt(squareB - b * b);
}

function gradientOf([a, b, squareA, squareB]: Float64Array): number[] {
  const [cubeA, cubeB] = [(squareA - a * a) ** 1.5, (squareB - b * b) ** 1.5];
  return [squareA / cubeA, -squareB / cubeB, -a / cubeA / 2, b / cubeB / 2];
}

/** The cube root of the rows, and longer for returns with memory. */
export function blockLength(rows: number, autocorrelation: number): number {
  const memory = Math.min(0.95, Math.max(0, autocorrelation));
  const wanted = Math.max(Math.cbrt(rows) / 2, (20 * memory) / (1 - memory ** 2), rows / MOST_BLOCKS);
  return Math.max(1, Math.min(Math.round(wanted), Math.floor(rows / LEAST_BLOCKS)));
}

/** The four terms' means over the block that starts at each row and wraps around, at `TERMS * row + term`. */
function blockMeans(a: Float64Array, b: Float64Array, length: number): Float64Array {
  const rows = a.length;
  const means = new Float64Array(TERMS * rows);
  [a, b, a.map((value) => value * value), b.map((value) => value * value)].forEach((values, term) => {
    let sum = values.subarray(0, length).reduce((total, value) => total + value);
    for (let row = 0; row < rows; row++) {
      means[TERMS * row + term] = sum / length;
      sum += values[(row + length) % rows] - values[row];
    }
  });
  return means;
}

/** The difference on the blocks that start at `starts`, and the deviation of one block's influence on it. */
function estimateOn(means: Float64Array, starts: Int32Array): { difference: number; deviation: number } {
  const overall = new Float64Array(TERMS);
  for (const start of starts) {
    for (let term = 0; term < TERMS; term++) overall[term] += means[TERMS * start + term] / starts.length;
  }
  const gradient = gradientOf(overall);
  let squares = 0;
  for (const start of starts) {
    let influence = 0;
    for (let term = 0; term < TERMS; term++)
      influence += gradient[term] * (means[TERMS * start + term] - overall[term]);
    squares += influence * influence;
  }
  return { difference: differenceOf(overall), deviation: Math.sqrt(squares / starts.length) };
}

/** The two series share their rows, miss none, and are not flat. */
export function compareSharpes(a: Float64Array, b: Float64Array, seed: number): SharpeDifference {
  const rows = a.length;
  const [first, second] = [moments(a), moments(b)];
  const length = blockLength(rows, Math.max(first.autocorrelation, second.autocorrelation));
  const means = blockMeans(a, b, length);
  // On all the overlapping blocks this is the Newey-West error, with the ends joined.
  const observed = estimateOn(means, Int32Array.from(a.keys()));
  const error = observed.deviation * Math.sqrt(length / rows);
  const difference = first.sharpe - second.sharpe;
  if (error < RESIDUE) return { difference: 0, error: 0, low: 0, high: 0, pValue: 1 };

  const random = xoroshiro128plus(seed);
  random.jump();
  const starts = new Int32Array(Math.round(rows / length));
  const distances = Float64Array.from({ length: RESAMPLES }, () => {
    for (let block = 0; block < starts.length; block++) starts[block] = uniformFloat32(random) * rows;
    const resampled = estimateOn(means, starts);
    const distance = Math.abs(resampled.difference - observed.difference) / resampled.deviation;
    // A resample can miss every trade of a series that seldom trades.
    return Number.isFinite(distance) ? distance * Math.sqrt(starts.length) : Math.sqrt(rows);
  }).sort();
  const reach = quantile(distances, 0.9) * error;
  const beyond = RESAMPLES - countBelow(distances, Math.abs(difference) / error);
  return {
    difference,
    error,
    low: difference - reach,
    high: difference + reach,
    pValue: (1 + beyond) / (1 + RESAMPLES),
  };
}
