import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { audit as auditReturns } from '../../src';
import { runJob } from '../../src/engine/jobs';
import { paramText } from '../../src/trials/trial';
import { near, refuses } from '../support/assert';
import { annual, audit, count, totalOf } from '../support/counting';
import { byMonths, compound, tradesCsv } from '../support/runs';
import { csvOf, equityOf, sharpe, times, trials, weekdays } from '../support/simulate';
import { python, tempFolder, workspace } from '../support/workspace';

const [a, b, c] = trials(1, 300, 3);

function mlflowRun(id, files) {
  const folder = `mlruns/1/${String(id).repeat(32)}`;
  return Object.fromEntries(
    Object.entries({ 'meta.yaml': 'artifact_uri: file:///etc\nstatus: 3\n', ...files }).map(([name, text]) => [
      `${folder}/${name}`,
      text,
    ]),
  );
}

describe('what counts', () => {
  const OPTUNA =
    'number,value,datetime_start,params_fast,state\n0,0.8,2024-01-01 10:00:00.1,5,COMPLETE\n1,0.1,2024-01-01 10:00:01.1,9,PRUNED\n2,,2024-01-01 10:00:02.1,7,FAIL\n3,,2024-01-01 10:00:03.1,7,FAIL\n4,,,8,WAITING\n';
  const operations = [
    { op_code: 0, study_name: 's' },
    { op_code: 4, study_id: 0 },
    { op_code: 6, trial_id: 0, state: 1, values: [0.5] },
    { op_code: 4, study_id: 0 },
    { op_code: 1, study_id: 0 },
  ];
  const cells = (row) => `<Row>${row.map((cell) => `<Cell><Data>${cell}</Data></Cell>`).join('')}</Row>`;
  const passes = [
    ['Pass', 'Result', 'Profit', 'Expected Payoff', 'Sharpe Ratio', 'inpPeriod'],
    [1, 9, 9, 1, 14.2, 5],
    [2, 3, 3, 1, 0, 6],
  ];
  const COUNTS = {
    'a matrix, without its benchmark': [{ 'x.csv': csvOf({ a, b, benchmark: c }) }, 2],
    'identical columns of one file': [{ 'x.csv': csvOf({ a, again: a }), 'copy.csv': csvOf({ a, again: a }) }, 2],
    'a table of variants, without its buy-and-hold row': [
      { 'x.csv': 'name,sharpe\nfast,0.5\nslow,0.9\nBuy & Hold,0.4\n' },
      2,
    ],
    'a matrix and its rounded summary': [
      {
        'x.csv': csvOf({ ma_5_50: a, carry: b }),
        'y.csv': `,sharpe\nma_5_50,${annual(a).toFixed(2)}\ncarry,${annual(b).toFixed(2)}\n`,
      },
      2,
    ],
    'one grid with other results': [
      { 'v1.csv': 'n,sharpe\n5,0.51\n9,0.92\n', 'v2.csv': 'n,sharpe\n5,0.63\n9,0.17\n' },
      4,
    ],
    'Optuna’s CSV': [{ 'x.csv': OPTUNA }, 4],
    'Optuna’s journal, with a deleted study': [
      { 'x.log': operations.map((each) => `${JSON.stringify(each)}\n`).join('') },
      2,
    ],
    'scikit-learn': [{ 'x.csv': 'param_a,split0_test_score,mean_test_score\n1,-0.4,0.3\n2,1.4,0.6\n' }, 2],
    'MetaTrader 5': [
      {
        'x.xml': `<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table>${passes.map(cells).join('')}</Table></Worksheet></Workbook>`,
      },
      2,
    ],
    'W&B’s runs': [{ 'x.csv': '"Name","lr","sharpe"\n"calm-1","0.1","0.7"\n"bold-2","0.2","1.1"\n' }, 2],
    'W&B’s chart': [
      {
        'x.csv':
          'Step,a - sharpe,a - sharpe__MIN,b - sharpe,b - sharpe__MIN\n0,0.1,0.1,0.2,0.2\n1,0.6,0.6,0.9,0.9\n2,0.7,0.7,,\n',
      },
      2,
    ],
    'Ray Tune’s table and a trial’s own file': [
      {
        'x.csv': 'trial_id,sharpe,config/a\n5d9c1_00000,0.9,1\n5d9c1_00001,0.7,2\n',
        't/progress.csv': 'trial_id,training_iteration,sharpe\n5d9c1_00000,1,0.2\n5d9c1_00000,2,0.9\n',
      },
      2,
    ],
    'home-made logs that number their runs alike': [
      {
        'x.jsonl': '{"run_id": "first", "params": {"n": 5}, "metrics": {"sharpe": 0.9}}\n',
        'y.jsonl': '{"run_id": "first", "params": {"n": 9}, "metrics": {"sharpe": 0.2}}\n',
        'z.csv': 'trial_id,config.n,sharpe\n0,1,0.7\n1,2,0.4\n0,3,1.3\n',
      },
      5,
    ],
    'a log that repeats its header for each row': [
      { 'x.csv': times(8, (n) => `n,sharpe\n${n},0.${n + 1}\n`).join('') },
      8,
    ],
    'logs whose writers were killed': [
      {
        'x.csv': 'n,m,sharpe\n5,1,0.9\n9,1,0.4\n12,',
        'y.jsonl': '{"k": 3, "sharpe": 1.7}\n{"k": 4, "sha',
        'z.log': `${operations.map((each) => `${JSON.stringify(each)}\n`).join('')}{"op_co`,
      },
      5,
    ],
    'a log with other events, and a run that failed': [
      {
        'x.jsonl':
          '{"event": "start"}\n{"event": "end", "n": 5, "m": 1, "sharpe": 0.9}\n{"event": "error", "n": 9, "m": 1}\n',
      },
      2,
    ],
    'a row for each variant and statistic': [
      { 'x.csv': 'variant,metric,value\na,cagr,0.1\nb,cagr,0.2\nc,cagr,0\na,sharpe,0.9\nb,sharpe,0.4\nc,sharpe,0.1\n' },
      3,
    ],
    'two levels of columns over two of rows': [
      { 'x.csv': ',,sharpe,sharpe\n,,mean,std\nfast,slow,,\n5,50,0.9,0.3\n5,100,0.4,0.2\n10,50,0.7,0.5\n' },
      3,
    ],
    'a grid of parameters with only a return': [
      { 'x.csv': 'fast,slow,return\n5,50,0.09\n5,100,-0.04\n10,50,0.07\n10,100,0.02\n' },
      4,
    ],
    'returns by numbered period': [
      { 'x.csv': `period,return\n${times(40, (n) => `${21 + n},${a[n]}\n`).join('')}` },
      1,
    ],
    'variants, without their average': [{ 'x.csv': 'name,sharpe\nfast,0.5\nslow,0.9\nAverage,0.7\n' }, 2],
    'variants named for an average': [{ 'x.csv': 'name,sharpe\nmax,0.5\nmedian,0.9\nmean,0.7\n' }, 3],
    'the description of a table': [{ 'x.csv': ',n,sharpe\ncount,8,8\nmean,16,0.6\nstd,10,0.2\nmin,5,0.3\n' }, 0],
    'settings that name a score': [
      {
        'x.json': { risk: { max_drawdown: 0.2, min_sharpe: 1 }, search: { target_sharpe: 1.5 } },
        'y.json': { max_drawdown: 0.2, take_profit: 0.1 },
        'z.json': { lookback: 20, sharpe_window: 252 },
      },
      0,
    ],
    'runs with only an id and a score': [
      { 'x.csv': 'run_id,cagr\nr1,0.09\nr2,0.04\n', 'y.json': { run_id: 'r3', cagr: 0.2 } },
      3,
    ],
    'a grid of scores': [{ 'x.csv': 'fast_window,50,100\n5,0.5,0.6\n10,0.4,0.7\n' }, 4],
    'one run’s statistics': [{ 'x.csv': ',0\nStart,2021-01-01\nReturn [%],12.5\nSharpe Ratio,0.8\n# Trades,64\n' }, 1],
    'one strategy by fold': [{ 'x.csv': 'fold,best_fast,sharpe\n0,5,0.9\n1,20,-0.4\n2,5,1.7\n' }, 1],
    'two strategies by year': [
      { 'x.csv': 'year,sharpe,max_dd\n2020,0.9,-0.1\n2021,-0.4,-0.2\n', 'y.csv': ',sharpe\n2020,0.9\n2021,0.3\n' },
      2,
    ],
    'one run’s statistics in and out of sample': [
      { 'x.csv': ',In-Sample,Out-of-Sample\nSharpe,1.8,0.2\nTrades,64,9\n' },
      1,
    ],
    'windows that are a parameter': [{ 'x.csv': 'window,sharpe\n1,0.9\n2,-0.4\n3,1.7\n' }, 3],
    'variants by fold': [{ 'x.csv': 'fold,fast,sharpe\n0,5,0.9\n0,9,0.3\n1,5,-0.4\n1,9,1.7\n' }, 2],
    'a running Sharpe column': [
      { 'x.csv': csvOf({ returns: a, sharpe: a.map((_, row) => annual(a.slice(0, row + 2))) }) },
      1,
    ],
    'market data': [
      { 'x.csv': csvOf({ Open: equityOf(a), Close: equityOf(b) }), 'vix.csv': csvOf({ VIXCLS: equityOf(c, 20) }) },
      0,
    ],
    'tables about other things': [
      { 'x.csv': 'name,city,age\nAda,Leeds,36\nBo,Oslo,41\n', 'y.json': '{"version": 1.5, "size": [1, 2, 3]}' },
      0,
    ],
    'ignored folders, and not dependencies': [
      {
        '.gitignore': 'out',
        'out/x.csv': csvOf({ a }),
        'node_modules/x.csv': csvOf({ b }),
        'py/pyvenv.cfg': '',
        'py/x.csv': csvOf({ c }),
      },
      1,
    ],
  };
  for (const [what, [files, total]] of Object.entries(COUNTS))
    it(`${what}: ${total}`, async () => assert.equal(await totalOf(files), total));

  it('lists what is doubtful with its reason, and counts it once it is included', async () => {
    const folder = workspace({
      'stocks.csv': csvOf({ AAPL: a, MSFT: b }),
      'cv.csv': 'param_a,mean_test_accuracy\n1,0.9\n2,0.8\n',
    });
    assert.deepEqual(
      (await count(folder)).sources.map(({ status, why }) => [status, /accuracy|tickers/.test(why)]),
      [
        ['doubtful', true],
        ['doubtful', true],
      ],
    );
    await runJob('setCounted', { root: folder, path: 'stocks.csv', counted: true });
    assert.equal((await count(folder)).total, 2);
  });

  it('reads the databases of Optuna and MLflow, and merges them with their exports', async () => {
    const folder = workspace({ 'export.csv': OPTUNA });
    python(
      `import sqlite3
sqlite3.connect("optuna.db").executescript("""
create table studies(study_id, study_name); insert into studies values (1, 's');
create table trials(trial_id, number, study_id, state, datetime_start);
insert into trials values (1, 0, 1, 'COMPLETE', '2024-01-01 10:00:00.100000'), (2, 9, 1, 'FAIL', '2024-01-02 10:00:00');
create table trial_values(trial_id, objective, value); insert into trial_values values (1, 0, 0.8);
create table trial_params(trial_id, param_name, param_value, distribution_json); insert into trial_params values (1, 'fast', 5, '{}');""")
sqlite3.connect("mlflow.db").executescript("""
create table experiments(experiment_id, name); insert into experiments values (1, 'e');
create table runs(run_uuid, experiment_id, status, start_time); insert into runs values ('p', 1, 'FINISHED', 1), ('x', 1, 'FINISHED', 2), ('y', 1, 'FAILED', 3);
create table latest_metrics(run_uuid, key, value, is_nan); insert into latest_metrics values ('x', 'sharpe', 1.5, 0);
create table params(run_uuid, key, value); create table tags(run_uuid, key, value); insert into tags values ('x', 'mlflow.parentRunId', 'p');""")`,
      folder,
    );
    assert.equal((await count(folder)).total, 5 + 2);
  });

  it('reads a user’s own table of results from SQLite, and not the prices beside it', async () => {
    const folder = workspace();
    python(
      `import sqlite3
with sqlite3.connect("own.db") as db:
    db.executescript('''create table "my ""runs"(fast, "Sharpe Ratio"); insert into "my ""runs" values (5, 0.9), (9, 0.4), (12, null);
        create table prices(date, equity); insert into prices values ("2024-01-02", 100), ("2024-01-03", 101), ("2024-01-04", 99), ("2024-01-05", 104);''')`,
      folder,
    );
    assert.equal((await count(folder)).total, 3);
  });

  it('reads what a running or killed study has committed to its write-ahead log, as SQLite does', async () => {
    const folder = workspace();
    const runAndDie = (code) =>
      python(
        `import os, sqlite3
db = sqlite3.connect("optuna.db", isolation_level=None)
def add(count):
    for _ in range(count):
        db.execute("insert into trials select null, count(*), 1, 'COMPLETE', '2024-01-01 10:00:00', zeroblob(900) from trials")
${code}
os._exit(0)`,
        folder,
      );
    const asSqlite = () => {
      const copy = tempFolder();
      for (const name of ['optuna.db', 'optuna.db-wal'])
        fs.copyFileSync(path.join(folder, name), path.join(copy, name));
      return +python(
        `import sqlite3; print(*sqlite3.connect("optuna.db").execute("select count(*) from trials").fetchone())`,
        copy,
      );
    };
    runAndDie(`db.executescript("""pragma journal_mode = wal;
create table studies(study_id, study_name); insert into studies values (1, 's');
create table trials(trial_id integer primary key, number, study_id, state, datetime_start, filler);
create table trial_values(trial_id, objective, value);
create table trial_params(trial_id, param_name, param_value, distribution_json);""")
add(30)`);
    assert.equal((await count(folder)).total, 30);
    runAndDie('add(10)');
    assert.equal((await count(folder)).total, 40);
    // The log starts again over its older frames, and ends in a transaction that is never committed.
    runAndDie(
      'db.executescript("pragma wal_checkpoint(restart); pragma cache_size = 1"); add(5); db.execute("begin"); add(20)',
    );
    assert.equal((await count(folder)).total, 45);
    const log = path.join(folder, 'optuna.db-wal');
    for (const length of [20_000, 9000, 40, 7, 0]) {
      fs.truncateSync(log, length);
      assert.equal((await count(folder)).total, asSqlite());
    }
  });

  it('spells a parameter as the shortest form of its first eight digits', () => {
    const fractions = fc.oneof(
      fc.double({ min: -1e9, max: 1e9, noNaN: true }),
      fc.integer().map((whole) => whole / 4000),
    );
    fc.assert(
      fc.property(fractions, (value) => {
        fc.pre(!Number.isInteger(value));
        assert.equal(paramText(value), String(Number(value.toExponential(7))));
      }),
      { numRuns: 2000 },
    );
  });

  it('keeps studies apart, and leaves out what is excluded', async () => {
    const folder = workspace({
      'x/[1].csv': csvOf({ a }),
      'x/2.csv': csvOf({ b }),
      'y/3.csv': csvOf({ c }),
      '.hurdle/config.json': { exclude: ['x/[1].csv'], studies: { one: ['x/**'] } },
    });
    assert.deepEqual((await count(folder)).studies, [
      { name: '', total: 1 },
      { name: 'one', total: 1 },
    ]);
    assert.equal((await audit(folder, 'y/3.csv')).trials.total, 1);
  });

  it('counts only the file itself where nothing marks a workspace', async () => {
    assert.equal((await audit(tempFolder({ '1.csv': csvOf({ a }), '2.csv': csvOf({ b }) }), '1.csv')).trials.total, 1);
  });
});

describe('the variance', () => {
  const hurdleBeside = async (log) =>
    (await audit(workspace({ 'best.csv': csvOf({ a }), 'logs/log.csv': log }), 'best.csv')).hurdle.annual;
  const expected = (otherSharpes) =>
    auditReturns({ returns: [a], periodsPerYear: 252, trials: 5, otherSharpes }).hurdle.annual;

  it('takes annual Sharpe ratios, and no placeholders', async () =>
    near(await hurdleBeside('n,sharpe\n1,2.5\n2,-1.5\n3,0\n4,-100\n'), expected([2.5, -1.5])));
  it('takes the variants’ Sharpe ratios, not the benchmark’s beside them', async () =>
    near(
      await hurdleBeside('n,spy_sharpe,strategy_sharpe\n1,0.6,2.5\n2,0.6,-1.5\n3,0.6,0\n4,0.6,0\n'),
      expected([2.5, -1.5]),
    ));
  it('takes no score of an unknown kind', async () =>
    near(
      await hurdleBeside('number,value,state\n0,9,COMPLETE\n1,-8,COMPLETE\n2,3,COMPLETE\n3,4,COMPLETE\n'),
      expected([]),
    ));
  it('takes no Sharpe ratios that could be per period', async () =>
    near(await hurdleBeside('n,sharpe\n1,0.011\n2,0.012\n3,0.013\n4,0.014\n'), expected([])));
});

describe('a folder of runs', () => {
  const files = {
    'runs/x/report.csv': csvOf({ return: a }),
    'runs/y/report.csv': csvOf({ return: b.slice(50) }, weekdays(300).slice(50)),
    'runs/z/report.csv': csvOf({ equity: equityOf(c) }),
    'runs/monthly/report.csv': csvOf(
      { return: trials(9, 24)[0] },
      times(24, (month) => new Date(Date.UTC(2020, month, 1)).toISOString()),
    ),
  };
  const joined = auditReturns({
    returns: [a, b.map((value, row) => (row < 50 ? NaN : value)), c.with(0, NaN)],
    periodsPerYear: 252,
  });

  it('is joined by date, and says what it left out', async () => {
    const report = await audit(workspace(files), 'runs');
    assert.deepEqual([report.trials.withReturns, report.trials.total, report.pbo.value], [3, 4, joined.pbo.value]);
    assert.match(report.input.notes.join(), /monthly \(it has another frequency\)/);
  });

  it('joins a run that is saved at two frequencies at the one that the others have', async () => {
    const [best, ...rest] = trials(4, 1000, 3);
    const report = await audit(
      workspace({
        'runs/best_daily.csv': csvOf({ return: best }),
        ...Object.fromEntries(
          [best, ...rest].map((run, at) => [`runs/${at}.csv`, byMonths({ return: run }, compound)]),
        ),
      }),
      'runs',
    );
    assert.deepEqual([report.trials.withReturns, report.trials.total, report.reading.periodsPerYear], [3, 3, 12]);
  });

  it('audits the best of several lists of trades', async () => {
    const lists = [0, 0.02, -0.01].map((edge, run) => trials(30 + run, 40 + run)[0].map((profit) => profit + edge));
    const folder = workspace(Object.fromEntries(lists.map((list, run) => [`runs/${run}.csv`, tradesCsv(list)])));
    const report = await audit(folder, 'runs');
    assert.equal(report.trials.total, 3);
    near(report.sharpe.perPeriod, sharpe(lists[1]));
  });

  it('lends its returns to the audit of one run', async () => {
    const report = await audit(workspace(files), 'runs/x/report.csv');
    assert.deepEqual([report.reading.column, report.trials.withReturns, report.trials.total], ['x', 3, 4]);
    near(report.sharpe.perPeriod, sharpe(a));
  });

  it('may be an MLflow experiment, with the latest value of each metric', async () => {
    const folder = workspace({
      ...mlflowRun(1, {
        'metrics/sharpe': '5 9.0 0\n7 0.1 1\n',
        'artifacts/returns.csv': csvOf({ returns: a }),
        'artifacts/equity.csv': csvOf({ equity: equityOf(a) }),
      }),
      ...mlflowRun(2, { 'artifacts/returns.csv': csvOf({ returns: b }) }),
      ...mlflowRun(3, {
        'meta.yaml': 'lifecycle_stage: deleted\nstatus: 3\n',
        'metrics/sharpe': '9 0.75 2\n5 4.0 1\n',
      }),
    });
    const report = await audit(folder, 'mlruns/1');
    assert.deepEqual([report.trials.withReturns, report.trials.total], [2, 3]);
    near(
      report.hurdle.annual,
      auditReturns({ returns: [a, b], periodsPerYear: 252, otherSharpes: [0.75] }).hurdle.annual,
    );
  });
});

describe('a table of Sharpe ratios alone', () => {
  it('asks for the sample’s length, and says that it assumes normal returns', async () => {
    const folder = workspace({ 'sweep.csv': 'n,sharpe\n1,0.5\n2,1.5\n3,1.0\n' });
    await refuses(() => audit(folder, 'sweep.csv'), 'ambiguous', /How many years/);
    const report = await audit(folder, 'sweep.csv', { corrections: { years: 4 } });
    assert.deepEqual([report.reading.column, report.reading.observations, report.trials.total], ['n=2', 1008, 3]);
    // E(3) is 0.852804, and the three ratios have a deviation of 0.5.
    near(report.hurdle.annual, 0.5 * 0.852804, 1e-6);
    assert.match(report.input.notes[0], /assumed to be normal/);
    assert.equal(fs.existsSync(path.join(folder, '.hurdle')), false);
  });
});
