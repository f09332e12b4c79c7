// Evidence that a column has a task beside the result: a rate, a position, a cost or a payment.
import { takesFewValues, wanders, type Profile } from '../../profile';
import { namesResult, says, type Term } from '../../vocabulary';
import { hasOthers, type Role, type RoleRule } from './placed';

/** Next to the same small gain in every period. */
function isSteady(profile: Profile): boolean {
  return profile.min >= -0.1 * profile.max && (wanders(profile) || profile.isFlat || profile.mean > profile.step);
}

/** A name such as "position" or "fees" holds unless the values look like returns: "size" is also a factor. */
function servingAs(role: Role, because: string, ...terms: Term[]): RoleRule {
  return {
    because,
    points: { [role]: 13 },
    holds: ({ name, isReturnLike, profile }) => {
      const winsAndLoses = isReturnLike && profile.positives > 0 && profile.negatives > 0;
      const isResultAfterCosts = namesResult(name) && (!profile.size || says(name, 'bps', 'net'));
      return says(name, ...terms) && !winsAndLoses && !isResultAfterCosts;
    },
  };
}

export const FOR_A_WORKING_COLUMN: RoleRule[] = [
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
