import { enforceLimit } from '../core/limits';
import { refuse } from '../core/refusal';
import type { Work } from '../core/work';
import { moments, type Moments } from '../stats/series/moments';
import { annualise, ratePerPeriod, type PerPeriod } from '../stats/units';
import type { Evidence, Sample } from './evidence';
import type { Ratio } from './report';
import { requirePositive, settle } from './settings';

export const LEAST_OBSERVATIONS = 20;

export function ratioAt(periodsPerYear: number | null): (perPeriod: number) => Ratio {
  return (perPeriod) => ({
    perPeriod,
    annual: periodsPerYear ? annualise(perPeriod as PerPeriod, periodsPerYear) : null,
  });
}

export function prepare(evidence: Evidence, work: Work): Sample {
  const { returns, times, periodsPerYear } = evidence;
  const settings = settle(evidence.settings);
  requirePositive('periodsPerYear', periodsPerYear);
  if (!Array.isArray(returns) || !returns.every((values) => ArrayBuffer.isView(values) || Array.isArray(values))) {
    refuse('bad-option', 'returns must be a list of series, each a Float64Array.');
  }
  const rows = returns[0]?.length ?? 0;
  if (returns.some(({ length }) => length !== rows)) {
    refuse('bad-option', 'The series differ in length. Align their rows, with NaN for a missing cell.');
  }
  enforceLimit('cells', rows * returns.length);
  if (returns.length > 1) work.expect(8 * rows * returns.length);
  const riskFree = periodRate(evidence, settings.riskFree);
  const columns = returns.map((values) => {
    const typed = values instanceof Float64Array ? values : Float64Array.from(values, (value: number) => value ?? NaN);
    return riskFree ? typed.map((value) => value - riskFree) : typed;
  });
  const names = evidence.names ?? columns.map((_, column) => `trial ${column + 1}`);
  const described = columns.map(moments);
  const broken = described.findIndex(({ mean, deviation, kurtosis }) => !Number.isFinite(mean + deviation + kurtosis));
  if (broken >= 0)
    refuse('unreadable', `"${names[broken]}" holds a value that is infinite, or too large to be a return.`);
  const audited = evidence.column ?? winner(described);
  if (!(described[audited]?.observations >= 2)) refuse('no-returns', 'A Sharpe ratio needs at least two returns.');
  if (described[audited].flat) {
    refuse('flat', `"${names[audited]}" never varies, so it has no Sharpe ratio. Check that the strategy traded.`);
  }
  const withClock = times && (periodsPerYear ?? 0) > 366;
  const label = (row: number): string =>
    times
      ? new Date(times[row])
          .toISOString()
          .slice(0, withClock ? 16 : 10)
          .replace('T', ' ')
      : `row ${row + 1}`;
  return {
    evidence,
    columns,
    names,
    described,
    audited,
    rows,
    riskFree,
    settings,
    work,
    label,
    ratio: ratioAt(periodsPerYear),
  };
}

function periodRate({ periodsPerYear, additive }: Evidence, annualRate: number): number {
  if (!annualRate || additive) return 0;
  if (periodsPerYear) return ratePerPeriod(annualRate, periodsPerYear);
  return refuse('ambiguous', 'The risk-free rate is annual, and nothing says how many of these rows make a year.', {
    correction: 'periodsPerYear',
    answers: [252, 365, 52, 12].map((value) => ({ label: `${value} a year`, value })),
  });
}

/** The highest Sharpe ratio, the first on a tie. A stub of a series does not win against a full one. */
function winner(described: Moments[]): number {
  const standing = ({ flat, observations }: Moments): number =>
    Number(observations >= 2) + (flat ? 0 : observations < LEAST_OBSERVATIONS ? 1 : 2);
  return described.reduce(
    (best, trial, column) =>
      (standing(trial) - standing(described[best]) || trial.sharpe - described[best].sharpe) > 0 ? column : best,
    0,
  );
}
