// What holding the audited trial was like, and what it should be like at the Sharpe ratio to expect.
import { phiInverse } from '../../stats/distributions';
import { drawdownRange, type DrawdownRange } from '../../stats/forecast/drawdowns';
import { equityCurve } from '../../stats/series/equity-curve';
import { moments, present, type Moments } from '../../stats/series/moments';
import type { PerPeriod } from '../../stats/units';
import type { Expected } from './expected';

export interface EquityPoint {
  /** Counted from 0, unseen rows included. */
  row: number;
  label: string;
  gain: number;
  benchmark: number | null;
  /** On unseen rows: the 90% range of gains that the backtest predicted. */
  cone: { low: number; high: number } | null;
}

/** Gains and drawdowns are fractions when `compounded`, and else in the returns' own unit. */
export interface Performance {
  compounded: boolean;
  /** These three are a year's, or a row's where the frequency is unknown. The first two are the backtest's. */
  return: number;
  volatility: number;
  expectedReturn: number;
  /** The worst so far, unseen rows included. */
  drawdown: number;
  /** The worst drawdown of another period as long, at the Sharpe ratio to expect. */
  expectedDrawdown: DrawdownRange;
  /** Thinned for drawing. */
  curve: EquityPoint[];
}

export interface PerformanceCase {
  /** With the risk-free rate still in them, and the unseen rows after the backtest's. */
  returns: Float64Array;
  benchmark?: Float64Array;
  backtestRows: number;
  compounded: boolean;
  periodsPerYear: number | null;
  /** Per period. */
  riskFree: number;
  /** Before the unseen rows, and after them. */
  predicted: Expected;
  expected: Expected;
  seed: number;
  label(row: number): string;
}

const CURVE_POINTS = 300;
const MOST_GAIN = 1e300;

const gainOfLog = (logGrowth: number): number => Math.min(MOST_GAIN, Math.expm1(logGrowth));

export function performanceOf(given: PerformanceCase): Performance {
  const { returns, backtestRows, compounded, riskFree, expected, seed } = given;
  const periods = given.periodsPerYear ?? 1;
  const backtest = moments(returns.subarray(0, backtestRows));
  const { gains, drawdown } = equityCurve(returns, compounded);
  const { mean, deviation, observations } = backtest;
  const expectedMean = expected.sharpe.perPeriod * deviation + riskFree;
  const record = present(returns);
  const sharpeWithCash = (expectedMean / deviation) as PerPeriod;
  return {
    compounded,
    return: compounded ? gainOfLog((Math.log1p(gains[backtestRows - 1]) * periods) / observations) : mean * periods,
    volatility: deviation * Math.sqrt(periods),
    expectedReturn: compounded ? gainOfLog((expectedMean - deviation ** 2 / 2) * periods) : expectedMean * periods,
    drawdown,
    expectedDrawdown: drawdownRange(record, sharpeWithCash, compounded, seed),
    curve: curveOf(given, gains, backtest),
  };
}

function curveOf(given: PerformanceCase, gains: Float64Array, backtest: Moments): EquityPoint[] {
  const { returns, benchmark, backtestRows, compounded, label } = given;
  const isPresent = (value: number): boolean => !Number.isNaN(value);
  const [first, last] = [returns.findIndex(isPresent), returns.findLastIndex(isPresent)];
  const theirs = benchmark && equityCurve(benchmark.subarray(first), compounded).gains;
  const lastOfTheirs = benchmark?.findLastIndex(isPresent) ?? -1;
  const points = Math.min(CURVE_POINTS, last - first + 1);
  const spread = Array.from(
    { length: points },
    (_, point) => first + Math.round((point * (last - first)) / (points - 1)),
  );
  const hasUnseen = last >= backtestRows;
  const rows = [...new Set(hasUnseen ? [...spread, backtestRows - 1] : spread)].sort((a, b) => a - b);
  const coneAfter = coneOf(given, gains[backtestRows - 1], backtest);
  return rows.map((row) => ({
    row,
    label: label(row),
    gain: gains[row],
    benchmark: theirs && row <= lastOfTheirs ? theirs[row - first] : null,
    cone: hasUnseen && row >= backtestRows - 1 ? coneAfter(row - backtestRows + 1) : null,
  }));
}

/** The cone widens with the returns' own noise, and with the doubt about the Sharpe ratio. */
function coneOf(
  { predicted, riskFree, compounded }: PerformanceCase,
  start: number,
  { deviation }: Moments,
): (rows: number) => EquityPoint['cone'] {
  const reach = phiInverse(0.95);
  const doubt = (predicted.high.perPeriod - predicted.low.perPeriod) / (2 * reach);
  const drift = predicted.sharpe.perPeriod * deviation + riskFree - (compounded ? deviation ** 2 / 2 : 0);
  const gainAt = (change: number): number => (compounded ? gainOfLog(Math.log1p(start) + change) : start + change);
  return (rows) => {
    const width = reach * deviation * Math.sqrt(rows + (rows * doubt) ** 2);
    return { low: gainAt(rows * drift - width), high: gainAt(rows * drift + width) };
  };
}
