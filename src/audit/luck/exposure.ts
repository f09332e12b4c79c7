// Skill, not the market: the luck of what is left after the benchmark.
import { bootstrap } from '../../stats/resampling/bootstrap';
import { fitAlphas, leastSharpeLeft, type AlphaFit } from '../../stats/series/alpha';
import { moments, type Moments } from '../../stats/series/moments';
import { cautiousError, type Search } from '../../stats/sharpe/luck';
import type { PerPeriod } from '../../stats/units';
import { knownTrials, type Count } from '../count';
import type { Benchmark, Sample } from '../evidence';
import type { Exposure } from '../report';
import { LEAST_OBSERVATIONS } from '../sample';
import { rowsOfDays } from '../windows';
import { meanOfTests, testOfSearch, type LuckTest } from './luck-test';

/** The trials after the benchmark. */
export interface AfterBenchmark {
  figures: Omit<Exposure, 'luck'>;
  /** These give its luck at any count. */
  tests: LuckTest[];
  columns: Float64Array[];
  /** Of the audited trial. */
  track: Moments;
  error: number;
  blocks: number;
  slope: number;
}

/** A timing rule holds its exposure for weeks, so blocks are a month long, and then two. The p-values are averaged. */
const BLOCK_DAYS = [21, 42];
const LEAST_BLOCKS = 16;
const MOST_BLOCKS = 256;
/** Past this R², all that is left of a series is the rounding of its prices. */
const HOLDS_BENCHMARK = 0.9999;

/** Cash comes off the returns; markets are regressed on. */
export function fitsTo(
  { returns, name, parts, cash }: Benchmark,
  { columns, riskFree }: Pick<Sample, 'columns' | 'riskFree'>,
): AlphaFit[] {
  const factors = (parts ?? [{ name, returns }]).map((part) => part.returns.map((value) => value - riskFree));
  if (!cash) return fitAlphas(columns, factors);
  const overCash = columns.map((values) => values.map((value, row) => value - factors[0][row]));
  return fitAlphas(overCash, []);
}

function blockCounts({ rows, evidence }: Sample, observations: number): number[] {
  const counts = BLOCK_DAYS.map((days) => {
    const wanted = Math.floor(observations / rowsOfDays(days, evidence.periodsPerYear));
    const inObservations = Math.min(MOST_BLOCKS, Math.max(LEAST_BLOCKS, wanted));
    // Blocks are cut over all rows, and some of those may lie outside the benchmark's dates.
    return Math.min(rows, Math.floor((inObservations * rows) / observations));
  });
  return [...new Set(counts)];
}

/** The test of a series that only holds its benchmark, which any gain at all would make another series. */
const NOTHING_LEFT: LuckTest = {
  source: 'benchmark',
  statistic: 0,
  slope: 1,
  tail: (_, statistic) => (statistic > 0 ? 0 : 1),
  critical: () => 0,
};

/** Null when the audited trial shares too few rows with the benchmark. */
export function afterBenchmark(benchmark: Benchmark, sample: Sample, count: Count): AfterBenchmark | null {
  const { audited, settings, work, evidence } = sample;
  const fits = fitsTo(benchmark, sample);
  const fit = fits[audited];
  if (fit.observations < LEAST_OBSERVATIONS) return null;
  const columns = fits.map(({ influence }) => influence);
  const described = columns.map(moments);
  const track = described[audited];
  const own = sample.described[audited];
  const nothingLeft = track.flat || fit.explained > HOLDS_BENCHMARK;
  const slope = nothingLeft ? 1 : own.deviation / track.deviation;
  // Trials without returns are taken to hold as much of the benchmark as the audited one.
  const others = count.comparable.map((sharpe) => track.sharpe + slope * (sharpe - own.sharpe));
  const known = knownTrials(described, track, others);
  const cautious = cautiousError(track, track.autocorrelation);
  const plan = { audited, alpha: settings.luckThreshold, seed: settings.seed };
  const searchIn = (blocks: number): Search => {
    const resampled = bootstrap(columns, described, { ...plan, blocks }, work);
    return {
      track,
      error: Math.max(cautious.error, 1 / resampled.tPerSharpe),
      freedom: Math.min(cautious.freedom, blocks - 1),
      known,
      withReturns: columns.length,
      resampled,
    };
  };
  const blocks = blockCounts(sample, fit.observations);
  const searches = nothingLeft ? [] : blocks.map(searchIn);
  const tests = searches.map((search) => testOfSearch('benchmark', search, settings.luckThreshold, slope));
  const names = benchmark.parts?.map(({ name }) => name) ?? [benchmark.name];
  return {
    figures: {
      name: benchmark.name,
      kind: benchmark.cash ? 'cash' : 'market',
      beta: fit.betas.reduce((sum, beta) => sum + beta, 0),
      betas: fit.betas.map((beta, index) => ({ name: names[index], beta })),
      alpha: nothingLeft ? 0 : fit.alpha * (evidence.periodsPerYear ?? 1),
      inMoney: Boolean(evidence.additive),
      explained: fit.explained,
      sharpe: sample.ratio(nothingLeft ? 0 : track.sharpe),
      observations: fit.observations,
      nothingLeft,
    },
    tests: [nothingLeft ? NOTHING_LEFT : meanOfTests(tests)],
    columns,
    track,
    error: Math.max(cautious.error, ...searches.map(({ error }) => error)),
    blocks: blocks[0],
    slope,
  };
}

/** With no returns the beta is unknown, so the benchmark is taken to explain as much as it can. */
export function testAgainstSharpe(search: Search, benchmarkSharpe: PerPeriod, threshold: number): LuckTest {
  const left = (sharpe: number): PerPeriod => leastSharpeLeft(sharpe, benchmarkSharpe) as PerPeriod;
  // Trials that share a market have close Sharpe ratios, however far apart their alphas are.
  const known = search.known.stated ? search.known : { count: 1, variance: 0 };
  const plain = testOfSearch('benchmark', { ...search, known }, threshold);
  return {
    ...plain,
    tail: (trials, sharpe) => plain.tail(trials, left(sharpe)),
    critical: (trials) => Math.hypot(plain.critical(trials), Math.max(0, benchmarkSharpe)),
  };
}
