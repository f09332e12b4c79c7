import { LIMITS } from '../core/limits';
import { histogram, type Bin } from '../stats/histogram';
import { hurdleAt, luckAt, type Search } from '../stats/sharpe/luck';
import type { PerPeriod } from '../stats/units';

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
export function luckyWinners(search: Search, trials: number, sharpeToPass: PerPeriod): Bin[] {
  const low = Math.min(hurdleAt(search, trials), sharpeToPass - search.error) - 2.5 * search.error;
  return histogram(low, sharpeToPass + 2 * search.error, 30, (edge) => 1 - luckAt(search, trials, edge as PerPeriod));
}
