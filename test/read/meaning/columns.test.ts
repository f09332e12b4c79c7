import fc from 'fast-check';
import assert from 'node:assert/strict';
import { refuses } from '../../support/assert';
import { assertSeries, read } from '../../support/reading';
import { csvOf, equityOf, named, series, trials } from '../../support/simulate';

const ROWS = 200;
const [a, b, market] = trials(11, ROWS, 3);
const signal = series(ROWS, (row) => (Math.floor(row / 9) % 3) - 1);
const timed = market.map((move, row) => signal[row] * move);
const scaled = (values, by) => values.map((value) => by * value);
const less = (values, other) => values.map((value, row) => value - (other[row] ?? other));
const summed = (values) => values.map((_, row) => values.slice(0, row + 1).reduce((sum, value) => sum + value));
const trailing = (values) => values.map((_, row) => summed(values.slice(Math.max(0, row - 59), row + 1)).at(-1));
const drawdownOf = (levels) => levels.map((level, row) => level / Math.max(...levels.slice(0, row + 1)) - 1);
const charge = series(ROWS, (row) => (row % 4 ? 0 : 0.0004));
const wide = { ...named(trials(12, ROWS, 10)), Size: a, Cash: b, Price: market };

// Names such as "qa" and "qb" stand for a language that Hurdle does not know.
const CASES = {
  'a strategy among its working columns': [
    {
      close: equityOf(market, 50),
      sma_20: equityOf(b, 50),
      signal,
      returns: market,
      strategy_returns: a,
      strategy_pct: scaled(a, 100),
      equity: equityOf(a, 1000),
      drawdown: drawdownOf(equityOf(a)),
      benchmark_return: b,
    },
    { strategy_returns: a },
    ['benchmark_return', 'close'],
  ],
  'strategies whose names sound like working columns': [{ vol_target: a, beta_neutral: b }],
  'factors called size, cash and price': [wide],
  'a few factors called size and beta': [{ size: a, beta: b, carry: market }],
  'cash by any name': [
    { a, b, qa: series(ROWS, (row) => 0.0002 + 0.0001 * Math.sin(row / 30)) },
    { a, b },
  ],
  'an equity curve with no name': [{ x: equityOf(a) }, { x: a.slice(1) }],
  'cumulative returns with no name': [{ x: less(equityOf(a, 1), 1) }, { x: a }],
  'gross returns with no name': [{ x: less(a, -1) }, { x: a }],
  'a cumulative return that starts at 1': [{ cum_return: equityOf(a, 1) }, { cum_return: a.slice(1) }],
  'cumulative money': [{ cum_pnl: summed(scaled(a, 1e4)) }, { cum_pnl: scaled(a, 1e4) }],
  'a rolling figure and an excess': [{ ret: a, rolling_return: trailing(a), excess: less(a, market) }, { ret: a }],
  'the adjusted close': [
    { Open: equityOf(b), Close: equityOf(market), 'Adj Close': equityOf(a) },
    { 'Adj Close': a.slice(1) },
  ],
  'net beside gross': [{ gross_return: less(a, -0.001), net_return: a }, { net_return: a }],
  'the size of each return': [{ return: a, qa: a.map(Math.abs) }, { return: a }],
  'a label for the next row': [{ strategy_return: a, fwd_return: b }, { strategy_return: a }],
  'the assets that a portfolio holds': [{ VTI_ret: market, TLT_ret: b, ret_net: a }, { ret_net: a }],
  'yesterday’s equity': [
    { equity: equityOf(a), prev_equity: Float64Array.of(100, ...equityOf(a).slice(0, -1)) },
    { equity: a.slice(1) },
  ],
  'a capped weight that starts at 1': [
    { pnl_net: a, qa: series(ROWS, (row) => Math.min(1, 1.1 + 0.4 * Math.sin(row / 5))) },
    { pnl_net: a },
  ],
  'returns, with the equity and the P&L that they give': [
    { equity: equityOf(a, 1e4), return: a, pnl: a.map((value, row) => value * (equityOf(a, 1e4)[row - 1] ?? 1e4)) },
    { return: a },
  ],
  'a price’s move over a horizon': [
    { gold_close: equityOf(market, 43), gold_return_24h: b, strategy_ret: a },
    { strategy_ret: a },
  ],
  'a Russian index': [{ стратегия: a, индекс: market }, { стратегия: a }, ['индекс']],
  'a Japanese index': [{ 戦略: equityOf(a), 日経: equityOf(market, 27_311) }, { 戦略: a.slice(1) }, ['日経']],
  'a German index': [{ Strategie: a, Vergleichsindex: market }, { Strategie: a }, ['Vergleichsindex']],
  'by arithmetic, returns and the equity that they compound to': [{ qa: scaled(a, 100), qb: equityOf(a) }, { qa: a }],
  'by arithmetic, a position times a price’s move': [
    { qa: equityOf(market, 43), qb: signal, qc: timed },
    { qc: timed },
    ['qa'],
  ],
  'by arithmetic, a position times a return': [{ qa: market, qb: signal, qc: timed }, { qc: timed }, ['qa']],
  'by arithmetic, a drawdown written as a positive number': [
    { qa: equityOf(a), qb: scaled(drawdownOf(equityOf(a)), -1) },
    { qa: a.slice(1) },
  ],
  'by arithmetic, returns before and after costs': [{ qa: a, qb: less(a, charge) }, { qb: less(a, charge) }],
  'by arithmetic, the legs of a portfolio': [
    { qa: a, qb: b, qc: less(a, scaled(b, -1)) },
    { qc: less(a, scaled(b, -1)) },
  ],
  'by arithmetic, the excess over a benchmark': [{ qa: a, benchmark: market, qb: less(a, market) }, { qa: a }],
  'the cheapest cost level that is not free': [
    { cost_0bps: a, cost_5bps: less(a, charge), cost_10bps: less(a, scaled(charge, 2)) },
    { cost_5bps: less(a, charge) },
  ],
};

describe('which columns are strategies', () => {
  for (const [what, [columns, expected = columns, benchmarks]] of Object.entries<never[]>(CASES as never)) {
    it(what, async () => {
      const reading = await read(csvOf(columns));
      assertSeries(reading, expected);
      if (benchmarks)
        assert.deepEqual(
          reading.benchmarks.map(({ name }) => name),
          benchmarks,
        );
    });
  }

  it('does not depend on the order of the columns', () => {
    const [columns, expected] = CASES['a strategy among its working columns'];
    const entries = Object.entries(columns);
    return fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(entries, { minLength: entries.length }), async (shuffled) =>
        assertSeries(await read(csvOf(Object.fromEntries(shuffled))), expected),
      ),
      { numRuns: 20 },
    );
  });

  it('keeps every variant of a sweep of any width, as returns or as equity', () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 2, max: 70 }), fc.nat(), fc.boolean(), async (width, seed, asEquity) => {
        const columns = trials(seed, 120, width).map((column) => (asEquity ? equityOf(column) : column));
        assert.equal((await read(csvOf(named(columns)))).series.length, width);
      }),
      { numRuns: 60 },
    ));

  it('names each column that it passes over, with the reason', async () => {
    const { passedOver } = await read(csvOf({ return: a, size: a.map(Math.abs), equity: equityOf(a) }));
    assert.deepEqual(passedOver, [
      { name: 'size', because: 'it is never negative, so it is no return' },
      { name: 'equity', because: 'it is the same series as "return"' },
    ]);
  });

  it('hands on positions and turnover', async () => {
    const held = a.map(Math.abs).map((value) => Math.min(1, 60 * value));
    const reading = await read(csvOf({ return: a, position: held, turnover: b.map(Math.abs) }));
    assert.deepEqual(reading.positions, [{ name: 'position', values: held, role: 'position' }]);
    assert.deepEqual(reading.turnover, b.map(Math.abs));
  });

  it('knows the turnover of a strategy that seldom trades', async () => {
    const turnover = series(ROWS, (row) => (row % 50 === 7 ? 0.5 : 0));
    assert.deepEqual((await read(csvOf({ portfolio_return: a, turnover }))).turnover, turnover);
  });

  it('finds no arithmetic in a column that is rounded too coarsely to show any', async () => {
    const turnover = series(ROWS, (row) => (row % 40 ? 0 : 1));
    const reading = await read(csvOf({ portfolio_return: a, turnover, benchmark_return: market }));
    assert.deepEqual(reading.turnover, turnover);
  });

  it('audits a column that the user names, whatever it is called', async () =>
    assertSeries(await read(csvOf({ return: a, signal: b }), { column: 'signal' }), { signal: b }));

  it('marks the one column that is called the strategy', async () =>
    assert.equal((await read(csvOf({ strategy_return: a, equal_weight_return: b }))).headline, 'strategy_return'));

  it('leaves out one spoilt column of a sweep, and keeps the rest', async () => {
    const spoilt = Array.from(market, (value, row) => (row % 5 ? value : '#DIV/0!'));
    assertSeries(await read(csvOf({ a, b, again: a, spoilt })), { a, b, again: a });
  });
});

describe('what a column does not settle', () => {
  const wandering = csvOf({ return: less(equityOf(a, 1), 1) });

  it('is asked when a name says returns and the values wander', () =>
    refuses(() => read(wandering), 'ambiguous', /cumulative returns or simple returns/));

  it('follows the answer', async () => assertSeries(await read(wandering, { kind: 'cumulative' }), { return: a }));

  it('is asked of a stray level among returns', () =>
    refuses(() => read(csvOf({ return_a: a, return_b: b, return_c: summed(market) })), 'ambiguous', /return_c/));

  it('is asked when a column that may be a benchmark did better than the strategy', () =>
    refuses(() => read(csvOf({ strategy_return: a, qa: less(b, -0.005) })), 'ambiguous', /"qa" did better/));
});
