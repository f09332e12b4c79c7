import assert from 'node:assert/strict';
import { readTables } from '../../src/read/formats';
import { inputOf } from '../../src/read/input';
import { readLog } from '../../src/trials/logs';
import { sharpeTableOf } from '../../src/trials/logs/sharpe-table';
import { near, refuses } from '../support/assert';
import { totalOf } from '../support/counting';

async function tableOf(text, years?, periodsPerYear?) {
  const [table] = await readTables(inputOf(text.startsWith('{') ? 'x.json' : 'x.csv', text));
  return sharpeTableOf(readLog(table), years, periodsPerYear);
}

describe('the Sharpe ratios of a log', () => {
  const CASES = {
    'go by a short name': ['fast,IS_Sh,IS_dd\n5,0.8,-0.2\n9,1.1,-0.3\n', [0.8, 1.1]],
    'are those after costs': ['fast,grossSR,netSR\n5,1.4,0.8\n9,1.2,1.1\n', [0.8, 1.1]],
    'are those that the search chose by': ['fast,test_sharpe,train_sharpe\n5,0.1,0.8\n9,0.3,1.1\n', [0.8, 1.1]],
    'are those of all the data, where it has them': ['n,is_sharpe,full_sharpe\n5,2.1,0.8\n9,2.3,1.1\n', [0.8, 1.1]],
    'get their sign back where they are negated': ['fast,neg_sharpe\n5,0.8\n9,1.1\n', [-0.8, -1.1]],
    'fill a grid whose corner says so': ['sharpe,50,100\n5,0.8,1.1\n10,0.3,0.4\n', [0.8, 0.3, 1.1, 0.4]],
    'may all be weak': ['fast,sharpe\n5,0.02\n9,0.11\n', [0.02, 0.11]],
    'leave out indices and the average': ['name,sharpe\nS&P 500,1.5\nx,0.8\nAverage,0.95\ny,1.1\n', [0.8, 1.1]],
    'keep an index that is one market of several': ['name,sharpe\nSPY,0.8\nAAPL,1.1\n', [0.8, 1.1]],
    'keep a variant called the baseline': ['name,sharpe\nbaseline,0.8\nwith stop,1.1\n', [0.8, 1.1]],
    'are those of the whole period': [
      'name,period,sharpe\nx,2010-2013,2\nx,Full,0.8\ny,2010-2013,3\ny,Full,1.1\n',
      [0.8, 1.1],
    ],
    'are those at the least cost that is not free': ['name,cost_bps,sharpe\nx,0,2\nx,5,0.8\nx,10,0.1\n', [0.8]],
    'are those of the test, for a lone strategy': [',sharpe\nIS 19-22,1.9\nOOS 23+,0.8\n', [0.8]],
  };
  for (const [what, [text, expected]] of Object.entries(CASES)) {
    it(what, async () =>
      assert.deepEqual(
        (await tableOf(text, 5)).rows.map(({ sharpe }) => sharpe),
        expected,
      ),
    );
  }

  const MONTHLY = 'n,monthly_sharpe\n5,0.2\n9,0.1\n';

  it('are asked about where their name says that they are per period', () =>
    refuses(() => tableOf(MONTHLY, 5), 'ambiguous', /per period/));

  it('are made annual once that is answered', async () =>
    near((await tableOf(MONTHLY, 5, 12)).rows[0].sharpe, 0.2 * Math.sqrt(12)));

  const BENCHMARKS = { row: 'name,sharpe\nx,0.8\ny,1.1\nBuy & Hold,0.6\n', column: 'n,sharpe,spy_sharpe\n5,0.8,0.6\n' };
  for (const [where, text] of Object.entries(BENCHMARKS))
    it(`have their benchmark in a ${where}`, async () => assert.equal((await tableOf(text, 5)).benchmark.sharpe, 0.6));

  it('keep a strategy that adds to the benchmark', async () =>
    assert.equal((await tableOf('name,sharpe\nx,0.8\nBenchmark + tilt,1.1\nBenchmark,0.6\n', 5)).rows.length, 2));
});

describe('the length of a log’s sample', () => {
  const STATED = {
    'a start and an end': 'n,start,end,sharpe\n5,2020-01-01,2023-12-31,0.8\n',
    'one cell of two dates': 'n,period,sharpe\n5,2020-01-01 to 2023-12-31,0.8\n',
    'a column of years': 'n,years,sharpe\n5,4,0.8\n',
    'a block of statistics':
      ',0\nStart,2020-01-01\nEnd,2023-12-31\nReturn [%],31.5\nSharpe Ratio,0.8\n# Trades,64\nWin Rate [%],52.1\n',
    'the dates of the same sample':
      '{"start":"2010-01-01","end":"2023-12-31","test_start":"2020-01-01","test_end":"2023-12-31","test_sharpe":0.8}',
  };
  for (const [what, text] of Object.entries(STATED))
    it(`comes from ${what}`, async () => near((await tableOf(text)).years, 4));

  const UNSTATED = {
    'when the program ran': 'n,start_time,end_time,sharpe\n5,2024-01-01 10:00:00,2024-01-01 10:20:00,0.8\n',
    'the dates of more than its sample': 'n,start,end,is_sharpe\n5,2020-01-01,2023-12-31,0.8\n',
  };
  for (const [what, text] of Object.entries(UNSTATED))
    it(`is asked, and not taken from ${what}`, () => refuses(() => tableOf(text), 'ambiguous', /How many years/));
});

describe('the trials in a log', () => {
  const COUNTS = {
    'a filter that sharpens': ['sharpen,blur,psnr\n0.5,1,31.3\n1.5,2,29.1\n', 0],
    'a sample rate': ['file,sr\na.wav,44.1\nb.wav,22.05\n', 0],
    'a churn model’s search': ['max_depth,accuracy,profit\n3,0.81,1200.5\n5,0.84,1350.2\n', 0],
    'an Optuna study of a model’s accuracy': [
      'number,value,params_max_depth,state\n0,0.81,3,COMPLETE\n1,0.84,5,COMPLETE\n',
      0,
    ],
    'a portfolio’s P&L by ticker': ['ticker,trades,win_rate,total_pnl\nAAA,21,0.62,-4113\nBBB,10,0.69,1387\n', 0],
    'a backtest on each ticker': ['symbol,trades,sharpe\nAAA,21,0.62\nBBB,10,0.99\n', 2],
    'two rules by periods with names of their own': [
      'name,phase,sharpe\nx,early,1\nx,late,0.6\ny,early,2\ny,late,0.7\n',
      2,
    ],
    'windows that roll forward': [
      'start,end,hedge,sharpe\n2021-01-01,2021-06-30,0.5,0.9\n2021-07-01,2021-12-31,0.7,0.2\n',
      1,
    ],
    'two tries on the last five years': [
      'start,end,fast,sharpe\n2019-01-01,2023-12-31,5,0.9\n2019-01-03,2024-01-02,9,0.2\n',
      2,
    ],
    'two bar sizes': ['name,period,sharpe\nx,1h,0.9\nx,4h,0.6\n', 2],
    'a result that was logged again': [
      'timestamp,name,sharpe\n2024-03-01T10:00,x,0.77\n2024-03-02T11:30,x,0.77\n2024-03-02T12:10,x,0.91\n',
      2,
    ],
  };
  for (const [what, [text, total]] of Object.entries(COUNTS))
    it(`${what}: ${total}`, async () => assert.equal(await totalOf({ 'x.csv': text }), total));
});
