import type { Evidence, Sample } from '../evidence';
import type { Figure, Report } from '../report';
import type { Settings } from '../settings';

/** Lets a check run the whole audit on other returns. */
export type Reaudit = (evidence: Evidence, work: Sample['work']) => Report;

export type Outcome<Detail> =
  | { needs: string }
  | {
      /** Null when there is something to show, and too little to judge. */
      passed: boolean | null;
      finding: string;
      figures: Figure[];
      detail: Detail;
    };

export interface Check<Detail> {
  title: string;
  about(settings: Settings): string;
  run(sample: Sample, reaudit: Reaudit): Outcome<Detail>;
}

export const NEEDS_ALL_TRIALS = {
  needs: 'Needs all trials: audit a file or a folder that holds the returns of every variant.',
};
export const NEEDS_MORE_ROWS = { needs: 'Needs at least 20 rows that the trials share.' };
