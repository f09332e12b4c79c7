import type { Sample } from '../evidence';
import type { CheckResult } from '../report';
import { DEFAULT_SETTINGS, type Settings } from '../settings';
import type { Check, Outcome } from './check';
import { pbo } from './pbo';
import { purgedCv } from './purged-cv';
import { regimes } from './regimes';
import { walkForward } from './walk-forward';

/** The checks that do not depend on the trial count. Its key here names its section of the report. */
const CHECKS = { pbo, walkForward, purgedCv, regimes };

export type CheckDetails = {
  [Id in keyof typeof CHECKS]: ((typeof CHECKS)[Id] extends Check<infer Detail> ? Detail : never) | null;
};

export interface Scorecard {
  checks: CheckResult[];
  details: CheckDetails;
}

function scorecard(settings: Settings, run: (check: Check<unknown>) => Outcome<unknown>): Scorecard {
  const details: Record<string, unknown> = {};
  const checks = Object.entries(CHECKS).map(([id, check]): CheckResult => {
    const outcome = run(check);
    const common = { id, title: check.title, about: check.about(settings) };
    details[id] = 'needs' in outcome ? null : outcome.detail;
    if ('needs' in outcome) {
      return { ...common, subject: 'trial', status: 'not-run', finding: outcome.needs, figures: [] };
    }
    const { subject, status, finding, figures } = outcome;
    return { ...common, subject, status, finding, figures };
  });
  return { checks, details: details as CheckDetails };
}

export function runChecks(sample: Sample): Scorecard {
  return scorecard(sample.settings, (check) => {
    sample.work.step(check.title);
    return check.run(sample);
  });
}

export function checksWithoutReturns(): Scorecard {
  return scorecard(DEFAULT_SETTINGS, () => ({ needs: 'Needs the returns themselves.' }));
}
