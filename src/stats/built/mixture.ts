// Trials that are all mixtures of a few series, as when an optimiser tunes the weights of signals.
import { correlationsOf, emptyBasis, type Shape } from './shapes';

/** What is left of a trial once all ingredients are known is rounding, which stays under this share. */
const MOST_ROUNDING = 1e-3;
/** The last ingredient explains at least this many times what rounding leaves. */
const LEAST_DROP = 100;
/** With less than this outside the first series, the trials are versions of one series. */
const LEAST_SECOND_SHARE = 0.1;
/** It takes more trials than ingredients to show that they are mixtures. */
const MOST_RANK_SHARE = 0.75;

/**
 * The number of series that the trials are mixtures of, or null. Mixtures are explained all at once
 * by their last ingredient, while a smooth grid of parameters is explained a little better by each trial.
 */
export function mixtureRank(shapes: Shape[]): number | null {
  const basis = emptyBasis(correlationsOf(shapes));
  let last = 1;
  while (basis.members.length <= MOST_RANK_SHARE * shapes.length) {
    const rank = basis.members.length;
    const left = Math.max(...basis.left);
    if (rank === 1 && left < LEAST_SECOND_SHARE) return null;
    if (left < MOST_ROUNDING && left * LEAST_DROP <= last) return rank || null;
    if (left < MOST_ROUNDING / LEAST_DROP) return null;
    basis.add(basis.left.indexOf(left));
    last = left;
  }
  return null;
}
