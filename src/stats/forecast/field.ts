// How the trials of a search move together, in the few figures that the expected Sharpe ratio needs.
import type { Moments } from '../series/moments';
import { addScaled, dot } from '../vectors';

export interface Field {
  /** The mean of the trials' correlation matrix, its diagonal included. */
  meanCorrelation: number;
  /** How many independent differences there are among the trials (Satterthwaite's degrees of freedom). */
  freedom: number;
  correlationWithAudited(trial: number): number;
}

/** The mean correlation is estimated from this many trials, and the degrees of freedom from the pairs among fewer. */
const MOST_AVERAGED = 200;
const MOST_PAIRED = 32;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
/** Trials that differ from their average by less than this share of their variance are one trial. */
export const LEAST_OWN_VARIANCE = 1e-4;

/** Every pair of trials has the same correlation. */
export function evenField(trials: number, audited: number, correlation: number, freedom: number): Field {
  return {
    meanCorrelation: correlation + (1 - correlation) / trials,
    freedom,
    correlationWithAudited: (trial) => (trial === audited ? 1 : correlation),
  };
}

/** From a sample of the trials, so that 10,000 need no correlation matrix. No column may be flat. */
export function fieldOf(columns: Float64Array[], described: Moments[], audited: number): Field {
  const [trials, rows] = [columns.length, columns[0].length];
  const scratch = new Float64Array(rows);
  const standard = (trial: number, into: Float64Array): Float64Array =>
    standardise(columns[trial], described[trial], into);
  const averaged = evenlySpread(trials, MOST_AVERAGED);
  const average = new Float64Array(rows);
  for (const trial of averaged) addScaled(average, standard(trial, scratch), 1 / averaged.length);
  const betweenTwo = (averaged.length * dot(average, average) - 1) / (averaged.length - 1);
  const meanCorrelation = Math.min(1, betweenTwo + (1 - betweenTwo) / trials);
  const differences = evenlySpread(trials, MOST_PAIRED).map((trial) => {
    const values = standard(trial, new Float64Array(rows));
    addScaled(values, average, -1);
    return values;
  });
  const own = standard(audited, new Float64Array(rows));
  const areOneTrial = 1 - meanCorrelation < LEAST_OWN_VARIANCE;
  return {
    meanCorrelation,
    freedom: areOneTrial ? 0 : freedomOf(differences, trials),
    correlationWithAudited: (trial) => dot(standard(trial, scratch), own),
  };
}

/** Centred and of length 1, so that a dot product is a correlation. A missing cell is 0. */
function standardise(
  values: Float64Array,
  { mean, deviation, observations }: Moments,
  into: Float64Array,
): Float64Array {
  const scale = 1 / (deviation * Math.sqrt(observations - 1));
  for (let row = 0; row < values.length; row++) into[row] = (values[row] - mean) * scale || 0;
  return into;
}

/** Steps of the golden ratio, since a fixed stride could land on one column of a grid every time. */
function evenlySpread(count: number, most: number): number[] {
  if (count <= most) return Array.from({ length: count }, (_, index) => index);
  const places = Array.from({ length: most }, (_, step) => Math.floor(((step * GOLDEN_RATIO) % 1) * count));
  return [...new Set(places)];
}

/** tr(C)² / tr(C²) for the covariance C of all trials' differences from their average, from a sample of them. */
function freedomOf(differences: Float64Array[], trials: number): number {
  const rows = differences[0].length;
  const variances = differences.map((values) => dot(values, values));
  let [squares, pairs] = [0, 0];
  for (let first = 0; first < differences.length; first++) {
    for (let second = 0; second < first; second++, pairs++) {
      const samplingNoise = (variances[first] * variances[second]) / rows;
      squares += dot(differences[first], differences[second]) ** 2 - samplingNoise;
    }
  }
  const meanVariance = variances.reduce((sum, value) => sum + value) / variances.length;
  const meanSquare = variances.reduce((sum, value) => sum + value * value, 0) / variances.length;
  const freedom = (trials * meanVariance ** 2) / (meanSquare + (trials - 1) * Math.max(0, squares / pairs));
  return Math.min(trials - 1, Math.max(1, freedom || 0));
}
