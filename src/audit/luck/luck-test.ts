// Luck is the largest of several chances. Each is a test, stated in the audited trial's own Sharpe ratio.
import { luckAt, sharpeToPass, type Search } from '../../stats/sharpe/luck';
import type { PerPeriod } from '../../stats/units';

export type LuckSource = 'search' | 'benchmark' | 'building';

/** Counts here leave out copies of a trial, and start at the number of trials that were resampled. */
export interface LuckTest {
  source: LuckSource;
  /** What is tested, per period: the Sharpe ratio, or that of what is left after the benchmark. */
  statistic: number;
  /** How far the statistic moves when the trial's own Sharpe ratio moves by 1. */
  slope: number;
  /** The chance that a search of this many edgeless trials reaches `statistic`. */
  tail(trials: number, statistic: number): number;
  /** The statistic at which that chance falls to the threshold. */
  critical(trials: number): number;
}

export function testOfSearch(source: LuckSource, search: Search, threshold: number, slope = 1): LuckTest {
  return {
    source,
    statistic: search.track.sharpe,
    slope,
    tail: (trials, statistic) => luckAt(search, trials, statistic as PerPeriod),
    critical: sharpeToPass(search, threshold),
  };
}

/** Tests of one statistic that differ only in how they are estimated, as one test. */
export function meanOfTests(tests: LuckTest[]): LuckTest {
  const mean = (of: (test: LuckTest) => number): number =>
    tests.reduce((sum, test) => sum + of(test), 0) / tests.length;
  return {
    ...tests[0],
    tail: (trials, statistic) => mean((test) => test.tail(trials, statistic)),
    critical: (trials) => mean((test) => test.critical(trials)),
  };
}

/** `gain` asks what luck would be if the trial's own Sharpe ratio were that much higher. */
export function luckOf(tests: LuckTest[], trials: number, gain = 0): number {
  return Math.max(...tests.map((test) => test.tail(trials, test.statistic + gain * test.slope)));
}

/** How much higher the trial's own Sharpe ratio has to be to pass every test; negative when it passes. */
export function gainToPass(tests: LuckTest[], trials: number): number {
  return Math.max(...tests.map((test) => (test.critical(trials) - test.statistic) / test.slope));
}

/** How many times the data the same result needs to pass. Critical values shrink with its root. */
export function dataToPass(tests: LuckTest[], trials: number): number | null {
  if (tests.some(({ statistic }) => statistic <= 1e-9)) return null;
  return Math.max(...tests.map((test) => (test.critical(trials) / test.statistic) ** 2));
}

/** The plainest test that fails, since the tests come in that order; else the one nearest to failing. */
export function decidingTest(tests: LuckTest[], trials: number, threshold: number): LuckTest {
  const lucks = tests.map((test) => luckOf([test], trials));
  const failing = lucks.findIndex((luck) => luck > threshold);
  return tests[failing >= 0 ? failing : lucks.indexOf(Math.max(...lucks))];
}
