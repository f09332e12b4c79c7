// A belief about one number, as a weighted set of normal distributions.
import { phi, phiInverse } from '../distributions';

export interface Component {
  logWeight: number;
  mean: number;
  variance: number;
}

export interface Estimate {
  mean: number;
  /** The 5th and the 95th percentile. */
  low: number;
  high: number;
}

/** Components that weigh less than this share of the heaviest are left out of the summary. */
const LEAST_WEIGHT = 1e-5;
const MOST_STEPS = 40;
const CLOSE_ENOUGH = 1e-5;

/** Without the constant that every normal density shares. */
export function logDensity(gap: number, variance: number): number {
  return -(Math.log(variance) + (gap * gap) / variance) / 2;
}

/** Bayes' rule, for an independent measurement with a normal error of this variance. */
export function afterMeasuring(belief: Component[], value: number, noise: number): Component[] {
  return belief.map(({ logWeight, mean, variance }) => {
    const trust = variance / (variance + noise);
    return {
      logWeight: logWeight + logDensity(value - mean, variance + noise),
      mean: mean + trust * (value - mean),
      variance: trust * noise,
    };
  });
}

function heaviestOf(belief: Component[]): number {
  return belief.reduce((most, { logWeight }) => Math.max(most, logWeight), -Infinity);
}

export function meanOfMixture(belief: Component[]): number {
  const heaviest = heaviestOf(belief);
  let [total, sum] = [0, 0];
  for (const { logWeight, mean } of belief) {
    const weight = Math.exp(logWeight - heaviest);
    total += weight;
    sum += weight * mean;
  }
  return sum / total;
}

export function estimateOf(belief: Component[]): Estimate {
  const heaviest = heaviestOf(belief);
  const parts = belief
    .filter(({ logWeight }) => logWeight - heaviest > Math.log(LEAST_WEIGHT))
    .map(({ logWeight, mean, variance }) => ({
      weight: Math.exp(logWeight - heaviest),
      mean,
      deviation: Math.sqrt(variance),
    }));
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  const average = (value: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((sum, part) => sum + part.weight * value(part), 0) / total;
  const mean = meanOfMixture(belief);
  const spread = Math.sqrt(average((part) => part.deviation ** 2 + (part.mean - mean) ** 2));
  const percentile = (share: number): number => {
    // By Chebyshev's inequality, both percentiles lie within five deviations of the mean.
    let [below, above] = [mean - 5 * spread, mean + 5 * spread];
    let guess = mean + spread * phiInverse(share);
    // Newton's method, which halves the bracket instead where a step would leave it.
    for (let step = 0; step < MOST_STEPS; step++) {
      const excess = average((part) => phi((guess - part.mean) / part.deviation)) - share;
      if (Math.abs(excess) < CLOSE_ENOUGH) break;
      if (excess < 0) below = guess;
      else above = guess;
      const density = average((part) => Math.exp(logDensity(guess - part.mean, part.deviation ** 2)));
      const next = guess - (excess * Math.sqrt(2 * Math.PI)) / density;
      guess = next > below && next < above ? next : (below + above) / 2;
    }
    return guess;
  };
  return { mean, low: Math.min(mean, percentile(0.05)), high: Math.max(mean, percentile(0.95)) };
}
