import assert from 'node:assert/strict';
import fc from 'fast-check';
import { near } from '../support/assert';
import { audit, totalOf } from '../support/counting';
import { equityOf, sharpe, times, trials, weekdays } from '../support/simulate';
import { workspace } from '../support/workspace';

const [returns] = trials(1, 300);
const [dates, equity] = [weekdays(300), equityOf(returns)];
const params = { fast: 5, slow: 50 };
const metricsOf = (n) => ({ sharpe: 0.6 + n / 8, max_drawdown: -0.2 });
const metrics = metricsOf(0);
const byName = (count, of = metricsOf) => Object.fromEntries(times(count, (n) => [`ma_${n}`, of(n)]));
const listed = (count) => times(count, (n) => ({ params: { fast: n }, ...metricsOf(n) }));

describe('results saved with json.dump', () => {
  const ONE_RUN = {
    'in sections': { params, metrics },
    'in sections that share a field': { strategy: { name: 'ma' }, universe: { name: 'us' }, performance: metrics },
    'in and out of sample': { params, results: { in_sample: metrics, out_of_sample: metricsOf(1) } },
    'beside its benchmark': { params, strategy: metrics, buy_and_hold: metricsOf(1) },
    'with each year': { ...metrics, by_year: { 2020: metricsOf(1), 2021: metricsOf(2) } },
    'with each fold': { params, metrics, folds: times(3, (fold) => ({ fold, ...metricsOf(fold + 1) })) },
    'under its name': byName(1),
  };
  for (const [how, run] of Object.entries(ONE_RUN))
    it(`count one run ${how} once`, async () => assert.equal(await totalOf({ 'x.json': run }), 1));

  it('count a run once beside its series, and audit the series', async () => {
    const trades = times(30, (n) => ({ entry_time: dates[9 * n], exit_time: dates[9 * n + 5], pnl: 1e4 * returns[n] }));
    for (const series of [
      { dates, equity },
      { curve: dates.map((date, row) => ({ date, equity: equity[row] })) },
      { equity: Object.fromEntries(dates.map((date, row) => [date, equity[row]])) },
    ]) {
      const { trials: counted, sharpe: found } = await audit(
        workspace({ 'x.json': { params, metrics, ...series } }),
        'x.json',
      );
      assert.equal(counted.total, 1);
      near(found.perPeriod, sharpe(returns.slice(1)));
      assert.equal(await totalOf({ 'x.json': { params, metrics, trades, ...series } }), 1);
    }
  });

  const SEARCHES = {
    'by name': (n) => byName(n),
    'by number': (n) => ({ ...listed(n) }),
    'beside a note and settings': (n) => ({ saved: 'today', metadata: { seed: 1 }, ...byName(n) }),
    'under a key': (n) => ({ results: byName(n) }),
    'beside their settings': (n) => ({ config: { seed: 1 }, data: { ticker: 'SPY' }, results: byName(n) }),
    'beside the best figure': (n) => ({ best_params: params, best_sharpe: metricsOf(n - 1).sharpe, all: listed(n) }),
    'beside the best run': (n) => ({ best: metricsOf(n - 1), all: byName(n) }),
    'in sections': (n) => byName(n, (at) => ({ params: { fast: at }, metrics: metricsOf(at) })),
    'in and out of sample': (n) => byName(n, (at) => ({ train: metricsOf(at), test: metricsOf(at + 1) })),
    'with other parameters each': (n) => byName(n, (at) => ({ [`p${at}`]: 1, ...metricsOf(at) })),
    'as one column of pandas': (n) => ({ sharpe: byName(n, (at) => metricsOf(at).sharpe) }),
  };
  for (const [how, search] of Object.entries(SEARCHES)) {
    it(`count each run of a search ${how}`, () =>
      fc.assert(
        fc.asyncProperty(fc.integer({ min: 2, max: 120 }), async (runs) => {
          assert.equal(await totalOf({ 'x.json': search(runs) }), runs);
        }),
        { numRuns: 5 },
      ));
  }

  it('count each series that is saved under a name', async () => {
    const runs = byName(60, (n) => ({ dates, returns: trials(n, 300)[0] }));
    assert.equal(await totalOf({ 'x.json': runs }), 60);
    assert.equal(await totalOf({ 'x.json': { benchmark_sharpe: 0.5, runs } }), 60);
  });

  it('count a run that failed', async () =>
    assert.equal(await totalOf({ 'x.json': { ...byName(3), ma_9: { error: 'no data' } } }), 4));

  it('count a search on each of many markets', async () => {
    const onEach = (of) => Object.fromEntries(times(60, (market) => [`market_${market}`, of(market)]));
    const scored = (market) => (n) => ({ fast: n, ...metricsOf(4 * market + n) });
    assert.equal(await totalOf({ 'x.json': onEach((market) => byName(4, scored(market))) }), 240);
    assert.equal(await totalOf({ 'x.json': onEach((market) => times(4, scored(market))) }), 240);
  });
});
