import type { Work } from '../core/work';
import type { Moments } from '../stats/series/moments';
import type { Regimes } from '../stats/series/regimes';
import type { Ratio } from './report';
import type { Settings } from './settings';

/** What is known of the rest of the search. */
export interface OtherTrials {
  /** The count that the user declares. */
  trials?: number;
  /** The count on record, the audited trials included. */
  recorded?: number;
  /** Annual Sharpe ratios of trials whose returns are not at hand. */
  otherSharpes?: number[];
}

export interface Evidence extends OtherTrials {
  /** One series of simple returns a trial, oldest row first and rows aligned. NaN is a missing cell. */
  returns: Float64Array[];
  periodsPerYear: number | null;
  names?: string[];
  /** The index of the trial to audit; by default the one with the highest Sharpe ratio. */
  column?: number;
  /** Each row's time, in epoch milliseconds. */
  times?: Float64Array;
  /** The returns are money or trades: they add up, and no risk-free rate can come off them. */
  additive?: boolean;
  /** Each row's window, when the returns are already the output of a walk-forward run. */
  windows?: (string | undefined)[];
  regimes?: Regimes & { source: string };
  /** 'none' says that the returns are market-neutral, or already in excess. */
  benchmark?: { name: string; returns: Float64Array } | 'none';
  settings?: Partial<Settings>;
}

/** The evidence as the checks take it: validated, net of the risk-free rate, and with the audited trial chosen. */
export interface Sample {
  evidence: Evidence;
  columns: Float64Array[];
  names: string[];
  described: Moments[];
  audited: number;
  rows: number;
  /** Per period. */
  riskFree: number;
  settings: Settings;
  work: Work;
  ratio(perPeriod: number): Ratio;
  /** A row's date, or its number when there are no dates. */
  label(row: number): string;
}
