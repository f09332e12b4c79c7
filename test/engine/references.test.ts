// The benchmark and the regimes, through the command line.
import assert from 'node:assert/strict';
import { near } from '../support/assert';
import { market, stockPicks } from '../support/searches';
import * as simulate from '../support/simulate';
import { cli, json, workspace } from '../support/workspace';

const { coinFlips, csvOf, equityOf, generator, series, sharpe, times, trials, weekdays, withSharpe } = simulate;
const ROWS = 756;
const [stocks, bonds] = [market(1, ROWS, 1.6), market(2, ROWS, 1.2)];
const prices = (moves) => csvOf({ close: equityOf(moves) });
const flips = coinFlips(generator(1), stocks, 80, 10);
const neutral = withSharpe(trials(3, ROWS)[0], 2);
const stored = (readings) => ({ '.hurdle/config.json': { readings } });
const audited = (files, ...args) => json(workspace(files), 'audit', 'run.csv', '--trials', '1', ...args);
const run = (returns) => ({ 'run.csv': csvOf({ strategy_return: returns }) });

describe('the benchmark is found', () => {
  const random = generator(2);
  const assets = times(12, () => stockPicks(random, stocks).map((move) => move + 0.02 * random.normal()));
  const rotation = series(ROWS, (row) => (row % 42 < 21 ? stocks : bonds)[row]);
  const CASES = [
    ['in a price column', { 'run.csv': csvOf({ close: equityOf(stocks), strategy_return: flips }) }, /^close$/],
    [
      'among price files',
      { ...run(flips), 'data/a.csv': prices(bonds), 'data/b.csv': prices(stocks) },
      /^data\/b\.csv$/,
    ],
    [
      'as two assets, for a rotation',
      { ...run(rotation), 'a.csv': prices(bonds), 'b.csv': prices(stocks) },
      /^\w\.csv \+ \w\.csv$/,
    ],
    [
      'as the average of many stocks',
      { ...run(flips), ...Object.fromEntries(assets.map((moves, at) => [`data/${at}.csv`, prices(moves)])) },
      /^the average of 12 assets/,
    ],
  ] as const;
  for (const [where, files, name] of CASES) it(where, () => assert.match(audited(files).exposure.name, name));

  it('beside the winner of a folder of runs', () => {
    const withPrices = (returns) => csvOf({ close: equityOf(stocks), strategy_return: returns });
    const runs = times(3, (at) => [`runs/${at}.csv`, withPrices(coinFlips(generator(at), stocks, 80, 10))]);
    assert.equal(json(workspace(Object.fromEntries(runs)), 'audit', 'runs').exposure.name, 'close');
  });

  it('for weekly returns, in daily prices', () => {
    const fridays = weekdays(ROWS).filter((_, row) => row % 5 === 2);
    const equity = equityOf(stocks.map((move) => 0.5 * move)).filter((_, row) => row % 5 === 2);
    near(audited({ 'run.csv': csvOf({ equity }, fridays), 'spy.csv': prices(stocks) }).exposure.beta, 0.5, 0.01);
  });

  it('for money P&L', () => {
    const files = { 'run.csv': csvOf({ pnl: flips.map((value) => 50_000 * value) }), 'spy.csv': prices(stocks) };
    assert.equal(audited(files).luckFrom, 'benchmark');
  });

  it('and is not a market that the returns do not follow', () => {
    assert.equal(audited({ ...run(flips), 'copper.csv': prices(bonds) }).verdict, 'unbenchmarked');
  });

  it('and is not a column of zeros', () => {
    const files = { 'run.csv': csvOf({ strategy_return: flips, benchmark_return: new Float64Array(ROWS) }) };
    assert.equal(audited(files).verdict, 'unbenchmarked');
  });

  it('and is not the VIX', () => {
    const vix = prices(stocks.map((move) => -3 * move));
    assert.equal(audited({ ...run(flips), 'vix.csv': vix }).verdict, 'unbenchmarked');
  });

  it('and is itself for market data, whatever is said', () => {
    assert.equal(audited({ 'run.csv': prices(stocks) }, '--benchmark', 'none').luck, 1);
  });
});

describe('the benchmark is declared', () => {
  it('as none, for a whole folder', () => {
    assert.equal(audited({ ...run(neutral), ...stored({ '.': { benchmark: 'none' } }) }).verdict, 'credible');
  });

  for (const spelling of ['cash:0.05', 'cash:5%']) {
    it(`as ${spelling}`, () => {
      const report = audited(run(neutral), '--benchmark', spelling);
      near(report.exposure.sharpe.perPeriod, sharpe(neutral.map((value) => value - (1.05 ** (1 / 252) - 1))));
      near(report.sharpe.annual, 2);
    });
  }

  const bills = series(ROWS, (row) => (row % 50 === 7 ? NaN : 3 + row / 400));
  const overBills = sharpe(neutral.map((value, row) => value - (1 + 0.03 + row / 40_000) ** (1 / 252) + 1).slice(1));

  it('as a file of interest rates, which is cash', () => {
    const { exposure } = audited(
      { ...run(neutral), 'bills.csv': csvOf({ DGS3MO: bills }) },
      '--benchmark',
      'bills.csv',
    );
    assert.equal(exposure.kind, 'cash');
    near(exposure.sharpe.perPeriod, overBills, 0.0002);
  });

  it('as a file, from which a rate column beside the returns comes off too', () => {
    const files = {
      'run.csv': csvOf({ strategy_return: stocks, rf: series(ROWS, (row) => 0.0002 + row / 1e7) }),
      'spy.csv': prices(stocks),
    };
    const { exposure, references } = audited(files, '--benchmark', 'spy.csv');
    assert.deepEqual([exposure.nothingLeft, references.rate.name], [true, 'rf']);
    near(exposure.sharpe.perPeriod, 0);
  });

  it('as a row of a table of Sharpe ratios', () => {
    const table = { 'run.csv': 'strategy,annual_sharpe\nfast,1.3\nslow,1.1\nmedium,0.9\nplain,1.25\n' };
    const verdicts = [[], ['--benchmark', 'plain'], ['--benchmark', 'none']].map(
      (args) => audited(table, '--years', '10', ...args).verdict,
    );
    assert.deepEqual(verdicts, ['unbenchmarked', 'luck', 'credible']);
  });
});

it('a log that tunes many weights prompts the question of how the winner was built', () => {
  const { uniform } = generator(1);
  const rows = times(30, () => times(5, () => uniform().toFixed(3)).join());
  const log = `w_size,w_momentum,w_carry,w_quality,sharpe\n${rows.join('\n')}\n`;
  const folder = workspace({ ...run(neutral), 'search.csv': log });
  assert.match(cli(folder, ['audit', 'run.csv']).stdout, /--combined 4/);
});

describe('a choice that cannot be used leaves the verdict', () => {
  const ambiguousDates = ['01/02/2024', '02/03/2024', '05/04/2024', '06/11/2024'];
  const FILES = {
    'model.pkl': Uint8Array.of(0x80, 4, 0x95, 0, 0, 0),
    'empty.csv': '',
    'undated.csv': 'close\n100\n101\n99\n103\n',
    'later.csv': csvOf({ close: equityOf(stocks) }, weekdays(ROWS, '2031-01-01')),
    'dates.csv': csvOf({ close: [100, 101, 99, 103] }, ambiguousDates),
  };
  for (const role of ['benchmark', 'regimes']) {
    for (const name of [...Object.keys(FILES), 'renamed.csv']) {
      if (role === 'regimes' && name === 'later.csv') continue;
      it(`and names the ${role}: ${name}`, () => {
        const { verdict, references } = audited({
          ...run(neutral),
          ...FILES,
          ...stored({ 'run.csv': { [role]: name } }),
        });
        assert.deepEqual([verdict, references.problems[0].role], ['unbenchmarked', role]);
        assert.ok(references.problems[0].message.includes(name));
      });
    }
  }

  it('and its question is answered for that file, not for the audited one', () => {
    const files = { ...run(flips), 'growth.csv': csvOf({ return: equityOf(stocks, 1) }) };
    const chosen = { 'run.csv': { benchmark: 'growth.csv' } };
    const { question } = audited({ ...files, ...stored(chosen) }).references.problems[0];
    assert.deepEqual([question.path, question.correction], ['growth.csv', 'kind']);
    const report = audited({ ...files, ...stored({ ...chosen, 'growth.csv': { kind: 'equity' } }) });
    assert.deepEqual([report.exposure.name, report.reading.kind], ['growth.csv', 'returns']);
  });

  it('but a flag that cannot be used is refused, so that a gate does not pass without it', () => {
    const { status, stderr } = cli(workspace(run(neutral)), ['audit', 'run.csv', '--benchmark', 'spy.csv']);
    assert.deepEqual([status, /benchmark "spy\.csv"/.test(stderr)], [2, true]);
  });
});
