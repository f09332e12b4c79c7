import { refuse } from '../core/refusal';
import { moments } from '../stats/series/moments';
import type { KnownTrials } from '../stats/sharpe/hurdle';
import { toPerPeriod, type Annual, type PerPeriod } from '../stats/units';
import type { OtherTrials } from './evidence';
import { requireTrials } from './settings';

export interface ScoredTrial {
  name: string;
  sharpe: PerPeriod;
  observations: number;
  flat?: boolean;
  /** Its place among the trials that were resampled, which a copy shares with its original. */
  column?: number;
}

export interface Count {
  total: number;
  recorded: number;
  declared: number | null;
  /** The count that luck and the hurdle charge for: copies on record are free, but lower no declared count. */
  charged: number;
  /** How many of those are stubs. They are charged for, but do not show that a search is on record. */
  stubs: number;
  /** The trials that the report lists by name. */
  own: ScoredTrial[];
  /** The per-period Sharpe ratios of the others, where known. */
  others: PerPeriod[];
  /** Those of them whose sample is not known to be much shorter than the audited one. */
  comparable: PerPeriod[];
  /** What the hurdle rests on. */
  known: KnownTrials;
  /** Every Sharpe ratio, as the paper takes them. */
  published: KnownTrials;
}

type Scored = Pick<ScoredTrial, 'sharpe' | 'observations' | 'flat'>;

/** A Sharpe ratio from less than this share of the audited sample says little about the trial on all of it. */
const LEAST_SAMPLE_SHARE = 0.5;

/** A series under this share of another's length, such as a smoke test, is a stub, and no rival to it. */
export const STUB_SHARE = 0.2;

function spreadOf(sharpes: number[]): KnownTrials {
  return { count: sharpes.length, variance: moments(Float64Array.from(sharpes)).deviation ** 2 };
}

export function knownTrials(distinct: Scored[], audited: Scored, others: number[]): KnownTrials {
  const least = LEAST_SAMPLE_SHARE * audited.observations;
  const comparable = distinct.filter(({ flat, observations }) => !flat && observations >= least);
  return spreadOf([...comparable.map(({ sharpe }) => sharpe), ...others]);
}

/** The trials whose returns or Sharpe ratios are listed by name. */
export interface OwnTrials {
  listed: ScoredTrial[];
  /** Without copies and stubs. */
  distinct: Scored[];
  copies: number;
  audited: Scored;
}

export function countTrials(own: OwnTrials, rest: OtherTrials, periodsPerYear: number | null): Count {
  const { trials, otherSharpes = [], otherYears } = rest;
  requireTrials(trials);
  if (!Array.isArray(otherSharpes)) refuse('bad-option', 'otherSharpes must be a list of annual Sharpe ratios.');
  const recorded = Math.max(rest.recorded ?? 0, own.listed.length + otherSharpes.length);
  requireTrials(recorded);
  const perPeriod = (annuals: number[]): PerPeriod[] => {
    // Without a frequency the two scales cannot be compared: those trials count, and stay out of the variance.
    if (!periodsPerYear) return [];
    const usable = annuals.filter((annual) => Math.abs(annual ?? NaN) < 1e6);
    return usable.map((annual) => toPerPeriod(annual as Annual, periodsPerYear));
  };
  const years = own.audited.observations / (periodsPerYear ?? Infinity);
  const leastYears = LEAST_SAMPLE_SHARE * years;
  const ownStubs = own.listed.length - own.copies - own.distinct.length;
  const otherStubs = (otherYears ?? []).filter((length) => (length ?? Infinity) < STUB_SHARE * years).length;
  const others = perPeriod(otherSharpes);
  const comparable = perPeriod(otherSharpes.filter((_, index) => (otherYears?.[index] ?? Infinity) >= leastYears));
  const varying = own.listed.filter(({ flat }) => !flat).map(({ sharpe }) => sharpe);
  return {
    total: Math.max(recorded, trials ?? 0),
    recorded,
    declared: trials ?? null,
    charged: Math.max(recorded - own.copies, trials ?? 0),
    stubs: ownStubs + otherStubs,
    own: own.listed,
    others,
    comparable,
    known: knownTrials(own.distinct, own.audited, comparable),
    published: spreadOf([...varying, ...others]),
  };
}

/** What would be charged for if the count were `trials`. */
export function chargedAt({ total, charged }: Count, trials: number): number {
  return trials > total ? trials : Math.min(trials, charged);
}
