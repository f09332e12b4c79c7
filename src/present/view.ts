// What the surfaces show: a report, with what the engine knows about where it came from. All of it is plain JSON.
import type { Report } from '../audit/report';

export interface Explanation {
  headline: string;
  why: string;
  change: string;
}

export interface SourceCount {
  path: string;
  study: string;
  status: 'counted' | 'doubtful' | 'excluded' | 'unread';
  /** Why it counts, or why it does not. */
  why: string;
  /** The trials found in it, now or earlier. */
  found: number;
  /** Of those, the ones that no source before it holds. */
  added: number;
  /** Where the rest were counted. */
  mergedWith: string[];
  /** Of the added ones, those that only the ledger still knows. */
  gone: number;
}

export interface TrialCount {
  /** A lower bound. */
  total: number;
  studies: { name: string; total: number }[];
  sources: SourceCount[];
  notes: string[];
}

export interface InputFacts {
  /** From the workspace's root. */
  path: string;
  part: string | null;
  /** The kind, in words. */
  readAs: string;
  /** Rows, by cause. */
  leftOut: Record<string, number>;
  problems: { line: number | null; message: string }[];
  notes: string[];
  /** The backtester's own Sharpe ratio, and why it differs. */
  reported: { tool: string; sharpe: number | null; reason: string } | null;
}

export interface Provenance {
  version: string;
  sha256: string;
  /** Null for what no command can reach, such as a selection. */
  command: string | null;
}

export interface FileReport extends Report {
  explanation: Explanation;
  input: InputFacts;
  sources: SourceCount[];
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
  corrections: Record<string, string | number | undefined>;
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
