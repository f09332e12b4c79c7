// Which of the markets at hand a series follows.
import { fitAlphas } from '../../stats/series/alpha';
import { pair } from '../../stats/series/paired';
import type { Benchmark, NamedReturns } from '../evidence';

export interface Market extends NamedReturns {
  /** Columns of one asset, such as its open and its close, share this, and only one of them is used. */
  asset: string;
}

/** Among many markets one fits a little by chance, so a correlation needs this t statistic. */
const LEAST_T = 4;
/** A market that is related more loosely than this would take out too little of the real exposure. */
const LEAST_CORRELATION = 0.25;
/** The same for each further market, with what the earlier ones leave. */
const LEAST_PARTIAL_CORRELATION = 0.15;
/** A rule that goes long and short has no beta, but the size of its returns is its market's. */
const LEAST_CORRELATION_OF_SIZES = 0.7;
const MOST_PARTS = 5;
/** Only this many of the closest markets are tried as further parts. */
const MOST_TRIED = 20;
/** The row before or after must fit this many times better than the same row. */
const LEAST_GAIN_BY_SHIFT = 2;

function isSure(correlation: number, observations: number, least: number): boolean {
  const t = correlation * Math.sqrt((observations - 2) / Math.max(1 - correlation ** 2, Number.EPSILON));
  return correlation >= least && t >= LEAST_T;
}

/** The size of the correlation, or 0 where it may be chance. */
function closeness(a: Float64Array, b: Float64Array, least = LEAST_CORRELATION): number {
  const { correlation, first } = pair(a, b);
  return isSure(Math.abs(correlation), first.observations, least) ? Math.abs(correlation) : 0;
}

/** Backtests often stamp a return with the date of the signal, a row before the move that earned it. */
export function inStep<Named extends NamedReturns>(market: Named, returns: Float64Array): Named {
  const sameRow = Math.abs(pair(returns, market.returns).correlation);
  for (const [shift, label] of [[1, 'next row'] as const, [-1, 'previous row'] as const]) {
    const shifted = market.returns.map((_, row) => market.returns[row + shift]);
    if (closeness(returns, shifted) > LEAST_GAIN_BY_SHIFT * sameRow) {
      return { ...market, name: `${market.name}, ${label}`, returns: shifted };
    }
  }
  return market;
}

function unexplainedBy(parts: Market[], returns: Float64Array): number {
  const factors = parts.map((part) => part.returns);
  return 1 - fitAlphas([returns], factors)[0].explained;
}

/** Forward selection: the market that explains most of what is left, while that is more than chance. */
function withFurtherParts(parts: Market[], others: Market[], returns: Float64Array): Market[] {
  const open = others.filter(({ asset }) => parts.every((part) => part.asset !== asset));
  if (parts.length >= MOST_PARTS || !open.length) return parts;
  const before = unexplainedBy(parts, returns);
  const after = open.map((market) => unexplainedBy([...parts, market], returns));
  const least = Math.min(...after);
  const next = open[after.indexOf(least)];
  const partial = Math.sqrt(1 - least / before);
  if (!isSure(partial, pair(returns, next.returns).first.observations, LEAST_PARTIAL_CORRELATION)) return parts;
  return withFurtherParts([...parts, next], open, returns);
}

export function averageOf(markets: NamedReturns[]): Float64Array {
  return markets[0].returns.map((_, row) => {
    let [sum, count] = [0, 0];
    for (const { returns } of markets) {
      if (Number.isNaN(returns[row])) continue;
      sum += returns[row];
      count++;
    }
    return sum / count;
  });
}

function rankedBy(markets: Market[], score: (market: Market) => number): { market: Market; score: number }[] {
  return markets.map((market) => ({ market, score: score(market) })).sort((a, b) => b.score - a.score);
}

/** The markets that `returns` follows, as one benchmark. Undefined when it follows none. */
export function followedMarkets(markets: Market[], returns: Float64Array): Benchmark | undefined {
  const stepped = markets.map((market) => inStep(market, returns));
  const ranked = rankedBy(stepped, (market) => closeness(returns, market.returns, LEAST_PARTIAL_CORRELATION));
  if (ranked[0]?.score >= LEAST_CORRELATION) {
    const [closest, ...others] = ranked.slice(0, MOST_TRIED).map(({ market }) => market);
    const parts = withFurtherParts([closest], others, returns);
    if (parts.length === 1) return closest;
    return { name: parts.map(({ name }) => name).join(' + '), returns: averageOf(parts), parts };
  }
  const sizes = returns.map(Math.abs);
  const [traded] = rankedBy(stepped, (market) =>
    closeness(sizes, market.returns.map(Math.abs), LEAST_CORRELATION_OF_SIZES),
  );
  return traded?.score ? traded.market : undefined;
}
