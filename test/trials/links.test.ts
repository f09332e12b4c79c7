// Which sightings are one trial, and what is said of why.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { earlierVersions } from '../../src/trials/first-sight';
import { inputsOfTarget } from '../../src/engine/audit/inputs';
import { oneThread } from '../../src/core/work';
import { near } from '../support/assert';
import { annual, audit, count, record, totalOf, version } from '../support/counting';
import { csvOf, equityOf, named, sharpe, times, trials, weekdays } from '../support/simulate';
import { cli, workspace, write } from '../support/workspace';

const [a, b, c, d] = trials(1, 400, 4);
const days = weekdays(400);
const piece = (column, from, to) => csvOf({ return: column.slice(from, to) }, days.slice(from, to));
const scoresOf = (seed) => Array.from(trials(seed, 100)[0], (value) => (0.5 + 30 * value).toFixed(2));
const grid = (scores, header = 'fast,slow') =>
  `${header},sharpe\n${scores.map((score, n) => `${1 + (n % 10)},${50 + 10 * Math.floor(n / 10)},${score}\n`).join('')}`;
const sweep = (change) => csvOf(named([a, b, c, d].map(change), 'ma_'));

describe('links', () => {
  const COUNTS = {
    'a rounded row under other parameter names': [
      { 'x.csv': 'fast,slow,sharpe\n5,20,0.81\n', 'y.csv': 'lookback,hold,sharpe\n20,5,0.81\n' },
      2,
    ],
    'the same names in another order and spelling': [
      { 'x.csv': 'fast,slow,sharpe\n5,20,0.81\n', 'y.csv': 'params_slow,params_fast,sharpe\n20,5,0.81\n' },
      1,
    ],
    'fifty strategies on one grid': [Object.fromEntries(times(50, (n) => [`s${n}.csv`, grid(scoresOf(n))])), 5000],
    'a copy of one of several grids': [
      { 'x.csv': grid(scoresOf(1)), 'y.csv': grid(scoresOf(2)), 'copy.csv': grid(scoresOf(1)) },
      200,
    ],
    'two grids that share only their placeholders': [
      Object.fromEntries(
        [1, 2].map((seed) => [`${seed}.csv`, grid(scoresOf(seed).map((score, n) => (n < 70 ? -100 : score)))]),
      ),
      200,
    ],
    'a summary by name, beside a folder a run': [
      {
        'all.csv': `strategy,universe,sharpe\nDual Momentum,etf,0.47\nCarry,fx,${annual(a).toFixed(2)}\n`,
        'dual_momentum/9f1c/metrics.json': { sharpe: 0.468, trades: 57 },
        'carry_returns.csv': csvOf({ return: a }),
      },
      2,
    ],
    'named rows in and out of sample, with a result that no name shows as one': [
      {
        'train.csv': 'strategy,edge,sharpe\nS1,0.1,0.9\nS2,0.2,0.4\n',
        'test.csv': 'strategy,edge,sharpe\nS1,0.3,0.1\nS2,0.4,0.6\n',
      },
      2,
    ],
    'two strategies, and their breakdowns by regime and by cost': [
      {
        'all.csv': 'strategy,sharpe\ntrend,0.91\ncarry,0.42\n',
        'regimes.csv': 'strategy,regime,sharpe\ntrend,bull,1.3\ntrend,bear,0.2\ncarry,bull,0.8\ncarry,bear,-0.6\n',
        'costs.csv': 'strategy,cost_bps,sharpe\ntrend,0,1.07\ntrend,10,0.75\ncarry,0,0.58\ncarry,10,0.24\n',
        'other_universe.csv': 'strategy,sharpe\ntrend,0.63\ncarry,1.18\n',
      },
      4,
    ],
    'a sweep, and its rerun with a revised day': [
      { 'x.csv': sweep((each) => each), 'y.csv': sweep((each) => each.with(150, each[150] + 0.001)) },
      4,
    ],
    'a sweep, and its rerun with a revised price': [
      {
        'x.csv': sweep((each) => each),
        'y.csv': sweep((each) => each.with(150, each[150] + 0.001).with(151, each[151] - 0.001)),
      },
      4,
    ],
    'a sweep, and its rerun without a bad week': [
      { 'x.csv': sweep((each) => each), 'y.csv': sweep((each) => each.slice().fill(0, 150, 155)) },
      8,
    ],
    'a search that minimised, and its rounded returns': [
      {
        'returns.csv': csvOf(named([a, b].map((each) => each.map((value) => +value.toFixed(4))))),
        'study.csv': `number,value,state\n${[a, b].map((each, n) => `${n},${-annual(each.map((value) => +value.toFixed(4)))},COMPLETE\n`).join('')}`,
      },
      2,
    ],
    'two runs in yearly pieces': [
      {
        'ma_5_2020.csv': piece(a, 0, 200),
        'ma_5_2021.csv': piece(a, 200, 400),
        'ma_9_2020.csv': piece(b, 0, 200),
        'ma_9_2021.csv': piece(b, 200, 400),
      },
      2,
    ],
    'runs on periods that lie apart': [{ 'run_1.csv': piece(a, 0, 100), 'run_2.csv': piece(b, 300, 400) }, 2],
    'a live record after its backtest': [{ 'backtest.csv': piece(a, 0, 300), 'live.csv': piece(a, 300, 400) }, 1],
    'a live record after a sweep': [
      { 'sweep.csv': csvOf(named([a, b].map((each) => each.slice(0, 300)))), 'paper_trading.csv': piece(c, 300, 400) },
      2,
    ],
    'a folder named "paper" on the backtest’s own period': [
      { 'x.csv': piece(a, 0, 300), 'paper/x.csv': piece(b, 0, 300) },
      2,
    ],
    'a benchmark’s returns and statistics among runs': [
      {
        'runs/ma_5.csv': version(1),
        'runs/buy_and_hold.csv': version(2),
        'runs/benchmark/metrics.json': { sharpe: 0.7, trades: 1 },
      },
      1,
    ],
  };
  for (const [what, [files, total]] of Object.entries(COUNTS))
    it(`${what}: ${total}`, async () => assert.equal(await totalOf(files), total));

  it('lose no row when fifty strategies overwrite one grid in turn', async () => {
    const folder = workspace();
    for (let seed = 0; seed < 50; seed++) await record(path.dirname(write(folder, 'grid.csv', grid(scoresOf(seed)))));
    fs.rmSync(path.join(folder, 'grid.csv'));
    assert.equal((await count(folder)).total, 5000);
  });

  it('keep a sighting off the ledger only where they are strong', async () => {
    const files = {
      'grid.csv': grid(scoresOf(1)),
      'copy.csv': grid(scoresOf(1)),
      'pick.csv': grid(scoresOf(1).slice(0, 1)),
    };
    const folder = workspace(files);
    assert.equal(await record(folder), 100);
    const recorded = (await count(folder)).sources.flatMap(({ versions }) => versions.map((each) => each.trials));
    assert.equal(recorded.filter((size) => size >= 99).length, 1);
    assert.ok(recorded.includes(1));
  });

  it('are told on the source whose trial is counted elsewhere', async () => {
    const { sources } = await count(
      workspace({ 'best.csv': csvOf({ return: a }), 'sweep.csv': csvOf({ ma_5: a, ma_9: b }) }),
    );
    assert.deepEqual(
      sources.map(({ mergedWith, links }) => [mergedWith, links.map((link) => link.path)]),
      [
        [[], []],
        [['best.csv'], ['best.csv']],
      ],
    );
  });

  it('are told, with the rule and the chance of a coincidence', () => {
    const folder = workspace({ 'x.csv': csvOf({ ma_5: a, ma_9: b }), 'y.csv': csvOf({ equity: equityOf(a) }) });
    assert.match(
      cli(folder, ['trials']).stdout,
      /y.csv .* the same returns: 1 joined to x.csv \(chance of a coincidence under 1 in a million\)/,
    );
  });
});

describe('a run in pieces', () => {
  const equity = [1000, ...equityOf(a, 1000)];
  const account = (from, to) => `equity\n${equity.slice(from, to + 1).join('\n')}\n`;
  const LAYOUTS = {
    'by date': {
      'r/2020-01.csv': piece(a, 0, 90),
      'r/2020-05.csv': piece(a, 90, 250),
      'r/2021-01.csv': piece(a, 250, 400),
    },
    'by balance': {
      'r/account_90.csv': account(0, 90),
      'r/account_250.csv': account(90, 250),
      'r/account_400.csv': account(250, 400),
    },
  };
  for (const [layout, files] of Object.entries(LAYOUTS)) {
    it(`${layout} is one trial, and is audited whole`, async () => {
      const folder = workspace(files);
      await record(folder);
      const report = await audit(folder, 'r');
      assert.deepEqual([report.trials.total, report.reading.observations, report.unseen], [1, 400, null]);
      near(report.sharpe.perPeriod, sharpe(a));
    });
  }
});

describe('files that hold no trials, or hide them', () => {
  it('Hurdle’s own output adds nothing', async () => {
    const folder = workspace({ 'sweep.csv': sweep((each) => each) });
    const outputs = {
      'a.txt': ['audit', 'sweep.csv'],
      'b.log': ['audit', 'sweep.csv', '--details'],
      'c.json': ['audit', 'sweep.csv', '--json'],
      'd.txt': ['trials'],
      'e.json': ['trials', '--json'],
    };
    for (const [name, args] of Object.entries(outputs)) write(folder, name, cli(folder, args).stdout);
    cli(folder, ['audit', 'sweep.csv', '--report', 'report.json']);
    assert.deepEqual(
      (await count(folder)).sources.map((source) => source.path),
      ['sweep.csv'],
    );
  });

  it('a result that cannot be read is listed, and every verdict of its study says so', async () => {
    const folder = workspace({
      '.hurdle/config.json': { studies: { one: ['one'] } },
      'one/x.csv': version(1),
      'one/runs.json': '{"run_0": {"fast": 5, "sharpe": 0.9}, "run_1": {"fa',
      'one/old.csv.gz': gzipSync(version(2)).subarray(0, 300),
      'one/theme.json': '{"colours": ["red", ',
      'y.csv': version(3),
    });
    const unread = (await count(folder)).sources.filter(({ status }) => status === 'unread');
    assert.deepEqual(
      unread.map((source) => source.path),
      ['one/old.csv.gz', 'one/runs.json'],
    );
    assert.match(cli(folder, ['audit', 'one/x.csv']).stdout, /2 files in this study cannot be read/);
    assert.doesNotMatch(cli(folder, ['audit', 'y.csv']).stdout, /cannot be read/);
  });
});

describe('the first sight of a series', () => {
  for (const [what, later, lengths] of [
    ['that has only grown', a, [300]],
    ['whose past has changed', a.with(295, 0), []],
  ]) {
    it(`${what} gives ${lengths.length} earlier versions`, async () => {
      const folder = workspace({ 'x.csv': piece(a, 0, 300) });
      await record(folder);
      const target = { kind: 'file', path: write(folder, 'x.csv', piece(later, 0, 400)) };
      const [{ trial, series }] = (await inputsOfTarget({ target }, target, oneThread)).origins;
      assert.deepEqual(
        earlierVersions(trial, series.returns).map(({ observations }) => observations),
        lengths,
      );
    });
  }
});
