import { oneThread, type Work } from '../core/work';
import { bootstrap } from '../stats/resampling/bootstrap';
import { present } from '../stats/series/moments';
import { autocorrelations, loFactor } from '../stats/sharpe/lo';
import { cautiousError, type Search } from '../stats/sharpe/luck';
import { runChecks } from './checks';
import { stabilityByWindow } from './checks/walk-forward';
import { countTrials } from './count';
import type { Evidence, Sample } from './evidence';
import { judge } from './judge';
import type { Report } from './report';
import { prepare } from './sample';

export function auditReturns(evidence: Evidence, work: Work = oneThread): Report {
  work.step('Resampling');
  const sample = prepare(evidence, work);
  const { columns, described, audited, names, settings } = sample;
  const track = described[audited];
  const own = described.map((trial, column) => ({ ...trial, name: names[column] }));
  const count = countTrials(own, evidence, evidence.periodsPerYear);
  work.step('Resampling');
  const plan = { audited, alpha: settings.luckThreshold, seed: settings.seed };
  const search: Search = {
    track,
    ...cautiousError(track, track.autocorrelation),
    known: count.known,
    withReturns: columns.length,
    resampled: columns.length > 1 ? bootstrap(columns, described, plan, work) : null,
  };
  const scorecard = runChecks(sample, auditReturns);
  const isPresent = (value: number): boolean => !Number.isNaN(value);
  return judge({
    search,
    count,
    audited,
    settings,
    scorecard,
    reading: {
      column: names[audited],
      kind: 'returns',
      periodsPerYear: evidence.periodsPerYear ?? null,
      observations: track.observations,
      from: evidence.times ? sample.label(columns[audited].findIndex(isPresent)) : null,
      to: evidence.times ? sample.label(columns[audited].findLastIndex(isPresent)) : null,
    },
    loSharpe: loSharpe(sample),
    stability: scorecard.details.walkForward ? null : stabilityByWindow(sample),
  });
}

function loSharpe({ columns, described, audited, evidence: { periodsPerYear } }: Sample): number | null {
  const { autocorrelation, observations, mean, sharpe } = described[audited];
  if (!periodsPerYear || Math.abs(autocorrelation) < 2 / Math.sqrt(observations)) return null;
  // Far lags add more noise than memory, so they stop at a month of days.
  const lags = Math.min(21, Math.ceil(periodsPerYear) - 1, Math.floor(observations / 4));
  const factor = loFactor(periodsPerYear, autocorrelations(present(columns[audited]), mean, lags));
  return factor && factor * sharpe;
}
