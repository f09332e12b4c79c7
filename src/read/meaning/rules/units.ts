// The unit that a gain is written in. For each period's gain it leaves the Sharpe ratio alone, so the best guess stands.
import { startsNearZero, type Profile } from '../profile';
import type { Rule } from '../scoring';
import { says, type Name } from '../vocabulary';
import type { Described } from './forms';

export type Unit = 'fraction' | 'percent' | 'bps' | 'log' | 'money';

export interface Gain extends Described {
  /** The usual size of one period's gain. */
  size: number;
  isTotal: boolean;
}

/** Few strategies move by 15% in a usual period, and few percent figures are usually under 0.04. */
const LARGEST_FRACTION = 0.15;
const SMALLEST_PERCENT = 0.04;
const LARGEST_PERCENT = 25;

const namesPercent = (name: Name): boolean => says(name, 'percent');
const namesMoney = (name: Name): boolean => says(name, 'pnl', 'profit', 'currency') && !namesPercent(name);

/** A total that has tripled moves three times as much. */
function scaleOf({ mean }: Profile, isTotal: boolean): number {
  return isTotal ? 1 + Math.max(0, mean) : 1;
}

function fitsFractions({ size, profile, isTotal }: Gain): boolean {
  const losesMoreThanAll = profile.min < -1 && (isTotal || size > 0.05);
  return size <= LARGEST_FRACTION * scaleOf(profile, isTotal) && !losesMoreThanAll;
}

export const UNIT_RULES: Rule<Gain, Unit>[] = [
  {
    because: 'it has the size of fractions',
    points: { fraction: 4 },
    holds: fitsFractions,
  },
  {
    because: 'it is too large for fractions',
    points: { percent: 3, money: 2 },
    holds: (gain) => !fitsFractions(gain),
  },
  {
    because: 'it is too large for percent',
    points: { money: 3 },
    holds: ({ size, profile, isTotal }) => profile.min < -100 || (size > LARGEST_PERCENT && !isTotal),
  },
  {
    because: 'it has percent signs',
    points: { percent: 20 },
    holds: ({ column }) => Boolean(column.percentSigns),
  },
  {
    // Names such as ReturnPct often hold fractions, so the size has the last word.
    because: 'it is named as percent',
    points: { percent: 6 },
    holds: ({ name, size }) => namesPercent(name) && size > SMALLEST_PERCENT,
  },
  {
    because: 'it is named as a return',
    points: { percent: 1 },
    holds: ({ name, isTotal }) => says(name, 'returns') && !isTotal,
  },
  {
    // "ret_5bps" is a return after a cost of 5 basis points.
    because: 'it is named as basis points',
    points: { bps: 8 },
    holds: ({ name, size, isTotal }) => says(name, 'bps') && !/\d ?bps?\b/.test(name.words) && size > 0.5 && !isTotal,
  },
  {
    because: 'it is named as a logarithm',
    points: { log: 8 },
    holds: (gain) => says(gain.name, 'log') && (gain.isTotal || fitsFractions(gain)),
  },
  {
    // A "pnl" of 0.004 a day is a return by another name.
    because: 'it is named as money',
    points: { money: 6 },
    holds: (gain) => namesMoney(gain.name) && (gain.isTotal || gain.size > SMALLEST_PERCENT),
  },
  {
    because: 'it is named by a currency',
    points: { money: 6 },
    holds: (gain) =>
      says(gain.name, 'currency') && namesMoney(gain.name) && !(says(gain.name, 'returns') && fitsFractions(gain)),
  },
  {
    because: 'it is named as equity, and starts from 0',
    points: { money: 4 },
    holds: (gain) => says(gain.name, 'equity', 'balance') && startsNearZero(gain.profile) && !fitsFractions(gain),
  },
];
