import { plural } from '../../core/plural';
import { moments } from '../../stats/series/moments';
import { pair, sharpeDifference } from '../../stats/series/paired';
import { volatilityRegimes } from '../../stats/series/regimes';
import type { Sample } from '../evidence';
import type { CheckResult, Ratio } from '../report';
import { LEAST_OBSERVATIONS } from '../sample';
import { rowsOfDays } from '../windows';
import { statusOf, SURE_T, type Check } from './check';
import { walkOf } from './walk-forward';

export interface RegimeGroup {
  name: string;
  /** The levels that it covers, such as "15 to 25". */
  range: string | null;
  observations: number;
  /** Null with fewer than two observations. */
  sharpe: Ratio | null;
  status: CheckResult['status'];
  /** False when it loses by more than its noise; null with too few observations to judge. */
  passed: boolean | null;
  /** This Sharpe ratio less the benchmark's, on the same rows. */
  overBenchmark: Ratio | null;
}

export interface RegimesDetail {
  source: string;
  returns: 'walk-forward' | 'audited';
  groups: RegimeGroup[];
}

function rowsIn(values: Float64Array, ofRow: Int32Array, regime: number): Float64Array {
  const kept = new Float64Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) if (ofRow[row] === regime) kept[count++] = values[row];
  return kept.subarray(0, count);
}

function groupsOf(returns: Float64Array, sample: Sample): Pick<RegimesDetail, 'source' | 'groups'> {
  const { evidence, ratio, riskFree } = sample;
  const { benchmark } = evidence;
  const market = typeof benchmark === 'object' && !benchmark.cash ? benchmark.returns : null;
  const { names, ranges, ofRow, source } = evidence.regimes ?? {
    ...volatilityRegimes(returns, Math.max(6, rowsOfDays(21, evidence.periodsPerYear))),
    source: 'trailing volatility',
  };
  const groups = names.map((name, regime): RegimeGroup => {
    const own = rowsIn(returns, ofRow, regime);
    const { observations, sharpe } = moments(own);
    const theirs = market && rowsIn(market, ofRow, regime).map((value) => value - riskFree);
    const compared = theirs && pair(own, theirs);
    const isJudged = observations >= LEAST_OBSERVATIONS;
    const loses = sharpe * Math.sqrt(observations) < -SURE_T;
    return {
      name,
      range: ranges?.[regime] ?? null,
      observations,
      sharpe: observations < 2 ? null : ratio(sharpe),
      status: isJudged ? statusOf(sharpe > 0, loses) : 'not-run',
      passed: isJudged ? !loses : null,
      overBenchmark: compared && compared.first.observations >= 2 ? ratio(sharpeDifference(compared).difference) : null,
    };
  });
  return { source, groups };
}

export const regimes: Check<RegimesDetail> = {
  title: 'Regimes',
  about: () =>
    'Splits the returns by the state of the market as it was known before each row. It fails when a regime with 20 rows or more loses by more than its noise.',
  run(sample) {
    // The walk-forward returns are free of hindsight, but they are the search's picks and no other trial's.
    const walk = walkOf(sample);
    const walked = sample.isWinner || walk?.plan === null ? walk : null;
    const { source, groups } = groupsOf(walked?.stitched ?? sample.columns[sample.audited], sample);
    const named = (wanted: RegimeGroup['status']): string[] =>
      groups.filter(({ status }) => status === wanted).map(({ name }) => name);
    const [positive, weak, failing] = [named('passed'), named('weak'), named('failed')];
    const judged = positive.length + weak.length + failing.length;
    const common = {
      subject: walked?.plan ? 'search' : 'trial',
      figures: [],
      detail: { source, returns: walked ? 'walk-forward' : 'audited', groups },
    } satisfies Partial<ReturnType<typeof regimes.run>>;
    if (!judged) {
      return { ...common, status: 'not-run', finding: `Needs a regime with 20 rows; by ${source} there is none.` };
    }
    const whose = walked ? 'The walk-forward returns' : 'The audited returns';
    const finding = [
      `${whose} are positive in ${positive.length} of ${plural(judged, 'regime')}, by ${source}.`,
      weak.length > 0 && `They are within noise of zero in: ${weak.join(', ')}.`,
      failing.length > 0 && `It fails in: ${failing.join(', ')}.`,
    ];
    return {
      ...common,
      status: statusOf(!weak.length, failing.length > 0),
      finding: finding.filter(Boolean).join(' '),
    };
  },
};
