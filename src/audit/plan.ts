// Plans a search against the line that the verdict draws, for independent trials with normal daily returns.
import { refuse } from '../core/refusal';
import { phi, phiInverse } from '../stats/distributions';
import { expectedMaximum, largestCount, minimumBacktest } from '../stats/sharpe/hurdle';
import { cautiousError, sharpeToPass } from '../stats/sharpe/luck';
import { annualise, toPerPeriod, type Annual } from '../stats/units';
import { LEAST_OBSERVATIONS } from './sample';
import { requirePositive, requireTrials, settle } from './settings';
import { countsToShow } from './what-if';

export interface PlannedSearch {
  years: number;
  trials: number;
  /** The true annual Sharpe ratio hoped for. */
  sharpe: number;
  /** The chance with which such an edge should pass; 0.8 by default. */
  power?: number;
  /** The most luck that passes; 0.05 by default. */
  luckThreshold?: number;
}

/** Annual Sharpe ratios. */
export interface PlannedLines {
  /** What the best trial is expected to reach with no edge. */
  hurdle: number;
  /** What the best trial has to show for its verdict not to be luck. */
  sharpeToPass: number;
}

export interface Plan extends Required<PlannedSearch>, PlannedLines {
  /** The chance that a trial with the Sharpe ratio hoped for passes. */
  chanceToPass: number;
  /** The most trials at which that chance is `power` or more; 0 when even one trial falls short. */
  trialsAfforded: number;
  /** The years that give these trials that chance. */
  yearsNeeded: number;
  /** MinBTL: the years, and the trials, at which the hurdle equals the Sharpe ratio hoped for. */
  minBacktest: { years: number; trials: number };
  curve: ({ trials: number } & PlannedLines)[];
}

const DAYS = 252;
const USUAL_POWER = 0.8;
const LONGEST_YEARS = 1e6;

/** The line is the one that a claim of the annual Sharpe ratio `sharpe` is held to. */
function lineToPass(trials: number, years: number, threshold: number, sharpe: number): number {
  const observations = Math.max(LEAST_OBSERVATIONS, Math.round(years * DAYS));
  const track = { sharpe: toPerPeriod(sharpe as Annual, DAYS), observations, skew: 0, kurtosis: 3 };
  const search = {
    track,
    ...cautiousError(track, null),
    known: { count: 1, variance: 0 },
    withReturns: 1,
    resampled: null,
  };
  return annualise(sharpeToPass(search, threshold)(trials), DAYS);
}

export function plannedHurdle(trials: number, years: number): number {
  return expectedMaximum(trials) / Math.sqrt(years);
}

export function plannedLines(trials: number, years: number, luckThreshold?: number): PlannedLines {
  const threshold = settle({ luckThreshold }).luckThreshold;
  // The standard error grows a little with the Sharpe ratio, so the line is worked out again at its own height.
  const rough = lineToPass(trials, years, threshold, 0);
  return { hurdle: plannedHurdle(trials, years), sharpeToPass: lineToPass(trials, years, threshold, rough) };
}

/** The fewest years for which `holds` is true, by bisection on a log scale. */
function fewestYears(holds: (years: number) => boolean): number {
  let [low, high] = [LEAST_OBSERVATIONS / DAYS, LONGEST_YEARS];
  while (high / low > 1.0001) {
    const middle = Math.sqrt(low * high);
    if (holds(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** Takes the trials as independent, which is the costliest case. */
export function planSearch({ years, trials, sharpe, power = USUAL_POWER, ...rest }: PlannedSearch): Plan {
  requirePositive('years', years ?? NaN);
  requirePositive('sharpe', sharpe ?? NaN);
  requireTrials(trials ?? NaN);
  if (!(power > 0 && power < 1)) refuse('bad-option', `power must lie between 0 and 1, not ${power}.`);
  const { luckThreshold } = settle({ luckThreshold: rest.luckThreshold });
  /** In standard errors. */
  const margin = (count: number, length: number): number =>
    (sharpe - plannedLines(count, length, luckThreshold).sharpeToPass) * Math.sqrt(length);
  const hasPower = (count: number, length: number): boolean => margin(count, length) >= phiInverse(power);
  const trialsAfforded = largestCount(1, (count) => hasPower(count, years)) ?? 0;
  return {
    years,
    trials,
    sharpe,
    power,
    luckThreshold,
    ...plannedLines(trials, years, luckThreshold),
    chanceToPass: phi(margin(trials, years)),
    trialsAfforded,
    yearsNeeded: fewestYears((length) => hasPower(trials, length)),
    minBacktest: {
      years: minimumBacktest(sharpe as Annual, trials).years,
      trials: largestCount(1, (count) => plannedHurdle(count, years) <= sharpe) ?? 1,
    },
    curve: countsToShow([trials], trialsAfforded).map((count) => ({
      trials: count,
      ...plannedLines(count, years, luckThreshold),
    })),
  };
}
