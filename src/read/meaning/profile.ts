// What a column's values look like, whatever its name says.
import { median } from '../../stats/series/moments';

export interface Shape {
  count: number;
  first: number;
  min: number;
  max: number;
  mean: number;
  /** Von Neumann's ratio: near 2 for returns, near 0 for a level that wanders. */
  roughness: number;
  /** The root mean square of the steps between values. */
  step: number;
  /** The median size of the values that are not 0. */
  size: number;
  whole: boolean;
}

const SAMPLED = 31;

/** The sizes of an even sample of the values that are not 0. */
function sampledSizes(values: Float64Array): number[] {
  const sizes: number[] = [];
  const stride = Math.ceil(values.length / SAMPLED);
  for (let row = 0; row < values.length; row += values[row] ? stride : 1)
    if (values[row]) sizes.push(Math.abs(values[row]));
  return sizes;
}

/** Sums are taken from `first`, which keeps them exact for a level that is far from 0. */
function totalsOf(values: Float64Array, first: number): Float64Array {
  let count = 0;
  let previous = first;
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  let squares = 0;
  let stepSquares = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    count++;
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value - first;
    squares += (value - first) * (value - first);
    stepSquares += (value - previous) * (value - previous);
    previous = value;
  }
  return Float64Array.of(count, min, max, sum, squares, stepSquares);
}

export function shapeOf(values: Float64Array): Shape {
  const first = values.find((value) => !Number.isNaN(value)) ?? NaN;
  const [count, min, max, sum, squares, stepSquares] = totalsOf(values, first);
  const sizes = sampledSizes(values);
  const spread = squares - (sum * sum) / count;
  return {
    count,
    first,
    min,
    max,
    mean: first + sum / count,
    roughness: spread > 0 ? stepSquares / spread : 2,
    step: Math.sqrt(stepSquares / Math.max(1, count - 1)),
    size: sizes.length ? median(sizes) : 0,
    whole: !values.some((value) => value % 1),
  };
}

export function isFlat({ min, max }: Shape): boolean {
  return max - min <= 1e-12 * Math.max(1, Math.abs(max));
}

/** Too persistent for returns. The bound lies three standard errors or more below what independent values give. */
export function wanders({ count, roughness }: Shape): boolean {
  return count >= 10 && roughness < Math.min(0.9, 0.3 + 12 / count);
}

/** Stays far above 0 for the size of its steps. */
export function looksLikeLevel(shape: Shape): boolean {
  return (
    shape.min >= 0 &&
    shape.first > 0 &&
    (wanders(shape) ? shape.first > 4 * shape.step || shape.first >= 1 : shape.min > 4 * shape.step && shape.min > 0.2)
  );
}

export function looksLikeReturns(shape: Shape): boolean {
  return !wanders(shape) && !looksLikeLevel(shape) && !(shape.whole && shape.max - shape.min <= 4);
}
