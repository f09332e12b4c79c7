import assert from 'node:assert/strict';
import { audit, checkClaim } from '../../src';
import { stackingTail } from '../../src/stats/built/stacking';
import { hotellingTail } from '../../src/stats/distributions';
import { near } from '../support/assert';
import * as searches from '../support/searches';
import { coinFlips, finish, generator, noise, sharpe, times, trials } from '../support/simulate';

const { bestOf, blend, keptIfBetter, trendRules, tunedWeights, withBestAveraged, withSignedAverage } = searches;
const daily = (returns, rest = {}) => audit({ returns, periodsPerYear: 252, benchmark: 'none', ...rest });
const signals = (count) => trials(3, 1260, count);
const rounded = (columns) => columns.map((column) => column.map((value) => +value.toFixed(4)));

function weightedBySharpe(all, count) {
  const best = bestOf(all, count);
  return [...all, blend(best, best.map(sharpe))];
}

describe('a winner that was built from noise', () => {
  const CASES = [
    ['the average of the best 5', () => withBestAveraged(signals(50), 5), 'blend', 5],
    ['the same in a rounded file', () => rounded(withBestAveraged(signals(50), 5)), 'blend', 5],
    ['the best of several averages', () => withBestAveraged(signals(50), 2, 4, 12), 'blend', 12],
    ['an average with signs turned', () => withSignedAverage(signals(30), 8), 'blend', 8],
    ['a blend that is weighted by Sharpe ratio', () => weightedBySharpe(signals(40), 10), 'blend', 10],
    ['an average of too many to regress on', () => withBestAveraged(trials(3, 120, 200), 80), 'blend', 80],
    ['tuned weights', () => tunedWeights(generator(1), signals(20), 200), 'mixture', 20],
    ['ideas that are kept if they help', () => keptIfBetter(signals(50)), 'stacked', 50],
  ] as const;
  for (const [how, make, kind, ingredients] of CASES) {
    it(`is luck, though it beats the best of N: ${how}`, () => {
      const { verdict, luckAgainstZero, built } = daily(make());
      assert.ok(luckAgainstZero <= 0.05);
      assert.deepEqual([verdict, built.kind, built.ingredients], ['luck', kind, ingredients]);
    });
  }

  it('is seen in an average of timing rules that mostly agree', () => {
    const random = generator(1);
    const moves = searches.market(1, 1260, 1.5);
    const rules = rounded(
      withBestAveraged(
        times(40, () => coinFlips(random, moves, 40, 4)),
        4,
      ),
    );
    assert.equal(daily(rules, { column: 40 }).built.kind, 'blend');
  });

  it('is charged when it is declared, with only the winner at hand', () => {
    const winner = withBestAveraged(signals(50), 5).slice(-1);
    assert.notEqual(daily(winner, { trials: 51 }).verdict, 'luck');
    assert.equal(daily(winner, { trials: 51, combined: 50 }).luckFrom, 'building');
    assert.equal(checkClaim({ sharpe: 1.8, years: 5, trials: 51, combined: 50 }).verdict, 'luck');
  });
});

describe('a real edge', () => {
  const real = trials(4, 1260, 30, 0.5);
  const CASES = [
    ['the average of all trials', () => [...real, blend(real)]],
    ['a fine grid of timing rules', () => trendRules(generator(2), 1260, 0.25)],
    ['a fine grid of smooth signals', () => trendRules(generator(2), 1260, 0.25, (gap) => Math.tanh(20 * gap))],
    ['a grid whose neighbours are alike', () => finish(searches.grid(generator(1), 1260, 6), () => 2)],
    ['a plateau', () => searches.plateau(generator(1), 1260, 30, 2)],
  ] as const;
  for (const [what, make] of CASES) {
    it(`is not charged for building: ${what}`, () => {
      const { luck, built } = daily(make());
      assert.deepEqual([luck <= 0.05, built], [true, null]);
    });
  }

  it('passes as an average of its good signals', () => {
    const all = finish(noise(generator(1), 1260, 50), (index) => (index < 5 ? 1.5 : 0));
    const { verdict, built } = daily(withBestAveraged(all, 5));
    assert.deepEqual([verdict, built.kind], ['credible', 'blend']);
  });
});

describe('the nulls of building', () => {
  it('Hotelling’s tail is that of F: 2.98 is the 5% point of F(10, 10)', () => {
    near(hotellingTail(Math.sqrt((2.978237 * 10 * 19) / 10), 10, 19), 0.05, 1e-6);
  });

  it('the tail of Σ max(z, 0)² agrees with simulation', () => {
    const { normal } = generator(1);
    const sums = times(40_000, () => Math.hypot(...times(12, () => Math.max(normal(), 0))));
    near(stackingTail(3.5, 12, 1e6), sums.filter((t) => t > 3.5).length / sums.length, 0.005);
  });
});
