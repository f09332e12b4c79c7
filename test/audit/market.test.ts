import assert from 'node:assert/strict';
import fc from 'fast-check';
import { audit, checkClaim } from '../../src';
import { followedMarkets } from '../../src/audit/luck/following';
import { fitAlphas, leastSharpeLeft } from '../../src/stats/series/alpha';
import { allNear, near, refuses } from '../support/assert';
import { market, stockPicks } from '../support/searches';
import { coinFlips, generator, series, sharpe, times, trials, withSharpe } from '../support/simulate';
import { python } from '../support/workspace';

const moves = market(1, 1260, 1.4);
const benchmark = { name: 'market', returns: moves };
const against = (returns, rest = {}) => audit({ returns, periodsPerYear: 252, trials: 1, benchmark, ...rest });
const own = (seed, edge) => withSharpe(trials(seed, 1260)[0], edge);
const plus = (a, b, weight = 1) => a.map((value, row) => value + weight * b[row]);

describe('the regression on the market', () => {
  const factors = trials(1, 80, 2, 3);
  const returns = series(80, (row) => 0.7 * factors[0][row] - 0.2 * factors[1][row] + 0.01 * Math.sin(row * row));
  const [fit] = fitAlphas([returns], factors);

  it('gives NumPy’s least squares, and White’s standard error of alpha', () => {
    const theirs = python(`import numpy as np
y = np.array([${returns}]); X = np.column_stack([np.ones(80), [${factors[0]}], [${factors[1]}]])
b = np.linalg.lstsq(X, y, rcond=None)[0]; P = np.linalg.pinv(X)
print([*map(float, b), float(np.sqrt(((P[0] * (y - X @ b)) ** 2).sum()))])`);
    const error = Math.hypot(...fit.influence.map((value) => value - fit.alpha)) / 80;
    allNear([fit.alpha, ...fit.betas, error], JSON.parse(theirs));
  });

  it('fits a late starter on its own rows', () => {
    const [late] = fitAlphas([returns.slice().fill(NaN, 0, 30)], factors);
    const [cut] = fitAlphas(
      [returns.slice(30)],
      factors.map((factor) => factor.slice(30)),
    );
    allNear([late.alpha, ...late.betas, late.observations], [cut.alpha, ...cut.betas, 50]);
  });

  it('ignores a factor that is given twice', () => {
    near(fitAlphas([returns], [...factors, factors[0]])[0].alpha, fit.alpha);
  });

  it('finds the least Sharpe ratio left by a search over correlations', () => {
    const left = times(999, (step) => (1.3 - (step / 1000) * 0.5) / Math.sqrt(1 - (step / 1000) ** 2));
    near(leastSharpeLeft(1.3, 0.5), Math.min(...left), 1e-5);
  });
});

describe('skill, not the market', () => {
  it('calls coin flips on a rising market luck, and says that it is the market', () => {
    const random = generator(1);
    const report = against(times(20, () => coinFlips(random, moves, 47, 20)));
    assert.ok(report.luckAgainstZero < 0.05);
    assert.deepEqual([report.verdict, report.luck], ['luck', report.exposure.luck]);
    assert.match(report.explanation.headline, /market/);
  });

  it('passes a market-neutral edge that is below the market’s Sharpe ratio', () => {
    assert.equal(against([own(2, 1.2)]).verdict, 'credible');
  });

  it('reports beta, alpha and the strategy’s own Sharpe ratio', () => {
    const returns = plus(own(3, 2), moves, 0.5);
    const report = against([returns]);
    near(report.exposure.beta, 0.5, 0.06);
    near(report.exposure.alpha, 2 * 0.01 * Math.sqrt(252), 0.03);
    near(report.sharpe.perPeriod, sharpe(returns));
  });

  it('passes at the Sharpe ratio to pass, at the same beta', () => {
    const returns = plus(own(4, 0.2), moves);
    const lifted = withSharpe(returns, against([returns]).sharpeToPass.annual);
    near(against([lifted]).luck, 0.05, 0.02);
  });

  it('never passes the benchmark itself, levered or rounded', () => {
    for (const returns of [moves, moves.map((move) => +(2 * move).toFixed(4))]) {
      assert.deepEqual([against([returns]).verdict, against([returns]).luck], ['luck', 1]);
    }
  });

  it('takes cash off the returns, where a regression would have nothing to go on', () => {
    const returns = own(5, 1.5);
    const cash = { name: 'bills', returns: new Float64Array(1260).fill(0.0008) };
    const { exposure, verdict } = against([returns], { benchmark: cash });
    near(exposure.sharpe.perPeriod, sharpe(returns.map((value) => value - 0.0008)));
    assert.deepEqual([exposure.kind, verdict], ['cash', 'luck']);
  });

  it('leaves the question open when the benchmark shares too few rows', () => {
    const returns = moves.slice().fill(NaN, 10);
    assert.equal(against([own(6, 2)], { benchmark: { name: 'short', returns } }).verdict, 'unbenchmarked');
  });

  it('refuses a benchmark that is not on the same rows', async () => {
    await refuses(() => against([moves], { benchmark: { name: 'x', returns: moves.slice(1) } }), 'bad-option', /rows/);
    await refuses(() => against([moves], { benchmark: 'SPY' }), 'bad-option', /'none'/);
  });

  it('has the same luck against the benchmark when a strategy is levered or adds the market', () => {
    const amount = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(
        fc.nat(),
        fc.integer({ min: 1, max: 4 }),
        amount(0.1, 10),
        amount(-2, 2),
        (seed, count, lever, beta) => {
          const random = generator(seed);
          const returns = times(count, () => stockPicks(random, moves, 0.5));
          const changed = returns.map((column) => plus(column, moves, beta).map((value) => lever * value));
          const luckOf = (columns) => against(columns, { column: 0, trials: 9, settings: { blocks: 2 } }).exposure.luck;
          near(luckOf(changed), luckOf(returns), 1e-6);
        },
      ),
      { numRuns: 15, seed: 1 },
    );
  });
});

describe('a Sharpe ratio without returns', () => {
  const CASES = [
    ['is judged against zero when it is a bare claim', undefined, 'credible'],
    ['is unbenchmarked while the question is open', 'unknown', 'unbenchmarked'],
    ['is luck when the benchmark did nearly as well', { name: 'index', sharpe: 1.1 }, 'luck'],
    ['passes when it is far above the benchmark', { name: 'index', sharpe: 0.4 }, 'credible'],
  ] as const;
  for (const [behaviour, given, verdict] of CASES) {
    it(behaviour, () =>
      assert.equal(checkClaim({ sharpe: 1.2, years: 10, trials: 1, benchmark: given }).verdict, verdict),
    );
  }

  it('says that a bare claim is judged against zero', () => {
    assert.match(checkClaim({ sharpe: 1.2, years: 10, trials: 1 }).explanation.why, /against zero/);
  });
});

describe('the market that a series follows', () => {
  const markets = ['stocks', 'bonds', 'gold', 'copper'].map((name, seed) => ({
    name,
    asset: name,
    returns: market(10 + seed, 1260),
  }));
  const [stocks, bonds, gold] = markets.map(({ returns }) => returns);
  const CASES = [
    ['one that it times', coinFlips(generator(1), bonds, 40, 40), /^bonds$/],
    ['one that it trades long and short', gold.map((move, row) => (row % 14 < 7 ? move : -move)), /^gold$/],
    [
      'all that it rotates among',
      series(1260, (row) => [stocks, bonds, gold][Math.floor(row / 21) % 3][row]),
      /^(?!.*copper)\w+ \+ \w+ \+ \w+$/,
    ],
    [
      'the next row, where returns carry the signal’s date',
      series(1260, (row) => stocks[row + 1]),
      /^stocks, next row$/,
    ],
    ['none that is unrelated', own(7, 1), /^undefined$/],
  ] as const;
  for (const [which, returns, name] of CASES) {
    it(`is ${which}`, () => assert.match(String(followedMarkets(markets, returns)?.name), name));
  }
});
