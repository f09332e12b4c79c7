import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { runJob } from '../../src/engine/jobs';
import { refuses } from '../support/assert';
import { commit, count, git, ledgerFiles, ledgerText, record, version } from '../support/counting';
import { tradesCsv } from '../support/runs';
import { csvOf, times, trials, weekdays } from '../support/simulate';
import { cliPath, json, root, tempFolder, workspace, write } from '../support/workspace';

const ledgerOf = (folder) => path.join(folder, '.hurdle/ledger.jsonl');
const sweep = (rows) => `n,sharpe\n${times(rows, (row) => `${row},${(Math.sin(row) + 2).toFixed(9)}\n`).join('')}`;

describe('the ledger', () => {
  it('counts thirty overwrites, none for a rerun, and takes none away', async () => {
    const folder = workspace();
    for (let seed = 1; seed <= 30; seed++) {
      write(folder, 'results.csv', version(seed));
      assert.equal(await record(folder), seed);
    }
    const recordsOfTrials = () => ledgerText(folder).match(/.*"type":"trials".*/g);
    const before = recordsOfTrials();
    write(folder, 'results.csv', version(7));
    write(folder, 'longer.csv', version(8, 200));
    write(folder, 'sooner.csv', csvOf({ return: [...trials(99, 150)[0], ...trials(9, 200)[0].slice(0, 100)] }));
    assert.equal(await record(folder), 30);
    for (const name of ['results.csv', 'longer.csv', 'sooner.csv']) fs.rmSync(path.join(folder, name));
    assert.deepEqual(
      (await count(folder)).sources.map(({ added, gone }) => [added, gone]),
      [[30, 30]],
    );
    assert.deepEqual(recordsOfTrials(), before);
  });

  it('counts no new trial for a rerun on a period that has rolled on or starts sooner, and one for a cost', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 500, max: 1300 }), async (seed, days) => {
        const [folder, [all], dates] = [workspace(), trials(seed, days + 240), weekdays(days + 240)];
        const rerun = (from, to, cost = 0) => {
          const returns = all.slice(from, to).map((value, row) => (row < 20 ? 0 : value - cost));
          write(folder, 'results.csv', csvOf({ return: returns }, dates.slice(from, to)));
          return record(folder);
        };
        for (const shift of [200, 201, 207, 220]) assert.equal(await rerun(shift, shift + days), 1);
        assert.equal(await rerun(0, 200 + days), 1);
        assert.equal(await rerun(221, 221 + days, 1e-5), 2);
      }),
      { numRuns: 20 },
    ));

  it('counts a table by fold once as it grows, and again for other scores', async () => {
    const folder = workspace();
    for (const seed of [1, 2]) {
      const lines = Array.from(trials(seed, 5)[0], (value, fold) => `${fold},5,${100 * value}\n`);
      for (let folds = 1; folds <= lines.length; folds++) {
        write(folder, 'folds.csv', `fold,fast,sharpe\n${lines.slice(0, folds).join('')}`);
        assert.equal(await record(folder), seed);
      }
    }
  });

  it('counts a table of rounded scores by year once, when it is first seen cut off', async () => {
    const [folder, text] = [workspace(), 'year,sharpe,trades\n2020,0.91,7\n2021,0.42,9\n2022,1.37,4\n'];
    for (const length of [text.length - 5, text.length]) {
      write(folder, 'years.csv', text.slice(0, length));
      assert.equal(await record(folder), 1);
    }
  });

  it('counts no new trial while the last day is still moving', async () => {
    const [folder, [returns]] = [workspace(), trials(1, 300)];
    for (const last of [0.004, -0.011, 0.002]) {
      write(folder, 'results.csv', csvOf({ return: returns.with(-1, last) }));
      assert.equal(await record(folder), 1);
    }
    write(folder, 'results.csv', csvOf({ return: returns.with(-1, 0.3) }));
    assert.equal(await record(folder), 2);
  });

  it('counts no new trial for a rerun that adds a column or only has another clock, and one for other parameters', async () => {
    const folder = workspace();
    const after = (name, contents) => write(folder, name, contents) && record(folder);
    const run = (stamp, stop) => ({ run_id: `r${stamp}`, elapsed: stamp / 7, params: { stop }, sharpe: 0.712345 });
    assert.deepEqual(
      [
        await after('log.csv', 'n,sharpe\n5,0.418805637363308\n9,1.234567891234567\n'),
        await after('log.csv', 'n,sharpe,longs\n9,1.234567891234567,31\n5,0.418805637363308,57\n'),
        await after('run.json', run(1, 0.2)),
        await after('run.json', run(2, 0.2)),
        await after('run.json', run(3, 0.3)),
      ],
      [2, 2, 3, 3, 4],
    );
  });

  it('counts no new trial when the reading of a file is corrected', async () => {
    const folder = workspace({ 'results.csv': version(1) });
    for (const kind of ['returns', 'percent', 'log']) {
      await runJob('saveCorrections', { root: folder, path: 'results.csv', changes: { kind } });
      assert.equal(await record(folder), 1);
    }
  });

  it('has news after any write but this thread’s recording of files', async () => {
    const folder = workspace();
    const hasNewsAfter = async (seed, act) => {
      write(folder, 'results.csv', version(seed));
      await act();
      return runJob('ledgerHasNews', { root: folder });
    };
    const byCommand = () => json(folder, 'trials', '--record');
    const variable = { kind: 'variable', path: path.join(folder, 'x.ipynb'), name: 'r', csv: version(9) };
    assert.deepEqual(
      [
        await hasNewsAfter(1, () => record(folder)),
        await hasNewsAfter(2, () => record(folder)),
        await hasNewsAfter(3, byCommand),
        await hasNewsAfter(4, async () => {
          byCommand();
          write(folder, 'results.csv', version(5));
          await record(folder);
        }),
        await hasNewsAfter(5, () => runJob('logTrials', { path: folder, count: 2, note: '', study: '' })),
        await hasNewsAfter(5, () => runJob('audit', { target: variable, record: 'append' })),
        await hasNewsAfter(6, () => record(folder)),
      ],
      [false, false, true, true, true, true, false],
    );
  });

  it('is read afresh when another branch’s takes its place', async () => {
    const [folder, other] = [workspace({ 'results.csv': sweep(5) }), workspace({ 'results.csv': sweep(3) })];
    assert.deepEqual([await record(other), await record(folder)], [3, 5]);
    fs.rmSync(path.join(folder, 'results.csv'));
    fs.copyFileSync(ledgerFiles(other)[0], ledgerFiles(folder)[0]);
    assert.equal((await count(folder)).total, 3);
  });

  it('counts the most overwritten of a run’s files, in whatever order they are written and seen', async () => {
    const sides = {
      'returns.csv': version,
      'trades.csv': (seed) => tradesCsv(trials(500 + seed, 30)[0]),
      'metrics.json': (seed) => ({ sharpe: 5 + seed / 7 }),
    };
    await fc.assert(
      fc.asyncProperty(fc.array(fc.subarray(Object.keys(sides), { minLength: 1 }), { minLength: 1 }), async (steps) => {
        const folder = workspace();
        const most = (until) =>
          Math.max(
            ...Object.keys(sides).map((name) => steps.slice(0, until).filter((step) => step.includes(name)).length),
          );
        for (const [index, names] of steps.entries()) {
          for (const name of names) write(folder, `out/${name}`, sides[name](index + 1));
          assert.equal(await record(folder), most(index + 1));
        }
        fs.rmSync(path.join(folder, 'out'), { recursive: true });
        assert.equal((await count(folder)).total, most(steps.length));
      }),
      { numRuns: 25 },
    );
  });

  it('keeps twins apart once their file is gone', async () => {
    const folder = workspace();
    for (const rows of [1, 2, 3]) {
      write(folder, 'log.csv', `n,sharpe\n${'5,0.7\n'.repeat(rows)}`);
      await record(folder);
    }
    fs.rmSync(path.join(folder, 'log.csv'));
    assert.equal((await count(folder)).total, 3);
  });

  it('counts a file once however much of it was written', async () => {
    for (const [text, total] of [
      [version(1), 1],
      ['n,sharpe\n5,0.4188\n10,1.2345\n20,-0.7312\n', 3],
    ] as const) {
      const folder = workspace();
      for (let length = text.indexOf('\n') + 1; length < text.length; length += total === 1 ? 37 : 1) {
        write(folder, 'results.csv', text.slice(0, length));
        await record(folder);
      }
      write(folder, 'results.csv', text);
      assert.equal(await record(folder), total, ledgerText(folder));
    }
  });

  it('survives a writer that is killed in the middle of a line', async () => {
    const folder = workspace({ 'sweep.csv': sweep(2000) });
    // Left to chance, a kill would almost never land inside the one write, so the write itself brings it about.
    const killer =
      "const fs = require('fs'), write = fs.writeSync; fs.appendFileSync = (file, text) => { write(fs.openSync(file, 'a'), text.slice(0, 5001)); if (text.length > 5001) process.kill(process.pid, 'SIGKILL'); };";
    const child = spawn(process.execPath, [
      '-r',
      write(tempFolder(), 'killer.js', killer),
      cliPath,
      'trials',
      folder,
      '--record',
    ]);
    assert.equal((await once(child, 'exit'))[1], 'SIGKILL');
    const left = ledgerText(folder);
    assert.equal(await record(folder), 2000);
    fs.rmSync(path.join(folder, 'sweep.csv'));
    const { total, notes } = await count(folder);
    assert.equal(total, 2000);
    assert.match(notes.join(), new RegExp(`damaged lines \\(${left.split('\n').length}\\)`));
    assert.ok(ledgerText(folder).startsWith(left));
  });

  it('takes a line of format 1 with an impossible signature as damaged', () => {
    const text = fs.readFileSync(ledgerOf(path.join(root, 'test/fixtures/format-1')), 'utf8');
    const folder = workspace({ '.hurdle/ledger.jsonl': text.replace(/"whole":\[[^,]*/, '"whole":[1e308') });
    assert.match(json(folder, 'trials').notes.join(), /ledger.jsonl has damaged lines \(2\)/);
  });

  it('loses nothing and doubles nothing when writers race', async () => {
    const folder = workspace({ 'a/sweep.csv': sweep(3000), 'b/one.csv': version(1), 'c/two.csv': version(2) });
    await Promise.all(
      ['.', '.', 'a', 'b', 'c', 'a'].map((part) =>
        promisify(execFile)(process.execPath, [cliPath, 'trials', part, '--record'], { cwd: folder }),
      ),
    );
    for (const part of 'abc') fs.rmSync(path.join(folder, part), { recursive: true });
    const { total, notes } = json(folder, 'trials', '.');
    assert.deepEqual([total, notes], [3002, []]);
  });

  it('loses no correction when two windows save at once', async () => {
    const folder = workspace();
    await Promise.all(
      times(6, (index) =>
        runJob('saveCorrections', { root: folder, path: `${index}.csv`, changes: { trials: index + 1 } }),
      ),
    );
    assert.equal(
      Object.keys(JSON.parse(fs.readFileSync(path.join(folder, '.hurdle/config.json'), 'utf8')).readings).length,
      6,
    );
  });

  it('merges between branches with no conflict, and no merge driver', async () => {
    const folder = tempFolder({ '.gitignore': '*.csv' });
    git(folder, 'init', '-b', 'main');
    const work = async (...seeds) => {
      for (const seed of seeds) await record(path.dirname(write(folder, 'results.csv', version(seed))));
      commit(folder);
    };
    await work(1);
    git(folder, 'checkout', '-b', 'other');
    await work(2, 3);
    git(folder, 'checkout', 'main');
    await work(4, 3);
    git(folder, 'merge', 'other', '-m', 'merge');
    assert.equal(fs.existsSync(path.join(folder, '.hurdle/.gitattributes')), false);
    assert.equal((await count(folder)).total, 4);
  });

  it('imports the earlier versions of files from git, once', () => {
    const folder = tempFolder();
    git(folder, 'init');
    for (const seed of [1, 2, 3]) commit(path.dirname(write(folder, 'résults 1.csv', version(seed))));
    assert.deepEqual(
      [json(folder, 'trials').total, json(folder, 'trials', '--history').total, fs.existsSync(ledgerOf(folder))],
      [1, 3, false],
    );
    for (let round = 0; round < 2; round++) json(folder, 'trials', '--history', '--record');
    assert.equal(json(folder, 'trials').total, 3);
  });

  it('adds tries that left no file, each time', async () => {
    const folder = workspace({ 'results.csv': version(1) });
    for (let round = 0; round < 2; round++)
      await runJob('logTrials', { path: folder, count: 20, note: 'by eye', study: '' });
    assert.equal(json(folder, 'audit', 'results.csv').trials.total, 41);
  });

  it('never writes to a ledger or a config from a newer version', async () => {
    const [ledger, config] = ['{"v":2,"more":1}\n', '{"version":2}'];
    const folder = workspace({ 'results.csv': version(1), '.hurdle/ledger.jsonl': ledger });
    await refuses(() => record(folder), 'unsupported', /newer version/);
    const file = write(folder, '.hurdle/config.json', config);
    await refuses(
      () => runJob('setCounted', { root: folder, path: 'x', counted: false }),
      'unsupported',
      /newer version/,
    );
    assert.deepEqual(
      [ledgerOf(folder), file].map((each) => fs.readFileSync(each, 'utf8')),
      [ledger, config],
    );
  });

  // Every later version must pass this on the fixture as it is.
  it('opens format 1', () => {
    const folder = tempFolder();
    fs.cpSync(path.join(root, 'test/fixtures/format-1'), folder, { recursive: true });
    const { studies, notes } = json(folder, 'trials');
    assert.deepEqual(
      [studies, notes],
      [
        [
          { name: '', total: 2 },
          { name: 'trend', total: 2 + 3 + 25 },
        ],
        [],
      ],
    );
    const { reading, trials: counted } = json(folder, 'audit', 'trend/results.csv');
    assert.deepEqual([reading.periodsPerYear, counted.declared, counted.recorded], [260, 50, 30]);
  });
});
