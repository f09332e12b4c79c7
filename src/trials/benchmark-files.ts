// A benchmark's statistics that are saved as a run's, such as `buy_and_hold/metrics.json`, are no trial.
import { isBenchmarkName } from '../read/meaning/vocabulary';
import { runNames } from './identity/run-name';
import type { Source } from './trial';

/** As in `strategy_vs_benchmark.json`, or a baseline model, which was tried like any other. */
const MAY_BE_A_STRATEGY = /\b(?:strategy|vs|versus|against|with|excess|relative|comparison|hedged|baseline)\b/;
/** `spy/metrics.json` is as likely a strategy on that market. */
const NAMES_NO_MARKET = /bench|bmk|hold|hodl|\bbn?h\b/;

export const AS_BENCHMARK = { doubt: 'Its name says that it is a benchmark.', trading: false };

export function isBenchmarkStatistics({ path, part, trials }: Source): boolean {
  const words = trials[0]?.aspect === 'statistics' ? runNames(path, part).at(-1) : undefined;
  return words !== undefined && isBenchmarkName(words) && NAMES_NO_MARKET.test(words) && !MAY_BE_A_STRATEGY.test(words);
}
