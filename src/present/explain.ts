import type { Plan } from '../audit/plan';
import type { CheckResult, Report, Verdict } from '../audit/report';
import { count, decimal, duration, plural, share, sharpe, years } from './format';
import type { Explanation } from './view';

/** Each verdict has a mark as well as a colour. */
export const VERDICTS: Record<Verdict, { mark: string; word: string; headline: string }> = {
  'too-short': { mark: '–', word: 'Too short', headline: 'Too short to judge' },
  luck: { mark: '✕', word: 'Luck', headline: 'Indistinguishable from luck' },
  uncounted: { mark: '?', word: 'Uncounted', headline: 'Uncounted: how many did you try?' },
  promising: { mark: '◐', word: 'Promising', headline: 'Promising' },
  credible: { mark: '✓', word: 'Credible', headline: 'Credible' },
};

export const STATUSES: Record<CheckResult['status'], { mark: string; word: string }> = {
  passed: { mark: '✓', word: 'passed' },
  failed: { mark: '✕', word: 'failed' },
  'not-run': { mark: '–', word: 'not run' },
};

export const BLIND_SPOTS =
  'Hurdle cannot see look-ahead inside a strategy, missing costs, survivorship in the data, or trials that were never recorded.';

function listed(names: string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0];
}

function holdsUpTo({ trials: { breakEven } }: Report): string {
  return breakEven && breakEven >= 1e9 ? 'a billion trials or more' : plural(breakEven ?? 1, 'trial');
}

function byLuck({ trials, luck }: Report): string {
  const search = trials.total === 1 ? 'A single trial' : `A search of ${count(trials.total)} trials`;
  return `${search} with no edge does this well ${share(luck).replace('<', 'under ').replace('>', 'over ')} of the time`;
}

function reasons(report: Report): [why: string, change: string] {
  const { observations, periodsPerYear } = report.reading;
  const failed = report.checks.filter(({ status }) => status === 'failed');
  const unit = periodsPerYear ? '' : ' per period';
  switch (report.verdict) {
    case 'too-short':
      return [
        `${plural(observations, 'observation')} cannot tell an edge from luck, whatever the Sharpe ratio.`,
        `At least ${plural(20 - observations, 'more observation')}.`,
      ];
    case 'luck': {
      const higher = `Sharpe ratio above ${sharpe(report.sharpeToPass)}${unit}`;
      const more = (report.observationsToPass ?? 0) - observations;
      return [
        `${byLuck(report)}.`,
        more > 0 ? `A ${higher}, or the same one over ${duration(more, periodsPerYear)} more of data.` : `A ${higher}.`,
      ];
    }
    case 'uncounted':
      return [
        `On its own it passes, but no other trial is on record, and it holds only up to ${holdsUpTo(report)}.`,
        'Set the trial count: every variant that you tried, discarded ones included.',
      ];
    case 'promising': {
      const others = failed.filter(({ id }) => id !== 'dsr').map(({ title }) => title);
      const steps = [
        others.length < failed.length &&
          `a Sharpe ratio above ${sharpe(report.sharpeForDsr)}${unit} or more data, for DSR`,
        others.length > 0 && `passing ${listed(others)} on data that you have not tuned on`,
      ];
      const change = steps.filter(Boolean).join('; and ');
      return [
        `${byLuck(report)}, but it fails ${listed(failed.map(({ title }) => title))}.`,
        `${change[0].toUpperCase()}${change.slice(1)}.`,
      ];
    }
    case 'credible':
      return [
        `${byLuck(report)}, and every check that could run passed.`,
        `Trials that are not on record: luck stays within the threshold up to ${holdsUpTo(report)}.`,
      ];
  }
}

export function explained(report: Report): Report & { explanation: Explanation } {
  const [why, change] = reasons(report);
  return { ...report, explanation: { headline: VERDICTS[report.verdict].headline, why, change } };
}

export function explainPlan(plan: Plan): string[] {
  const span = `${+plan.years.toFixed(2)} year${plan.years === 1 ? '' : 's'}`;
  return [
    `With ${plural(plan.trials, 'trial')}, luck alone reaches Sharpe ${decimal(plan.hurdle)} on ${span}.`,
    `For a Sharpe ratio of ${decimal(plan.sharpe)} to stay above the hurdle, ${span} of data afford ${plural(plan.trialsAfforded, 'trial')}.`,
    `${plural(plan.trials, 'trial')} would need ${years(plan.yearsNeeded)} of data.`,
  ];
}
