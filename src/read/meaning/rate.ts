// A column of interest rates, which may be written per period or a year, as a fraction or in percent.
import type { Kind } from '../../core/kinds';
import { ratePerPeriod } from '../../stats/units';
import type { Candidate } from './candidate';
import { rank, type Rule } from './scoring';
import { roundingOf, type Series } from './series';
import { says, type Name } from './vocabulary';

export interface Rate {
  name: string;
  /** Per period, on the reading's rows. */
  values: Float64Array;
  mean: number;
  /** The mean rate a year, where the frequency is known. */
  annual: number | null;
}

type Quote = 'fraction a period' | 'percent a period' | 'fraction a year' | 'percent a year';

interface Quoted extends Candidate {
  /** The column's highest value as a fraction a year, if it is quoted this way. */
  highestAs(quote: Quote): number;
  /** The kind of the returns beside it. */
  beside: Kind | undefined;
}

const HIGHEST_RATE = 0.25;
/** Even in years of free money, a rate rises above this at some point. */
const LEAST_PEAK = 0.0005;

function plausible(quote: Quote, points: number): Rule<Quoted, Quote> {
  return {
    because: 'it gives a rate that cash has earned',
    points: { [quote]: points },
    holds: ({ highestAs }) => highestAs(quote) <= HIGHEST_RATE && highestAs(quote) >= LEAST_PEAK,
  };
}

const QUOTE_RULES: Rule<Quoted, Quote>[] = [
  plausible('fraction a period', 13),
  plausible('fraction a year', 12),
  plausible('percent a year', 11),
  plausible('percent a period', 10),
  {
    because: 'the returns beside it are in percent',
    points: { 'percent a period': 4 },
    holds: ({ beside }) => beside === 'percent',
  },
  {
    because: 'it is marked as percent',
    points: { 'percent a period': 5, 'percent a year': 5 },
    holds: ({ name, column }) => says(name, 'percent') || Boolean(column.percentSigns),
  },
  {
    // Bills at 0.05% and at 5% can both be written 0.05, but a fraction that varies needs more places.
    because: 'it varies in steps of 0.01',
    points: { 'percent a year': 2 },
    holds: ({ column, profile }) => !profile.isFlat && roundingOf(column.values) >= 0.01,
  },
  {
    because: 'it is named as annual',
    points: { 'fraction a year': 6, 'percent a year': 6 },
    holds: ({ name }) => /\b(?:ann\w*|yield|year\w*|pa)\b/.test(name.words),
  },
];

function perPeriod(value: number, quote: Quote, periodsPerYear: number): number {
  const fraction = quote.startsWith('percent') ? value / 100 : value;
  return quote.endsWith('year') ? ratePerPeriod(fraction, periodsPerYear) : fraction;
}

/** Undefined where the rate is annual and nothing says how many rows make a year. */
export function rateOfColumn(candidate: Candidate, periodsPerYear: number | null, beside?: Kind): Rate | undefined {
  const periods = periodsPerYear ?? 252;
  const highestAs = (quote: Quote): number => periods * perPeriod(candidate.profile.max, quote, periods);
  const quote = rank(QUOTE_RULES, { ...candidate, highestAs, beside })[0]?.choice;
  const chosen = quote ?? (candidate.profile.max > 1 ? 'percent a year' : 'fraction a period');
  if (!periodsPerYear && chosen.endsWith('year')) return undefined;
  // A rate is not quoted on holidays, and stays as it was.
  let latest = candidate.profile.leadingZeros ? 0 : candidate.profile.first;
  const values = candidate.column.values.map((value) => {
    if (!Number.isNaN(value)) latest = value;
    return perPeriod(latest, chosen, periods);
  });
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { name: candidate.column.name, values, mean, annual: periodsPerYear && (1 + mean) ** periodsPerYear - 1 };
}

export function isInExcess(name: Name): boolean {
  return says(name, 'excess', 'selfFinanced');
}

export function lessRate(series: Series, rate: Rate | undefined): Series {
  return rate ? { ...series, returns: series.returns.map((value, row) => value - rate.values[row]) } : series;
}
