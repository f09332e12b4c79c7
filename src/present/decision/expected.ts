// What to expect, in words.
import type { Expected } from '../../audit/decision/expected';
import type { Performance } from '../../audit/decision/performance';
import type { Fact } from '../facts';
import { count, decimal, sharpe } from '../format';

export function expectedRange({ low, high }: Expected): string {
  return `90% range ${sharpe(low)} to ${sharpe(high)}`;
}

export function expectedLine(expected: Expected): string {
  const unit = expected.sharpe.annual === null ? ' per period' : '';
  return `Expect a Sharpe ratio of ${sharpe(expected.sharpe)}${unit} (${expectedRange(expected)}).`;
}

const BASES: Record<Expected['basis'], string> = {
  returns: 'It allows for the search, from the trials’ returns.',
  log: 'It allows for the search from the other trials’ Sharpe ratios alone, which widens the range.',
  count: 'It allows for the search from its count alone, which widens the range.',
  alone: 'It takes this as the only trial.',
};

export function expectedBasis({ basis, withUnseen }: Expected, isSuspect: boolean): string {
  return [
    BASES[basis],
    withUnseen && 'The unseen rows are in it.',
    isSuspect && 'It takes the returns at face value, so settle what is suspect first.',
  ]
    .filter(Boolean)
    .join(' ');
}

const MOST_PERCENT = 1e6;

/** A return or a drawdown: in percent where returns compound, and else in the file's own unit. */
export function amount(value: number, compounded: boolean): string {
  const size = Math.abs(compounded ? 100 * value : value);
  if (compounded && size >= MOST_PERCENT) return `over ${count(MOST_PERCENT)}%`;
  const digits =
    size >= 1000 ? `${value < 0 ? '−' : ''}${count(size)}` : decimal(Math.sign(value) * size, placesFor(size));
  return compounded ? `${digits}%` : digits;
}

function placesFor(size: number): number {
  if (size >= 100) return 0;
  return size >= 1 ? 1 : 2;
}

export function performanceFacts(performance: Performance, isAnnual: boolean): Fact[] {
  const text = (value: number): string => amount(value, performance.compounded);
  const { low, typical, high } = performance.expectedDrawdown;
  const period = isAnnual ? 'a year' : 'a row';
  return [
    {
      label: `Return ${period}`,
      value: text(performance.return),
      meaning: `In the backtest. At the Sharpe ratio to expect it is ${text(performance.expectedReturn)}.`,
    },
    { label: 'Volatility', value: text(performance.volatility), meaning: `The returns’ standard deviation ${period}.` },
    { label: 'Worst drawdown', value: text(performance.drawdown), meaning: 'The deepest fall from a peak so far.' },
    {
      label: 'Drawdown to expect',
      value: `${text(low)} to ${text(high)}`,
      meaning: `The worst fall in another period as long, at the Sharpe ratio to expect: typically ${text(typical)}, and in this range 90% of the time.`,
    },
  ];
}
