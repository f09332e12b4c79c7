import assert from 'node:assert/strict';
import fc from 'fast-check';
import { rowIndices } from '../../src/audit/splits';
import { audit, checkClaim, planSearch } from '../../src';
import { lastKnownBefore, vixRegimes, volatilityRegimes } from '../../src/stats/series/regimes';
import { allNear, assertPlainJson, near, refuses } from '../support/assert';
import { generator, series, sharpe, smoothed, times, trials, withSharpe } from '../support/simulate';

const daily = (returns, rest = {}) => audit({ returns, periodsPerYear: 252, benchmark: 'none', ...rest });
const best = (columns, keep) =>
  columns
    .map((column) => sharpe(column.filter((_, row) => keep(row))))
    .reduce((top, value, index, all) => (value > all[top] ? index : top), 0);
const quick = { numRuns: 25 };

describe('the verdict', () => {
  const good = withSharpe(trials(1, 1260)[0], 1.3);

  it('has seven outcomes, each with a reason and a way out', () => {
    const reports = [
      daily([good.slice(0, 19)]),
      daily([good], { trials: 5000 }),
      daily([withSharpe(good, 9)]),
      daily([good]),
      daily([good], { trials: 10, benchmark: undefined }),
      daily([good], { trials: 10 }),
      daily([withSharpe(good, 3)], { trials: 10 }),
    ];
    assert.deepEqual(
      reports.map(({ verdict }) => verdict),
      ['too-short', 'luck', 'suspect', 'uncounted', 'unbenchmarked', 'promising', 'credible'],
    );
    for (const { explanation } of reports)
      assert.match(`${explanation.why} ${explanation.change}`, /^[A-Z\d].{20,}\. [A-Z].{10,}\.$/);
    assert.match(reports[5].explanation.why, /fails DSR/);
  });

  it('passes at the break-even count and at the Sharpe ratio to pass, and not beyond', () => {
    const { breakEven } = daily([good]).trials;
    assert.ok(
      daily([good], { trials: breakEven }).luck <= 0.05 && daily([good], { trials: breakEven + 1 }).luck > 0.05,
    );
    near(
      daily([withSharpe(good, daily([good], { trials: 500 }).sharpeToPass.annual)], { trials: 500 }).luck,
      0.05,
      0.002,
    );
  });

  it('never improves with more unseen trials, and the slider agrees with a full audit', () => {
    fc.assert(
      fc.property(
        fc.nat(),
        fc.integer({ min: 1, max: 4 }),
        fc.array(fc.double({ min: -2, max: 2, noNaN: true }), { maxLength: 5 }),
        (seed, count, otherSharpes) => {
          const returns = trials(seed, 60, count, 3);
          const points = daily(returns, { otherSharpes }).whatIf.filter(
            (point) => point.trials >= count + otherSharpes.length,
          );
          points
            .slice(1)
            .forEach((point, index) =>
              assert.ok(
                point.outcome.luck >= points[index].outcome.luck &&
                  point.hurdle.perPeriod >= points[index].hurdle.perPeriod,
              ),
            );
          const full = daily(returns, { otherSharpes, trials: points[5].trials });
          assert.deepEqual(
            [full.luck, full.dsr, full.verdict],
            [points[5].outcome.luck, points[5].dsr, points[5].outcome.verdict],
          );
        },
      ),
      quick,
    );
  });

  it('is the same for the same input, and for any unit of the returns', () => {
    const returns = trials(2, 300, 9);
    assert.deepEqual(daily(returns), daily(returns));
    assert.equal(daily(returns.map((column) => column.map((value) => 128 * value))).luck, daily(returns).luck);
  });

  it('gives a log of Sharpe ratios the same hurdle as their returns', () => {
    const returns = trials(3, 300, 9);
    const annual = returns.map((column) => sharpe(column) * Math.sqrt(252));
    near(daily([returns[0]], { otherSharpes: annual.slice(1) }).hurdle.annual, daily(returns).hurdle.annual);
  });

  it('is not ruined by a variant that hardly trades', () => {
    const rare = series(1260, (row) => (row === 700 ? -0.02 : 0));
    assert.ok(daily([good, rare, new Float64Array(1260)]).luck < 0.05);
  });

  it('shows Lo’s figure only for returns with memory', () => {
    const report = daily([withSharpe(smoothed(generator(1), 20_000, 0.5), 1)]);
    near(report.loSharpe, Math.sqrt(0.5 / 1.5), 0.06);
    assert.equal(daily([good]).loSharpe, null);
  });

  it('is plain JSON for any numbers, or a refusal', () => {
    const cell = fc.oneof(
      { weight: 8, arbitrary: fc.double({ min: -2, max: 2 }) },
      fc.constantFrom(0, 0, NaN, 0.01, 1e150),
    );
    const matrices = fc
      .integer({ min: 0, max: 50 })
      .chain((rows) => fc.array(fc.array(cell, { minLength: rows, maxLength: rows }), { maxLength: 4 }));
    fc.assert(
      fc.property(
        matrices,
        fc.constantFrom(null, 1, 12, 252, 525_600),
        fc.constantFrom(undefined, 1, 1e9),
        (matrix, periodsPerYear, count) => {
          try {
            assertPlainJson(
              audit({ returns: matrix.map((column) => Float64Array.from(column)), periodsPerYear, trials: count }),
            );
          } catch (error) {
            if (!error.refusal) throw error;
          }
        },
      ),
    );
  });

  it('refuses bad input by name', async () => {
    await refuses(() => daily([]), 'no-returns');
    await refuses(() => daily([new Float64Array(50).fill(0.001)]), 'flat');
    await refuses(() => daily([good, good.slice(1)]), 'bad-option', /length/);
    await refuses(() => daily([good], { trials: 0.5 }), 'bad-option', /trials/);
    await refuses(() => daily([good], { trials: 1e10 }), 'too-large');
    await refuses(() => daily([good], { settings: { blocks: 40 } }), 'too-large');
    await refuses(() => daily([good], { settings: { riskFree: 5 } }), 'bad-option', /0\.05/);
    await refuses(() => audit({ returns: [good], periodsPerYear: null, settings: { riskFree: 0.05 } }), 'ambiguous');
  });
});

describe('the checks out of sample', () => {
  it('walk forward as a plain loop does, rolling and anchored', () => {
    const columns = trials(4, 130, 5);
    for (const anchored of [false, true]) {
      const stitched = times(90, (step) => {
        const start = 40 + 25 * Math.floor(step / 25);
        return columns[best(columns, (row) => row < start && (anchored || row >= start - 40))][40 + step];
      });
      const { walkForward } = daily(columns, { settings: { train: 40, test: 25, anchored } });
      near(walkForward.sharpe.perPeriod, sharpe(stitched));
      assert.equal(walkForward.windows.length, 4);
    }
  });

  it('cross-validate as a plain loop does, and test each group once a path', () => {
    const columns = trials(5, 120, 5);
    const away = (row, start, end) => row < start - 4 || row >= end + 3;
    const stitched = times(
      120,
      (row) => columns[best(columns, (other) => away(other, row - (row % 30), row - (row % 30) + 30))][row],
    );
    const { purgedCv } = daily(columns, { settings: { folds: 4, purge: 4, embargo: 3 } });
    near(purgedCv.sharpe.perPeriod, sharpe(stitched));
    const paths = times(5, (path) =>
      sharpe(
        times(120, (row) => {
          const group = Math.floor(row / 20);
          const partner = [0, 1, 2, 3, 4, 5].filter((other) => other !== group)[path];
          return columns[
            best(columns, (other) => [group, partner].every((tested) => away(other, 20 * tested, 20 * tested + 20)))
          ][row];
        }),
      ),
    );
    allNear(
      purgedCv.paths.map(({ perPeriod }) => perPeriod),
      paths,
    );
  });

  it('never let later rows change an earlier pick or regime', () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 50, max: 190 }), (seed, cut) => {
        const [columns, other] = [trials(seed, 200, 4), trials(seed + 1, 200, 4, 9)];
        const changed = columns.map((column, index) =>
          column.map((value, row) => (row < cut ? value : 5 * other[index][row])),
        );
        const picks = (returns) =>
          daily(returns, { settings: { train: 40, test: 10, blocks: 2 } })
            .walkForward.windows.slice(0, Math.floor((cut - 40) / 10) + 1)
            .map(({ column }) => column);
        assert.deepEqual(picks(changed), picks(columns));
        assert.deepEqual(
          volatilityRegimes(changed[0], 10).ofRow.slice(0, cut + 1),
          volatilityRegimes(columns[0], 10).ofRow.slice(0, cut + 1),
        );
      }),
      quick,
    );
  });

  it('never train inside a purge or an embargo, and purge at least the lookback', () => {
    const plans = fc.record({
      folds: fc.integer({ min: 2, max: 8 }),
      purge: fc.nat(9),
      embargo: fc.nat(9),
      lookback: fc.nat(12),
    });
    fc.assert(
      fc.property(
        fc.integer({ min: 80, max: 150 }),
        plans,
        fc.constantFrom('purged', 'combinatorial'),
        (rows, plan, method) => {
          const gap = Math.max(plan.purge, plan.lookback);
          for (const [train, test] of rowIndices(method, rows, 252, plan)) {
            assert.deepEqual(
              train,
              times(rows, (row) => row).filter((row) =>
                test.every((tested) => row < tested - gap || row > tested + plan.embargo),
              ),
            );
          }
        },
      ),
    );
  });

  it('take the VIX of an earlier day, and name the regime that fails', () => {
    const day = 86_400_000;
    assert.deepEqual(
      [...lastKnownBefore(Float64Array.of(day, 2.9 * day, 3 * day, 99 * day), Float64Array.of(day, 2 * day))],
      [-1, 0, 1, -1],
    );
    assert.deepEqual([...vixRegimes(Float64Array.of(14.9, 15, 25, 35, NaN)).ofRow], [0, 1, 2, 3, -1]);
    const returns = trials(6, 110)[0].map((value, row) => value + (row < 50 ? 0.02 : -0.02));
    const { regimes, checks } = daily([returns], {
      regimes: { ...vixRegimes(series(110, (row) => (row < 50 ? 10 : row < 100 ? 30 : 50))), source: 'VIX' },
    });
    assert.deepEqual(
      regimes.groups.map(({ observations, passed }) => [observations, passed]),
      [
        [50, true],
        [0, null],
        [50, false],
        [10, null],
      ],
    );
    assert.match(checks.find(({ id }) => id === 'regimes').finding, /fails in: stressed\.$/);
  });

  it('say what they need, and give the largest window that fits', async () => {
    const { checks, stability } = daily(trials(8, 756));
    assert.deepEqual(
      checks.filter(({ status }) => status === 'not-run').map(({ id }) => id),
      ['pbo', 'walkForward', 'purgedCv', 'benchmark', 'lookAhead'],
    );
    assert.equal(stability.length, 12);
    await refuses(
      () => daily(trials(8, 100, 2), { settings: { train: 500 } }),
      'bad-option',
      /largest that fits is 98/,
    );
    await refuses(
      () => daily(trials(8, 100, 2), { settings: { train: 60, test: 50 } }),
      'bad-option',
      /largest that fits is 40/,
    );
    await refuses(
      () => daily(trials(8, 100, 2), { settings: { purge: 90, embargo: 0 } }),
      'bad-option',
      /add up to 78/,
    );
  });
});

describe('without a file', () => {
  it('checks the claim of the DSR paper', () => {
    const report = checkClaim({
      sharpe: 2.5,
      years: 5,
      periodsPerYear: 250,
      skew: -3,
      kurtosis: 10,
      trials: 100,
      spread: Math.sqrt(0.5),
    });
    allNear([report.hurdle.perPeriod, report.dsr], [0.113172, 0.900397], 6e-7);
  });

  it('keeps the MinBTL paper’s figures: the hurdle of 45 trials on five years is 1', () => {
    const { minBacktest } = planSearch({ years: 5, trials: 1000, sharpe: 1 });
    allNear([minBacktest.trials, minBacktest.years], [45, 10.595816], 6e-7);
  });
});
