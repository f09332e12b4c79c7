// What to expect, in words.
import type { Expected } from '../../audit/decision/expected';
import type { Report } from '../../audit/report';
import type { Fact } from '../facts';
import { amount, count, rate, sharpe } from '../format';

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

/** Compounding a few large returns over a year of short rows can give any size. */
const MOST_GAIN = 1e4;

/** A return or a drawdown: in percent where returns compound, and else in the file's own unit. */
export function gainText(value: number, compounded: boolean): string {
  if (!compounded) return amount(value);
  if (value >= MOST_GAIN) return `over ${count(100 * MOST_GAIN)}%`;
  return value >= 1 ? `${count(100 * value)}%` : rate(value);
}

export function performanceFacts({ performance, reading }: Report): Fact[] {
  if (!performance) return [];
  const text = (value: number): string => gainText(value, performance.compounded);
  const { low, typical, high } = performance.expectedDrawdown;
  const period = reading.periodsPerYear ? 'a year' : 'a row';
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
