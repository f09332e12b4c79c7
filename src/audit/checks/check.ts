import { phiInverse } from '../../stats/distributions';
import type { Sample } from '../evidence';
import type { CheckResult, Figure } from '../report';
import type { Settings } from '../settings';

export type Outcome<Detail> =
  | { needs: string }
  | {
      /** 'not-run' when there is something to show, and too little to judge. */
      status: CheckResult['status'];
      subject: CheckResult['subject'];
      finding: string;
      figures: Figure[];
      detail: Detail;
    };

export interface Check<Detail> {
  title: string;
  about(settings: Settings): string;
  run(sample: Sample): Outcome<Detail>;
}

/** The t statistic past which a figure is more than its own noise, at 95%. */
export const SURE_T = phiInverse(0.95);

/** A figure that misses its mark fails only on evidence. Within its own noise it is weak. */
export function statusOf(meetsMark: boolean, evidenceAgainst: boolean): CheckResult['status'] {
  if (evidenceAgainst) return 'failed';
  return meetsMark ? 'passed' : 'weak';
}

export const NEEDS_ALL_TRIALS = {
  needs: 'Needs all trials: audit a file or a folder that holds the returns of every variant.',
};
export const NEEDS_MORE_ROWS = { needs: 'Needs at least 20 rows that the trials share.' };
