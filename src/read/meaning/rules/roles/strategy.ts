// Evidence that a column is a strategy's result.
import type { Candidate } from '../../candidate';
import { movesAlike, SERVING_TERMS } from '../../neighbours';
import { startsAtRoundSum } from '../../profile';
import { namesMeasure, says } from '../../vocabulary';
import { isSameAs, isUnnamed, type RoleRule } from './placed';

/** It hardly traded, so its values cannot show what it is. */
function isIdle({ profile, forms }: Candidate): boolean {
  const isRarelyActive = profile.positives + profile.negatives < 0.1 * profile.count && !profile.isWhole;
  return forms[0] === 'change' && (!profile.size || isRarelyActive || profile.count === 1);
}

export const FOR_A_STRATEGY: RoleRule[] = [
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
