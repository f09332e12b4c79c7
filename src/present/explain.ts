import type { CheckResult, Report, Verdict } from '../audit/report';
import { quotedName } from './escape';
import { buildingOf } from './exposure';
import { count, decimal, duration, plural, share, sharpe } from './format';
import { explainSuspicion } from './suspicions';
import type { Explanation } from './view';

/** Each verdict has a mark as well as a colour. A report's own headline may name the cause. */
export const VERDICTS: Record<Verdict, { mark: string; word: string; headline: string }> = {
  'too-short': { mark: '–', word: 'Too short', headline: 'Too short to judge' },
  luck: { mark: '✕', word: 'Luck', headline: 'Indistinguishable from luck' },
  suspect: { mark: '!', word: 'Suspect', headline: 'Suspect' },
  uncounted: { mark: '?', word: 'Uncounted', headline: 'Uncounted: how many did you try?' },
  unbenchmarked: { mark: '≈', word: 'Unbenchmarked', headline: 'Unbenchmarked: skill, or the market?' },
  promising: { mark: '◐', word: 'Promising', headline: 'Promising' },
  credible: { mark: '✓', word: 'Credible', headline: 'Credible' },
};

export const STATUSES: Record<CheckResult['status'], { mark: string; word: string }> = {
  passed: { mark: '✓', word: 'passed' },
  weak: { mark: '~', word: 'weak' },
  failed: { mark: '✕', word: 'failed' },
  'not-run': { mark: '–', word: 'not run' },
};

export const BLIND_SPOTS =
  'Hurdle cannot see look-ahead that leaves no trace in the data, missing costs, survivorship, exposure to anything but the benchmark, or trials that were never recorded.';

const LEAST_ROWS = 20;
/** A break-even count past this is left to the details. */
const BEYOND_ANY_SEARCH = 1e6;
const SET_BENCHMARK =
  'Choose a benchmark (--benchmark): prices of the market, cash at a rate, or none if the returns are market-neutral or already in excess.';

type Reasons = Pick<Explanation, 'why' | 'change'> & Partial<Explanation>;

function listed(names: string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0];
}

function holdsUpTo({ trials: { breakEven } }: Report): string {
  const most = breakEven ?? 1;
  return most >= BEYOND_ANY_SEARCH ? 'at any likely count' : `up to ${plural(most, 'trial')}`;
}

function doesAsWell(luck: number): string {
  return `does this well ${share(luck).replace('<', 'under ').replace('>', 'over ')} of the time`;
}

function searchOf({ trials }: Report): string {
  return trials.total === 1 ? 'A single trial' : `A search of ${count(trials.total)} trials`;
}

function benchmarkOf({ exposure }: Report): string {
  return quotedName(exposure?.name ?? '', 'the benchmark');
}

/** Luck is too high for the backtest alone, so it is the unseen rows that it passes on. */
function isLifted({ luck, settings }: Report): boolean {
  return luck > settings.luckThreshold;
}

/** Why a result passes. */
function byLuck(report: Report): string {
  const { unseen } = report;
  if (unseen && isLifted(report)) {
    return `The backtest alone could be luck, but a Sharpe ratio of ${sharpe(unseen.sharpe)} on ${plural(unseen.observations, 'unseen row')} confirms an edge`;
  }
  const beyond = report.exposure ? ` beyond ${benchmarkOf(report)}` : '';
  return `${searchOf(report)} with no edge${beyond} ${doesAsWell(report.luck)}`;
}

/** A bare claim has no benchmark, and nobody has said that it needs none. */
function againstZero({ judgedAgainst }: Report): string {
  return judgedAgainst === 'bare-claim' ? ' It is judged against zero, not against the market.' : '';
}

function unitOf({ reading }: Report): string {
  return reading.periodsPerYear ? '' : ' per period';
}

function whatWouldPass(report: Report): string {
  const { observations, periodsPerYear } = report.reading;
  const exposed = report.luckFrom === 'benchmark' && report.exposure?.kind === 'market';
  const higher = `A Sharpe ratio above ${sharpe(report.sharpeToPass)}${unitOf(report)}${exposed ? ' at the same beta' : ''}`;
  const more = (report.observationsToPass ?? 0) - observations;
  return more > 0 ? `${higher}, or the same one over ${duration(more, periodsPerYear)} more of data.` : `${higher}.`;
}

function luckReasons(report: Report): Reasons {
  const { luckFrom, exposure, built } = report;
  const change = whatWouldPass(report);
  if (exposure?.nothingLeft) {
    return {
      headline: 'Luck: it is the market itself',
      why: `It moves exactly as ${benchmarkOf(report)} does, so there is no skill to judge: audit a strategy’s returns instead.`,
      change: 'Returns that differ from the benchmark’s.',
    };
  }
  if (luckFrom === 'benchmark' && exposure) {
    const taken = exposure.kind === 'market' ? `its beta of ${decimal(exposure.beta ?? 0)} to ` : '';
    return {
      headline: exposure.kind === 'cash' ? 'Luck: no better than cash' : 'Luck: the market, not skill',
      why: `After ${taken}${benchmarkOf(report)}, ${searchOf(report).toLowerCase()} with no edge ${doesAsWell(exposure.luck)}: nothing shows that it beats holding the benchmark.`,
      change,
    };
  }
  if (luckFrom === 'building' && built) {
    return {
      headline: 'Luck: noise can be built into this',
      why: `${buildingOf(built)} ${doesAsWell(built.luck)} with no edge in any: freeze it, and test it on data that it was not built on.`,
      change,
    };
  }
  return { why: `${searchOf(report)} with no edge ${doesAsWell(report.luckAgainstZero)}.`, change };
}

function promisingReasons(report: Report): Reasons {
  const failed = report.checks.filter(({ status }) => status === 'failed');
  const others = failed.filter(({ id }) => id !== 'dsr').map(({ title }) => title);
  const steps = [
    others.length < failed.length &&
      `a Sharpe ratio above ${sharpe(report.sharpeForDsr)}${unitOf(report)} or more data, for DSR`,
    others.length > 0 && `passing ${listed(others)} on data that you have not tuned on`,
  ];
  const change = steps.filter(Boolean).join('; and ');
  const titles = listed(failed.map(({ title }) => title));
  return {
    why: `${byLuck(report)}, but it fails ${titles}: test it on fresh data first.${againstZero(report)}`,
    change: `${change[0].toUpperCase()}${change.slice(1)}.`,
  };
}

function reasons(report: Report): Reasons {
  const { observations, active } = report.reading;
  switch (report.verdict) {
    case 'too-short': {
      const kind = active < observations ? ` that ${active === 1 ? 'is' : 'are'} not flat` : '';
      return {
        why: `${plural(active, 'observation')}${kind} cannot tell an edge from luck, whatever the Sharpe ratio: run it on more data.`,
        change: `At least ${plural(LEAST_ROWS - active, 'more observation')}.`,
      };
    }
    case 'luck':
      return luckReasons(report);
    case 'suspect':
      return explainSuspicion(report.suspicions.filter(({ answered }) => !answered)[0]);
    case 'uncounted':
      return {
        why: isLifted(report)
          ? `${byLuck(report)}, if no other variant was scored on them.`
          : `On its own it passes, but no search is on record, and it holds ${holdsUpTo(report)}.${againstZero(report)}`,
        change: `Set the trial count: every variant that you tried, discarded ones included.${report.benchmarked ? '' : ` ${SET_BENCHMARK}`}`,
      };
    case 'unbenchmarked':
      return {
        why: 'It passes against zero, but so can a coin flip that is long a rising market: say what it should beat.',
        change: SET_BENCHMARK,
      };
    case 'promising':
      return promisingReasons(report);
    case 'credible':
      return {
        why: `${byLuck(report)}, and no check failed.${againstZero(report)}`,
        change: isLifted(report)
          ? 'Looks at the unseen rows that are not on record, or worse rows to come.'
          : `Trials that are not on record: luck stays within the threshold ${holdsUpTo(report)}.`,
      };
  }
}

export function explanationOf(report: Report): Explanation {
  return { headline: VERDICTS[report.verdict].headline, ...reasons(report) };
}

export function explained(report: Report): Report & { explanation: Explanation } {
  return { ...report, explanation: explanationOf(report) };
}
