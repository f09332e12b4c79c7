import fc from 'fast-check';
import assert from 'node:assert/strict';
import { betOn, eValueOf, movesOf, rowsToReach } from '../../src/stats/forecast/betting';
import { drawdownRange } from '../../src/stats/forecast/drawdowns';
import { fieldOf } from '../../src/stats/forecast/field';
import { afterMeasuring, estimateOf } from '../../src/stats/forecast/mixture';
import { trueSharpe } from '../../src/stats/forecast/true-sharpe';
import { moments } from '../../src/stats/series/moments';
import type { PerPeriod } from '../../src/stats/units';
import { allNear, near } from '../support/assert';
import { cluster, generator, noise, series, times, trials } from '../support/simulate';

describe('a mixture of normals', () => {
  it('has the percentiles of a normal when it is one', () => {
    const { mean, low, high } = estimateOf([{ logWeight: -900, mean: 1, variance: 4 }]);
    allNear([mean, low, high], [1, 1 - 2 * 1.644854, 1 + 2 * 1.644854], 1e-5);
  });

  it('weighs a measurement by its precision', () => {
    const [{ mean, variance }] = afterMeasuring([{ logWeight: 0, mean: 0, variance: 1 }], 2, 3);
    allNear([mean, variance], [0.5, 0.75]);
  });
});

describe('the field of a search', () => {
  const random = generator(2);
  const cases = [
    { name: 'independent trials', columns: noise(random, 1500, 60), correlation: 1 / 60, freedom: 59 },
    { name: 'one cluster', columns: cluster(random, 1500, 60, 0.8), correlation: 0.8 + 0.2 / 60, freedom: 59 },
    {
      name: 'five families of copies',
      columns: noise(random, 1500, 5).flatMap((values) => times(6, () => values)),
      correlation: 0.2,
      freedom: 4,
    },
  ];
  for (const { name, columns, correlation, freedom } of cases) {
    it(`measures ${name}`, () => {
      const field = fieldOf(columns, columns.map(moments), 0);
      near(field.meanCorrelation, correlation, 0.02);
      near(field.freedom, freedom, 0.05 * freedom);
    });
  }
});

describe('the true Sharpe ratio', () => {
  const alone = { audited: 0, noise: 0.2, field: null, unknown: 0 };
  const estimate = (changes) => estimateOf(trueSharpe({ ...alone, ...changes }));
  const sharpe = fc.double({ min: -3, max: 6, noNaN: true });

  it('is the reported one, with its usual range, when data is plenty', () => {
    const { mean, low, high } = estimate({ sharpes: [1.5], noise: 1e-4 });
    allNear([mean, low, high], [1.5, 1.5 - 0.01645, 1.5 + 0.01645], 0.002);
  });

  it('rises with the reported one', () => {
    fc.assert(
      fc.property(sharpe, fc.nat(1000), (value, unknown) => {
        assert.ok(estimate({ sharpes: [value + 0.1], unknown }).mean > estimate({ sharpes: [value], unknown }).mean);
      }),
    );
  });

  it('falls with the count, where luck could have reached it', () => {
    const withinReach = fc.double({ min: 0, max: 2, noNaN: true });
    fc.assert(
      fc.property(withinReach, fc.integer({ min: 1, max: 1e6 }), (value, unknown) => {
        const [few, many] = [unknown, 10 * unknown].map((count) => estimate({ sharpes: [value], unknown: count }));
        assert.ok(many.mean <= few.mean, `${few.mean} became ${many.mean}`);
      }),
    );
  });
});

describe('the drawdowns to expect', () => {
  const [returns] = trials(4, 2500);

  it('has the median of a driftless Brownian motion, 1.149 σ√T', () => {
    // The worst drawdown is distributed as the largest distance from 0 (Lévy).
    near(drawdownRange(returns, 0 as PerPeriod, false, 1).typical, 1.149 * 0.01 * 50, 0.06);
  });

  it('is shallower at a higher Sharpe ratio', () => {
    const [low, high] = [0.02, 0.1].map((sharpe) => drawdownRange(returns, sharpe as PerPeriod, true, 1));
    assert.ok(high.typical < low.typical && high.high < low.high);
  });
});

describe('testing by betting', () => {
  it('is a fair game: over all fair coin tosses the mean e-value is 1', () => {
    const backtest = { ...moments(Float64Array.of(1, -1, 1, -1)), autocorrelation: 0 };
    const eValues = times(2 ** 10, (tosses) => {
      const returns = series(10, (row) => ((tosses >> row) & 1 ? 1 : -1));
      return eValueOf(betOn(movesOf(returns, backtest), 12));
    });
    near(eValues.reduce((sum, value) => sum + value) / 2 ** 10, 1);
  });

  it('takes 2 ln(target) / Sharpe² rows for a gambler who knows the edge', () => {
    near(rowsToReach(20, [{ stake: 0.1, wealth: 1 }], 0.1, 1e6), (2 * Math.log(20)) / 0.01, 20);
  });

  it('never gets there without an edge', () => {
    assert.equal(rowsToReach(20, [{ stake: 0.1, wealth: 1 }], 0, 1e6), null);
  });
});
