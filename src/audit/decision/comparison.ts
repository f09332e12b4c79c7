// Whether one strategy's Sharpe ratio is really higher than another's, on the rows that they share.
import { refuse } from '../../core/refusal';
import { compareSharpes } from '../../stats/compare/sharpe-difference';
import { moments } from '../../stats/series/moments';
import { pair } from '../../stats/series/paired';
import { volatilityRegimes, type Regimes } from '../../stats/series/regimes';
import { ratePerPeriod } from '../../stats/units';
import type { Ratio } from '../report';
import { LEAST_OBSERVATIONS, ratioAt } from '../sample';
import { requirePositive, settle, type Settings } from '../settings';
import { rowsOfDays } from '../windows';

export interface Contender {
  name: string;
  /** Simple returns, on the same rows as the other's. NaN is a missing cell. */
  returns: Float64Array;
}

export interface Contest {
  first: Contender;
  second: Contender;
  periodsPerYear: number | null;
  /** The returns are money, so no risk-free rate can come off them. */
  additive?: boolean;
  regimes?: Regimes & { source: string };
  settings?: Partial<Settings>;
}

export interface Difference {
  observations: number;
  first: Ratio;
  second: Ratio;
  /** The first less the second, with its 90% range. */
  difference: Ratio;
  low: Ratio;
  high: Ratio;
  /** Two-sided. */
  pValue: number;
}

export interface Comparison extends Difference {
  names: [first: string, second: string];
  /** The one that is better by more than noise, at the luck threshold. */
  better: 'first' | 'second' | null;
  correlation: number;
  periodsPerYear: number | null;
  riskFree: number;
  /** Regimes with too few rows are left out. */
  regimes: { source: string; groups: (Difference & { name: string })[] };
}

export function compareReturns({ first, second, periodsPerYear, additive, regimes, settings }: Contest): Comparison {
  const { riskFree: annualRate, seed, luckThreshold } = settle(settings);
  requirePositive('periodsPerYear', periodsPerYear);
  if (annualRate && !additive && !periodsPerYear) {
    refuse('bad-option', 'The risk-free rate is annual, and nothing says how many of these rows make a year.');
  }
  const riskFree = additive ? 0 : annualRate;
  const rate = ratePerPeriod(riskFree, periodsPerYear ?? 1);
  const ratio = ratioAt(periodsPerYear);
  const together = first.returns.map((value, row) => (value + second.returns[row]) / 2);
  const onRows = (isWanted: (row: number) => boolean): Float64Array[] =>
    [first, second].map(({ returns }) =>
      returns.filter((_, row) => Number.isFinite(together[row]) && isWanted(row)).map((value) => value - rate),
    );
  const differenceOf = ([a, b]: Float64Array[]): Difference => {
    const { difference, low, high, pValue } = compareSharpes(a, b, seed);
    return {
      observations: a.length,
      first: ratio(moments(a).sharpe),
      second: ratio(moments(b).sharpe),
      difference: ratio(difference),
      low: ratio(low),
      high: ratio(high),
      pValue,
    };
  };

  const shared = onRows(() => true);
  if (shared[0].length < LEAST_OBSERVATIONS) {
    refuse(
      'no-returns',
      `A comparison needs ${LEAST_OBSERVATIONS} rows that both have, and these share ${shared[0].length}.`,
    );
  }
  const flat = [first, second].find((_, side) => moments(shared[side]).flat);
  if (flat) refuse('flat', `"${flat.name}" never varies on the shared rows, so it has no Sharpe ratio.`);
  const whole = differenceOf(shared);
  const { names, ofRow, source } = regimes ?? {
    ...volatilityRegimes(together, Math.max(6, rowsOfDays(21, periodsPerYear))),
    source: 'trailing volatility',
  };
  const groups = names.flatMap((name, regime) => {
    const within = onRows((row) => ofRow[row] === regime);
    const isEnough = within[0].length >= LEAST_OBSERVATIONS && !within.some((values) => moments(values).flat);
    return isEnough ? [{ name, ...differenceOf(within) }] : [];
  });
  const higher = whole.difference.perPeriod > 0 ? 'first' : 'second';
  return {
    names: [first.name, second.name],
    better: whole.pValue <= luckThreshold ? higher : null,
    ...whole,
    correlation: pair(shared[0], shared[1]).correlation,
    periodsPerYear,
    riskFree,
    regimes: { source, groups },
  };
}
