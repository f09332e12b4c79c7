// Evidence that a column is no result, whatever else it is.
import type { Candidate } from '../../candidate';
import { isPlain, movesAlike, SERVING_TERMS } from '../../neighbours';
import { isNeverNegative, isNeverPositive, startsAtRoundSum } from '../../profile';
import { hasOwnWord, isIndexName, isSharpeName, isWindowName, namesLabel, namesMeasure, says } from '../../vocabulary';
import { hasOthers, isMoving, isUnnamed, type Placed, type RoleRule } from './placed';

/** So many gains and no loss cannot be a strategy's luck. */
const SURELY_ONE_SIDED = 30;

function countsRows({ name, profile }: Candidate): boolean {
  const { isWhole, count, leadingZeros, max, min, step } = profile;
  const isConsecutive = count > 2 && max - min === count - leadingZeros - 1 && (step === 1 || count === 3);
  return isWhole && (isConsecutive || isWindowName(name.words) || (name.words !== '' && isIndexName(name.words)));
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

export const AGAINST: RoleRule[] = [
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
