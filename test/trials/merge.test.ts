import assert from 'node:assert/strict';
import fc from 'fast-check';
import { audit as auditReturns } from '../../src';
import { near } from '../support/assert';
import { annual, audit, count, totalOf } from '../support/counting';
import { byMonths, compound, tradesCsv } from '../support/runs';
import { csvOf, equityOf, named, trials, weekdays } from '../support/simulate';
import { workspace } from '../support/workspace';

const [a, b, c] = trials(1, 300, 3);

describe('the same trial', () => {
  it('counts the same trial once, in any form', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 40, max: 290 }), async (seed, shorter) => {
        const columns = trials(seed, 300, 3);
        const rounded = (column, places) => column.map((value) => +value.toFixed(places));
        const files = {
          'matrix.csv': csvOf(named(columns, 'ma_')),
          'rounded.csv': csvOf(named(columns.map((column) => rounded(column, 5)))),
          'equity.csv': csvOf({ equity: rounded(equityOf(columns[0], 1e5), 2) }),
          'percent.csv': csvOf({ ret_pct: columns[1].map((value) => 100 * value) }),
          'earlier.csv': csvOf({ return: columns[2].slice(0, shorter) }),
          'later.csv': csvOf({ equity: equityOf(columns[1].slice(-shorter)) }, weekdays(300).slice(-shorter)),
          'log.csv': `n,sharpe\n${columns.map((column, index) => `${index},${annual(column, 365)}\n`).join('')}`,
          'short-log.csv': `n,sharpe\n${columns.map((column, index) => `${index},${annual(column).toFixed(3)}\n`).join('')}`,
        };
        assert.equal(await totalOf(files), 3);
      }),
      { numRuns: 20 },
    );
  });

  it('counts a series once beside itself by months, and never takes another series for it', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const columns = trials(seed, 520, 6);
        const [daily, unrelated] = [columns.slice(0, 3), columns.slice(3)];
        const files = {
          'daily.csv': csvOf(named(daily, 'ma_')),
          'compounded.csv': byMonths(named(daily, 'ma_'), compound),
          'summed.csv': byMonths({ return: daily[1] }, (a, b) => a + b),
        };
        assert.equal(await totalOf(files), 3);
        assert.equal(await totalOf({ ...files, 'other.csv': byMonths(named(unrelated, 'ma_'), compound) }), 6);
      }),
      { numRuns: 20 },
    );
  });

  it('counts a run’s returns, trades and statistics once, however they are filed', async () => {
    const layouts = [
      (run, side, ending) => `runs/ma_${run}/${side}.${ending}`,
      (run, side, ending) => `results/${side}_2024010${run}_120000.${ending}`,
      (run, side, ending) => `${side}/${['slow', 'fast', 'FastHedged'][run]}.${ending}`,
    ];
    for (const nameOf of layouts) {
      const files = [a, b, c].flatMap((returns, run) => [
        [nameOf(run, 'equity_curve', 'csv'), csvOf({ equity: equityOf(returns) })],
        [nameOf(run, 'trades', 'csv'), tradesCsv(trials(20 + run, 30)[0])],
        [nameOf(run, 'metrics', 'json'), { sharpe: 7 + run, trades: 30 }],
      ]);
      const folder = workspace({
        ...Object.fromEntries(files),
        [nameOf(0, 'other_metrics', 'json')]: { sharpe: 0.75 },
      });
      assert.equal((await count(folder)).total, 4);
      const { trials: counted, hurdle } = await audit(folder, '.');
      const returns = [a, b, c].map((column) => column.slice(1));
      assert.deepEqual([counted.withReturns, counted.total], [3, 4]);
      near(hurdle.annual, auditReturns({ returns, periodsPerYear: 252, otherSharpes: [0.75] }).hurdle.annual);
    }
  });

  it('ties a summary’s rows to their series by a rounded Sharpe ratio and the file’s name, or by the total return', async () => {
    const columns = trials(5, 300, 8);
    const runs = Object.fromEntries(columns.map((column, n) => [`ma_${n}/returns.csv`, csvOf({ return: column })]));
    const summary = (header, cells) => ({
      ...runs,
      'all.csv': `n,${header}\n${columns.map((column, n) => `${n},${cells(column)}\n`).join('')}`,
    });
    const total = (column) => column.reduce(compound);
    assert.deepEqual(
      [
        await totalOf(summary('sharpe', (column) => annual(column).toFixed(2))),
        await totalOf(summary('sharpe,total_return', (column) => [annual(column) - 0.3, total(column)])),
        await totalOf(
          summary('sharpe,Return [%]', (column) => [annual(column) - 0.3, (100 * total(column)).toFixed(3)]),
        ),
        await totalOf(summary('sharpe,total_return', (column) => [annual(column) - 0.3, total(column) - 1e-4])),
      ],
      [8, 8, 8, 16],
    );
  });

  it('counts log returns once beside simple ones, and the same returns in another order apart', async () => {
    const files = { 'x.csv': csvOf({ a, b }), 'y.csv': csvOf({ a: a.map(Math.log1p), b: b.map(Math.log1p) }) };
    assert.equal(await totalOf(files), 2);
    assert.equal(
      await totalOf({ 'x.csv': csvOf({ a }), 'y.csv': csvOf({ a: [...a.slice(100), ...a.slice(0, 100)] }) }),
      2,
    );
  });

  it('counts a variant once in and out of sample, however the two are filed', async () => {
    const [early, late] = [trials(2, 300, 3), trials(3, 100, 3)];
    const later = weekdays(400).slice(300);
    const table = (columns) => `n,sharpe\n${columns.map((column, n) => `${n},${annual(column)}\n`).join('')}`;
    const each = (nameOf) =>
      Object.fromEntries(
        early.flatMap((column, n) => [
          [nameOf(n, 0), csvOf({ return: column })],
          [nameOf(n, 1), csvOf({ return: late[n] }, later)],
        ]),
      );
    for (const files of [
      { 'train_returns.csv': csvOf(named(early)), 'test_returns.csv': csvOf(named(late), later) },
      { 'is.csv': csvOf({ carry_is: a, x_is: b, y_is: c }), 'oos.csv': csvOf({ carry_oos: late[0] }, later) },
      { 'In-Sample.csv': table(early), 'Out-of-Sample.csv': table(late.slice(0, 1)) },
      each((n, sample) => `ma_${n}/${['train', 'test'][sample]}/returns.csv`),
      each((n, fold) => `test/fold_${fold}/ma_${n}.csv`),
      { 'year=2020/part.csv': csvOf(named(early)), 'year=2021/part.csv': csvOf(named(late), later) },
    ])
      assert.equal(await totalOf(files), 3);
    assert.equal(await totalOf({ 'carry/train.csv': table(early), 'trend/test.csv': table(late) }), 6);
    assert.equal(await totalOf({ 'seed_2020.csv': table(early), 'seed_2021.csv': table(late) }), 6);
    assert.equal(await totalOf({ 'results.csv': table(early), 'test_results.csv': table(late) }), 6);

    const folder = workspace(each((n, sample) => `ma_${n}_${['is', 'oos'][sample]}.csv`));
    const hurdleOf = (evidence) => auditReturns({ periodsPerYear: 252, ...evidence }).hurdle.annual;
    const whole = await audit(folder, '.');
    near(whole.hurdle.annual, hurdleOf({ returns: early }));
    assert.match(whole.input.notes.join(), /left out the runs’ other periods \(oos\)/);
    near((await audit(folder, 'ma_0_oos.csv')).hurdle.annual, hurdleOf({ returns: late, column: 0 }));

    const beside = workspace({ 'best.csv': csvOf({ a }), 'x/test.csv': table(late), 'x/train.csv': table(early) });
    near(
      (await audit(beside, 'best.csv')).hurdle.annual,
      hurdleOf({ returns: [a], otherSharpes: early.map((column) => annual(column)) }),
    );
  });

  it('tells apart results that differ on one day, in their warm-up, or by a cost', async () => {
    assert.equal(
      await totalOf({
        '1.csv': csvOf({ a }),
        '2.csv': csvOf({ a: a.with(290, 0) }),
        '3.csv': csvOf({ a: a.map((value) => value - 1e-5) }),
        '4.csv': csvOf({ a: a.map((value, row) => (row < 10 ? 0 : value)) }),
        '5.csv': csvOf({ a: a.with(0, 0) }),
      }),
      5,
    );
  });
});
