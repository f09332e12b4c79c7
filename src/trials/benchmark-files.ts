// A benchmark that is saved as a run, such as `runs/buy_and_hold.csv`, was not tried.
import { isBenchmarkName, wordsOf } from '../read/meaning/vocabulary';
import { runName } from './identity/run-name';
import type { Source } from './trial';

/** As in `strategy_vs_benchmark.csv`, or a baseline model, which was tried like any other. */
const MAY_BE_A_STRATEGY =
  /\b(?:strategy|strat|vs|versus|against|with|excess|relative|comparison|compare|hedged|timing|baseline|tr)\b/;

export const asBenchmark = { doubt: 'Its name says that it is a benchmark.', trading: false };

export function isBenchmarkFile({ path, part, trials }: Source): boolean {
  if (trials.length !== 1 || !trials[0].aspect) return false;
  const words = wordsOf(runName(path, part) ?? '')
    .replace(/\b(?:results?|metrics|stats|summary|backtest|trades)\b/g, '')
    .trim();
  return isBenchmarkName(words) && !MAY_BE_A_STRATEGY.test(`${words} ${wordsOf(trials[0].name)}`);
}
