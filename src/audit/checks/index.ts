import type { Sample } from '../evidence';
import type { CheckResult } from '../report';
import { DEFAULT_SETTINGS, type Settings } from '../settings';
import { benchmark } from './benchmark';
import type { Check, Outcome, Reaudit } from './check';
import { pbo } from './pbo';
import { purgedCv } from './purged-cv';
import { regimes } from './regimes';
import { walkForward } from './walk-forward';

/** Every check but DSR. Its key here names its section of the report. */
const CHECKS = { pbo, walkForward, purgedCv, regimes, benchmark };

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
    if ('needs' in outcome) return { ...common, status: 'not-run', finding: outcome.needs, figures: [] };
    const status = outcome.passed === null ? 'not-run' : outcome.passed ? 'passed' : 'failed';
    return { ...common, status, finding: outcome.finding, figures: outcome.figures };
  });
  return { checks, details: details as CheckDetails };
}

export function runChecks(sample: Sample, reaudit: Reaudit): Scorecard {
  return scorecard(sample.settings, (check) => {
    sample.work.step(check.title);
    return check.run(sample, reaudit);
  });
}

export function checksWithoutReturns(): Scorecard {
  return scorecard(DEFAULT_SETTINGS, () => ({ needs: 'Needs the returns themselves.' }));
}
