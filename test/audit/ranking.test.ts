// The verdict ranks evidence the right way round.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { audit, checkClaim, planSearch } from '../../src';
import { plannedLines } from '../../src/audit/plan';
import { checksTable } from '../../src/present/checks';
import { regimesTable } from '../../src/present/facts';
import { vixRegimes } from '../../src/stats/series/regimes';
import { near } from '../support/assert';
import { bestOf, market, plateau } from '../support/searches';
import { finish, generator, noise, series, smoothed, times, trials, withSharpe } from '../support/simulate';

const daily = (returns, rest = {}) => audit({ returns, periodsPerYear: 252, benchmark: 'none', ...rest });
const statusOf = ({ checks }, wanted) => checks.find(({ id }) => id === wanted).status;
const ORDER = ['too-short', 'luck', 'suspect', 'uncounted', 'unbenchmarked', 'promising', 'credible'];

describe('nothing irrelevant improves a verdict', () => {
  const ROWS = 400;
  const benchmark = { name: 'market', returns: market(1, ROWS) };
  const search = fc
    .record({
      seed: fc.nat(),
      count: fc.integer({ min: 1, max: 5 }),
      edge: fc.double({ min: 0, max: 3, noNaN: true }),
      declared: fc.integer({ min: 1, max: 12 }),
      against: fc.constantFrom<typeof benchmark | 'none'>('none', benchmark),
    })
    .map(({ seed, count, edge, declared, against }) => ({
      returns: plateau(generator(seed), ROWS, count, edge),
      periodsPerYear: 252,
      trials: declared,
      benchmark: against,
      settings: { blocks: 6 },
    }));
  const holds = (extra, change) =>
    fc.assert(
      fc.property(search, extra, (evidence, value) => {
        const [before, after] = [audit(evidence), audit({ ...evidence, ...change(evidence, value) })];
        assert.ok(ORDER.indexOf(after.verdict) <= ORDER.indexOf(before.verdict));
        assert.ok(after.luck >= before.luck && after.dsr <= before.dsr);
      }),
      { numRuns: 40, seed: 1 },
    );

  it('a higher count', () => holds(fc.nat(5000), (evidence, more) => ({ trials: evidence.trials + more })));

  it('a copied column', () =>
    holds(fc.nat(), ({ returns }, which) => ({ returns: [...returns, returns[which % returns.length].slice()] })));

  it('a short run among the columns', () =>
    holds(fc.nat(), ({ returns }, seed) => ({ returns: [...returns, trials(seed, ROWS, 1, 9)[0].fill(NaN, 40)] })));

  it('the Sharpe ratios of a short file', () =>
    holds(fc.array(fc.double({ min: -20, max: 20, noNaN: true }), { maxLength: 9 }), (_, otherSharpes) => ({
      otherSharpes,
      otherYears: otherSharpes.map(() => 0.04),
    })));

  it('a copy, as the only other trial of an uncounted run', () => {
    const [run] = trials(1, 1260, 1, 2);
    assert.equal(daily([run, run.slice()]).verdict, 'uncounted');
  });

  it('a smoke test, as the only other trial of an uncounted run', () => {
    const [run] = trials(1, 1260, 1, 2);
    assert.equal(daily([run, trials(2, 1260, 1)[0].fill(NaN, 10)]).verdict, 'uncounted');
    assert.equal(daily([run], { otherSharpes: [0.4], otherYears: [0.04] }).verdict, 'uncounted');
  });
});

describe('one hurdle', () => {
  const sweep = plateau(generator(1), 1260, 10, 2);

  it('is never lifted above luck’s by other trials', () => {
    fc.assert(
      fc.property(fc.array(fc.double({ min: -500, max: 500, noNaN: true }), { maxLength: 20 }), (otherSharpes) => {
        const { hurdle, trials: count } = daily(sweep.slice(0, 1), { otherSharpes });
        assert.ok(hurdle.annual <= plannedLines(count.total, 1259 / 252).hurdle + 1e-9);
      }),
      { numRuns: 30, seed: 1 },
    );
  });

  it('keeps a sweep credible after a smoke run, and the paper’s figures under published', () => {
    const { verdict, published, checks } = daily(sweep, { otherSharpes: [14, -9], otherYears: [0.04, 0.04] });
    assert.deepEqual([verdict, published.dsr < 0.001], ['credible', true]);
    assert.ok(checks[0].figures.some(({ label }) => label === 'DSR as published'));
  });

  it('is the paper’s for an ordinary sweep', () => {
    const { hurdle, dsr, published } = daily(sweep);
    assert.deepEqual({ hurdle, dsr }, published);
  });

  it('takes identical series once', () => {
    assert.deepEqual(daily([...sweep, ...times(30, () => sweep[0])]).hurdle, daily(sweep).hurdle);
  });

  it('takes the spread of a claim as it stands', () => {
    near(checkClaim({ sharpe: 2.2, years: 50, trials: 1000, spread: 0.5 }).hurdle.annual, 1.627561, 1e-6);
  });

  it('does not let the cap pass the winner of heavily smoothed noise', () => {
    const random = generator(1);
    const passed = times(100, () => {
      const winner = bestOf(finish(times(50, () => smoothed(random, 756, 0.7))), 1);
      return daily(winner, { trials: 50 }).luck <= 0.05;
    });
    assert.ok(passed.filter(Boolean).length <= 10);
  });
});

describe('a check fails on evidence', () => {
  it('PBO is weak on a plateau, where any pick earns', () => {
    const report = daily(plateau(generator(3), 2520, 30, 2));
    assert.ok(report.pbo.value > 0.25);
    assert.deepEqual([statusOf(report, 'pbo'), report.verdict], ['weak', 'credible']);
  });

  it('PBO fails on noise', () => {
    const centred = trials(1, 1260, 30).map((column) => withSharpe(column, 0));
    assert.equal(statusOf(daily(centred), 'pbo'), 'failed');
  });

  const regimes = { ...vixRegimes(series(1260, (row) => (row % 252 < 189 ? 10 : 30))), source: 'VIX' };
  for (const [stressed, status] of [
    [-1, 'weak'],
    [-2, 'failed'],
  ] as const) {
    it(`a regime of 315 rows with a Sharpe ratio of ${stressed} is ${status}`, () => {
      const [calm, rough] = [withSharpe(trials(1, 945)[0], 2.5), withSharpe(trials(2, 315)[0], stressed)];
      const taken = [0, 0];
      const returns = series(1260, (row) => (regimes.ofRow[row] ? rough[taken[1]++] : calm[taken[0]++]));
      assert.equal(statusOf(daily([returns], { regimes }), 'regimes'), status);
    });
  }
});

describe('each figure says whose it is', () => {
  const columns = finish(noise(generator(1), 1260, 5), (index) => (index ? 0.3 : 2.5));
  const regimes = { ...vixRegimes(series(1260, (row) => 10 + (row % 30))), source: 'VIX' };

  it('the regimes name their returns and the VIX ranges', () => {
    const { title, rows } = regimesTable(daily(columns, { regimes }));
    assert.deepEqual([title, rows[1][0]], ['Regimes of the walk-forward returns, by VIX', 'elevated (15 to 25)']);
  });

  it('the search’s estimates stay out of another trial’s', () => {
    const report = daily(columns, { column: 1 });
    assert.deepEqual(
      report.waterfall.filter(({ name }) => /Walk|Purged/.test(name)),
      [],
    );
    assert.equal(report.regimes.returns, 'audited');
    assert.ok(checksTable(report).rows.some(([title]) => title.endsWith('Purged CV, of the search')));
  });
});

describe('a plan agrees with the verdict', () => {
  const planned = fc.record({ years: fc.integer({ min: 1, max: 30 }), trials: fc.integer({ min: 1, max: 1e6 }) });

  it('a claim passes just above its line, and is luck just below', () => {
    fc.assert(
      fc.property(planned, (search) => {
        const { sharpeToPass } = planSearch({ ...search, sharpe: 1 });
        const isLuck = (share) => checkClaim({ ...search, sharpe: share * sharpeToPass }).verdict === 'luck';
        assert.deepEqual([isLuck(0.995), isLuck(1.005)], [true, false]);
      }),
      { numRuns: 20, seed: 1 },
    );
  });

  it('a true edge passes as often as the stated power, at the trials afforded', () => {
    const { trialsAfforded } = planSearch({ years: 4, trials: 1, sharpe: 1.7 });
    const passed = trials(1, 1008, 400, 1.7).filter((run) => daily([run], { trials: trialsAfforded }).luck <= 0.05);
    near(passed.length / 400, 0.8, 0.05);
  });

  it('one trial needs ((z₉₅ + z₈₀) / Sharpe)² years, so five afford none at a Sharpe ratio of 1', () => {
    const { yearsNeeded, trialsAfforded } = planSearch({ years: 5, trials: 1, sharpe: 1 });
    near(yearsNeeded, (1.644854 + 0.841621) ** 2, 0.03);
    assert.equal(trialsAfforded, 0);
  });
});
