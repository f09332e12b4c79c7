import { expectedMaximum, largestCount, minimumBacktest } from '../stats/sharpe/hurdle';
import type { Annual } from '../stats/units';
import { requirePositive, requireTrials } from './settings';
import { countsToShow } from './what-if';

export interface PlannedSearch {
  years: number;
  trials: number;
  /** The annual Sharpe ratio hoped for. */
  sharpe: number;
}

export interface Plan extends PlannedSearch {
  /** The annual Sharpe ratio that the best of these trials is expected to reach with no edge. */
  hurdle: number;
  /** The most trials that keep the hurdle below the Sharpe ratio hoped for. */
  trialsAfforded: number;
  /** MinBTL: the years that do the same for these trials. */
  yearsNeeded: number;
  curve: { trials: number; hurdle: number }[];
}

export function plannedHurdle(trials: number, years: number): number {
  return expectedMaximum(trials) / Math.sqrt(years);
}

/** Takes the trials as independent, which is the costliest case. */
export function planSearch({ years, trials, sharpe }: PlannedSearch): Plan {
  requirePositive('years', years ?? NaN);
  requirePositive('sharpe', sharpe ?? NaN);
  requireTrials(trials ?? NaN);
  const trialsAfforded = largestCount(1, (count) => plannedHurdle(count, years) <= sharpe) ?? 1;
  return {
    years,
    trials,
    sharpe,
    hurdle: plannedHurdle(trials, years),
    trialsAfforded,
    yearsNeeded: minimumBacktest(sharpe as Annual, trials).years,
    curve: countsToShow([trials], trialsAfforded).map((count) => ({
      trials: count,
      hurdle: plannedHurdle(count, years),
    })),
  };
}
