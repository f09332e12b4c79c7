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
}

export interface Count {
  total: number;
  recorded: number;
  declared: number | null;
  /** The trials that the report lists by name. */
  own: ScoredTrial[];
  /** The per-period Sharpe ratios of the others, where known. */
  others: PerPeriod[];
  known: KnownTrials;
}

export function countTrials(own: ScoredTrial[], rest: OtherTrials, periodsPerYear: number | null): Count {
  const { trials, otherSharpes = [] } = rest;
  requireTrials(trials);
  if (!Array.isArray(otherSharpes)) refuse('bad-option', 'otherSharpes must be a list of annual Sharpe ratios.');
  const recorded = Math.max(rest.recorded ?? 0, own.length + otherSharpes.length);
  requireTrials(recorded);
  // Without a frequency the two scales cannot be compared: those trials count, and stay out of the variance.
  const others = periodsPerYear
    ? otherSharpes
        .filter((annual) => Math.abs(annual ?? NaN) < 1e6)
        .map((annual) => toPerPeriod(annual as Annual, periodsPerYear))
    : [];
  const sharpes = Float64Array.from([...own.filter(({ flat }) => !flat).map(({ sharpe }) => sharpe), ...others]);
  const known = { count: sharpes.length, variance: moments(sharpes).deviation ** 2 };
  return { total: Math.max(recorded, trials ?? 0), recorded, declared: trials ?? null, own, others, known };
}
