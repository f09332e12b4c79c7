import { phiInverse } from '../stats/distributions';
import { falseFindChance, largestCount, minimumBacktest } from '../stats/sharpe/hurdle';
import { effectiveTrials, hurdleAt, luckAt, sharpeToPass, type Search } from '../stats/sharpe/luck';
import { minimumTrackRecord, probabilisticSharpe, standardError } from '../stats/sharpe/psr';
import type { Annual } from '../stats/units';
import type { Scorecard } from './checks';
import type { Count } from './count';
import { haircutOf, multipleTests } from './multiple-tests';
import type { CheckResult, Report, WhatIf } from './report';
import { LEAST_OBSERVATIONS, ratioAt } from './sample';
import type { Settings } from './settings';
import { verdictOf } from './verdict';
import { countsToShow, luckyWinners } from './what-if';

export interface Case extends Pick<Report, 'reading' | 'loSharpe' | 'stability'> {
  search: Search;
  count: Count;
  /** The index of the audited trial in `count.own`. */
  audited: number;
  settings: Settings;
  scorecard: Scorecard;
}

/** Assembles the report, for returns and for a claim alike. */
export function judge({ search, count, audited, settings, scorecard, reading, loSharpe, stability }: Case): Report {
  const { track } = search;
  const { total, recorded, declared } = count;
  const ratio = ratioAt(reading.periodsPerYear);
  const toPass = sharpeToPass(search, settings.luckThreshold);
  const checkFailed = scorecard.checks.some(({ status }) => status === 'failed');
  const outcomeAt = (trials: number, dsr: number): NonNullable<WhatIf['outcome']> => {
    const luck = luckAt(search, trials);
    const findings = {
      observations: track.observations,
      luck,
      dsr,
      checkFailed,
      counted: trials > 1 || declared !== null,
    };
    return { luck, sharpeToPass: ratio(toPass(trials)), verdict: verdictOf(findings, settings) };
  };
  const whatIf = (trials: number): WhatIf => {
    const height = hurdleAt(search, trials);
    const dsr = probabilisticSharpe(track, height);
    return { trials, hurdle: ratio(height), dsr, outcome: trials < search.withReturns ? null : outcomeAt(trials, dsr) };
  };
  const { hurdle, dsr } = whatIf(total);
  const outcome = outcomeAt(total, dsr);
  const breakEven = largestCount(search.withReturns, (trials) => luckAt(search, trials) <= settings.luckThreshold);
  const [sharpe, deflatedEdge] = [ratio(track.sharpe), ratio(track.sharpe - hurdle.perPeriod)];
  const positive = track.sharpe > 1e-9;
  const { walkForward, purgedCv } = scorecard.details;
  const estimates = {
    Reported: sharpe,
    'Walk-forward': walkForward?.sharpe,
    'Purged CV': purgedCv?.sharpe,
    Deflated: deflatedEdge,
  };
  const report: Report = {
    schemaVersion: 1,
    ...outcome,
    psr: probabilisticSharpe(track),
    dsr,
    reading,
    trials: {
      total,
      recorded,
      declared,
      withReturns: reading.kind === 'claim' ? 0 : search.withReturns,
      withSharpe: count.known.count,
      effective: effectiveTrials(search, total),
      breakEven,
    },
    sharpe,
    hurdle,
    deflatedEdge,
    sharpeForDsr: ratio(hurdle.perPeriod + phiInverse(settings.dsrThreshold) * standardError(track)),
    // The hurdle and the standard error both shrink with the root of the sample's length.
    observationsToPass: positive
      ? Math.max(LEAST_OBSERVATIONS, Math.ceil(track.observations * (toPass(total) / track.sharpe) ** 2))
      : null,
    skew: track.skew,
    kurtosis: track.kurtosis,
    minTrackRecord: positive ? minimumTrackRecord(track) : null,
    minBacktest: positive && sharpe.annual ? minimumBacktest(sharpe.annual as Annual, total) : null,
    falseFindChance: falseFindChance(settings.luckThreshold, total),
    loSharpe,
    resamples: search.resampled?.maxima.length ?? null,
    checks: [dsrCheck(dsr, hurdle, deflatedEdge, settings), ...scorecard.checks],
    ...scorecard.details,
    stability,
    whatIf: countsToShow([total, search.withReturns], breakEven).map(whatIf),
    luckyWinners: luckyWinners(search, total, toPass(total)),
    waterfall: Object.entries(estimates).flatMap(([name, value]) =>
      value ? [haircutOf(name, value, track.sharpe)] : [],
    ),
    ...multipleTests(search, count, audited, settings.luckThreshold, ratio),
    settings,
    unavailable: {},
  };
  return { ...report, unavailable: reasonsForNulls(report) };
}

function dsrCheck(
  dsr: number,
  hurdle: Report['hurdle'],
  edge: Report['hurdle'],
  { dsrThreshold }: Settings,
): CheckResult {
  const passed = dsr >= dsrThreshold;
  const standing =
    edge.perPeriod <= 0
      ? 'is below the hurdle'
      : passed
        ? 'clears the hurdle safely'
        : 'clears the hurdle, within its own error';
  return {
    id: 'dsr',
    title: 'DSR',
    about: `The deflated Sharpe ratio is the probability that the true Sharpe ratio is above the hurdle. It passes at ${+(100 * dsrThreshold).toFixed(2)}%.`,
    status: passed ? 'passed' : 'failed',
    finding: `The Sharpe ratio ${standing}.`,
    figures: [
      { label: 'DSR', share: dsr },
      { label: 'Hurdle', sharpe: hurdle },
      { label: 'Deflated edge', sharpe: edge },
    ],
  };
}

function reasonsForNulls(report: Report): Record<string, string> {
  const noFrequency = 'Needs the number of periods in a year.';
  const notPositive = 'Needs a positive Sharpe ratio.';
  const reasons: [name: string, value: unknown, reason: string][] = [
    ['annual', report.sharpe.annual, noFrequency],
    ['breakEven', report.trials.breakEven, 'Luck is too high even with only the trials whose returns are at hand.'],
    ['observationsToPass', report.observationsToPass, notPositive],
    ['minTrackRecord', report.minTrackRecord, notPositive],
    ['minBacktest', report.minBacktest, report.sharpe.annual === null ? noFrequency : notPositive],
    ['loSharpe', report.loSharpe, 'Needs returns with memory, at a known frequency.'],
    ['resamples', report.resamples, 'The bootstrap needs the returns of several trials.'],
    ['stability', report.stability, 'Shown for a long enough series where walk-forward cannot run.'],
  ];
  return Object.fromEntries([
    ...reasons.filter(([, value]) => value === null).map(([name, , reason]) => [name, reason]),
    ...report.checks.filter(({ status }) => status === 'not-run').map(({ id, finding }) => [id, finding]),
  ]);
}
