import { moments } from '../../stats/series/moments';
import { pair, sharpeDifference } from '../../stats/series/paired';
import type { CheckResult, Ratio, Verdict } from '../report';
import { LEAST_OBSERVATIONS } from '../sample';
import type { Check } from './check';

export interface BenchmarkDetail {
  name: string;
  observations: number;
  /** The benchmark's own Sharpe ratio, and the strategy's less that, on the rows that they share. */
  sharpe: Ratio;
  difference: Ratio;
  /** One-sided, for a single trial. */
  pValue: number;
  /** The whole audit again, on each trial's returns less the benchmark's. */
  excess: {
    verdict: Verdict;
    luck: number;
    psr: number;
    dsr: number;
    sharpe: Ratio;
    hurdle: Ratio;
    checks: CheckResult[];
  };
}

export const benchmark: Check<BenchmarkDetail> = {
  title: 'Benchmark',
  about: () =>
    'Runs the whole audit again on the returns in excess of a benchmark or a simple rule. It passes when the Sharpe ratio is higher than the benchmark’s and the excess is more than luck.',
  run({ evidence, columns, audited, riskFree, settings, ratio, work }, reaudit) {
    if (typeof evidence.benchmark !== 'object') return { needs: 'Needs a benchmark: choose a column or a file.' };
    const { name } = evidence.benchmark;
    const base = evidence.benchmark.returns.map((value) => value - riskFree);
    const shared = pair(columns[audited], base);
    const { observations } = shared.first;
    if (observations < LEAST_OBSERVATIONS)
      return { needs: `Needs 20 rows shared with "${name}"; there are ${observations}.` };
    const returns = columns.map((values) => values.map((value, row) => value - base[row]));
    if (moments(returns[audited]).flat)
      return { needs: `Needs a benchmark that differs from the strategy; "${name}" does not.` };
    const { verdict, luck, psr, dsr, sharpe, hurdle, checks } = reaudit(
      {
        ...evidence,
        returns,
        column: audited,
        benchmark: undefined,
        // The other trials still count, though their Sharpe ratios say nothing about excess returns.
        otherSharpes: evidence.otherSharpes?.map(() => NaN),
        settings: { ...settings, riskFree: 0 },
      },
      work,
    );
    const { difference, pValue } = sharpeDifference(shared);
    const answer =
      difference <= 0
        ? `Its Sharpe ratio is no higher than that of "${name}".`
        : `Its Sharpe ratio is higher than that of "${name}", and the excess is ${verdict === 'luck' ? 'no more than luck would give' : 'more than luck'}.`;
    const own = ratio(shared.second.sharpe);
    return {
      passed: difference > 0 && verdict !== 'luck',
      finding: answer,
      figures: [
        { label: 'Sharpe difference', sharpe: ratio(difference) },
        { label: 'Benchmark Sharpe', sharpe: own },
        { label: 'Sharpe of the excess', sharpe },
        { label: 'Luck of the excess', share: luck },
      ],
      detail: {
        name,
        observations,
        sharpe: own,
        difference: ratio(difference),
        pValue,
        excess: { verdict, luck, psr, dsr, sharpe, hurdle, checks: checks.filter(({ id }) => id !== 'benchmark') },
      },
    };
  },
};
