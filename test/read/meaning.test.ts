import assert from 'node:assert/strict';
import { near, refuses } from '../support/assert';
import { assertSeries, read } from '../support/reading';
import { csvOf, equityOf, named, series, times, trials, weekdays } from '../support/simulate';

const [a, b, market] = trials(11, 200, 3);
const signal = series(200, (row) => (Math.floor(row / 9) % 3) - 1);
const summed = (values) => values.map((_, row) => values.slice(0, row + 1).reduce((sum, value) => sum + value));

describe('what columns mean', () => {
  it('tells a strategy from its working, cash and benchmark columns', async () => {
    const equity = equityOf(a, 1000);
    const columns = {
      close: equityOf(market, 50),
      sma_20: equityOf(b, 50),
      signal,
      returns: market,
      strategy_returns: a,
      strategy_pct: a.map((value) => 100 * value),
      equity,
      drawdown: equity.map((level) => Math.min(0, level / 1200 - 1)),
      rf: series(200, () => 1e-4),
      benchmark_return: b,
    };
    const reading = await read(csvOf(columns));
    assertSeries(reading, { strategy_returns: a.map((value) => value - 1e-4) });
    assert.deepEqual(
      reading.benchmarks.map(({ name }) => name),
      ['benchmark_return', 'close'],
    );
  });

  it('keeps strategies whose names sound like working columns', async () => {
    assertSeries(await read(csvOf({ vol_target: a, beta_neutral: b })), { vol_target: a, beta_neutral: b });
    const wide = { ...named(trials(12, 200, 10)), Size: a, Cash: b, Price: market };
    assertSeries(await read(csvOf(wide)), wide);
  });

  it('never lets cash win, whatever its name', async () => {
    const deposit = series(200, (row) => 0.0002 + 0.0001 * Math.sin(row / 30));
    assertSeries(await read(csvOf({ a, b, deposit })), { a, b });
  });

  it('knows levels and cumulative returns with no name to go by', async () => {
    assertSeries(await read(csvOf({ x: equityOf(a) })), { x: a.slice(1) });
    assertSeries(await read(csvOf({ x: equityOf(a, 1).map((level) => level - 1) })), { x: a });
    assertSeries(await read(csvOf({ x: a.map((value) => 1 + value) })), { x: a });
    assertSeries(await read(csvOf({ cumulative_return: equityOf(a, 1) })), { cumulative_return: a.slice(1) });
    assertSeries(await read(csvOf({ cum_pnl: summed(a.map((value) => 1e4 * value)) })), {
      cum_pnl: a.map((value) => 1e4 * value),
    });
  });

  it('asks when a name says returns and the values wander', async () => {
    const text = csvOf({ return: equityOf(a, 1).map((level) => level - 1) });
    await refuses(() => read(text), 'ambiguous', /cumulative returns or simple returns/);
    assertSeries(await read(text, { kind: 'cumulative' }), { return: a });
  });

  it('takes neither a rolling figure nor a stray level for returns', async () => {
    const rolling = a.map((_, row) => summed(a.slice(Math.max(0, row - 59), row + 1)).at(-1));
    assertSeries(
      await read(csvOf({ ret: a, rolling_return: rolling, excess: a.map((value, row) => value - market[row]) })),
      { ret: a },
    );
    await refuses(() => read(csvOf({ return_a: a, return_b: b, return_c: summed(market) })), 'ambiguous', /return_c/);
  });

  it('reads dates across the top, a calendar of months, a year and a month apart, and basis points', async () => {
    assertSeries(await read(`,${weekdays(200)}\nx,${a}\ny,${b}\n`), { x: a, y: b });
    const year = (at) =>
      `${2022 - at},${[...a.slice(24 - 12 * at, 36 - 12 * at)].map((value) => `${100 * value}%`)},9%\n`;
    assertSeries(await read(`Year,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec,YTD\n${times(3, year).join('')}`), {
      return: a.slice(0, 36),
    });
    const parts = await read(
      `year,month,ret_bps\n${times(36, (row) => `${2020 + Math.floor(row / 12)},${(row % 12) + 1},${1e4 * a[row]}\n`).join('')}`,
    );
    assertSeries(parts, { ret_bps: a.slice(0, 36) });
    assert.equal(parts.periodsPerYear, 12);
  });

  it('divides P&L by the opening balance, so that a deposit is no gain', async () => {
    let held = 10_000;
    const rows = [...a].map((value, row) => {
      if (row === 100) held += 500;
      const pnl = held * value;
      return [pnl, (held += pnl)];
    });
    assertSeries(await read(csvOf({ pnl: rows.map(([pnl]) => pnl), balance: rows.map(([, balance]) => balance) })), {
      balance: a,
    });
  });

  it('prefers the adjusted close, and net to gross', async () => {
    assertSeries(await read(csvOf({ Open: equityOf(b), Close: equityOf(market), 'Adj Close': equityOf(a) })), {
      'Adj Close': a.slice(1),
    });
    assertSeries(await read(csvOf({ gross_return: a.map((value) => value + 0.001), net_return: a })), {
      net_return: a,
    });
  });

  it('takes the frequency from the timestamps', async () => {
    const stepped = (hours) => times(200, (row) => new Date(Date.UTC(2021, 0, 4) + row * hours * 3.6e6).toISOString());
    const session = weekdays(25).flatMap((day) => times(8, (bar) => `${day} ${String(9 + bar).padStart(2, '0')}:30`));
    const monthEnds = (months) =>
      times(200, (row) => new Date(Date.UTC(1900, months * (row + 1), 0)).toISOString().slice(0, 10));
    const cases = [
      [weekdays(200), 252],
      [stepped(24), 365],
      [stepped(168), 52],
      [stepped(1), 8760],
      [session, 2016],
      [monthEnds(1), 12],
      [monthEnds(3), 4],
    ];
    for (const [dates, expected] of cases) assert.equal((await read(csvOf({ a }, dates))).periodsPerYear, expected);
    assert.equal((await read(`ret\n${a.join('\n')}`)).periodsPerYear, null);
  });

  it('settles day-first dates by even spacing', async () => {
    const { times: stamps } = await read(
      csvOf(
        { a: a.slice(0, 36) },
        times(36, (row) => `01/${(row % 12) + 1}/${2020 + Math.floor(row / 12)}`),
      ),
    );
    assert.equal(stamps[1], Date.UTC(2020, 1, 1));
  });
});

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
