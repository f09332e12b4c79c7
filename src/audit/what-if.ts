import { LIMITS } from '../core/limits';
import { histogram, type Bin } from '../stats/histogram';
import type { Search } from '../stats/sharpe/luck';
import { gainToPass, luckOf, type LuckTest } from './luck/luck-test';

const STEPS = [1, 1.5, 2, 3, 5, 7];

/** Round counts on a log scale, reaching well past the landmarks, which are among them. */
export function countsToShow(landmarks: number[], breakEven: number | null): number[] {
  const reach = Math.max(1000, 100 * Math.max(...landmarks), 3 * (breakEven ?? 0));
  const decades = Math.ceil(Math.log10(Math.min(reach, LIMITS.trials.most)));
  const round = Array.from({ length: decades }, (_, power) => STEPS.map((step) => Math.round(step * 10 ** power)));
  const turn = breakEven ? [breakEven, Math.min(breakEven + 1, LIMITS.trials.most)] : [];
  return [...new Set([...round.flat(), 10 ** decades, ...landmarks, ...turn])].sort((a, b) => a - b);
}

/** The distribution whose upper tail, from the audited Sharpe ratio on, is luck. */
export function luckyWinners({ track, error }: Search, tests: LuckTest[], trials: number, hurdle: number): Bin[] {
  const toPass = track.sharpe + gainToPass(tests, trials);
  const low = Math.min(hurdle, toPass - error) - 2.5 * error;
  return histogram(low, toPass + 2 * error, 30, (edge) => 1 - luckOf(tests, trials, edge - track.sharpe));
}
