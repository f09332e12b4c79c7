// The posterior of one trial's true Sharpe ratio, given the whole search. All ratios here are annual.
//
// Estimates are normal around the truth, and correlated as the returns are. The truth is a level that all trials
// share, plus a field of merit with that same correlation, plus perhaps one peak: a trial with an edge of its own,
// which the others share as far as they are correlated with it. See docs/decision.md.
import { phi } from '../distributions';
import { evenField, LEAST_OWN_VARIANCE, type Field } from './field';
import { logDensity, type Component } from './mixture';

export interface SearchResults {
  sharpes: number[];
  audited: number;
  /** The variance of one estimate: about 1 over the years of data. */
  noise: number;
  /** Null where the trials' returns are not at hand. */
  field: Field | null;
  /** Further trials, of which it is known only that none did better than the best of `sharpes`. */
  unknown: number;
}

/** Priors, each a list of [standard deviation, weight]. */
const LEVELS = [
  [0.05, 0.7],
  [0.7, 0.3],
];
const MERITS = [
  [0.08, 0.6],
  [0.2, 0.1],
  [0.35, 0.12],
  [0.55, 0.08],
  [0.85, 0.05],
  [1.3, 0.03],
  [3, 0.02],
  [12, 0.001],
];
const PEAK_MEAN = 1.55;
const PEAK_VARIANCE = 0.9 ** 2;
const PEAK_CHANCE = 0.7;

/** The correlations that a log may hide, and the most independent trials that it is trusted to hold. */
const POSSIBLE_CORRELATIONS = [0, 0.2, 0.5, 0.8, 0.95];
const MOST_FREEDOM_OF_LOG = 25;

/** The peak is looked for at each of the trials that stand out most. The rest are taken as one group. */
const MOST_PEAKS = 24;
/** Where the level is tried, in deviations of its posterior. */
const LEVEL_STEPS = [-3, -1.5, 0, 1.5, 3];

function possibleFields({ sharpes, audited, field }: SearchResults): Field[] {
  if (field) return [field];
  const trials = sharpes.length;
  const freedom = Math.min(trials - 1, MOST_FREEDOM_OF_LOG);
  return (trials > 1 ? POSSIBLE_CORRELATIONS : [0]).map((each) => evenField(trials, audited, each, freedom));
}

/**
 * Unknown trials are taken as independent, up to the count whose luck would reach `best`. A best that falls short of
 * its count's luck shows that the trials were alike, and not that they all lose.
 */
function independentAmong({ unknown, noise }: SearchResults, best: number): number {
  return Math.min(unknown, 1 / phi(-best / Math.sqrt(noise)));
}

/** A place for the peak, which stands for `trials` trials. */
interface Peak {
  sharpe: number;
  trials: number;
  /** With the audited trial. */
  correlation: number;
}

function peaksOf({ sharpes, audited }: SearchResults, ranked: number[], field: Field): Peak[] {
  const peakAt = (trial: number, trials: number): Peak => ({
    sharpe: sharpes[trial],
    trials,
    correlation: field.correlationWithAudited(trial),
  });
  const others = ranked.filter((trial) => trial !== audited);
  const peaks = [audited, ...others.slice(0, MOST_PEAKS)].map((trial) => peakAt(trial, 1));
  // Further down the ranking a trial stands for ever more of its like.
  for (let rank = MOST_PEAKS; rank < others.length;) {
    const size = Math.min(Math.ceil(rank / 3), others.length - rank);
    peaks.push(peakAt(others[rank + (size >> 1)], size));
    rank += size;
  }
  return peaks;
}

export function trueSharpe(search: SearchResults): Component[] {
  const ranked = [...search.sharpes.keys()].sort((a, b) => search.sharpes[b] - search.sharpes[a]);
  return possibleFields(search).flatMap((field) => beliefGiven(search, field, ranked));
}

function beliefGiven(search: SearchResults, field: Field, ranked: number[]): Component[] {
  const { sharpes, audited, noise } = search;
  const { freedom } = field;
  const trials = sharpes.length;
  const best = sharpes[ranked[0]];
  const unknown = independentAmong(search, best);
  const average = sharpes.reduce((sum, sharpe) => sum + sharpe) / trials;
  const scatter = sharpes.reduce((sum, sharpe) => sum + (sharpe - average) ** 2, 0) / trials;
  const ownShare = Math.max(LEAST_OWN_VARIANCE, 1 - field.meanCorrelation);
  const sharedShare = Math.max(field.meanCorrelation, 1 / trials);
  const peaks = peaksOf(search, ranked, field);
  const logPeakPrior = Math.log(PEAK_CHANCE / (trials + unknown));
  // Any of the trials could have come out on top.
  const logOrderings = Math.log1p(unknown / (freedom + 1));
  const belief: Component[] = [];

  for (const [meritDeviation, meritWeight] of MERITS) {
    // The variance of an estimate around the level, and the share of it that is merit.
    const variance = meritDeviation ** 2 + noise;
    const merit = meritDeviation ** 2 / variance;
    const logScatter = freedom * logDensity(Math.sqrt(scatter), ownShare * variance);
    for (const [levelDeviation, levelWeight] of LEVELS) {
      const [levelPrior, levelNoise] = [levelDeviation ** 2, sharedShare * variance];
      const trust = levelPrior / (levelPrior + levelNoise);
      const logFit =
        Math.log(meritWeight * levelWeight) + logOrderings + logScatter + logDensity(average, levelPrior + levelNoise);
      const levelVariance = trust * levelNoise;
      for (const step of LEVEL_STEPS) {
        const level = trust * average + step * Math.sqrt(levelVariance);
        const logBelow = (height: number, spread: number): number =>
          Math.log(Math.max(Number.MIN_VALUE, phi((best - level - height) / Math.sqrt(spread))));
        const logWeight = logFit - (step * step) / 2 + unknown * logBelow(0, variance);
        const mean = level + merit * (sharpes[audited] - level);
        // A fifth of the level's variance fills the gaps between its steps.
        const left = merit * noise + ((1 - merit) ** 2 * levelVariance) / 5;
        const peakAmongUnknown = Math.exp(
          logPeakPrior + logBelow(PEAK_MEAN, variance + PEAK_VARIANCE) - logBelow(0, variance),
        );
        const withoutPeak = 1 - PEAK_CHANCE + unknown * Math.min(1, peakAmongUnknown);
        belief.push(
          { logWeight: logWeight + Math.log(withoutPeak), mean, variance: left },
          ...withPeaks({ logWeight: logWeight + logPeakPrior, mean, variance: left }, peaks, level, variance, merit),
        );
      }
    }
  }
  return belief;
}

/** What a peak at each place makes of a belief that has none. */
function withPeaks(plain: Component, peaks: Peak[], level: number, variance: number, merit: number): Component[] {
  const trust = PEAK_VARIANCE / (PEAK_VARIANCE + variance);
  return peaks.map(({ sharpe, trials, correlation }) => {
    const height = sharpe - level;
    const logFactor = logDensity(height - PEAK_MEAN, variance + PEAK_VARIANCE) - logDensity(height, variance);
    const reach = (1 - merit) * correlation;
    return {
      logWeight: plain.logWeight + Math.log(trials) + logFactor,
      mean: plain.mean + reach * (PEAK_MEAN + trust * (height - PEAK_MEAN)),
      variance: plain.variance + reach * reach * trust * variance,
    };
  });
}
