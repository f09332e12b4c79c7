// The worst drawdowns that a series' own ups and downs give at another Sharpe ratio.
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { moments, quantile } from '../series/moments';
import type { PerPeriod } from '../units';

export interface DrawdownRange {
  /** The 5th percentile, the median and the 95th. */
  low: number;
  typical: number;
  high: number;
}

const PATHS = 200;
/** A longer series is walked several rows a step. */
const MOST_STEPS = 2520;
/** A path is made of about this many stretches of the series, which keeps runs of bad days together. */
const STRETCHES = 60;

/** Over a period as long as `returns`, which has no missing cell. Fractions when compounded. */
export function drawdownRange(
  returns: Float64Array,
  sharpe: PerPeriod,
  compound: boolean,
  seed: number,
): DrawdownRange {
  const { mean, deviation } = moments(returns);
  const shift = sharpe * deviation - mean;
  const rowsAStep = Math.ceil(returns.length / MOST_STEPS);
  const steps = new Float64Array(Math.ceil(returns.length / rowsAStep));
  for (let row = 0; row < returns.length; row++) {
    const value = returns[row] + shift;
    steps[Math.floor(row / rowsAStep)] += compound ? Math.log(Math.max(Number.EPSILON, 1 + value)) : value;
  }
  const random = xoroshiro128plus(seed);
  random.jump();
  const depths = Float64Array.from({ length: PATHS }, () => deepestFall(steps, () => uniformFloat32(random))).sort();
  const at = (share: number): number => (compound ? -Math.expm1(-quantile(depths, share)) : quantile(depths, share));
  return { low: at(0.05), typical: at(0.5), high: at(0.95) };
}

/** One path of the circular block bootstrap. */
function deepestFall(steps: Float64Array, uniform: () => number): number {
  const { length } = steps;
  const stretch = Math.ceil(length / STRETCHES);
  let fall = 0;
  let deepest = 0;
  for (let walked = 0; walked < length; walked += stretch) {
    let at = Math.floor(uniform() * length);
    for (let left = Math.min(stretch, length - walked); left > 0; left--) {
      fall -= steps[at];
      // The larger of 0 and the fall, without a branch that is wrong half of the time.
      fall = (fall + Math.abs(fall)) / 2;
      if (fall > deepest) deepest = fall;
      if (++at === length) at = 0;
    }
  }
  return deepest;
}
