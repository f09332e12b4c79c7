import fc from 'fast-check';
import assert from 'node:assert/strict';
import { confidenceSetPValues, drawBlocks } from '../../src/stats/compare/confidence-set';
import { compareSharpes } from '../../src/stats/compare/sharpe-difference';
import { allNear, near } from '../support/assert';
import { cluster, crashes, finish, generator, series, smoothed, times } from '../support/simulate';

describe('the model confidence set', () => {
  const random = generator(11);
  const scores = cluster(random, 80, 8, 0.5).map((values, model) => values.map((value) => value - 0.05 * model));
  const draws = drawBlocks(80, 400, 1);

  it('gives the p-values of arch 5.3.1 (MCS, method "R") on the same resamples', () => {
    allNear(confidenceSetPValues(scores, draws), [0.9675, 0.9475, 1.0, 0.9475, 0.9475, 0.9475, 0.01, 0.1625]);
  });

  it('keeps a copy of the best beside it', () => {
    const best = scores[0].map((value) => value + 1);
    assert.deepEqual(confidenceSetPValues([best, best.slice(), scores[1]], draws), [1, 1, 0]);
  });

  it('does not depend on the order of the models', () => {
    const plain = confidenceSetPValues(scores, draws);
    fc.assert(
      fc.property(fc.shuffledSubarray([...scores.keys()], { minLength: 8 }), (order) => {
        const shuffled = order.map((model) => scores[model]);
        allNear(
          confidenceSetPValues(shuffled, draws),
          order.map((model) => plain[model]),
        );
      }),
      { numRuns: 20 },
    );
  });
});

describe('the difference of two Sharpe ratios', () => {
  const [a, b] = finish(cluster(generator(5), 1000, 2, 0.6), (column) => (column ? 0.2 : 1.2));

  it('has the Newey-West error of statsmodels, but for the joined ends', () => {
    near(compareSharpes(a, b, 1).error, 0.028461, 2e-4);
  });

  it('has the range of the studentised circular bootstrap of arch 5.3.1', () => {
    const { low, high } = compareSharpes(a, b, 1);
    allNear([low, high], [-0.0121, 0.0798], 0.003);
  });

  it('finds none between a series and its levered copy', () => {
    const levered = a.map((value) => 3 * value);
    assert.deepEqual(compareSharpes(a, levered, 1), { difference: 0, error: 0, low: 0, high: 0, pValue: 1 });
  });

  it('only changes sign when the two change places', () => {
    const [forth, back] = [compareSharpes(a, b, 1), compareSharpes(b, a, 1)];
    allNear([back.difference, back.low, back.pValue], [-forth.difference, -forth.high, forth.pValue]);
  });

  const equals = {
    normal: (random) => series(400, random.normal),
    smoothed: (random) => smoothed(random, 400, 0.4),
    'prone to crashes': (random) => crashes(random, 400, 0.03, 5),
  };
  for (const [name, make] of Object.entries(equals)) {
    it(`rejects about 10% of equal pairs at 10%, when returns are ${name}`, () => {
      const random = generator(3);
      const pValues = times(150, () => {
        const [first, second] = finish([make(random), make(random)], () => 1);
        return compareSharpes(first, second, 1).pValue;
      });
      near(pValues.filter((pValue) => pValue <= 0.1).length / 150, 0.1, 0.065);
    });
  }
});
