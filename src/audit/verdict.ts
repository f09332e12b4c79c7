import type { Verdict } from './report';
import { LEAST_OBSERVATIONS } from './sample';
import type { Settings } from './settings';

export interface Findings {
  /** The observations that are not flat. */
  active: number;
  luck: number;
  dsr: number;
  /** Whether unseen rows have confirmed the edge, which outweighs the charge for the search. */
  confirmed: boolean;
  /** Whether a sign of trouble stands unanswered. */
  suspect: boolean;
  /** Whether a count was declared, or another trial is on record. */
  counted: boolean;
  /** Whether a benchmark was used, or none is needed. */
  benchmarked: boolean;
  checkFailed: boolean;
}

export function verdictOf(findings: Findings, settings: Settings): Verdict {
  if (findings.active < LEAST_OBSERVATIONS) return 'too-short';
  if (findings.luck > settings.luckThreshold && !findings.confirmed) return 'luck';
  if (findings.suspect) return 'suspect';
  if (!findings.counted) return 'uncounted';
  if (!findings.benchmarked) return 'unbenchmarked';
  const failsDsr = findings.dsr < settings.dsrThreshold && !findings.confirmed;
  return failsDsr || findings.checkFailed ? 'promising' : 'credible';
}
