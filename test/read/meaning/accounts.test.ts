import assert from 'node:assert/strict';
import { allNear, near } from '../../support/assert';
import { assertSeries, read } from '../../support/reading';
import { csvOf, equityOf, series, sharpe, times, trials, weekdays } from '../../support/simulate';

const ROWS = 200;
const [a, b] = trials(21, ROWS, 2);
const monthly = (amount) => series(ROWS, (row) => (row % 21 === 20 ? amount : 0));

/** An account that earns `a`, and is paid `paid` at the end of each row. */
function accountWith(paid) {
  let held = 10_000;
  return a.map((value, row) => (held = held * (1 + value) + paid[row]));
}

describe('money paid in or out', () => {
  const running = monthly(900).map((_, row) => 10_000 + 900 * Math.floor((row + 1) / 21));
  const CASES = {
    deposits: { equity: accountWith(monthly(900)), deposit: monthly(900) },
    'deposits that are small beside a day’s move': { equity: accountWith(monthly(20)), contribution: monthly(20) },
    'withdrawals written as positive': { equity: accountWith(monthly(-400)), withdrawal: monthly(400) },
    'withdrawals written as negative': { equity: accountWith(monthly(-400)), withdrawals: monthly(-400) },
    'a running total of deposits': { equity: accountWith(monthly(900)), total_deposits: running },
    'deposits under an unknown name': { equity: accountWith(monthly(900)), qa: monthly(900) },
    'a cash flow that only pays for shares': { equity: equityOf(a, 10_000), cash_flow: monthly(-5000) },
  };
  for (const [what, columns] of Object.entries(CASES))
    it(`is no return: ${what}`, async () => assertSeries(await read(csvOf(columns)), { equity: a.slice(1) }));

  it('is no return where the P&L stands beside the balance', async () => {
    const balance = accountWith(monthly(500));
    const pnl = a.map((value, row) => value * (balance[row - 1] ?? 10_000));
    const [{ returns }] = (await read(csvOf({ pnl, balance }))).series;
    // A deposit's own row is divided by the balance with the deposit in it.
    near(sharpe(returns), sharpe(a), 1e-3);
  });
});

describe('a column of rates', () => {
  const daily = 1.04 ** (1 / 252) - 1;
  const QUOTES = { 'a fraction a day': daily, 'a fraction a year': 0.04, 'percent a year': 4 };
  for (const [how, rate] of Object.entries(QUOTES)) {
    it(`comes off the returns, written as ${how}`, async () => {
      const reading = await read(csvOf({ strategy: a, risk_free: a.map(() => rate) }));
      assertSeries(reading, { strategy: a.map((value) => value - daily) });
      near(reading.rate.annual, 0.04);
    });
  }

  const IN_EXCESS = { excess_return: {}, LSReturn: {}, SMB: { 'Mkt-RF': b } };
  for (const [name, beside] of Object.entries(IN_EXCESS)) {
    it(`does not come off ${name}, which is in excess already`, async () => {
      const { series: found } = await read(csvOf({ [name]: a, ...beside, rf: a.map(() => daily) }));
      allNear(found[0].returns, [...a]);
    });
  }

  it('comes off once where the excess stands beside the return', async () => {
    const excess = a.map((value) => value - daily);
    assertSeries(await read(csvOf({ qa: a, rf: a.map(() => daily), qb: excess })), { qa: excess });
  });
});

describe('an account', () => {
  it('begins at its first balance', async () => {
    const reading = await read(csvOf({ equity: equityOf(a, 5000).fill(0, 0, 30) }));
    assertSeries(reading, { equity: a.slice(31) });
    assert.deepEqual(reading.problems, []);
  });

  it('that is written after each fill is measured by the last row of each day', async () => {
    const rows = Array.from(equityOf(a), (level, row) => `${weekdays(50)[row >> 2]},${'ABCD'[row % 4]},${level}\n`);
    const closes = equityOf(a).filter((_, row) => row % 4 === 3);
    const expected = closes.slice(1).map((level, day) => level / closes[day] - 1);
    assertSeries(await read(`date,symbol,equity\n${rows.join('')}`), { equity: expected });
  });
});

describe('trades that overlap', () => {
  const days = weekdays(400);
  const listOf = (trades) => `entry_date,exit_date,pnl_pct\n${trades.map((trade) => `${trade}\n`).join('')}`;

  it('are one bet, so that buying five twins at once does not raise the Sharpe ratio', async () => {
    const bets = times(30, (bet) => [days[10 * bet], days[10 * bet + 8], 100 * a[bet]]);
    const [alone, together] = await Promise.all([
      read(listOf(bets)),
      read(listOf(bets.flatMap((bet) => times(5, () => bet)))),
    ]);
    near(sharpe(together.series[0].returns), sharpe(a.slice(0, 30)));
    assert.equal(together.periodsPerYear, alone.periodsPerYear);
  });

  it('are cut into bets of a few holding periods, where the account is never flat', async () => {
    const { series: found } = await read(listOf(times(ROWS, (day) => [days[day], days[day + 5], a[day]])));
    // A bet takes the entries of 21 days, which are 16 weekdays.
    assert.equal(found[0].returns.length, Math.ceil(ROWS / 16));
  });
});
