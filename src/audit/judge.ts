import { phiInverse } from '../stats/distributions';
import {
  cappedHurdle,
  falseFindChance,
  hurdle as hurdleOf,
  largestCount,
  minimumBacktest,
  publishedVariance,
} from '../stats/sharpe/hurdle';
import { effectiveTrials, independentTrialsFor, type Search } from '../stats/sharpe/luck';
import { minimumTrackRecord, probabilisticSharpe, standardError } from '../stats/sharpe/psr';
import type { Annual } from '../stats/units';
import type { Scorecard } from './checks';
import { benchmarkCheck } from './checks/benchmark';
import { dsrCheck } from './checks/dsr';
import { lookAheadCheck, type CodeEvidence } from './checks/look-ahead';
import { chargedAt, type Count } from './count';
import type { Outlook } from './decision/outlook';
import { outweighsSearch } from './decision/unseen';
import type { BuildingTest } from './luck/building';
import { dataToPass, decidingTest, gainToPass, luckOf, type LuckTest } from './luck/luck-test';
import { haircutOf, multipleTests } from './multiple-tests';
import type { Built, CheckResult, Exposure, Haircut, Ratio, Report, WhatIf } from './report';
import { LEAST_OBSERVATIONS, ratioAt } from './sample';
import type { Settings } from './settings';
import { reasonsForNulls } from './unavailable';
import { verdictOf } from './verdict';
import { countsToShow, luckyWinners } from './what-if';

type Passed = 'reading' | 'loSharpe' | 'stability' | 'judgedAgainst' | 'benchmark' | 'suspicions' | 'isWinner';

export interface Case extends Pick<Report, Passed> {
  search: Search;
  count: Count;
  /** The index of the audited trial in `count.own`. */
  audited: number;
  settings: Settings;
  scorecard: Scorecard;
  code: CodeEvidence | undefined;
  /** The tests of having picked the best trial: against zero, and then against the benchmark. */
  picking: LuckTest[];
  building: BuildingTest[];
  exposure: Omit<Exposure, 'luck'> | null;
  outlook: Outlook;
}

type Outcome = NonNullable<WhatIf['outcome']>;

/** The checks of the trial itself that charge for the count. */
const CHARGES = ['dsr', 'benchmark'];

const testsOf = ({ picking, building }: Case): LuckTest[] => [...picking, ...building];

function isCounted({ count }: Case, charged: number): boolean {
  const isSupposed = charged > count.total;
  return charged - count.stubs > 1 || isSupposed || count.declared !== null;
}

function isBenchmarked({ judgedAgainst }: Case): boolean {
  return judgedAgainst !== 'unknown' && judgedAgainst !== 'too-few-rows';
}

/** A check that doubts the search, or charges for it, is no bar once unseen rows have confirmed its pick. */
function afterUnseen(checks: CheckResult[], { outlook }: Case): CheckResult[] {
  if (!outweighsSearch(outlook.unseen)) return checks;
  return checks.map((check) => {
    const isOutweighed = check.status === 'failed' && (check.subject === 'search' || CHARGES.includes(check.id));
    return isOutweighed
      ? { ...check, status: 'weak', finding: `${check.finding} The unseen rows outweigh this.` }
      : check;
  });
}

function outcomeAt(facts: Case, charged: number, dsr: number): Outcome {
  const { search, reading, suspicions, scorecard, settings } = facts;
  const tests = testsOf(facts);
  const luck = luckOf(tests, charged);
  const findings = {
    active: reading.active,
    luck,
    dsr,
    confirmed: outweighsSearch(facts.outlook.unseen),
    suspect: suspicions.some(({ answered }) => !answered),
    counted: isCounted(facts, charged),
    benchmarked: isBenchmarked(facts),
    checkFailed: afterUnseen(scorecard.checks, facts).some(({ status }) => status === 'failed'),
  };
  const sharpeToPass = ratioAt(reading.periodsPerYear)(search.track.sharpe + gainToPass(tests, charged));
  return { luck, sharpeToPass, verdict: verdictOf(findings, settings) };
}

function whatIfAt(facts: Case, trials: number): WhatIf {
  const { search, count, reading } = facts;
  const charged = chargedAt(count, trials);
  const height = cappedHurdle(count.known, charged, search.track.observations);
  const dsr = probabilisticSharpe(search.track, height);
  const outcome = charged < search.withReturns ? null : outcomeAt(facts, charged, dsr);
  return { trials, hurdle: ratioAt(reading.periodsPerYear)(height), dsr, outcome };
}

function publishedFigures({ search: { track }, count, reading }: Case): Report['published'] {
  const height = hurdleOf(publishedVariance(count.published, count.total, track.observations), count.total);
  return { hurdle: ratioAt(reading.periodsPerYear)(height), dsr: probabilisticSharpe(track, height) };
}

/** The costliest of the ways in which the winner was built. */
function builtOf({ building, count }: Case): Built | null {
  const ways = building.map((test) => ({
    kind: test.recipe.kind,
    ingredients: test.recipe.ingredients,
    luck: luckOf([test], count.charged),
  }));
  return ways.toSorted((a, b) => b.luck - a.luck)[0] ?? null;
}

/** How many independent trials the building of the winner amounts to, if it was built. */
export function trialsAsBuilt(facts: Pick<Case, 'search' | 'count' | 'settings' | 'building'>): number | undefined {
  const { search, count, settings, building } = facts;
  const counts = building.map((test) =>
    independentTrialsFor(search, test.critical(count.charged), settings.luckThreshold),
  );
  return counts.length ? Math.max(...counts) : undefined;
}

function trialsOf(facts: Case): Report['trials'] {
  const { search, count, reading, settings } = facts;
  const { total, recorded, declared, charged } = count;
  const passesAt = (trials: number): boolean =>
    luckOf(testsOf(facts), chargedAt(count, trials)) <= settings.luckThreshold;
  return {
    total,
    recorded,
    declared,
    withReturns: reading.kind === 'claim' ? 0 : count.own.length,
    withSharpe: count.published.count,
    effective: Math.max(effectiveTrials(search, charged), trialsAsBuilt(facts) ?? 0),
    breakEven: largestCount(search.withReturns, passesAt),
  };
}

/** Walk-forward and purged CV estimate what the search picks, which says nothing of another trial. */
function waterfallOf({ scorecard, isWinner, outlook }: Case, sharpe: Ratio, deflatedEdge: Ratio): Haircut[] {
  const { walkForward, purgedCv } = scorecard.details;
  const isOwnWalk = isWinner || walkForward?.plan === null;
  const estimates = {
    Reported: sharpe,
    'Walk-forward': isOwnWalk && walkForward?.sharpe,
    'Purged CV': isWinner && purgedCv?.sharpe,
    Deflated: deflatedEdge,
    Unseen: outlook.unseen?.sharpe,
    Expected: outlook.expected.sharpe,
  };
  return Object.entries(estimates).flatMap(([name, value]) => (value ? haircutOf(name, value, sharpe.perPeriod) : []));
}

/** Assembles the report, for returns and for a claim alike. */
export function judge(facts: Case): Report {
  const { search, count, settings, scorecard, reading, picking } = facts;
  const { track } = search;
  const { total, charged } = count;
  const tests = testsOf(facts);
  const ratio = ratioAt(reading.periodsPerYear);
  const { hurdle, dsr } = whatIfAt(facts, total);
  const outcome = outcomeAt(facts, charged, dsr);
  const trials = trialsOf(facts);
  const sharpe = ratio(track.sharpe);
  const deflatedEdge = ratio(track.sharpe - hurdle.perPeriod);
  const positive = track.sharpe > 1e-9;
  const published = publishedFigures(facts);
  const againstBenchmark = picking.filter(({ source }) => source === 'benchmark');
  const exposure = facts.exposure && { ...facts.exposure, luck: luckOf(againstBenchmark, charged) };
  const timesTheData = dataToPass(tests, charged);
  const { costsAt, ...outlook } = facts.outlook;
  const report: Report = {
    schemaVersion: 1,
    ...outcome,
    luckFrom: decidingTest(tests, charged, settings.luckThreshold).source,
    luckAgainstZero: luckOf([picking[0]], charged),
    psr: probabilisticSharpe(track),
    dsr,
    published,
    reading,
    isWinner: facts.isWinner,
    trials,
    counted: isCounted(facts, charged),
    benchmarked: isBenchmarked(facts),
    judgedAgainst: facts.judgedAgainst,
    exposure,
    benchmark: facts.benchmark,
    built: builtOf(facts),
    suspicions: facts.suspicions,
    sharpe,
    hurdle,
    deflatedEdge,
    sharpeForDsr: ratio(hurdle.perPeriod + phiInverse(settings.dsrThreshold) * standardError(track)),
    observationsToPass:
      timesTheData === null ? null : Math.max(LEAST_OBSERVATIONS, Math.ceil(track.observations * timesTheData)),
    skew: track.skew,
    kurtosis: track.kurtosis,
    minTrackRecord: positive ? minimumTrackRecord(track) : null,
    minBacktest: positive && sharpe.annual ? minimumBacktest(sharpe.annual as Annual, total) : null,
    falseFindChance: falseFindChance(settings.luckThreshold, total),
    loSharpe: facts.loSharpe,
    resamples: search.resampled?.maxima.length ?? null,
    ...outlook,
    costs: costsAt(outcome.sharpeToPass.perPeriod),
    checks: afterUnseen(
      [
        dsrCheck({ dsr, hurdle, deflatedEdge, published, settings }),
        ...scorecard.checks,
        benchmarkCheck({ ...facts, exposure }),
        lookAheadCheck(facts.code),
      ],
      facts,
    ),
    ...scorecard.details,
    stability: facts.stability,
    whatIf: countsToShow([total, search.withReturns], trials.breakEven).map((each) => whatIfAt(facts, each)),
    luckyWinners: luckyWinners(search, tests, charged, hurdle.perPeriod),
    waterfall: waterfallOf(facts, sharpe, deflatedEdge),
    ...multipleTests(search, count, facts.audited, settings.luckThreshold, ratio),
    settings,
    unavailable: {},
  };
  return { ...report, unavailable: reasonsForNulls(report) };
}
