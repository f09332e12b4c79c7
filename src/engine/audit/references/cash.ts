// Cash as the benchmark: a fixed rate, or a column or a file of rates.
import type { Benchmark } from '../../../audit/evidence';
import { isAdditive } from '../../../core/kinds';
import { refuse } from '../../../core/refusal';
import { rate } from '../../../present/format';
import type { RateSeries } from '../../../read/meaning/rate-table';
import { takeValues } from '../../../read/table/table';
import { lastKnownBefore } from '../../../stats/series/regimes';
import { ratePerPeriod } from '../../../stats/units';
import { needDates } from './file';
import { inExcess, type Subject } from './subject';

/** `annual` holds a rate for each of the audit's rows. */
export function cashFrom(name: string, annual: Float64Array, subject: Subject): Benchmark {
  const { periodsPerYear } = subject.inputs.clock;
  if (isAdditive(subject.audited.kind)) {
    refuse('bad-option', 'No interest can come off money or trades, since there is no balance that would earn it.');
  }
  if (!periodsPerYear) refuse('bad-option', 'Its rate is annual, and nothing says how many rows make a year.');
  const returns = annual.map((each) => ratePerPeriod(each, periodsPerYear));
  return { name, returns: inExcess(returns, subject), cash: true };
}

export function cashAt(annual: number, subject: Subject): Benchmark {
  if (!(Math.abs(annual) < 1)) refuse('bad-option', 'Give the annual rate as in cash:0.04 or cash:4%.');
  const rates = new Float64Array(subject.audited.returns.length).fill(annual);
  return cashFrom(`cash at ${rate(annual)}`, rates, subject);
}

/** Each row earns the rate that was last quoted before it. Files of rates have holes on holidays. */
export function cashInFile(name: string, { times, annual }: RateSeries, subject: Subject): Benchmark {
  const isQuoted = (_: number, row: number): boolean => !Number.isNaN(annual[row]);
  const rows = lastKnownBefore(needDates(subject.inputs.clock.times), needDates(times).filter(isQuoted));
  return cashFrom(name, takeValues(annual.filter(isQuoted), rows), subject);
}
