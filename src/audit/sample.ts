import { enforceLimit } from '../core/limits';
import { refuse } from '../core/refusal';
import type { Work } from '../core/work';
import { isCash } from '../stats/series/alpha';
import { moments, type Moments } from '../stats/series/moments';
import { annualise, ratePerPeriod, type PerPeriod } from '../stats/units';
import { STUB_SHARE } from './count';
import { afterCosts, backtestOf } from './decision/backtest';
import type { Evidence, Sample } from './evidence';
import type { Ratio } from './report';
import { requirePositive, settle } from './settings';

export const LEAST_OBSERVATIONS = 20;
const NOT_FINITE = 'holds a value that is infinite, or too large to be a return.';

export function ratioAt(periodsPerYear: number | null): (perPeriod: number) => Ratio {
  return (perPeriod) => ({
    perPeriod,
    annual: periodsPerYear ? annualise(perPeriod as PerPeriod, periodsPerYear) : null,
  });
}

const isSeries = (values: unknown): boolean => ArrayBuffer.isView(values) || Array.isArray(values);

function typed(values: Float64Array): Float64Array {
  return values instanceof Float64Array ? values : Float64Array.from(values, (value: number) => value ?? NaN);
}

function rowsOf({ returns }: Evidence): number {
  if (!Array.isArray(returns) || !returns.every(isSeries)) {
    refuse('bad-option', 'returns must be a list of series, each a Float64Array.');
  }
  const rows = returns[0]?.length ?? 0;
  if (returns.some(({ length }) => length !== rows)) {
    refuse('bad-option', 'The series differ in length. Align their rows, with NaN for a missing cell.');
  }
  enforceLimit('cells', rows * returns.length);
  return rows;
}

function checkedBenchmark(benchmark: Evidence['benchmark'], rows: number): Evidence['benchmark'] {
  if (benchmark == null || benchmark === 'none') return benchmark ?? undefined;
  const checked = (values: Float64Array): Float64Array => {
    if (!isSeries(values) || values.length !== rows) {
      refuse('bad-option', `benchmark must be 'none', or a name and returns on the same ${rows} rows as the trials.`);
    }
    const returns = typed(values);
    if (!isFinite(moments(returns))) refuse('unreadable', `The benchmark "${benchmark.name}" ${NOT_FINITE}`);
    return returns;
  };
  const returns = checked(benchmark.returns);
  return {
    name: benchmark.name ?? 'the benchmark',
    returns,
    cash: benchmark.cash ?? (!benchmark.parts && isCash(returns)),
    parts: benchmark.parts?.map(({ name, returns }) => ({ name, returns: checked(returns) })),
  };
}

function isFinite({ mean, deviation, kurtosis }: Moments): boolean {
  return Number.isFinite(mean + deviation + kurtosis);
}

function labeller({ times, periodsPerYear }: Evidence): Sample['label'] {
  if (!times) return (row) => `row ${row + 1}`;
  const length = (periodsPerYear ?? 0) > 366 ? 16 : 10;
  return (row) => new Date(times[row]).toISOString().slice(0, length).replace('T', ' ');
}

/** For each column, the first one that is identical to it. Flat trials may be different rules that never traded. */
function originalsOf(columns: Float64Array[], described: Moments[]): number[] {
  const byMean = new Map<number, number[]>();
  return columns.map((values, column) => {
    const { mean, flat } = described[column];
    if (flat) return column;
    const alike = byMean.get(mean) ?? [];
    const original = alike.find((other) => columns[other].every((value, row) => Object.is(value + 0, values[row] + 0)));
    if (original === undefined) byMean.set(mean, [...alike, column]);
    return original ?? column;
  });
}

export function prepare(given: Evidence, work: Work): Sample {
  const settings = settle(given.settings);
  requirePositive('periodsPerYear', given.periodsPerYear);
  const benchmark = checkedBenchmark(given.benchmark, rowsOf(given));
  const whole = afterCosts({ ...given, returns: given.returns.map(typed), benchmark });
  const evidence = backtestOf(whole);
  const { returns } = evidence;
  const rows = rowsOf(evidence);
  if (evidence.returns.length > 1) work.expect(8 * rows * evidence.returns.length);
  const riskFree = periodRate(evidence, settings.riskFree);
  const columns = riskFree ? returns.map((values) => values.map((value) => value - riskFree)) : returns;
  const names = evidence.names ?? columns.map((_, column) => `trial ${column + 1}`);
  const described = columns.map(moments);
  const broken = described.findIndex((trial) => !isFinite(trial));
  if (broken >= 0) refuse('unreadable', `"${names[broken]}" ${NOT_FINITE}`);
  const best = winner(described);
  const audited = evidence.column ?? best;
  const track = described[audited];
  if (!(track?.observations >= 2)) refuse('no-returns', 'A Sharpe ratio needs at least two returns.');
  if (track.flat) {
    refuse('flat', `"${names[audited]}" never varies, so it has no Sharpe ratio. Check that the strategy traded.`);
  }
  const originals = originalsOf(columns, described);
  const distinct = originals.filter((original, column) => original === column);
  const kept = distinct.filter((column) => described[column].observations >= STUB_SHARE * track.observations);
  const places = new Map(kept.map((column, place) => [column, place]));
  const keptMoments = kept.map((column) => described[column]);
  return {
    evidence,
    whole,
    columns: kept.map((column) => columns[column]),
    names: kept.map((column) => names[column === originals[audited] ? audited : column]),
    described: keptMoments,
    audited: kept.indexOf(originals[audited]),
    auditedInEvidence: audited,
    isWinner: originals[audited] === originals[best],
    own: {
      listed: described.map((trial, column) => ({
        ...trial,
        name: names[column],
        column: places.get(originals[column]),
      })),
      distinct: keptMoments,
      copies: columns.length - distinct.length,
      audited: track,
    },
    rows,
    riskFree,
    settings,
    work,
    label: labeller(whole),
    ratio: ratioAt(evidence.periodsPerYear),
  };
}

/** For a benchmark that could be found only once the audited trial was known. */
export function withBenchmark(sample: Sample, found: Evidence['benchmark'], assets: Evidence['assets']): Sample {
  const whole = { ...sample.whole, benchmark: checkedBenchmark(found, rowsOf(sample.whole)), assets };
  return { ...sample, whole, evidence: backtestOf(whole) };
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
  const longest = described.reduce((most, { flat, observations }) => Math.max(most, flat ? 0 : observations), 0);
  const enough = Math.max(LEAST_OBSERVATIONS, STUB_SHARE * longest);
  const standing = ({ flat, observations }: Moments): number =>
    Number(observations >= 2) + Number(!flat) + Number(!flat && observations >= enough);
  return described.reduce(
    (best, trial, column) =>
      (standing(trial) - standing(described[best]) || trial.sharpe - described[best].sharpe) > 0 ? column : best,
    0,
  );
}
