// What the surfaces show: a report, with what the engine knows about where it came from. All of it is plain JSON.
import type { Report } from '../audit/report';
import type { Question, RefusalCode } from '../core/refusal';
import type { InputFacts } from './reading';
import type { CountFacts } from './trials';

export interface Explanation {
  headline: string;
  why: string;
  change: string;
}

export interface Provenance {
  version: string;
  sha256: string;
  /** Null for what no command can reach, such as a selection. */
  command: string | null;
}

/** A benchmark or a file of regimes that was chosen and could not be used. The verdict goes on without it. */
export interface ReferenceProblem {
  role: 'benchmark' | 'regimes';
  code: RefusalCode;
  /** Names the benchmark or the regimes. */
  message: string;
  /** Its answers are corrections to the file at `path`, from the workspace's root, and not to the audited one. */
  question?: Question & { path: string };
}

/** What the returns were set against. */
export interface ReferenceFacts {
  benchmarkFrom: 'chosen' | 'column' | 'workspace' | 'itself' | null;
  /** A column of interest rates that has come off the returns. */
  rate: { name: string; mean: number; per: 'year' | 'period' } | null;
  inMoney: boolean;
  /** How many weights of signals a log of this search tunes, where that suggests a built winner. */
  tunedWeights: number | null;
  problems: ReferenceProblem[];
}

export interface FileReport extends Report, CountFacts {
  explanation: Explanation;
  input: InputFacts;
  /** Absent for a bare claim. */
  references?: ReferenceFacts;
  /** What was done, or could not be done, about unseen rows and costs. Absent without returns. */
  notices?: string[];
  /** Present in exported reports. */
  provenance?: Provenance;
}

export interface TimelinePoint {
  at: number;
  trials: number;
  /** Annual; null while no Sharpe ratio or no frequency is known. */
  hurdle: number | null;
  best: number | null;
}

export interface Audit {
  report: FileReport;
  title: string;
  /** What the user has corrected, and what else they could choose. */
  corrections: Record<string, string | number | boolean | undefined>;
  choices: { kinds: Record<string, string>; sheets: string[]; benchmarks: string[]; regimes: string[] };
  timeline: TimelinePoint[];
  /** Where the trials stand in a text file, for hovers. Lines count from 1. */
  places: {
    header: { line: number; rows: number } | null;
    delimiter: string | null;
    columns: Record<number, string>;
    rows: Record<number, string>;
  };
}
