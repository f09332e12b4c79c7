// What the rest of a table says about one of its columns. It is worked out once for the whole table.
import { countBelow } from '../../stats/series/moments';
import type { Candidate } from './candidate';
import { startsAtRoundSum } from './profile';
import { findRelations, type Relations } from './relations';
import { namesAsset, namesBenchmark, namesMeasure, says, type Name, type Term } from './vocabulary';

export interface Neighbours extends Relations {
  all: Candidate[];
  /** The market's own price levels, known by name or as candles. */
  prices: Set<Candidate>;
  /** Columns that are named as results, and whose values fit. */
  named: Candidate[];
  /** Whether those are what the table is about, and not a few among many unnamed series. */
  namesItsResults: boolean;
  /** Whether one is named plainly, as "return" or "net_equity" is, or as the strategy's. */
  hasPlainResult: boolean;
  /** Whether one is named as the strategy, with no word to tell it from another. */
  namesTheStrategy: boolean;
  hasCurveFromRoundSum: boolean;
  /** How many other columns look like returns, are named alike and move about as much. */
  peersOf(candidate: Candidate): number;
  /** How many other curves start at the same value. */
  sameStartsOf(candidate: Candidate): number;
}

/** Terms for a column that is worked out from a result or goes into one. */
export const SERVING_TERMS: Term[] = [
  'rate',
  'cash',
  'position',
  'weight',
  'signal',
  'turnover',
  'cost',
  'flow',
  'drawdown',
  'peak',
  'rolling',
  'count',
];

/** "return" and "strategy_nav" name a result. "benchmark_return" and "cash_balance" do not. */
function isNamedResult({ name, isReturnLike, isCurve }: Candidate): boolean {
  if (namesBenchmark(name) || says(name, 'future', 'excess')) return false;
  const fits = isReturnLike || (isCurve && !says(name, ...SERVING_TERMS));
  return fits && (namesMeasure(name) || says(name, 'strategy'));
}

export const isPlain = (name: Name): boolean => !name.stem && !says(name, 'indicator', 'signal');

/** Strategies in one table differ in risk by less than this. */
const ALIKE_WITHIN = 5;

export function movesAlike(a: Candidate, b: Candidate): boolean {
  return Math.abs(Math.log(a.profile.step / b.profile.step)) < Math.log(ALIKE_WITHIN);
}

function countBetween(sorted: Float64Array, low: number, high: number): number {
  return countBelow(sorted, high) - countBelow(sorted, low);
}

function peerCounter(all: Candidate[]): Neighbours['peersOf'] {
  const stepsOf = (measured: boolean): Float64Array => {
    const alike = all.filter(
      ({ name, isReturnLike }) => isReturnLike && namesMeasure(name) === measured && !namesBenchmark(name),
    );
    return Float64Array.from(alike, ({ profile }) => profile.step).sort();
  };
  const [unnamed, named] = [stepsOf(false), stepsOf(true)];
  return ({ name, profile, isReturnLike }) => {
    const steps = namesMeasure(name) ? named : unnamed;
    // A variant that hardly traded shows no size, so any column named alike is its peer.
    if (!isReturnLike) return steps.length;
    return Math.max(0, countBetween(steps, profile.step / ALIKE_WITHIN, profile.step * ALIKE_WITHIN) - 1);
  };
}

function sameStartCounter(curves: Candidate[]): Neighbours['sameStartsOf'] {
  const startOf = ({ profile, forms }: Candidate): number => (forms[0] === 'total' ? 0 : profile.first);
  const starts = Float64Array.from(curves, startOf).sort();
  return (candidate) => {
    const reach = 1e-9 * (1 + startOf(candidate));
    return countBetween(starts, startOf(candidate) - reach, startOf(candidate) + reach) - 1;
  };
}

export function neighboursOf(all: Candidate[]): Neighbours {
  const relations = findRelations(all);
  const isOwn = ({ name }: Candidate): boolean => says(name, 'strategy', 'equity');
  const isPrice = ({ name, forms }: Candidate): boolean => says(name, 'price') && forms[0] === 'level';
  const prices = [...all.filter(isPrice), ...relations.candles.flatMap(({ members }) => members)];
  const named = all.filter(isNamedResult);
  const unnamed = all.filter(({ name, isReturnLike }) => isReturnLike && !namesMeasure(name));
  const hasPlainResult = named.some(
    ({ name, column }) => isPlain(name) || (says(name, 'strategy') && !namesAsset(column.name, name)),
  );
  const curves = all.filter(({ isCurve }) => isCurve);
  return {
    ...relations,
    all,
    prices: new Set(prices.filter((each) => !isOwn(each))),
    named,
    namesItsResults: named.length > 0 && named.length >= unnamed.length / (hasPlainResult ? 4 : 1),
    hasPlainResult,
    namesTheStrategy: named.some(({ name }) => says(name, 'strategy') && !name.stem),
    hasCurveFromRoundSum: curves.some(({ profile }) => profile.falls > 0 && startsAtRoundSum(profile)),
    peersOf: peerCounter(all),
    sameStartsOf: sameStartCounter(curves),
  };
}
