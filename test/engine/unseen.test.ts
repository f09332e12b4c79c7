import assert from 'node:assert/strict';
import { runJob } from '../../src/engine/jobs';
import { allNear, near, refuses } from '../support/assert';
import { audit } from '../support/counting';
import { csvOf, equityOf, named, times, trials, weekdays, withSharpe } from '../support/simulate';
import { workspace, write } from '../support/workspace';

const days = weekdays(1600);
const one = (seed, rows, sharpe) => withSharpe(trials(seed, rows)[0], sharpe);
const file = (returns, start = 0) => csvOf({ return: returns }, days.slice(start, start + returns.length));
const settled = (corrections = {}) => ({ corrections: { benchmark: 'none', ...corrections } });
const [backtest, later] = [one(1, 800, 2), one(2, 400, 1)];
const whole = Float64Array.from([...backtest, ...later]);

function assertSplit({ sharpe, unseen }, source, looks = 1) {
  allNear([sharpe.annual, unseen.sharpe.annual], [2, 1]);
  assert.deepEqual([unseen.from, unseen.observations, unseen.source, unseen.looks], [days[800], 400, source, looks]);
}

describe('unseen rows in a run’s other files', () => {
  const pairs = [
    ['x_train.csv', 'x_test.csv'],
    ['in_sample/x.csv', 'out_of_sample/x.csv'],
    ['x_is.csv', 'x_oos.csv'],
    ['x_train.csv', 'x_val.csv'],
    ['backtest.csv', 'live.csv'],
    ['x/returns.csv', 'x/paper_trading.csv'],
  ];
  for (const [first, second] of pairs) {
    it(`are found in ${second}, beside ${first}`, async () => {
      assertSplit(
        await audit(workspace({ [first]: file(backtest), [second]: file(later, 800) }), first, settled()),
        'file',
      );
    });
  }

  it('are the test and then the live rows, without the validation rows', async () => {
    const folder = workspace({
      'x_train.csv': file(backtest.subarray(0, 700)),
      'x_val.csv': file(backtest.subarray(700), 700),
      'x_test.csv': file(later.subarray(0, 300), 800),
      'x_live.csv': file(later.subarray(300), 1100),
    });
    const { unseen } = await audit(folder, 'x_train.csv', settled());
    near(unseen.sharpe.annual, 1);
    assert.deepEqual(unseen.files, ['x_test.csv', 'x_live.csv']);
  });

  it('leave out rows that the backtest has too', async () => {
    const folder = workspace({ 'x_train.csv': file(backtest), 'x_test.csv': file(whole.subarray(790), 790) });
    assertSplit(await audit(folder, 'x_train.csv', settled()), 'file');
  });

  it('need no dates', async () => {
    const bare = (returns) => `return\n${returns.join('\n')}\n`;
    const folder = workspace({ 'x_train.csv': bare(backtest), 'x_test.csv': bare(later) });
    near((await audit(folder, 'x_train.csv', settled({ periodsPerYear: 252 }))).unseen.sharpe.annual, 1);
  });

  it('are not a fold’s test rows', async () => {
    const folder = workspace({ 'x_fold1_train.csv': file(backtest), 'x_fold1_test.csv': file(later, 800) });
    assert.equal((await audit(folder, 'x_fold1_train.csv', settled())).unseen, null);
  });

  const sweep = (tested) =>
    workspace(
      Object.fromEntries([
        ...times(6, (run) => [`runs/ma_${run + 5}_train.csv`, file(run ? one(10 + run, 800, 0) : backtest)]),
        ...times(tested, (run) => [`runs/ma_${run + 5}_test.csv`, file(run ? one(20 + run, 400, 3) : later, 800)]),
      ]),
    );
  for (const [tested, path] of [
    [1, 'runs/ma_5_train.csv'],
    [4, 'runs/ma_5_train.csv'],
    [4, 'runs'],
  ] as const) {
    it(`cost ${tested} looks when ${tested} of 6 variants were tested, in ${path}`, async () => {
      assertSplit(await audit(sweep(tested), path, settled()), 'file', tested);
    });
  }

  it('are charged their looks alone when their own file is opened', async () => {
    const { sharpe, trials: count, counted } = await audit(sweep(1), 'runs/ma_5_test.csv', settled());
    near(sharpe.annual, 1);
    assert.deepEqual([count.total, counted], [1, true]);
  });

  it('cost a look for each test score in a log', async () => {
    const log = `lookback,is_sharpe,oos_sharpe\n${times(30, (row) => `${row + 5},0.${row + 11},${row < 12 ? 0.3 + row / 97 : ''}\n`).join('')}`;
    const folder = workspace({ 'x_train.csv': file(backtest), 'x_test.csv': file(later, 800), 'search.csv': log });
    assert.equal((await audit(folder, 'x_train.csv', settled())).unseen.looks, 12);
  });

  it('are not a backtest that is only named "test"', async () => {
    const folder = workspace({
      'ma_5_test.csv': file(backtest),
      'sweep.csv': csvOf({ ma_5: backtest, ...named(trials(9, 800, 9)) }),
    });
    assert.equal((await audit(folder, 'ma_5_test.csv', settled())).trials.total, 10);
  });

  it('are charged one look in a live record after a sweep', async () => {
    const folder = workspace({ 'sweep.csv': csvOf(named(trials(9, 800, 50))), 'live.csv': file(later, 800) });
    assert.equal((await audit(folder, 'live.csv', settled())).trials.total, 1);
  });

  it('are judged after the benchmark column of their own file', async () => {
    const [market] = trials(3, 1200);
    const part = (start, end) =>
      csvOf({ return: whole.subarray(start, end), benchmark: market.subarray(start, end) }, days.slice(start, end));
    const folder = workspace({ 'x_train.csv': part(0, 800), 'x_test.csv': part(800, 1200) });
    assert.equal((await audit(folder, 'x_train.csv')).unseen.afterBenchmark, true);
  });
});

describe('unseen rows in one table', () => {
  const labelled = (labelOf) => workspace({ 'x.csv': csvOf({ return: whole, sample: times(1200, labelOf) }) });

  it('are marked by a sample column', async () => {
    assertSplit(
      await audit(
        labelled((row) => (row < 800 ? 'train' : 'test')),
        'x.csv',
        settled(),
      ),
      'column',
    );
  });

  it('are not test rows that alternate with training rows', async () => {
    assert.equal(
      (
        await audit(
          labelled((row) => (row % 400 < 300 ? 'train' : 'test')),
          'x.csv',
          settled(),
        )
      ).unseen,
      null,
    );
  });

  const hindsight = Float64Array.from([...one(4, 800, 1.5), ...one(5, 400, 4)]);
  const sweep = (config = {}) =>
    workspace({ 'x.csv': csvOf({ a: hindsight, b: whole }), '.hurdle/config.json': config });

  it('start at a given date, before which the pick is made', async () => {
    assertSplit(await audit(sweep(), 'x.csv', settled({ unseenFrom: days[800] })), 'date');
  });

  it('are none yet for a date to come', async () => {
    const { unseen, notices } = await audit(sweep(), 'x.csv', settled({ unseenFrom: '2100' }));
    assert.equal(unseen, null);
    assert.match(notices.join(), /No rows from 2100/);
  });

  for (const unseenFrom of ['03/04/2022', '2022-02-31', 'soon', '2019-01-01']) {
    it(`refuse the date ${unseenFrom}`, () =>
      refuses(() => audit(sweep(), 'x.csv', settled({ unseenFrom })), 'bad-option'));
  }

  it('leave the verdict standing when a stored date does not fit', async () => {
    const { notices } = await audit(sweep({ readings: { 'x.csv': { unseenFrom: '2019-01-01' } } }), 'x.csv');
    assert.match(notices.join(), /date of the unseen rows is not used/);
  });
});

describe('rows that a series has gained', () => {
  async function after(...versions) {
    const folder = workspace();
    for (const version of versions) {
      write(folder, 'x.csv', version);
      await runJob('countTrials', { path: folder, record: 'create' });
    }
    return audit(folder, 'x.csv', settled());
  }
  const [other] = trials(6, 1200);

  it('count from the first sight, however often it is rerun', async () => {
    assertSplit(await after(file(backtest), file(whole.subarray(0, 1000)), file(whole)), 'ledger');
  });

  it('count for an equity curve', async () => {
    const equity = (returns) => csvOf({ equity: equityOf(returns) });
    assert.equal((await after(equity(backtest), equity(whole))).unseen.from, days[800]);
  });

  it('count for the pick of a sweep', async () => {
    assertSplit(
      await after(csvOf({ a: backtest, b: other.subarray(0, 800) }), csvOf({ a: whole, b: other })),
      'ledger',
    );
  });

  it('do not count while the sweep still gains variants', async () => {
    const [third] = trials(7, 1200);
    const first = csvOf({ a: backtest, b: other.subarray(0, 800) });
    assert.equal((await after(first, csvOf({ a: whole, b: other, c: third }))).unseen, null);
  });

  it('are a new trial, and no evidence, when its past changed', async () => {
    const report = await after(file(backtest), file(whole.map((value, row) => (row % 3 ? value : other[row]))));
    assert.deepEqual([report.unseen, report.trials.total], [null, 2]);
  });

  it('do not count from a smoke test', async () => {
    assert.equal((await after(file(whole.subarray(0, 60)), file(whole))).unseen, null);
  });
});
