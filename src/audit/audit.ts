import { oneThread, type Work } from '../core/work';
import { bootstrap } from '../stats/resampling/bootstrap';
import { present } from '../stats/series/moments';
import { autocorrelations, loFactor } from '../stats/sharpe/lo';
import { cautiousError, type Search } from '../stats/sharpe/luck';
import { runChecks } from './checks';
import { compareWithBenchmark } from './checks/benchmark';
import type { CodeEvidence } from './checks/look-ahead';
import { stabilityByWindow } from './checks/walk-forward';
import { countTrials, type Count } from './count';
import { outlookOfSample } from './decision/outlook';
import type { Evidence, Sample } from './evidence';
import { judge, trialsAsBuilt } from './judge';
import { declaredRecipes, recipesIn, testOfRecipe, type BuildingTest } from './luck/building';
import { afterBenchmark, type AfterBenchmark } from './luck/exposure';
import { luckOf, testOfSearch, type LuckTest } from './luck/luck-test';
import type { Report } from './report';
import { prepare } from './sample';
import { findSuspicions } from './suspicions';

export function auditReturns(evidence: Evidence, work: Work = oneThread): Report {
  work.step('Resampling');
  return auditSample(prepare(evidence, work));
}

export function auditSample(sample: Sample, code?: CodeEvidence): Report {
  const { evidence, settings, work } = sample;
  const { benchmark } = evidence;
  const count = countTrials(sample.own, evidence, evidence.periodsPerYear);
  work.step('Resampling');
  const search = searchOf(sample, count);
  const after = typeof benchmark === 'object' ? afterBenchmark(benchmark, sample, count) : null;
  const picking = [testOfSearch('search', search, settings.luckThreshold), ...(after?.tests ?? [])];
  const building = buildingTests(sample, search, after, picking);
  const scorecard = runChecks(sample);
  const builtFrom = trialsAsBuilt({ search, count, settings, building });
  work.step('What to expect');
  const outlook = outlookOfSample(sample, { count, error: search.error, builtFrom }, after);
  return judge({
    outlook,
    search,
    count,
    audited: sample.auditedInEvidence,
    isWinner: sample.isWinner,
    settings,
    scorecard,
    picking,
    building,
    exposure: after?.figures ?? null,
    judgedAgainst: after ? 'benchmark' : judgedWithout(benchmark),
    benchmark: after && typeof benchmark === 'object' ? compareWithBenchmark(benchmark, sample) : null,
    suspicions: findSuspicions(sample, search, after, outlook.unseen, code),
    code,
    reading: readingOf(sample),
    loSharpe: loSharpe(sample),
    stability: scorecard.details.walkForward ? null : stabilityByWindow(sample),
  });
}

function judgedWithout(benchmark: Evidence['benchmark']): Report['judgedAgainst'] {
  if (benchmark === 'none') return 'none-needed';
  return benchmark ? 'too-few-rows' : 'unknown';
}

function searchOf({ columns, described, audited, settings, work }: Sample, { known }: Count): Search {
  const track = described[audited];
  const plan = { audited, alpha: settings.luckThreshold, seed: settings.seed };
  return {
    track,
    ...cautiousError(track, track.autocorrelation),
    known,
    withReturns: columns.length,
    resampled: columns.length > 1 ? bootstrap(columns, described, plan, work) : null,
  };
}

function buildingTests(
  sample: Sample,
  search: Search,
  after: AfterBenchmark | null,
  picking: LuckTest[],
): BuildingTest[] {
  const { columns, audited, settings, evidence, rows } = sample;
  // How the winner was built cannot change a verdict that is luck at every count.
  const mayPass = luckOf(picking, columns.length) <= settings.luckThreshold;
  const recipes = [...declaredRecipes(evidence), ...(mayPass ? recipesIn(sample) : [])];
  const { track, error, freedom, resampled } = search;
  const own = { columns, audited, sharpe: track.sharpe, error, freedom, slope: 1, blocks: resampled?.blocks ?? rows };
  const series = after && !after.figures.nothingLeft ? [own, { ...own, ...after, sharpe: after.track.sharpe }] : [own];
  return recipes.flatMap((recipe) => series.map((on) => testOfRecipe(recipe, on, settings)));
}

function readingOf(sample: Sample): Report['reading'] {
  const { evidence, names, audited, described, label } = sample;
  const returns = evidence.returns[sample.auditedInEvidence];
  const isPresent = (value: number): boolean => !Number.isNaN(value);
  return {
    column: names[audited],
    kind: 'returns',
    periodsPerYear: evidence.periodsPerYear ?? null,
    observations: described[audited].observations,
    active: returns.reduce((count, value) => count + Number(Math.abs(value) > 0), 0),
    from: evidence.times ? label(returns.findIndex(isPresent)) : null,
    to: evidence.times ? label(returns.findLastIndex(isPresent)) : null,
  };
}

function loSharpe({ columns, described, audited, evidence: { periodsPerYear } }: Sample): number | null {
  const { autocorrelation, observations, mean, sharpe } = described[audited];
  if (!periodsPerYear || Math.abs(autocorrelation) < 2 / Math.sqrt(observations)) return null;
  // Far lags add more noise than memory, so they stop at a month of days.
  const lags = Math.min(21, Math.ceil(periodsPerYear) - 1, Math.floor(observations / 4));
  const factor = loFactor(periodsPerYear, autocorrelations(present(columns[audited]), mean, lags));
  return factor && factor * sharpe;
}
