import type { Report } from './report';

/** Why each of the report's nulls could not be computed. */
export function reasonsForNulls(report: Report): Record<string, string> {
  const noFrequency = 'Needs the number of periods in a year.';
  const notPositive = 'Needs a positive Sharpe ratio.';
  const reasons: [name: string, value: unknown, reason: string][] = [
    ['annual', report.sharpe.annual, noFrequency],
    ['breakEven', report.trials.breakEven, 'Luck is too high even with only the trials whose returns are at hand.'],
    ['exposure', report.exposure, 'Needs a benchmark.'],
    ['built', report.built, 'Nothing shows that the audited trial was built from others.'],
    ['performance', report.performance, 'Needs the returns themselves.'],
    ['unseen', report.unseen, 'Needs rows that played no part in the choice.'],
    ['costs', report.costs, 'Needs positions, weights, turnover or trades.'],
    ['parameters', report.parameters, 'Needs trials whose names or log give their parameters.'],
    ['shortlist', report.shortlist, 'Needs the returns of several trials, on 40 rows or more.'],
    ['observationsToPass', report.observationsToPass, 'Needs a positive Sharpe ratio, after the benchmark too.'],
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
