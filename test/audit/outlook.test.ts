import fc from 'fast-check';
import assert from 'node:assert/strict';
import { auditReturns } from '../../src/audit/audit';
import { auditClaim } from '../../src/audit/claim';
import { explained } from '../../src/present/explain';
import { allNear, assertPlainJson, near, refuses } from '../support/assert';
import { annual } from '../support/counting';
import { cluster, finish, generator, series, trials, withSharpe } from '../support/simulate';

const audit = (evidence) => explained(auditReturns({ periodsPerYear: 252, benchmark: 'none', ...evidence }));
const one = (seed, rows, sharpe) => withSharpe(trials(seed, rows)[0], sharpe);
const width = ({ expected }) => expected.high.annual - expected.low.annual;

describe('the Sharpe ratio to expect', () => {
  it('leaves a lone real edge nearly whole', () =>
    near(audit({ returns: [one(1, 1260, 2)] }).expected.sharpe.annual, 2, 0.15));

  it('takes most of a lucky winner away', () => {
    const { sharpe, expected } = audit({ returns: trials(2, 1260, 100) });
    assert.ok(expected.sharpe.annual < sharpe.annual / 2 && expected.low.annual < 0.05);
  });

  it('keeps an edge that all variants share', () => {
    const returns = finish(cluster(generator(3), 2520, 30, 0.9), () => 1.5);
    near(audit({ returns }).expected.sharpe.annual, 1.5, 0.5);
  });

  it('is not raised by plain losers beside noise', () => {
    const noise = trials(4, 1260, 40);
    const [alone, beside] = [noise, [...noise, ...trials(5, 1260, 40, -4)]].map((returns) => audit({ returns }));
    near(beside.expected.sharpe.annual, alone.expected.sharpe.annual, 0.01);
  });

  it('is never raised by the other trials of a study', () => {
    const sharpe = fc.double({ min: -3, max: 8, noNaN: true });
    fc.assert(
      fc.property(sharpe, fc.array(sharpe, { maxLength: 40 }), (own, otherSharpes) => {
        const [alone, among] = [[], otherSharpes].map((others) =>
          auditClaim({ sharpe: own, years: 3, otherSharpes: others }),
        );
        assert.ok(among.expected.sharpe.annual <= alone.expected.sharpe.annual + 1e-9);
      }),
      { numRuns: 40 },
    );
  });

  it('is never above a backtest’s own, or above 0 for one that lost', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(between(-3, 4), between(0.1, 10), (sharpe, years) => {
        assert.ok(auditClaim({ sharpe, years }).expected.sharpe.annual <= Math.max(0, sharpe) + 1e-9);
      }),
      { numRuns: 40 },
    );
  });

  it('falls for a winner that was built', () => {
    const [picked, built] = [undefined, 50].map((combined) => audit({ returns: [one(1, 1260, 1.5)], combined }));
    assert.ok(built.expected.sharpe.annual < picked.expected.sharpe.annual / 2);
  });

  const kinds = {
    alone: () => auditClaim({ sharpe: 1.5, years: 5 }),
    count: () => auditClaim({ sharpe: 1.5, years: 5, trials: 50 }),
    log: () => audit({ returns: [one(1, 1260, 1.5)], otherSharpes: [0.2, -0.4, 0.9] }),
    returns: () => audit({ returns: trials(1, 300, 3), periodsPerYear: null }),
  };
  for (const [basis, make] of Object.entries(kinds)) {
    it(`says that it rests on "${basis}", and ends the waterfall`, () => {
      const { expected, waterfall } = make();
      assert.deepEqual([expected.basis, waterfall.at(-1).sharpe], [basis, expected.sharpe]);
    });
  }

  it('is plain JSON inside its range, with no negative haircut, for any small search', () => {
    const whole = (min, max) => fc.integer({ min, max });
    fc.assert(
      fc.property(
        whole(1, 1e6),
        whole(4, 90),
        whole(1, 5),
        whole(-20, 20),
        whole(2, 90),
        (seed, rows, count, edge, row) => {
          const report = audit({ returns: trials(seed, rows, count, edge), unseen: { row: Math.min(row, rows) } });
          const { low, sharpe, high } = report.expected;
          assertPlainJson(report);
          assert.ok(low.annual <= sharpe.annual && sharpe.annual <= high.annual);
          assert.ok([...report.waterfall, ...report.haircuts].every(({ haircut }) => !(haircut < 0)));
        },
      ),
    );
  });
});

describe('performance', () => {
  it('compounds the return, and finds the deepest fall', () => {
    const { performance } = audit({ returns: [Float64Array.of(0.1, -0.5, 0.2, 1)], periodsPerYear: 2 });
    allNear([performance.return, performance.drawdown, performance.curve.at(-1).gain], [1.32 ** 0.5 - 1, 0.5, 0.32]);
  });

  it('adds money up', () => {
    const { performance } = audit({ returns: [Float64Array.of(10, -50, 20, 100)], periodsPerYear: 2, additive: true });
    allNear([performance.return, performance.drawdown], [40, 50]);
  });
});

describe('unseen rows', () => {
  const record = (backtest, unseen, rest = {}) =>
    audit({
      returns: [Float64Array.from([...backtest, ...unseen])],
      unseen: { row: backtest.length },
      trials: 1,
      ...rest,
    });
  const [strong, weak] = [one(1, 1008, 2), one(2, 1008, 1)];
  const good = one(3, 504, 2.4);

  const cases = [
    ['hold up', strong, good, 1, 'confirms', 'credible'],
    ['lose heavily', strong, one(4, 504, -1.5), 1, 'contradicts', 'suspect'],
    ['are few', strong, one(5, 60, -1), 1, 'open', 'credible'],
    ['fall short, and still show an edge', one(6, 2520, 4), one(7, 756, 1.2), 1, 'open', 'credible'],
    ['are good after a search that was luck', weak, good, 827, 'confirms', 'credible'],
    ['are poor after a search that was luck', weak, one(8, 504, 0.3), 827, 'open', 'luck'],
  ] as const;
  for (const [name, backtest, unseen, count, status, verdict] of cases) {
    it(`that ${name} give "${status}" and "${verdict}"`, () => {
      const report = record(backtest, unseen, { trials: count });
      assert.deepEqual([report.unseen.status, report.verdict], [status, verdict]);
    });
  }

  it('are charged for each look', () => {
    assert.equal(record(weak, good, { trials: 827, unseen: { row: 1008, looks: 200 } }).verdict, 'luck');
  });

  it('play no part in the pick', () => {
    const returns = [Float64Array.from([...strong, ...one(4, 504, -3)]), Float64Array.from([...weak, ...good])];
    const [pick, other] = [undefined, 1].map((column) => audit({ returns, column, unseen: { row: 1008 } }));
    allNear([pick.sharpe.annual, pick.unseen.sharpe.annual, pick.unseen.looks, other.unseen.looks], [2, -3, 1, 2]);
  });

  it('narrow the range of what to expect', () => {
    assert.ok(width(record(strong, good)) < width(audit({ returns: [strong] })));
  });

  it('do not confirm a strategy that only rode a rising market', () => {
    const market = Float64Array.from([...weak, ...good]);
    const random = generator(9);
    const returns = [market.map((move) => move + 0.002 * random.normal())];
    const report = audit({ returns, trials: 1, unseen: { row: 1008 }, benchmark: { name: 'market', returns: market } });
    assert.deepEqual([report.unseen.status, report.verdict], ['open', 'luck']);
  });

  it('lift nothing where the benchmark ends before them', () => {
    const benchmark = { name: 'market', returns: trials(10, 1512)[0].fill(NaN, 1008) };
    const report = record(weak, good, { trials: 827, benchmark });
    assert.deepEqual([report.unseen.afterBenchmark, report.verdict], [false, 'luck']);
  });

  it('say how much longer it takes, which is less for a better record', () => {
    const [slow, fast] = [0.5, 2].map((sharpe) => record(strong, one(5, 126, sharpe)).unseen.observationsToKnow);
    assert.ok(fast > 126 && fast < slow);
  });

  it('end inside the predicted cone about 90% of the time', () => {
    const inside = series(100, (seed) => {
      const { gain, cone } = audit({
        returns: trials(seed + 1, 756, 1, 1.5),
        unseen: { row: 504 },
      }).performance.curve.at(-1);
      return Number(cone.low <= gain && gain <= cone.high);
    });
    near(inside.reduce((sum, value) => sum + value) / 100, 0.9, 0.07);
  });

  it('must leave a backtest', () => refuses(() => audit({ returns: [strong], unseen: { row: 0 } }), 'bad-option'));
});

describe('the shortlist', () => {
  const returns = finish(cluster(generator(1), 2000, 6, 0.8)).map((values, at) =>
    withSharpe(values, [2, 1.9][at] ?? 0),
  );

  it('holds the trials that share the edge', () => {
    assert.deepEqual(audit({ returns }).shortlist.members.toSorted(), ['trial 1', 'trial 2']);
  });

  it('is blended evenly on the unseen rows', () => {
    const columns = [one(1, 1500, 3), one(2, 1500, 2.9), one(3, 1500, 0)];
    const later = trials(4, 500, 3);
    const whole = columns.map((values, column) => Float64Array.from([...values, ...later[column]]));
    const { blend, best } = audit({ returns: whole, unseen: { row: 1500 } }).shortlist.outOfSample;
    allNear(
      [blend.annual, best.annual],
      [annual(later[0].map((value, row) => value + later[1][row])), annual(later[0])],
    );
  });

  it('finds no edge out of sample in noise, however good its best looks', () => {
    const sharpes = series(
      20,
      (seed) => audit({ returns: trials(seed + 1, 1000, 20) }).shortlist.outOfSample.best.annual,
    );
    near(sharpes.reduce((sum, value) => sum + value) / 20, 0, 0.35);
  });
});
