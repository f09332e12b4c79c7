import assert from 'node:assert/strict';
import { allNear, near, refuses } from '../support/assert';
import { annual, audit } from '../support/counting';
import { tradesCsv } from '../support/runs';
import { csvOf, series, trials, weekdays, withSharpe } from '../support/simulate';
import { workspace } from '../support/workspace';

const days = weekdays(800);
const one = (seed, rows, sharpe) => withSharpe(trials(seed, rows)[0], sharpe);
const settled = (corrections = {}) => ({ corrections: { benchmark: 'none', ...corrections } });

describe('costs', () => {
  // Long and flat by turns, five days each: one unit is traded every fifth day.
  const position = series(800, (row) => Math.floor(row / 5) % 2);
  const traded = position.map((held, row) => Math.abs(held - (position[row - 1] ?? 0)));
  const gross = one(1, 800, 2).map((value, row) => value * position[row] + 0.001 * position[row]);
  const at = (bps) => gross.map((value, row) => value - (bps / 1e4) * traded[row]);
  const sum = (values) => values.reduce((total, value) => total + value);
  const breakEven = (1e4 * sum(gross)) / sum(traded);
  const auditOf = (columns, corrections = {}) =>
    audit(workspace({ 'backtest.csv': csvOf(columns) }), 'backtest.csv', settled(corrections));

  const shown = {
    'a position': { position, return: gross },
    'a position and the same a row later': {
      position_lagged: position.map((_, row) => position[row - 1] ?? 0),
      position,
      return: gross,
    },
    weights: {
      weight_a: position.map((held) => held / 4),
      weight_b: position.map((held) => -0.75 * held),
      return: gross,
    },
    turnover: { turnover: traded, return: gross },
    'cost levels': { cost_0bps: gross, cost_5bps: at(5), cost_10bps: at(10) },
    'gross and net returns': { position, gross_return: gross, net_return: at(3) },
  };
  for (const [name, columns] of Object.entries(shown)) {
    it(`come from ${name}`, async () => {
      const { costs, sharpe } = await auditOf(columns, { costBps: 7 });
      allNear([costs.turnover, costs.breakEvenBps], [(252 * sum(traded)) / 800, breakEven], 1e-6);
      near(sharpe.annual, annual(at(7)), 0.005);
    });
  }

  it('come from trades, each bought and sold', async () => {
    const profits = one(1, 200, 2);
    const { costs } = await audit(workspace({ 'trades.csv': tradesCsv(profits) }), 'trades.csv', settled());
    near(costs.breakEvenBps, (1e4 * sum(profits)) / 400);
  });

  it('are each trial’s own in a sweep, and can change the pick', async () => {
    const steady = { pos_slow: new Float64Array(800).fill(1), ret_slow: one(8, 800, annual(gross) - 0.3) };
    const columns = { pos_fast: position, ret_fast: gross, ...steady };
    const picks = [(await auditOf(columns)).reading.column, (await auditOf(columns, { costBps: 20 })).reading.column];
    assert.deepEqual(picks, ['ret_fast', 'ret_slow']);
  });

  it('are not charged to net returns a second time', async () => {
    const { sharpe, costs } = await auditOf({ position, net_return: at(3) }, { costBps: 7 });
    near(sharpe.annual, annual(at(3)));
    assert.equal(costs.paidBps, null);
  });

  it('are not charged to returns that stand beside their costs', async () => {
    const columns = { position, return: at(3), commission: traded.map((units) => 30 * units) };
    near((await auditOf(columns, { costBps: 7 })).sharpe.annual, annual(at(3)));
  });

  it('do not come from a number of open positions', async () => {
    assert.equal((await auditOf({ positions: series(800, (row) => (row * row) % 11), return: gross })).costs, null);
  });

  it('are refused where nothing shows what was traded', () => {
    return refuses(() => auditOf({ return: gross }, { costBps: 7 }), 'bad-option', /what was traded/);
  });

  it('come off the unseen rows too', async () => {
    const part = (start, end) =>
      csvOf({ position: position.subarray(start, end), return: gross.subarray(start, end) }, days.slice(start, end));
    const folder = workspace({ 'x_train.csv': part(0, 500), 'x_test.csv': part(500, 800) });
    const { unseen } = await audit(folder, 'x_train.csv', settled({ costBps: 20 }));
    near(unseen.sharpe.annual, annual(at(20).subarray(500)), 0.03);
  });
});
