// Arithmetic on series of one length that have no missing cell.

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function meanOf(values: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / values.length;
}

/** Adds `weight` times `values` to `total`. */
export function addScaled(total: Float64Array, values: Float64Array, weight: number): void {
  for (let at = 0; at < total.length; at++) total[at] += weight * values[at];
}

export function centred(values: Float64Array): Float64Array {
  const mean = meanOf(values);
  const result = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) result[at] = values[at] - mean;
  return result;
}

/** Scales `values` in place to a sum of squares of 1, and returns the length that they had. */
export function normalise(values: Float64Array): number {
  const length = Math.sqrt(dot(values, values));
  for (let at = 0; length && at < values.length; at++) values[at] /= length;
  return length;
}
