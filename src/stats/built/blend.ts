// A winner that is an average of other trials. The best k of n is nearly the best of nᵏ (Novy-Marx 2015).
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { moments } from '../series/moments';
import { addScaled, dot } from '../vectors';
import { correlationsOf, emptyBasis, type Shape } from './shapes';

export interface Blend {
  /** How many trials are in it. */
  size: number;
  /** Its weights are about equal, or about equal in risk. */
  even: boolean;
  /** Some of its trials enter with their sign turned. */
  signed: boolean;
  /** The other trials that are blends too. */
  rivals: number[];
}

/** Costs and weights that drift leave up to this share of an average's variance unexplained. */
const MOST_UNEXPLAINED = 0.02;
/** Rounding alone leaves up to this share. */
const MOST_ROUNDING = 0.002;
/** A blend is explained this many times better by its trials than by the nearest one. */
const LEAST_GAIN = 10;
/** The nearest trial leaves at least this share of a blend unexplained, and more where signs differ. */
const LEAST_NEW = { unsigned: 0.02, signed: 0.15 };
/** Weights under this share of the largest are the fit's noise. */
const LEAST_WEIGHT = 0.1;
/** The most that even weights vary, as a share of their mean. */
const MOST_UNEVEN = 0.25;

function areEven(weights: number[]): boolean {
  const { mean, deviation } = moments(Float64Array.from(weights, Math.abs));
  return deviation <= MOST_UNEVEN * mean;
}

function highest(trials: number[], count: number, score: (trial: number) => number): number[] {
  return trials.toSorted((a, b) => score(b) - score(a)).slice(0, count);
}

/** Regresses the winner on the `poolSize` trials that it is likeliest to hold. */
function fittedBlend(shapes: Shape[], winner: number, others: number[], poolSize: number): Blend | null {
  const closeness = shapes.map(({ unit }) => Math.abs(dot(unit, shapes[winner].unit)));
  const best = highest(others, poolSize / 2, (trial) => shapes[trial].t);
  const nearest = highest(others, poolSize, (trial) => closeness[trial]);
  const pool = [...new Set([...best, ...nearest])].slice(0, poolSize);
  const correlations = correlationsOf([...pool, winner].map((trial) => shapes[trial]));
  const basis = emptyBasis(correlations);
  // Other blends resemble many trials, so they come last, when their own trials already explain them.
  const resemblance = correlations.map((row) => dot(row, row));
  const rivals: number[] = [];
  for (const place of highest([...pool.keys()], pool.length, (place) => -resemblance[place])) {
    if (basis.left[place] > MOST_ROUNDING) basis.add(place);
    else rivals.push(pool[place]);
  }
  const blocks = shapes[winner].unit.length;
  const unexplained = (basis.left[pool.length] * blocks) / (blocks - basis.members.length);
  const leftByNearest = 1 - closeness[nearest[0]] ** 2;
  if (unexplained > MOST_UNEXPLAINED || unexplained * LEAST_GAIN > leftByNearest) return null;
  const weights = basis.weightsFor(pool.length);
  const least = LEAST_WEIGHT * Math.max(...weights.map(Math.abs));
  const parts = basis.members
    .map((place, step) => ({ inRisk: weights[step], inMoney: weights[step] / shapes[pool[place]].size }))
    .filter(({ inRisk }) => Math.abs(inRisk) >= least);
  if (parts.length < 2) return null;
  const even = areEven(parts.map(({ inRisk }) => inRisk)) || areEven(parts.map(({ inMoney }) => inMoney));
  const signed = parts.some(({ inRisk }) => inRisk < 0);
  // A cell of a smooth grid is close to its neighbours, and nearly an uneven combination of them.
  if (leftByNearest < LEAST_NEW[signed ? 'signed' : 'unsigned']) return null;
  if ((signed || !even) && unexplained > MOST_ROUNDING) return null;
  return { size: parts.length, even, signed, rivals };
}

/** Finds an average of too many trials to regress on, by adding the trials up from the best one down. */
function averageOfBest(shapes: Shape[], winner: number, ranked: number[]): Blend | null {
  const total = new Float64Array(shapes[winner].unit.length);
  const unexplained = ranked.map((trial) => {
    addScaled(total, shapes[trial].unit, shapes[trial].size);
    return 1 - dot(total, shapes[winner].unit) ** 2 / dot(total, total);
  });
  const least = unexplained.reduce((a, b) => Math.min(a, b));
  const size = unexplained.indexOf(least) + 1;
  const fits = least <= MOST_UNEXPLAINED && unexplained[0] >= Math.max(least * LEAST_GAIN, LEAST_NEW.unsigned);
  return fits && size > 1 ? { size, even: true, signed: false, rivals: [] } : null;
}

/** `ranked` lists the other trials from the highest Sharpe ratio down. */
export function findBlend(shapes: Shape[], winner: number, ranked: number[], poolSize: number): Blend | null {
  if (ranked.length < 2) return null;
  return fittedBlend(shapes, winner, ranked, poolSize) ?? averageOfBest(shapes, winner, ranked);
}

const REPLAYS = 999;
/** Where the size was chosen too, the replay tries sizes up to this many times the winner's. */
const SIZE_REACH = 4;

/** The t statistic of the blend that the same recipe builds from trials whose t statistics are `totals`. */
function rebuilt(shapes: Shape[], totals: Float64Array, { size, even, signed }: Blend, anySize: boolean): number {
  const merit = signed ? totals.map(Math.abs) : totals;
  const blend = new Float64Array(shapes[0].unit.length);
  let total = 0;
  let best = -Infinity;
  // Sorting plain numbers is far quicker than sorting trials, so that comes first.
  const least = merit.toSorted()[Math.max(0, merit.length - size)];
  const inReach = [...merit.keys()].filter((trial) => merit[trial] >= least);
  const chosen = highest(inReach, size, (trial) => merit[trial]);
  chosen.forEach((trial, rank) => {
    const strength = even ? 1 : Math.max(merit[trial], 0);
    const weight = signed ? Math.sign(totals[trial]) * strength : strength;
    addScaled(blend, shapes[trial].unit, weight);
    total += weight * totals[trial];
    if (!anySize && rank < chosen.length - 1) return;
    const squaresAboutMean = dot(blend, blend) - total ** 2 / blend.length;
    best = Math.max(best, total / Math.sqrt(squaresAboutMean) || 0);
  });
  return best;
}

/**
 * The t statistics, ascending, of blends built as this one was from `candidates` with no edge.
 * Turning the sign of whole blocks at random takes the edge away, and keeps the trials' correlations.
 * Where several blends were tried, the size was chosen too, and the replay chooses it as well.
 */
export function replayBlend(candidates: Shape[], blend: Blend, seed: number): Float64Array {
  const random = xoroshiro128plus(seed);
  const anySize = blend.rivals.length > 0;
  const recipe = anySize ? { ...blend, size: SIZE_REACH * blend.size } : blend;
  const signs = new Float64Array(candidates[0].unit.length);
  const totals = new Float64Array(candidates.length);
  const replayed = new Float64Array(REPLAYS).map(() => {
    for (let block = 0; block < signs.length; block++) signs[block] = random.next() < 0 ? -1 : 1;
    candidates.forEach(({ unit }, trial) => (totals[trial] = dot(signs, unit)));
    return rebuilt(candidates, totals, recipe, anySize);
  });
  return replayed.sort();
}
