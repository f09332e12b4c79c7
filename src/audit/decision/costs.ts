// What trading costs do to a result. A cost is in basis points of each unit traded: going from long to short trades 2.
import { refuse } from '../../core/refusal';
import { moments } from '../../stats/series/moments';
import type { Ratio } from '../report';

export interface Trading {
  /** What was traded on each row, in the unit of the returns: 1 is the whole capital where they are fractions. */
  traded: Float64Array;
  source: 'positions' | 'weights' | 'turnover' | 'trades' | 'cost levels';
  /** The cost that the returns are already net of: 0 for none, and null for one of unknown size. */
  paidBps: number | null;
  /** How the returns write a gain of 100%, if not as 1. */
  stake?: number;
}

export interface CostLevel {
  bps: number;
  sharpe: Ratio;
  /** Whether that Sharpe ratio is above the line to pass. */
  passes: boolean;
}

export interface Costs {
  /** Absolute position changes a year; a row, where the frequency is unknown. */
  turnover: number;
  source: Trading['source'];
  /** The cost that the audited returns are net of. Where it is null, the costs below come on top of an unknown one. */
  paidBps: number | null;
  /** The cost that takes the mean return to 0. It is 0 for a strategy that loses for free. */
  breakEvenBps: number;
  /** The cost at which the Sharpe ratio falls to the line to pass; null where it is under that line for free. */
  verdictLostBps: number | null;
  curve: CostLevel[];
}

const BASIS_POINT = 1e-4;
/** The whole of what is traded. */
const MOST_BPS = 10_000;
const ROUND_STEPS = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8];
const ROUND_COSTS = [
  0,
  0.1,
  0.25,
  0.5,
  ...[1, 10, 100, 1000].flatMap((size) => ROUND_STEPS.map((step) => step * size)),
];
const HALVINGS = 30;

export function requireCost(costBps: number): void {
  if (!(typeof costBps === 'number' && costBps >= 0 && costBps <= MOST_BPS)) {
    refuse('bad-option', `A cost is in basis points, from 0 to 10,000, such as 5 for 0.05%. ${costBps} is not.`);
  }
}

/** The returns as they would be at this cost in all. Those that are net of an unknown cost stay as they are. */
export function atCost(returns: Float64Array, trading: Trading, costBps: number): [Float64Array, Trading] {
  if (trading.paidBps === null) return [returns, trading];
  const further = (costBps - trading.paidBps) * BASIS_POINT;
  return [returns.map((value, row) => value - further * (trading.traded[row] || 0)), { ...trading, paidBps: costBps }];
}

export interface CostCase {
  returns: Float64Array;
  trading: Trading;
  periodsPerYear: number | null;
  /** Per period. */
  sharpeToPass: number;
  ratio(perPeriod: number): Ratio;
}

/** Null for a strategy that never trades. */
export function costsOf({ returns, trading, periodsPerYear, sharpeToPass, ratio }: CostCase): Costs | null {
  const { source, paidBps, stake = 1 } = trading;
  const traded = returns.map((value, row) => (Number.isNaN(value) ? NaN : trading.traded[row] || 0));
  const [gain, trade] = [moments(returns), moments(traded)];
  if (!(trade.mean > 0)) return null;
  const products = returns.reduce(
    (sum, value, row) => sum + ((value - gain.mean) * (traded[row] - trade.mean) || 0),
    0,
  );
  const covariance = products / (gain.observations - 1);
  const paid = paidBps ?? 0;
  const sharpeAt = (bps: number): number => {
    const cost = (bps - paid) * BASIS_POINT;
    const variance = gain.deviation ** 2 - 2 * cost * covariance + (cost * trade.deviation) ** 2;
    return variance > 0 ? (gain.mean - cost * trade.mean) / Math.sqrt(variance) : 0;
  };
  const breakEvenBps = Math.max(0, paid + gain.mean / trade.mean / BASIS_POINT);
  const passes = (bps: number): boolean => sharpeAt(bps) > sharpeToPass;
  const reach = Math.max(10, 1.3 * breakEvenBps, 1.3 * paid);
  const levels = new Set([...ROUND_COSTS.filter((bps) => bps <= reach && (!bps || bps >= reach / 100)), paid]);
  return {
    turnover: (trade.mean / stake) * (periodsPerYear ?? 1),
    source,
    paidBps,
    breakEvenBps,
    verdictLostBps: passes(0) ? lastPassing(passes, breakEvenBps) : null,
    curve: [...levels].sort((a, b) => a - b).map((bps) => ({ bps, sharpe: ratio(sharpeAt(bps)), passes: passes(bps) })),
  };
}

function lastPassing(passes: (bps: number) => boolean, failing: number): number {
  let [low, high] = [0, failing];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}
