import type { Verdict } from './report';
import { LEAST_OBSERVATIONS } from './sample';
import type { Settings } from './settings';

export interface Findings {
  observations: number;
  luck: number;
  dsr: number;
  /** Whether a count was declared, or another trial is on record. */
  counted: boolean;
  checkFailed: boolean;
}

export function verdictOf({ observations, luck, dsr, counted, checkFailed }: Findings, settings: Settings): Verdict {
  if (observations < LEAST_OBSERVATIONS) return 'too-short';
  if (luck > settings.luckThreshold) return 'luck';
  if (!counted) return 'uncounted';
  return dsr < settings.dsrThreshold || checkFailed ? 'promising' : 'credible';
}
