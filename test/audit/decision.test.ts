import fc from 'fast-check';
import assert from 'node:assert/strict';
import { compareReturns } from '../../src/audit/decision/comparison';
import { atCost, costsOf, type Trading } from '../../src/audit/decision/costs';
import { paramsOfNames } from '../../src/audit/decision/parameter-names';
import { parametersOf } from '../../src/audit/decision/parameters';
import { ratioAt } from '../../src/audit/sample';
import { mapView } from '../../src/present/decision/parameters';
import { typedNumber } from '../../src/present/typed-number';
import { near, refuses } from '../support/assert';
import { cluster, finish, generator, series, sharpe, times, trials } from '../support/simulate';

const ratio = ratioAt(252);

describe('costs', () => {
  const [returns] = trials(1, 1000, 1, 2.5);
  const trading: Trading = { traded: series(1000, (row) => (row % 4 ? 0 : 2)), source: 'positions', paidBps: 0 };
  const costsAt = (own, traded) =>
    costsOf({ returns: own, trading: traded, periodsPerYear: 252, sharpeToPass: 0.05, ratio });
  const less = (bps) => returns.map((value, row) => value - (bps / 1e4) * trading.traded[row]);
  const costs = costsAt(returns, trading);

  it('counts turnover by the year', () => near(costs.turnover, 126));

  it('leaves no mean return at the break-even cost', () => near(sharpe(less(costs.breakEvenBps)), 0));

  it('reaches the line to pass where the verdict is lost', () => near(sharpe(less(costs.verdictLostBps)), 0.05, 1e-7));

  it('gives each level of the slider the Sharpe ratio of the returns at that cost', () => {
    for (const level of costs.curve) near(level.sharpe.perPeriod, sharpe(less(level.bps)));
  });

  it('has one break-even cost, whatever has been charged on the way', () => {
    const cost = fc.integer({ min: 0, max: 100 });
    fc.assert(
      fc.property(cost, cost, (first, second) => {
        const charged = atCost(...atCost(returns, trading, first), second);
        near(sharpe(charged[0]), sharpe(less(second)));
        near(costsAt(...charged).breakEvenBps, costs.breakEvenBps);
      }),
    );
  });

  it('does not charge returns that are net of an unknown cost', () => {
    assert.equal(atCost(returns, { ...trading, paidBps: null }, 5)[0], returns);
  });
});

describe('parameters in names', () => {
  const cases = {
    'ma_5_50 ma_5_100 ma_10_50': { 'ma 1': 5, 'ma 2': 50 },
    'fast=5,slow=50 fast=5,slow=100 fast=10,slow=50': { fast: 5, slow: 50 },
    'rsi14_stop0p5 rsi21_stop0p5 rsi14_stop1': { rsi: 14, stop: 0.5 },
    'z_-1.5 z_-2 z_1': { z: -1.5 },
    'mom-20 mom-40 mom-60 baseline': { mom: 20 },
    '(5,50) (5,100) (10,50)': { 'parameter 1': 5, 'parameter 2': 50 },
    'ema_5 sma_5 ema_10 sma_10': { kind: 'ema', parameter: 5 },
    'ma_5_seed_1 ma_5_seed_2 ma_10_seed_1': { ma: 5 },
    'trial_4 trial_9 trial_11': {},
    's0 s1 s2 s3': {},
  };
  for (const [names, params] of Object.entries(cases)) {
    it(`reads ${names}`, () => assert.deepEqual(Object.fromEntries(paramsOfNames(names.split(' '), 0)[0]), params));
  }
});

describe('the map of parameters', () => {
  const names = [5, 10, 20, 100].flatMap((fast) => [30, 60, 90].map((slow) => `f${fast}_s${slow}`));
  const mapOf = (sharpes, audited) => parametersOf(paramsOfNames(names, audited), sharpes, audited, ratio);
  const rising = names.map((_, index) => index);

  it('orders an axis by number', () => assert.deepEqual(mapOf(rising, 0).axes[0].values, [5, 10, 20, 100]));

  it('takes the median of the eight cells around an inner one', () => {
    assert.deepEqual([mapOf(rising, 4).neighbourCount, mapOf(rising, 4).neighbours.perPeriod], [8, 4]);
  });

  it('takes the three cells around a corner', () => assert.equal(mapOf(rising, 11).neighbours.perPeriod, 8));

  for (const [rest, shape] of [
    [0.9, 'plateau'],
    [0.6, 'slope'],
    [0.1, 'spike'],
  ] as const) {
    it(`calls it a ${shape} when the neighbours keep ${rest}`, () => {
      assert.equal(mapOf(names.map(() => +rest).with(4, 1), 4).shape, shape);
    });
  }

  describe('of a random search', () => {
    const random = generator(1);
    const points = [[0.5, 0.5], ...times(200, () => [random.uniform(), random.uniform()])];
    const sharpes = points.map(([x, y]) => 1 - Math.hypot(x - 0.5, y - 0.5));
    const params = points.map(([x, y]) => Object.entries({ x, y }));
    const parameters = parametersOf(params, sharpes, 0, ratio);

    it('takes the nearest trials', () => {
      assert.equal(parameters.onGrid, false);
      near(parameters.neighbours.perPeriod, sharpes.toSorted((a, b) => b - a)[5], 0.02);
    });

    it('is drawn in bands that hold every trial', () => {
      const rows = sharpes.map((value, index) => ({ name: `t${index}`, sharpe: ratio(value) }));
      const cells = mapView(parameters, rows as never, 't0', 0, 1).cells.flat();
      assert.deepEqual([cells.length, cells.reduce((sum, cell) => sum + (cell?.trials ?? 0), 0)], [256, 201]);
    });
  });
});

describe('a comparison', () => {
  const [good, poor] = finish(cluster(generator(2), 1000, 2, 0.9), (column) => (column ? 0 : 1.5));
  const compare = (a, b) =>
    compareReturns({ first: { name: 'a', returns: a }, second: { name: 'b', returns: b }, periodsPerYear: 252 });

  it('names the better of two', () => assert.equal(compare(poor, good).better, 'second'));

  it('uses the rows that both have', () => {
    const { observations, difference } = compare(good.slice().fill(NaN, 0, 100), poor.slice().fill(NaN, 900));
    assert.equal(observations, 800);
    near(difference.perPeriod, sharpe(good.subarray(100, 900)) - sharpe(poor.subarray(100, 900)));
  });

  it('splits by regime', () => assert.equal(compare(good, poor).regimes.groups.length, 3));

  it('refuses too few shared rows', () => refuses(() => compare(good.slice().fill(NaN, 10), poor), 'no-returns', /10/));

  it('refuses a flat side', () => refuses(() => compare(good, new Float64Array(1000)), 'flat', /"b"/));
});

describe('a typed number', () => {
  const cases = {
    '1,000': 1000,
    '1 000 000': 1e6,
    '1,234.5': 1234.5,
    '2,5': 2.5,
    '0,125': 0.125,
    '−1': -1,
    '1e3': 1000,
  };
  for (const [text, value] of Object.entries({ ...cases, '': undefined, '1,2,3': undefined, many: undefined })) {
    it(`reads "${text}" as ${value}`, () => assert.equal(typedNumber(text), value));
  }
});
