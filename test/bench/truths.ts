// Searches that test whether the verdict ranks evidence the right way round.
import {
  blend,
  grid,
  keptIfBetter,
  market,
  plateau,
  stockPicks,
  trendRules,
  tunedWeights,
  withBestAveraged,
  withBreak,
  withSignedAverage,
} from '../support/searches';
import { coinFlips, finish, noise, times } from '../support/simulate';

const [FIVE, TEN] = [1260, 2520];
const moves = market(1, TEN);
const benchmark = { name: 'market', returns: moves };
const signals = (r, count, edge?) => finish(noise(r, FIVE, count), edge);
const hill = (i) => 1.5 * Math.exp(-((Math.floor(i / 6) - 2) ** 2 + ((i % 6) - 3) ** 2) / 12);
const flips = (r, long, flat, leverage?) => times(40, () => coinFlips(r, moves, long, flat, leverage));

export interface Truth {
  name: string;
  /** The least and the most share of searches that may come out promising or credible; and credible alone. */
  passes?: [number, number];
  credible?: [number, number];
  /** 'none' unless given; null leaves the question open. */
  benchmark?: typeof benchmark | null;
  make(random): Float64Array[];
}

export const truths: Truth[] = [
  { name: 'coin-one', passes: [0, 0.09], benchmark, make: (r) => [coinFlips(r, moves, 47, 20)] },
  { name: 'coin-40', passes: [0, 0.07], benchmark, make: (r) => flips(r, 47, 20) },
  { name: 'coin-slow-levered', passes: [0, 0.07], benchmark, make: (r) => flips(r, 250, 100, 2) },
  { name: 'stock-picks', passes: [0, 0.065], benchmark, make: (r) => times(40, () => stockPicks(r, moves)) },
  { name: 'coin-no-benchmark', passes: [0, 0], benchmark: null, make: (r) => flips(r, 47, 20) },
  { name: 'best-5-averaged', passes: [0, 0.065], make: (r) => withBestAveraged(signals(r, 50), 5) },
  { name: 'several-averages', passes: [0, 0.065], make: (r) => withBestAveraged(signals(r, 50), 3, 5, 10, 20) },
  { name: 'signed-average', passes: [0, 0.065], make: (r) => withSignedAverage(signals(r, 30), 8) },
  { name: 'tuned-weights', passes: [0, 0.065], make: (r) => tunedWeights(r, signals(r, 20), 200) },
  { name: 'kept-if-better', passes: [0, 0.1], make: (r) => keptIfBetter(signals(r, 50)) },
  {
    name: 'dead-edge',
    passes: [0, 0.05],
    make: (r) => plateau(r, TEN, 5, 0).map((column) => withBreak(column, 0.6, 2.5, -0.5)),
  },
  { name: 'plateau-strong', credible: [0.9, 1], make: (r) => plateau(r, TEN, 30, 2) },
  { name: 'plateau-modest', credible: [0.6, 1], make: (r) => plateau(r, FIVE, 30, 1) },
  { name: 'hill', credible: [0.85, 1], make: (r) => finish(grid(r, TEN, 6), hill) },
  { name: 'one-among-noise', credible: [0.75, 1], make: (r) => finish(noise(r, TEN, 30), (i) => (i ? 0 : 1.5)) },
  {
    name: 'plateau-and-failures',
    credible: [0.8, 1],
    make: (r) => [...plateau(r, TEN, 15, 1.5), ...finish(noise(r, TEN, 15), () => -0.5)],
  },
  { name: 'neutral-beside-market', credible: [0.85, 1], benchmark, make: (r) => finish(noise(r, TEN, 1), () => 1.5) },
  { name: 'alpha-in-40', passes: [0.5, 1], benchmark, make: (r) => times(40, (i) => stockPicks(r, moves, i ? 0 : 1)) },
  {
    name: 'real-5-averaged',
    passes: [0.6, 1],
    make: (r) =>
      withBestAveraged(
        signals(r, 50, (i) => (i < 5 ? 1 : 0)),
        5,
      ),
  },
  {
    name: 'real-all-averaged',
    passes: [0.8, 1],
    make(r) {
      const all = signals(r, 30, () => 0.35);
      return [...all, blend(all)];
    },
  },
  { name: 'real-trend-fine-grid', passes: [0.6, 1], make: (r) => trendRules(r, FIVE, 0.16) },
];
