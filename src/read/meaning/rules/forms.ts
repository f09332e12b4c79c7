// How a column's values relate to each period's gain. A wrong form gives a wrong Sharpe ratio, so a close call is asked.
import type { Column } from '../../table/table';
import { looksLikeLevel, startsNearZero, takesFewValues, wanders, type Profile } from '../profile';
import type { Rule } from '../scoring';
import { says, type Name } from '../vocabulary';

/** `change` is the gain itself, `factor` is 1 plus it, `level` is a price or a balance, and `total` is the gain so far. */
export type Form = 'change' | 'factor' | 'level' | 'total';

export interface Described {
  column: Column;
  name: Name;
  profile: Profile;
}

const namesLevel = (name: Name): boolean => says(name, 'equity', 'balance', 'price') && !namesChange(name);
const namesTotal = (name: Name): boolean => says(name, 'cumulative');
const namesChange = (name: Name): boolean => says(name, 'returns', 'pnl', 'profit', 'change') && !namesTotal(name);

function hoversAroundOne({ mean, min, roughness, step, isFlat }: Profile): boolean {
  return !isFlat && Math.abs(mean - 1) < 0.05 && min > 0 && roughness > 1.2 && step < 0.3;
}

/** Positive, and large beside its steps. */
function couldBeLevel(profile: Profile): boolean {
  const { first, min, size, step } = profile;
  return first > 0 && (min >= 0 || wanders(profile)) && size > 2 * step && !startsNearZeroAndGrows(profile);
}

/** An equity that starts within a step or two of 0 is a sum of gains, unless it has grown a thousandfold. */
function startsNearZeroAndGrows(profile: Profile): boolean {
  return profile.min < 0 && startsNearZero(profile);
}

/** A "cumulative return" that starts at 1, or at a sum of money, is an equity curve. */
function startsAtCapital({ first, min, step, mean }: Profile): boolean {
  const firstStep = Math.min(step, (step * first) / mean);
  const startsAtOne = Math.abs(first - 1) <= Math.min(0.25, 5 * step) && firstStep < 0.25;
  return min > 0 && (startsAtOne || (first >= 50 && first > 10 * step));
}

function startsAtPowerOfTen({ first, min }: Profile): boolean {
  return min > 0 && first >= 100 && Number.isInteger(Math.log10(first));
}

const isSmooth = ({ roughness }: Profile): boolean => roughness < 0.15;

export const FORM_RULES: Rule<Described, Form>[] = [
  {
    because: 'its values do not carry over from row to row',
    points: { change: 4 },
    holds: ({ profile }) => !wanders(profile) && !looksLikeLevel(profile),
  },
  {
    // A strategy may be called "running_max" or "cum_volume".
    because: 'it changes sign at random over many rows',
    points: { change: 6 },
    holds: ({ profile }) => profile.count >= 20 && profile.roughness > 1.2 && profile.negatives > 0.1 * profile.count,
  },
  {
    because: 'it is named as each period’s gain',
    points: { change: 3 },
    holds: ({ name }) => namesChange(name),
  },
  {
    because: 'it takes only a few whole values',
    points: { change: 10 },
    holds: ({ profile }) => takesFewValues(profile),
  },
  {
    because: 'it is written in percent',
    points: { change: 6 },
    holds: ({ column, profile }) => Boolean(column.percentSigns) && !wanders(profile),
  },
  {
    because: 'it never varies, and is not named as a level',
    points: { change: 10 },
    holds: ({ name, profile }) => profile.isFlat && !namesLevel(name),
  },
  {
    because: 'it hovers around 1',
    points: { factor: 5 },
    holds: ({ name, profile }) => hoversAroundOne(profile) && !namesLevel(name) && !namesTotal(name),
  },
  {
    because: 'it hovers around 1 for longer than a level would',
    points: { factor: 3 },
    holds: ({ name, profile }) => hoversAroundOne(profile) && profile.count >= 20 && !namesLevel(name),
  },
  {
    because: 'it stays far above 0',
    points: { level: 4 },
    holds: ({ column, profile }) => looksLikeLevel(profile) && !column.percentSigns,
  },
  {
    because: 'it is named as a level',
    points: { level: 7 },
    holds: ({ name, profile }) => namesLevel(name) && (profile.isFlat || couldBeLevel(profile)),
  },
  {
    because: 'it is named as cumulative, and starts from a capital',
    points: { level: 10 },
    holds: ({ name, profile }) =>
      namesTotal(name) &&
      !says(name, 'pnl', 'profit', 'log') &&
      (startsAtCapital(profile) || startsAtPowerOfTen(profile)),
  },
  {
    because: 'it is named as cumulative',
    points: { total: 7 },
    holds: ({ name }) => namesTotal(name),
  },
  {
    because: 'it wanders',
    points: { total: 2, change: 1 },
    holds: ({ column, profile }) => wanders(profile) && (!looksLikeLevel(profile) || Boolean(column.percentSigns)),
  },
  {
    because: 'it wanders smoothly from 0',
    points: { total: 2 },
    holds: ({ profile }) =>
      wanders(profile) && isSmooth(profile) && startsNearZero(profile) && !looksLikeLevel(profile),
  },
  {
    because: 'it is named as a gain, and wanders',
    points: { total: 1 },
    holds: ({ name, profile }) => namesChange(name) && wanders(profile),
  },
  {
    because: 'it is named as a gain, and wanders far above 0',
    points: { total: 3 },
    holds: ({ name, profile }) => namesChange(name) && wanders(profile) && looksLikeLevel(profile),
  },
];
