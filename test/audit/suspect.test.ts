import assert from 'node:assert/strict';
import { audit, checkClaim } from '../../src';
import { largestFall } from '../../src/stats/series/sharpe-break';
import { near } from '../support/assert';
import { market, withBreak } from '../support/searches';
import { equityOf, series, sharpe, times, trials, withSharpe } from '../support/simulate';

const daily = (returns, rest = {}) =>
  audit({ returns: [returns], periodsPerYear: 252, trials: 1, benchmark: 'none', ...rest });
const kinds = ({ suspicions }) => suspicions.map(({ kind }) => kind);
const edgeless = withSharpe(trials(1, 2520)[0], 0);

describe('too good to be true', () => {
  it('is a daily Sharpe ratio that is surely above 5', () => {
    assert.deepEqual(kinds(daily(withSharpe(edgeless, 7))), ['too-good']);
    assert.equal(checkClaim({ sharpe: 7, years: 10, trials: 1 }).verdict, 'suspect');
  });

  it('is not one that is above 5 within its error', () => {
    assert.deepEqual(kinds(daily(withSharpe(edgeless.slice(0, 252), 5.5))), []);
  });

  it('is not the Sharpe ratio of intraday returns', () => {
    assert.deepEqual(kinds(daily(withSharpe(edgeless, 2), { periodsPerYear: 6048 })), []);
  });

  it('is fewer than five losses', () => {
    const withLosses = (count) => series(500, (row) => (row % 100 === 50 && row < 100 * count ? -0.03 : 0.0006));
    assert.deepEqual([kinds(daily(withLosses(4))), kinds(daily(withLosses(5)))], [['few-losses'], []]);
  });

  it('passes once the user has checked it, and stays in the report', () => {
    const { verdict, suspicions } = daily(withSharpe(edgeless, 7), { checked: true });
    assert.deepEqual([verdict, suspicions[0].answered], ['credible', true]);
  });

  it('is too short when few rows are not flat', () => {
    const { verdict, explanation } = daily(series(500, (row) => (row % 34 ? 0 : 0.003 + row / 1e6)));
    assert.equal(verdict, 'too-short');
    assert.match(explanation.why, /^15 observations that are not flat/);
  });
});

describe('a dead edge', () => {
  it('has its break where a plain loop finds it', () => {
    const returns = withBreak(trials(2, 200)[0], 0.7, 8, -2);
    const falls = times(81, (step) => {
      const row = 100 + step;
      const [a, b] = [sharpe(returns.slice(0, row)), sharpe(returns.slice(row))];
      return (a - b) / Math.sqrt((1 + (a * a) / 2) / row + (1 + (b * b) / 2) / (200 - row));
    });
    const { row, z } = largestFall(returns, 0.5, 0.9);
    near(z, Math.max(...falls));
    assert.equal(row, 100 + falls.indexOf(Math.max(...falls)));
  });

  for (const at of [0.3, 0.7]) {
    it(`is suspect and dated when it died ${100 * at}% of the way through`, () => {
      const { verdict, suspicions } = daily(withBreak(edgeless, at, 5, -0.3), { checked: true });
      assert.equal(verdict, 'suspect');
      near(Number(suspicions[0].since.replace('row ', '')), 2520 * at, 150);
    });
  }

  it('is not one that has only weakened', () => {
    assert.deepEqual(kinds(daily(withBreak(edgeless, 0.6, 4.5, 1.5))), []);
  });

  it('is not a bear market under a steady alpha', () => {
    const moves = withBreak(market(2, 2520, 0), 0.6, 3, -1);
    const returns = withSharpe(edgeless, 2).map((value, row) => 0.3 * value + moves[row]);
    assert.deepEqual(kinds(daily(returns)), ['dead']);
    assert.deepEqual(kinds(daily(returns, { benchmark: { name: 'market', returns: moves } })), []);
  });

  it('is found in the alpha, where the market keeps the returns up', () => {
    const moves = withBreak(market(2, 2520, 0), 0.6, 0.3, 2);
    const returns = withBreak(edgeless, 0.6, 3, -0.3).map((value, row) => 0.3 * value + moves[row]);
    const { suspicions } = daily(returns, { benchmark: { name: 'market', returns: moves } });
    assert.equal(suspicions[0].kind === 'dead' && suspicions[0].of, 'alpha');
  });
});

describe('look-ahead in the data', () => {
  const moves = market(3, 1260, 0.3);
  const prices = equityOf(moves);
  const average = (row) =>
    prices.slice(Math.max(0, row - 49), row + 1).reduce((sum, price, _, all) => sum + price / all.length, 0);
  const trend = prices.map((price, row) => (price > average(row) ? 1 : -1));
  const longOrFlat = trend.map((side) => Math.max(side, 0));
  const momentum = prices.map((price, row) => Math.sign(price - (prices[row - 40] ?? 100)));
  const [blur] = trials(4, 1260);
  const leaky = moves.map((move, row) => Math.sign(0.25 * move + blur[row]));
  const shifted = (position) => position.map((_, row) => position[row - 1] ?? 0);
  const earning = (position) => position.map((size, row) => size * moves[row]);
  const reversal = shifted(moves.map((move) => -Math.sign(move)));
  const assets = [{ name: 'close', returns: moves }];
  const CASES = [
    ['a slow signal that earns its own row', trend, earning(trend), assets, ['follows-own-row']],
    [
      'a score that is traded by its sign',
      prices.map((price, row) => price - average(row)),
      earning(trend),
      assets,
      ['follows-own-row'],
    ],
    ['a long or flat signal with no prices beside it', longOrFlat, earning(longOrFlat), [], ['follows-own-row']],
    ['a signal that knows a little of its own row', leaky, earning(leaky), assets, ['gone-a-row-later']],
    ['momentum that includes its own row', momentum, earning(momentum), assets, ['follows-own-row']],
    ['momentum that is already shifted', shifted(momentum), earning(shifted(momentum)), assets, []],
    ['a signal that earns the next row', trend, earning(shifted(trend)), assets, []],
    ['the same with no prices', longOrFlat, earning(shifted(longOrFlat)), [], []],
    ['a position that is already shifted', shifted(trend), earning(shifted(trend)), assets, []],
    ['a shifted position that lasts one row', reversal, earning(reversal), assets, []],
  ] as const;
  for (const [what, values, returns, traded, expected] of CASES) {
    it(`${expected.length ? 'shows' : 'does not show'} in ${what}`, () => {
      const found = kinds(daily(returns, { positions: [{ name: 'signal', values }], assets: traded }));
      assert.deepEqual(
        found.filter((kind) => kind !== 'dead'),
        expected,
      );
    });
  }

  it('cannot be answered away when the position follows its own row', () => {
    const report = daily(earning(trend), { positions: [{ name: 'signal', values: trend }], assets, checked: true });
    assert.equal(report.verdict, 'suspect');
    assert.match(report.explanation.why, /“signal”.*shift it/);
  });

  it('keeps a name that could be markup out of the sentence', () => {
    const positions = [{ name: '[go](command:quit)', values: trend }];
    assert.match(daily(earning(trend), { positions, assets }).explanation.why, /^The position earns/);
  });
});
