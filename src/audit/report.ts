// The report is plain JSON. What cannot be computed is null, with its reason in `unavailable`.
import type { Bin } from '../stats/histogram';
import type { CheckDetails } from './checks';
import type { BenchmarkDetail } from './checks/benchmark';
import type { Decision } from './decision/outlook';
import type { LuckSource } from './luck/luck-test';
import type { Settings } from './settings';
import type { Suspicion } from './suspicions/suspicion';

export type Verdict = 'too-short' | 'luck' | 'suspect' | 'uncounted' | 'unbenchmarked' | 'promising' | 'credible';

/** A Sharpe ratio. `annual` is null until the number of periods in a year is known. */
export interface Ratio {
  perPeriod: number;
  annual: number | null;
}

/** A `share` is a probability or a part of a whole, and a `rate` a return as a fraction. */
export type Figure = { label: string } & (
  { sharpe: Ratio } | { share: number } | { count: number } | { rate: number } | { number: number }
);

export interface CheckResult {
  id: string;
  title: string;
  /** What the check asks, and when it passes. */
  about: string;
  /** Whose figures these are: the audited trial's, or those of whatever the search would have picked. */
  subject: 'trial' | 'search';
  /** `weak` misses its mark within its own noise, and is no bar to `credible`. */
  status: 'passed' | 'weak' | 'failed' | 'not-run';
  /** What it found, or what it needs. */
  finding: string;
  figures: Figure[];
}

/** The audit as it would stand at another trial count. */
export interface WhatIf {
  trials: number;
  hurdle: Ratio;
  dsr: number;
  /** Null below the number of trials whose returns are at hand. */
  outcome: { luck: number; sharpeToPass: Ratio; verdict: Verdict } | null;
}

export interface TrialRow {
  name: string;
  sharpe: Ratio;
  observations: number;
  /** One-sided. */
  pValue: number;
  holm: number;
  bhy: number;
  stepDown: number | null;
  survives: boolean;
}

export interface Haircut {
  name: string;
  sharpe: Ratio;
  /** The share of the reported Sharpe ratio that is lost, and never below 0; null unless that ratio is positive. */
  haircut: number | null;
}

/** The audited trial after its benchmark. Against a bare Sharpe ratio, the figures of the regression are null. */
export interface Exposure {
  name: string;
  kind: 'market' | 'cash' | 'sharpe';
  /** The sum of `betas`. */
  beta: number | null;
  betas: { name: string; beta: number }[];
  /** The mean return that is left: a year's, or a period's where the frequency is unknown. */
  alpha: number | null;
  /** Whether alpha and beta are in the money of the returns, and no fractions. */
  inMoney: boolean;
  /** R². */
  explained: number | null;
  /** The Sharpe ratio of what is left. */
  sharpe: Ratio;
  observations: number;
  /** The series is its benchmark, but for rounding. */
  nothingLeft: boolean;
  luck: number;
}

/** How the audited trial was built from other series, and how often that building does as well on noise. */
export interface Built {
  kind: 'blend' | 'mixture' | 'stacked' | 'declared';
  /** The trials in a blend, the series in a mixture, or the ideas that were tried. */
  ingredients: number;
  luck: number;
}

export interface Report extends CheckDetails, Decision {
  schemaVersion: 1;
  verdict: Verdict;
  /** The largest of `luckAgainstZero`, the exposure's luck and the building's. */
  luck: number;
  /** The plainest of those that is too high, or else the largest. */
  luckFrom: LuckSource;
  luckAgainstZero: number;
  psr: number;
  dsr: number;
  /** The paper's hurdle and DSR, with no cap on the trials' variance. */
  published: { hurdle: Ratio; dsr: number };
  /** Whether the audited trial has the highest Sharpe ratio of those at hand. */
  isWinner: boolean;
  /** Whether the two questions are settled: how many were tried, and against what. */
  counted: boolean;
  benchmarked: boolean;
  /** All but `benchmark` are judged against zero, and say why. */
  judgedAgainst: 'benchmark' | 'none-needed' | 'bare-claim' | 'too-few-rows' | 'unknown';
  exposure: Exposure | null;
  benchmark: BenchmarkDetail | null;
  built: Built | null;
  suspicions: Suspicion[];
  reading: {
    column: string;
    kind: string;
    periodsPerYear: number | null;
    observations: number;
    /** The observations that are not flat. */
    active: number;
    from: string | null;
    to: string | null;
  };
  trials: {
    /** A lower bound: the larger of the declared count and the count on record. */
    total: number;
    recorded: number;
    declared: number | null;
    withReturns: number;
    withSharpe: number;
    effective: number;
    breakEven: number | null;
  };
  sharpe: Ratio;
  hurdle: Ratio;
  deflatedEdge: Ratio;
  sharpeToPass: Ratio;
  sharpeForDsr: Ratio;
  /** The observations at which the present Sharpe ratio would pass. */
  observationsToPass: number | null;
  skew: number;
  kurtosis: number;
  /** MinTRL, in periods. */
  minTrackRecord: number | null;
  minBacktest: { years: number; upperBound: number } | null;
  falseFindChance: number;
  /** The annual Sharpe ratio by Lo's annualisation, when the returns have memory. */
  loSharpe: number | null;
  resamples: number | null;
  checks: CheckResult[];
  whatIf: WhatIf[];
  /** The per-period Sharpe ratios of the winners of searches with no edge. */
  luckyWinners: Bin[];
  /** Estimates that stand side by side, and end at the one to expect. None is subtracted from another. */
  waterfall: Haircut[];
  haircuts: (Haircut & { pValue: number })[];
  /** The audited series by window, where walk-forward cannot run. */
  stability: { from: string; to: string; sharpe: Ratio }[] | null;
  trialTable: TrialRow[];
  settings: Settings;
  unavailable: Record<string, string>;
}
