import type { Work } from '../core/work';
import type { Moments } from '../stats/series/moments';
import type { Regimes } from '../stats/series/regimes';
import type { OwnTrials } from './count';
import type { Trading } from './decision/costs';
import type { Params } from './decision/parameter-names';
import type { UnseenRows } from './decision/unseen';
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
  /** The years of data behind each of `otherSharpes`, where known. */
  otherYears?: (number | null)[];
}

/** What the user says of the audited result. */
export interface Declarations {
  /** It was built by blending or stacking signals, out of this many candidates. */
  combined?: number;
  /** The user has checked this result, which looks too good to be true. */
  checked?: boolean;
}

/** Simple returns on the evidence's rows. */
export interface NamedReturns {
  name: string;
  returns: Float64Array;
}

export interface Benchmark extends NamedReturns {
  /** Several series to be regressed on together, as for a rotation among assets. `returns` is then only shown. */
  parts?: NamedReturns[];
  /** It is an interest rate, which comes off the returns. Left out, the returns themselves tell. */
  cash?: boolean;
}

export interface Evidence extends OtherTrials, Declarations {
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
  benchmark?: Benchmark | 'none';
  /** Columns of positions or signals beside the returns, which can show look-ahead. */
  positions?: { name: string; values: Float64Array }[];
  /** The returns of what those positions may trade; by default the benchmark's. */
  assets?: NamedReturns[];
  /** The last rows played no part in the choice. The verdict is reached without them, and they then test it. */
  unseen?: UnseenRows;
  /** What each trial traded, where that is known. */
  trading?: (Trading | undefined)[];
  /** The cost of a unit traded, in basis points, which comes off the trials whose trading is known. */
  costBps?: number;
  /** Each trial's parameters. By default they are read from the names. */
  params?: (Params | undefined)[];
  settings?: Partial<Settings>;
}

/** The evidence as the checks take it: validated, net of the risk-free rate, and with the audited trial chosen. */
export interface Sample {
  /** After costs, and without the unseen rows, which `whole` has too. */
  evidence: Evidence;
  whole: Evidence;
  /** The trials to resample and to choose among: copies and stubs are left out. */
  columns: Float64Array[];
  names: string[];
  described: Moments[];
  /** An index into `columns`. */
  audited: number;
  /** The same trial's index into the evidence's returns. */
  auditedInEvidence: number;
  /** Whether it has the highest Sharpe ratio, so that what tests the search tests it too. */
  isWinner: boolean;
  own: OwnTrials;
  rows: number;
  /** Per period. */
  riskFree: number;
  settings: Settings;
  work: Work;
  ratio(perPeriod: number): Ratio;
  /** A row's date, or its number when there are no dates. */
  label(row: number): string;
}
