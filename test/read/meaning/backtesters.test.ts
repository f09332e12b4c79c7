import assert from 'node:assert/strict';
import { near } from '../../support/assert';
import { assertSeries, read } from '../../support/reading';
import { csvOf, equityOf, series, trials } from '../../support/simulate';

const [a, b, market] = trials(11, 200, 3);
const summed = (values) => values.map((_, row) => values.slice(0, row + 1).reduce((sum, value) => sum + value));

describe('backtesters', () => {
  it('zipline: the returns, beside its running Sharpe ratio', async () => {
    const reading = await read(
      csvOf({
        pnl: b,
        returns: a,
        sharpe: summed(b),
        algorithm_period_return: summed(a),
        benchmark_period_return: summed(market),
      }),
    );
    assertSeries(reading, { returns: a });
    assert.equal(reading.series[0].reported.sharpe, summed(b).at(-1));
  });

  it('qlib: net of cost', async () => {
    const cost = series(200, (row) => 1e-4 * (row % 4));
    assertSeries(
      await read(
        csvOf({
          account: equityOf(a),
          return: a.map((value, row) => value + cost[row]),
          turnover: cost,
          cost,
          bench: market,
        }),
      ),
      { 'return - cost': a },
    );
  });

  it('backtesting.py: the equity curve and the trades', async () => {
    assertSeries(
      await read(csvOf({ Equity: equityOf(a), DrawdownPct: b.map(Math.abs), DrawdownDuration: a.map(() => NaN) })),
      { Equity: a.slice(1) },
    );
    const reading = await read(
      'Size,EntryPrice,ExitPrice,PnL,ReturnPct,EntryTime,ExitTime\n1,10,11,1,0.1,2020-01-01,2020-01-02\n2,10,9,-2,-0.1,2020-02-01,2020-07-02\n1,10,13,3,0.3,2020-08-01,2021-01-01\n',
    );
    assertSeries(reading, { ReturnPct: [0.1, -0.1, 0.3] });
    near(reading.periodsPerYear, 2, 0.01);
  });

  it('TradingView: the exits of closed trades', async () => {
    const trade = (number, percent, signal = 'x') =>
      `${number},Exit long,2024-0${number}-15 10:00,${signal},0.01,${percent},9\n${number},Entry long,2024-0${number}-13 10:00,y,0.01,${percent},9\n`;
    assertSeries(
      await read(
        `Trade #,Type,Date/Time,Signal,Net P&L USD,Net P&L %,Cumulative P&L %\n${trade(4, 5, 'Open')}${trade(3, '−1.5')}${trade(2, 2)}${trade(1, 0.5)}`,
      ),
      { 'Net P&L %': [0.5, 2, -1.5] },
    );
  });

  it('LEAN: daily percent without the first point, new and old', async () => {
    const points = [0, 1, -2, 0.5].map((percent, day) => [1_672_549_200 + 86_400 * day, percent]);
    const recent = {
      statistics: { 'Sharpe Ratio': '1.48' },
      charts: { 'Strategy Equity': { series: { Return: { values: points } } } },
    };
    const old = {
      Statistics: recent.statistics,
      Charts: {
        'Strategy Equity': { Series: { 'Daily Performance': { Values: points.map(([x, y]) => ({ x, y })) } } },
      },
    };
    for (const result of [recent, old]) {
      const reading = await read(JSON.stringify(result), {}, '123.json');
      assertSeries(reading, { 'Strategy Equity': [0.01, -0.02, 0.005] });
      assert.equal(reading.series[0].reported.sharpe, 1.48);
    }
  });

  it('freqtrade: profits over the running balance, on every day of the backtest', async () => {
    const metrics = (profit) => ({
      backtest_start: '2024-01-01 08:00:00',
      backtest_end: '2024-01-05 00:00:00',
      starting_balance: 100,
      sharpe: 2,
      daily_profit: [
        ['2024-01-02', profit],
        ['2024-01-04', -11],
      ],
    });
    assertSeries(await read(JSON.stringify({ strategy: { Trend: metrics(10) } }), {}, 'backtest.json'), {
      Trend: [0, 0.1, 0, -0.1, 0],
    });
    const epochs = [10, 120].map(
      (profit, index) =>
        `{"loss": NaN, "current_epoch": ${index + 1}, "results_metrics": ${JSON.stringify(metrics(profit))}}\n`,
    );
    assertSeries(await read(epochs.join(''), {}, 'search.fthypt'), {
      'epoch 1': [0, 0.1, 0, -0.1, 0],
      'epoch 2': [0, 1.2, 0, -0.05, 0],
    });
  });
});
