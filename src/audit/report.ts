// The report is plain JSON. What cannot be computed is null, with its reason in `unavailable`.
import type { Bin } from '../stats/histogram';
import type { CheckDetails } from './checks';
import type { Settings } from './settings';

export type Verdict = 'too-short' | 'luck' | 'uncounted' | 'promising' | 'credible';

/** A Sharpe ratio. `annual` is null until the number of periods in a year is known. */
export interface Ratio {
  perPeriod: number;
  annual: number | null;
}

export type Figure = { label: string } & ({ sharpe: Ratio } | { share: number } | { count: number });

export interface CheckResult {
  id: string;
  title: string;
  /** What the check asks, and when it passes. */
  about: string;
  status: 'passed' | 'failed' | 'not-run';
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
  /** The share of the reported Sharpe ratio that is lost; null unless that ratio is positive. */
  haircut: number | null;
}

export interface Report extends CheckDetails {
  schemaVersion: 1;
  verdict: Verdict;
  luck: number;
  psr: number;
  dsr: number;
  reading: {
    column: string;
    kind: string;
    periodsPerYear: number | null;
    observations: number;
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
  /** Estimates that stand side by side; none is subtracted from another. */
  waterfall: Haircut[];
  haircuts: (Haircut & { pValue: number })[];
  /** The audited series by window, where walk-forward cannot run. */
  stability: { from: string; to: string; sharpe: Ratio }[] | null;
  trialTable: TrialRow[];
  settings: Settings;
  unavailable: Record<string, string>;
}
