import type { PerPeriod } from '../units';

export interface Moments {
  observations: number;
  mean: number;
  deviation: number;
  /** 0 for a flat series. */
  sharpe: PerPeriod;
  skew: number;
  /** Raw: 3 for a normal distribution. */
  kurtosis: number;
  autocorrelation: number;
  flat: boolean;
}

// Returns worked out from levels carry residue near 1e-16, and those stored as float32 near 1e-7 of their size.
const ABSOLUTE_RESIDUE = 1e-14;
const RELATIVE_RESIDUE = 1e-6;

/** Missing cells (NaN) are skipped. The deviation has divisor T−1; skew and kurtosis use plain moments. */
export function moments(values: Float64Array): Moments {
  let observations = 0;
  let sum = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    observations++;
    sum += values[row];
  }
  const mean = observations ? sum / observations : 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let lagged = 0;
  let previous = 0;
  for (let row = 0; row < values.length; row++) {
    const gap = values[row] - mean;
    if (Number.isNaN(gap)) continue;
    const square = gap * gap;
    second += square;
    third += square * gap;
    fourth += square * square;
    lagged += gap * previous;
    previous = gap;
  }
  const deviation = observations > 1 ? Math.sqrt(second / (observations - 1)) : 0;
  const flat = deviation <= ABSOLUTE_RESIDUE + RELATIVE_RESIDUE * Math.abs(mean);
  const variance = second / observations;
  return {
    observations,
    mean,
    deviation,
    flat,
    sharpe: (flat ? 0 : mean / deviation) as PerPeriod,
    skew: flat ? 0 : third / observations / variance ** 1.5,
    kurtosis: flat ? 3 : fourth / observations / variance ** 2,
    autocorrelation: flat ? 0 : lagged / second,
  };
}

export function sharpeOf(values: Float64Array): PerPeriod {
  return moments(values).sharpe;
}

export function present(values: Float64Array): Float64Array {
  return values.includes(NaN) ? values.filter((value) => !Number.isNaN(value)) : values;
}

/** The value at `share` of the way through an ascending array. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = share * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

export function median(values: ArrayLike<number>): number {
  return quantile(new Float64Array(values).sort(), 0.5);
}

/** How many entries of an ascending array are less than `value`. */
export function countBelow(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
