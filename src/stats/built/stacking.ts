// "Add it if it helps": each idea is tried on top of the best version so far.
import { hotellingTail } from '../distributions';
import { dot } from '../vectors';
import type { Shape } from './shapes';

const LEAST_TELLING_TRIALS = 4;
/** A winner this close to the first version has been tuned, and holds little that is new. */
const MOST_LIKE_FIRST = 0.9;
/** Among unrelated trials one is nearest too, so the nearest must also be this close. */
const LEAST_LIKE_BASE = 0.4;

function isBuiltOn(shapes: Shape[], trial: number, base: number): boolean {
  const closeness = shapes.slice(0, trial).map(({ unit }) => dot(unit, shapes[trial].unit));
  return closeness[base] >= Math.max(LEAST_LIKE_BASE, ...closeness);
}

/**
 * Whether most trials, in their order, are nearest to the best one before them. One that comes right
 * after the best does not tell, since in any sweep of a parameter it is nearest to its neighbour.
 */
export function isStacked(shapes: Shape[], sharpes: number[], winner: Shape): boolean {
  if (dot(shapes[0].unit, winner.unit) > MOST_LIKE_FIRST) return false;
  let [best, telling, onBest] = [0, 0, 0];
  for (let trial = 1; trial < shapes.length; trial++) {
    if (best < trial - 1) {
      telling++;
      if (isBuiltOn(shapes, trial, best)) onBest++;
    }
    if (sharpes[trial] > sharpes[best]) best = trial;
  }
  return onBest >= LEAST_TELLING_TRIALS && onBest > telling / 2;
}

/**
 * The chance that keeping whichever of `ideas` edgeless series help, at their best weights, reaches the
 * statistic `t`. Its square is Σ max(z, 0)²: Hotelling's T² on the binomial number of ideas that help.
 */
export function stackingTail(t: number, ideas: number, freedom: number): number {
  if (t <= 0 || ideas > 4 * freedom) return 1;
  let tail = 0;
  let logChance = -ideas * Math.LN2;
  for (let kept = 1; kept <= ideas; kept++) {
    logChance += Math.log((ideas - kept + 1) / kept);
    if (logChance > Math.log(Number.EPSILON)) tail += Math.exp(logChance) * hotellingTail(t, kept, freedom);
  }
  return Math.min(1, tail);
}
