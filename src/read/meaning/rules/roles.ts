// What each column is to its table. Points add up: a name is worth about 4, the look of the values 2 to 4, and
// arithmetic between columns 8 or more.
import type { Candidate } from '../candidate';
import { isPlain, movesAlike, SERVING_TERMS, type Neighbours } from '../neighbours';
import { isNeverNegative, isNeverPositive, startsAtRoundSum, takesFewValues, wanders, type Profile } from '../profile';
import type { Rule } from '../scoring';
import {
  hasOwnWord,
  isIndexName,
  isSharpeName,
  isWindowName,
  namesAsset,
  namesBenchmark,
  namesLabel,
  namesMeasure,
  namesResult,
  says,
  type Term,
} from '../vocabulary';

export type Role = 'strategy' | 'benchmark' | 'rate' | 'position' | 'turnover' | 'cost' | 'flow' | 'other';

export interface Placed extends Candidate {
  self: Candidate;
  table: Neighbours;
}

type RoleRule = Rule<Placed, Role>;

const isMoving = ({ isReturnLike, isCurve }: Candidate): boolean => isReturnLike || isCurve;
const isUnnamed = ({ name }: Candidate): boolean => !namesMeasure(name) && !says(name, 'strategy');
const hasOthers = ({ table }: Placed): boolean => table.all.length > 1;

/** It hardly traded, so its values cannot show what it is. */
function isIdle({ profile, forms }: Candidate): boolean {
  const isRarelyActive = profile.positives + profile.negatives < 0.1 * profile.count && !profile.isWhole;
  return forms[0] === 'change' && (!profile.size || isRarelyActive || profile.count === 1);
}

function countsRows({ name, profile }: Candidate): boolean {
  const { isWhole, count, leadingZeros, max, min, step } = profile;
  const isConsecutive = count > 2 && max - min === count - leadingZeros - 1 && (step === 1 || count === 3);
  return isWhole && (isConsecutive || isWindowName(name.words) || (name.words !== '' && isIndexName(name.words)));
}

/** Next to the same small gain in every period. */
function isSteady(profile: Profile): boolean {
  return profile.min >= -0.1 * profile.max && (wanders(profile) || profile.isFlat || profile.mean > profile.step);
}

function isSameAs({ self, table }: Placed, matches: (other: Candidate) => boolean): boolean {
  return table.sameSeries.get(self)?.some(({ other }) => matches(other)) ?? false;
}

/** As a moving average or a band does. */
function staysNearPrice({ self, column, forms, table }: Placed): boolean {
  const [price] = table.prices;
  if (!price || table.prices.has(self) || forms[0] !== 'level') return false;
  const isNear = (value: number, row: number): boolean => !(Math.abs(Math.log(value / price.column.values[row])) > 0.7);
  return !startsAtRoundSum(self.profile) && column.values.every(isNear);
}

/** An equity curve reaches its exact highest or lowest value once. A capped weight or a confidence does so again and again. */
function keepsHittingLimits({ column: { values }, profile: { min, max } }: Candidate): boolean {
  let [atLowest, atHighest] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    if (row && values[row] === values[row - 1]) continue;
    atLowest += +(values[row] === min);
    atHighest += +(values[row] === max);
  }
  return Math.max(atLowest, atHighest) > 2;
}

/** A deposit that is saved alone as "return" never loses either, and is judged as too good. */
function isLoneSmallReturn(each: Placed): boolean {
  return !hasOthers(each) && says(each.name, 'returns') && isPlain(each.name) && each.profile.size < 0.02;
}

/** "gold_return_24h" beside "gold_close". */
function isPriceMoveOverHorizon({ name, table }: Placed): boolean {
  const owner = name.stem.replace(/ ?\b\d+ ?(?:[dhwm]|min|days?)$/, '');
  const isOverHorizon = owner !== name.stem && says(name, 'returns', 'change') && !says(name, 'strategy');
  return isOverHorizon && [...table.prices].some((price) => price.name.stem === owner);
}

/** A figure over a window changes slowly, so a column "ma_5_100" that jumps about holds the returns of that rule. */
function isNamedForItsRule({ name, isReturnLike, profile }: Candidate): boolean {
  return says(name, 'indicator') && /\d\d|[2-9]/.test(name.words) && isReturnLike && profile.roughness > 1.5;
}

const FOR_A_STRATEGY: RoleRule[] = [
  {
    because: 'its values look like returns',
    points: { strategy: 4 },
    holds: ({ isReturnLike }) => isReturnLike,
  },
  {
    because: 'its values look like an equity curve',
    points: { strategy: 2 },
    holds: ({ isCurve }) => isCurve,
  },
  {
    because: 'it is named as a result',
    points: { strategy: 4 },
    holds: ({ name }) => namesMeasure(name),
  },
  {
    because: 'it is named as a strategy',
    points: { strategy: 3 },
    holds: ({ name }) => says(name, 'strategy'),
  },
  {
    because: 'it is like the returns beside it',
    points: { strategy: 3 },
    holds: (each) => (each.isReturnLike || isIdle(each)) && each.table.peersOf(each) >= 1,
  },
  {
    because: 'it is one of many columns that are alike',
    points: { strategy: 3 },
    holds: (each) => (each.isReturnLike || isIdle(each)) && each.table.peersOf(each) >= 4,
  },
  {
    because: 'it moves as much as the named returns do',
    points: { strategy: 1 },
    holds: (each) => isUnnamed(each) && each.isReturnLike && each.table.named.some((other) => movesAlike(each, other)),
  },
  {
    because: 'it starts where a backtest would',
    points: { strategy: 3 },
    holds: (each) =>
      each.isCurve &&
      !says(each.name, ...SERVING_TERMS) &&
      (startsAtRoundSum(each.profile) || (each.table.sameStartsOf(each) > 0 && !each.table.prices.size)),
  },
  {
    because: 'it is a curve that is named like the others, as the variants of a sweep are',
    points: { strategy: 5 },
    holds: (each) =>
      each.isCurve &&
      !each.table.prices.size &&
      !each.table.named.length &&
      /\d/.test(each.name.words) &&
      each.table.familySizeOf(each) > 1,
  },
  {
    because: 'it is a position times the market’s move',
    points: { strategy: 8 },
    holds: ({ self, table }) => table.trading.strategy.has(self),
  },
  {
    because: 'another column is the same series in another kind',
    points: { strategy: 4 },
    holds: (each) => isSameAs(each, (other) => !each.table.prices.has(other)),
  },
  {
    because: 'it is all that the table holds',
    points: { strategy: 1 },
    holds: ({ profile, table }) => profile.isFlat && table.all.every((other) => other.profile.isFlat),
  },
];

const FOR_A_BENCHMARK: RoleRule[] = [
  {
    because: 'it is named as a benchmark',
    points: { benchmark: 25 },
    holds: (each) => namesBenchmark(each.name) && isMoving(each) && !says(each.name, 'drawdown', 'rolling'),
  },
  {
    because: 'it is a market’s price',
    points: { benchmark: 16 },
    holds: ({ self, table }) => table.prices.has(self),
  },
  {
    because: 'it is the move of a price or a benchmark beside it',
    points: { benchmark: 22 },
    holds: (each) =>
      !says(each.name, 'strategy', 'equity', 'pnl') &&
      isSameAs(each, (other) => each.table.prices.has(other) || namesBenchmark(other.name)),
  },
  {
    because: 'another column trades it',
    points: { benchmark: 18 },
    holds: ({ self, table }) => table.trading.market.has(self) && !table.trading.strategy.has(self),
  },
  {
    because: 'it is named for an asset, beside the strategy’s own result',
    points: { benchmark: 18 },
    holds: (each) =>
      each.table.hasPlainResult &&
      isMoving(each) &&
      namesAsset(each.column.name, each.name) &&
      !says(each.name, 'strategy'),
  },
  {
    because: 'it is a bare return, beside the strategy’s own',
    points: { benchmark: 14 },
    holds: (each) =>
      each.table.namesTheStrategy &&
      says(each.name, 'returns', 'change') &&
      isPlain(each.name) &&
      !says(each.name, 'strategy', 'net', 'gross', 'excess') &&
      isMoving(each) &&
      !isSameAs(each, (other) => says(other.name, 'strategy')),
  },
  {
    because: 'another column is named as the strategy',
    points: { benchmark: 5 },
    holds: (each) => each.table.namesTheStrategy && isUnnamed(each) && isMoving(each),
  },
  {
    because: 'it starts at no round sum, where another curve does',
    points: { benchmark: 4 },
    holds: ({ forms, profile, table }) =>
      forms[0] === 'level' && table.hasCurveFromRoundSum && !startsAtRoundSum(profile),
  },
];

/** A name such as "position" or "fees" holds unless the values look like returns: "size" is also a factor. */
function servingAs(role: Role, because: string, ...terms: Term[]): RoleRule {
  return {
    because,
    points: { [role]: 13 },
    holds: ({ name, isReturnLike, profile }) =>
      says(name, ...terms) && !isReturnLike && !(namesResult(name) && (!profile.size || says(name, 'bps', 'net'))),
  };
}

const FOR_A_WORKING_COLUMN: RoleRule[] = [
  {
    because: 'it is a rate of interest',
    points: { rate: 25 },
    holds: ({ name, profile }) => says(name, 'rate') && !says(name, 'excess') && (isSteady(profile) || !name.stem),
  },
  {
    because: 'it earns next to the same in every period, as cash does',
    points: { other: 30 },
    holds: (each) => {
      const { name, profile } = each;
      const isShortRate = /\b[13] ?m(?:o|onth)?\b/.test(name.words) || (says(name, 'cash') && !says(name, 'flow'));
      const isTiny = profile.min >= 0 && profile.max < 0.02 && wanders(profile) && profile.first > profile.step;
      return (
        !says(name, 'rate', 'turnover', 'cost') && isSteady(profile) && (isShortRate || (isTiny && hasOthers(each)))
      );
    },
  },
  servingAs('position', 'it is a position or a signal', 'position', 'weight', 'signal'),
  servingAs('turnover', 'it is turnover', 'turnover'),
  servingAs('cost', 'it is a cost', 'cost'),
  servingAs('other', 'it is a drawdown or a peak', 'drawdown', 'peak'),
  servingAs('other', 'it is a figure over many rows', 'rolling'),
  servingAs('other', 'it counts something', 'count'),
  servingAs('other', 'it is cash', 'cash'),
  {
    because: 'it is money paid in or out',
    points: { flow: 16 },
    holds: ({ name }) => says(name, 'flow') && !namesResult(name),
  },
  {
    because: 'it multiplies the market’s move',
    points: { position: 14 },
    holds: ({ self, table }) => table.trading.position.has(self),
  },
  {
    because: 'it takes only a few whole values',
    points: { position: 6 },
    holds: ({ name, profile }) => takesFewValues(profile) && !(namesResult(name) && profile.count < 20),
  },
  {
    because: 'it is the drawdown of another column',
    points: { other: 16 },
    holds: ({ self, table }) => table.drawdownOf.has(self),
  },
  {
    because: 'it is another column less the benchmark or the rate',
    points: { other: 22 },
    holds: ({ self, table }) => table.excessOf.has(self),
  },
  {
    because: 'it is named as an excess, beside the result itself',
    points: { other: 16 },
    holds: ({ name, table }) => says(name, 'excess') && !name.stem && table.named.length > 0,
  },
];

/** So many gains and no loss cannot be a strategy's luck. */
const SURELY_ONE_SIDED = 30;

const AGAINST: RoleRule[] = [
  {
    because: 'it numbers the rows',
    points: { other: 30 },
    holds: countsRows,
  },
  {
    because: 'it is never negative, so it is no return',
    points: { other: 12 },
    holds: (each) => {
      const { isFlat, negatives, positives } = each.profile;
      const isOneSided = !isFlat && !negatives && positives >= SURELY_ONE_SIDED;
      return each.forms[0] === 'change' && isOneSided && !isLoneSmallReturn(each);
    },
  },
  {
    because: 'it is never negative',
    points: { other: 2 },
    holds: ({ forms, profile }) => forms[0] === 'change' && !profile.isFlat && isNeverNegative(profile),
  },
  {
    because: 'it is never positive, as a drawdown is',
    points: { other: 8 },
    holds: (each) => isNeverPositive(each.profile) && each.profile.max === 0 && !each.profile.isFlat && isUnnamed(each),
  },
  {
    because: 'it holds whole numbers',
    points: { other: 6 },
    holds: (each) =>
      each.profile.isWhole &&
      each.forms[0] === 'change' &&
      each.profile.size > 0 &&
      isUnnamed(each) &&
      !each.isReturnLike,
  },
  {
    because: 'it never falls',
    points: { other: 8 },
    holds: (each) => each.isCurve && !each.profile.falls && each.profile.count >= 20 && hasOthers(each),
  },
  {
    because: 'it keeps coming back to the same limit, which no equity curve does',
    points: { other: 12 },
    holds: (each) => each.isCurve && isUnnamed(each) && keepsHittingLimits(each),
  },
  {
    // The Sargan-Bhargava statistic, which a random walk keeps under 50 in over 99 cases of 100.
    because: 'it keeps returning to its mean, which no equity curve does',
    points: { other: 4 },
    holds: (each) =>
      each.isCurve && isUnnamed(each) && each.profile.roughness * each.profile.count > 50 && hasOthers(each),
  },
  {
    because: 'it holds Sharpe ratios',
    points: { other: 12 },
    holds: ({ name, profile }) =>
      profile.size > 0.1 && isSharpeName(name.words) && !namesMeasure(name) && !startsAtRoundSum(profile),
  },
  {
    because: 'it never varies',
    points: { other: 6 },
    holds: ({ profile, table }) => profile.isFlat && profile.size > 0 && profile.count > 1 && table.all.some(isMoving),
  },
  {
    because: 'it is known only later, as a model’s label is',
    points: { other: 16 },
    holds: ({ name }) => (says(name, 'future') && namesMeasure(name)) || namesLabel(name),
  },
  {
    because: 'it is a price’s move over a horizon, as a model’s feature is',
    points: { other: 14 },
    holds: isPriceMoveOverHorizon,
  },
  {
    because: 'it is another column, moved by a row',
    points: { other: 12 },
    holds: ({ name, table }) =>
      says(name, 'shifted') && namesMeasure(name) && !hasOwnWord(name) && table.named.length > 1,
  },
  {
    because: 'it is named as a working figure',
    points: { other: 3 },
    holds: (each) =>
      isUnnamed(each) && says(each.name, 'indicator', 'future', ...SERVING_TERMS) && !isNamedForItsRule(each),
  },
  {
    because: 'it is named as a working figure, beside a named result',
    points: { other: 3 },
    holds: (each) => isUnnamed(each) && each.table.namesItsResults && says(each.name, 'indicator', ...SERVING_TERMS),
  },
  {
    because: 'other columns are named as results, and this one is not',
    points: { other: 3 },
    holds: (each) => isUnnamed(each) && each.table.namesItsResults,
  },
  {
    because: 'its values are of another size than the named returns',
    points: { other: 6 },
    holds: (each) => {
      const named = each.table.namesItsResults ? each.table.named : [];
      const isAlike = (other: Candidate): boolean =>
        other.isCurve ? each.profile.step < 0.1 : movesAlike(each, other);
      return isUnnamed(each) && each.isReturnLike && named.length > 0 && !named.some(isAlike);
    },
  },
  {
    because: 'it wanders, where the columns beside it are returns',
    points: { other: 4 },
    holds: (each) => {
      const { named, namesItsResults, peersOf } = each.table;
      const areReturns = namesItsResults ? !named.some(({ isCurve }) => isCurve) : peersOf(each) >= 2;
      return isUnnamed(each) && each.isCurve && areReturns;
    },
  },
  {
    because: 'it stands beside prices, and nothing names it as a result',
    points: { other: 3 },
    holds: (each) => isUnnamed(each) && each.table.prices.size > 0,
  },
  {
    because: 'it stands beside candles, as indicators do',
    points: { other: 9 },
    holds: (each) => isUnnamed(each) && each.table.candles.length > 0,
  },
  {
    because: 'it stays near the price, as an average does',
    points: { other: 6 },
    holds: (each) => isUnnamed(each) && staysNearPrice(each),
  },
];

export const ROLE_RULES: RoleRule[] = [...FOR_A_STRATEGY, ...FOR_A_BENCHMARK, ...FOR_A_WORKING_COLUMN, ...AGAINST];
