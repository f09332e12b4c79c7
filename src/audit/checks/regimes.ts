import { moments } from '../../stats/series/moments';
import { pair, sharpeDifference } from '../../stats/series/paired';
import { volatilityRegimes } from '../../stats/series/regimes';
import type { Ratio } from '../report';
import { LEAST_OBSERVATIONS } from '../sample';
import { rowsOfDays } from '../windows';
import type { Check } from './check';
import { walkOf } from './walk-forward';

export interface RegimeGroup {
  name: string;
  observations: number;
  /** Null with fewer than two observations. */
  sharpe: Ratio | null;
  /** Null with too few observations to judge. */
  passed: boolean | null;
  /** This Sharpe ratio less the benchmark's, on the same rows. */
  overBenchmark: Ratio | null;
}

export interface RegimesDetail {
  source: string;
  returns: 'walk-forward' | 'audited';
  groups: RegimeGroup[];
}

export const regimes: Check<RegimesDetail> = {
  title: 'Regimes',
  about: () =>
    'Splits the returns by the state of the market as it was known before each row. It passes when at least three quarters of the regimes with 20 rows or more are positive.',
  run(sample) {
    const { evidence, ratio } = sample;
    const walked = walkOf(sample);
    const returns = walked?.stitched ?? sample.columns[sample.audited];
    const { names, ofRow, source } = evidence.regimes ?? {
      ...volatilityRegimes(returns, Math.max(6, rowsOfDays(21, evidence.periodsPerYear))),
      source: 'trailing volatility',
    };
    const groups = names.map((name, regime): RegimeGroup => {
      const within = (values: Float64Array): Float64Array => rowsIn(values, ofRow, regime);
      const { observations, sharpe } = moments(within(returns));
      const compared =
        typeof evidence.benchmark === 'object' &&
        pair(
          within(returns),
          within(evidence.benchmark.returns).map((value) => value - sample.riskFree),
        );
      return {
        name,
        observations,
        sharpe: observations < 2 ? null : ratio(sharpe),
        passed: observations < LEAST_OBSERVATIONS ? null : sharpe > 0,
        overBenchmark:
          compared && compared.first.observations >= 2 ? ratio(sharpeDifference(compared).difference) : null,
      };
    });
    const judged = groups.filter(({ passed }) => passed !== null);
    const failing = judged.filter(({ passed }) => !passed).map(({ name }) => name);
    const detail: RegimesDetail = { source, returns: walked ? 'walk-forward' : 'audited', groups };
    if (!judged.length)
      return { passed: null, finding: `Needs a regime with 20 rows; by ${source} there is none.`, figures: [], detail };
    return {
      passed: failing.length <= judged.length / 4,
      finding: `${judged.length - failing.length} of ${judged.length} judged regimes are positive, by ${source}.${failing.length ? ` It fails in: ${failing.join(', ')}.` : ''}`,
      figures: [],
      detail,
    };
  },
};

function rowsIn(values: Float64Array, ofRow: Int32Array, regime: number): Float64Array {
  const kept = new Float64Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) if (ofRow[row] === regime) kept[count++] = values[row];
  return kept.subarray(0, count);
}
