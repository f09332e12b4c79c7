import { requirePlausibleFrequency } from '../core/periods';
import { refuse } from '../core/refusal';
import { leastSharpeLeft } from '../stats/series/alpha';
import { cautiousError, type Search } from '../stats/sharpe/luck';
import { toPerPeriod, type Annual } from '../stats/units';
import { checksWithoutReturns } from './checks';
import { leakInCode, type CodeEvidence } from './checks/look-ahead';
import { countTrials } from './count';
import { outlookOfClaim } from './decision/outlook';
import type { Params } from './decision/parameter-names';
import type { Declarations, OtherTrials } from './evidence';
import { judge, trialsAsBuilt, type Case } from './judge';
import { declaredRecipes, testOfRecipe } from './luck/building';
import { testAgainstSharpe } from './luck/exposure';
import { testOfSearch } from './luck/luck-test';
import type { Report } from './report';
import { ratioAt } from './sample';
import { requirePositive, settle, type Settings } from './settings';
import { suspicionsOf } from './suspicions/suspicion';
import { tooGood } from './suspicions/too-good';

/** A Sharpe ratio without its returns. */
export interface Claim extends OtherTrials, Declarations {
  /** Annual. */
  sharpe: number;
  years: number;
  name?: string;
  /** 252 by default. */
  periodsPerYear?: number;
  skew?: number;
  /** Raw: 3 for normal returns. */
  kurtosis?: number;
  /** The standard deviation of the trials' annual Sharpe ratios. */
  spread?: number;
  /** The other rows of the same table, with their annual Sharpe ratios. */
  rivals?: { name: string; sharpe: number; params?: Params }[];
  /** By default parameters are read from the names. */
  params?: Params;
  /**
   * The benchmark's annual Sharpe ratio over the same years. Left out, the claim is judged against zero.
   * 'unknown' leaves the question open, so that a result which passes is unbenchmarked.
   */
  benchmark?: { name: string; sharpe: number } | 'none' | 'unknown';
  settings?: Partial<Settings>;
}

export function auditClaim(claim: Claim, code?: CodeEvidence): Report {
  const { years, periodsPerYear = 252, skew = 0, kurtosis = 3, spread, name = 'claimed Sharpe ratio' } = claim;
  if (!(Math.abs(claim.sharpe) < 1000)) refuse('bad-option', `${claim.sharpe} is not an annual Sharpe ratio.`);
  requirePositive('years', years ?? NaN);
  requirePositive('periodsPerYear', periodsPerYear);
  requirePlausibleFrequency(periodsPerYear);
  requirePositive('spread', spread);
  if (!(kurtosis >= 1 + skew ** 2 && kurtosis < 1e9)) {
    refuse(
      'bad-option',
      `No returns have skew ${skew} and kurtosis ${kurtosis}. Kurtosis is raw (3 for normal returns) and at least 1 + skew².`,
    );
  }
  const observations = Math.round(years * periodsPerYear);
  if (observations < 2)
    refuse('bad-option', `A sample needs two periods or more, and ${years} × ${periodsPerYear} a year is fewer.`);
  const own = [{ name, sharpe: claim.sharpe }, ...(claim.rivals ?? [])].map((trial) => ({
    name: trial.name,
    sharpe: toPerPeriod(trial.sharpe as Annual, periodsPerYear),
    observations,
  }));
  const count = countTrials({ listed: own, distinct: own, copies: 0, audited: own[0] }, claim, periodsPerYear);
  if (spread)
    count.known = count.published = { count: count.total, variance: spread ** 2 / periodsPerYear, stated: true };
  const track = { sharpe: own[0].sharpe, observations, skew, kurtosis };
  const search: Search = { track, ...cautiousError(track, null), known: count.known, withReturns: 1, resampled: null };
  const settings = settle(claim.settings);
  const { picking, ...against } = againstBenchmark(claim.benchmark, search, periodsPerYear, settings);
  const tested = { ...search, columns: [], audited: 0, blocks: 0, sharpe: track.sharpe, slope: 1 };
  const building = declaredRecipes(claim).map((recipe) => testOfRecipe(recipe, tested, settings));
  const builtFrom = trialsAsBuilt({ search, count, settings, building });
  const params = [claim, ...(claim.rivals ?? [])].map((trial) => trial.params);
  return judge({
    outlook: outlookOfClaim({ count, error: search.error, builtFrom }, own, params, periodsPerYear),
    ...against,
    search,
    count,
    audited: 0,
    isWinner: own.every(({ sharpe }) => sharpe <= track.sharpe),
    settings,
    picking: [testOfSearch('search', search, settings.luckThreshold), ...picking],
    building,
    suspicions: suspicionsOf([leakInCode(code), tooGood(search, periodsPerYear)], claim.checked),
    scorecard: checksWithoutReturns(),
    code,
    reading: { column: name, kind: 'claim', periodsPerYear, observations, active: observations, from: null, to: null },
    loSharpe: null,
    stability: null,
  });
}

function againstBenchmark(
  given: Claim['benchmark'],
  search: Search,
  periodsPerYear: number,
  settings: Settings,
): Pick<Case, 'picking' | 'exposure' | 'benchmark' | 'judgedAgainst'> {
  const without = { picking: [], exposure: null, benchmark: null };
  if (!given) return { ...without, judgedAgainst: 'bare-claim' };
  if (given === 'none') return { ...without, judgedAgainst: 'none-needed' };
  if (given === 'unknown') return { ...without, judgedAgainst: 'unknown' };
  if (!(Math.abs(given.sharpe) < 1000)) refuse('bad-option', 'The benchmark of a claim needs an annual Sharpe ratio.');
  const { name } = given;
  const { sharpe, observations } = search.track;
  const theirs = toPerPeriod(given.sharpe as Annual, periodsPerYear);
  const ratio = ratioAt(periodsPerYear);
  const noRegression = { beta: null, betas: [], alpha: null, inMoney: false, explained: null, nothingLeft: false };
  return {
    picking: [testAgainstSharpe(search, theirs, settings.luckThreshold)],
    exposure: { name, kind: 'sharpe', ...noRegression, sharpe: ratio(leastSharpeLeft(sharpe, theirs)), observations },
    benchmark: { name, observations, sharpe: ratio(theirs), difference: ratio(sharpe - theirs), pValue: null },
    judgedAgainst: 'benchmark',
  };
}
