import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { startEngine } from '../../src/engine/threads/client';
import { diskRefusal, withFile } from '../../src/engine/files/disk';
import { near, refuses } from '../support/assert';
import { csvOf, named, sharpe, trials } from '../support/simulate';
import { cli, cliPath, json, root, tempFolder, workspace, write } from '../support/workspace';

const [a, b] = trials(1, 100, 2);
const fileRequest = (file, rest = {}) => ({ target: { kind: 'file' as const, path: file }, ...rest });

describe('the worker', () => {
  let engine, worker, large;
  const small = write(workspace(), 'small.csv', csvOf({ a }));
  before(() => (large = write(workspace(), 'large.csv', csvOf(named(trials(2, 1000, 400))))));
  beforeEach(() => (engine = startEngine(path.join(root, 'dist/worker.js'), (started) => (worker = started))));
  afterEach(() => engine.dispose());

  it('gives an error when it is killed, and the next job a new worker', async () => {
    const doomed = engine.run('audit', fileRequest(large), { onStage: () => void worker.terminate() });
    const next = engine.run('audit', fileRequest(small));
    await refuses(() => doomed, 'failed', /worker stopped/);
    near((await next).report.sharpe.perPeriod, sharpe(a));
  });

  it('reports its stages, and can be cancelled', async () => {
    const [control, stages] = [new AbortController(), []];
    const onStage = (stage) => stages.push(stage) && stage === 'Resampling' && control.abort();
    await refuses(() => engine.run('audit', fileRequest(large), { signal: control.signal, onStage }), 'cancelled');
    assert.equal(stages[0], 'Reading');
    assert.equal((await engine.run('audit', fileRequest(small))).report.trials.total, 1);
  });

  it('never gives a stale verdict, even when size and modified time are kept', async () => {
    const file = write(workspace(), 'x.csv', 'ret\n0.01\n-0.02\n0.04\n');
    fs.utimesSync(file, 1, 1);
    await engine.run('audit', fileRequest(file));
    fs.writeFileSync(file, 'ret\n0.01\n-0.02\n0.07\n');
    fs.utimesSync(file, 1, 1);
    near((await engine.run('audit', fileRequest(file))).report.sharpe.perPeriod, sharpe([0.01, -0.02, 0.07]));
    fs.rmSync(file);
    await refuses(() => engine.run('audit', fileRequest(file)), 'unreadable', /does not exist/);
  });

  it('keeps up with a thousand files that change at once', async () => {
    const folder = workspace();
    for (const round of [1, 2]) {
      trials(round, 40, 1000).forEach((column, index) => write(folder, `runs/${index}.csv`, csvOf({ return: column })));
      assert.equal((await engine.run('countTrials', { path: folder, record: 'create' })).total, 1000 * round);
    }
  });

  it('gives the same report on any number of threads', () => {
    const reports = ['1', '2', '5'].map(
      (threads) => cli(root, ['audit', large, '--json'], { env: { ...process.env, HURDLE_THREADS: threads } }).stdout,
    );
    assert.equal(JSON.parse(reports[0]).trials.withReturns, 400);
    assert.equal(new Set(reports).size, 1);
  });
});

describe('faults on disk', () => {
  /** Root may read and write anything, so there the command runs as nobody, from a copy that nobody can reach. */
  function asPlainUser(folder, args) {
    const copy = tempFolder();
    fs.cpSync(path.dirname(cliPath), copy, { recursive: true });
    for (const each of [copy, folder]) fs.chmodSync(each, fs.statSync(each).mode | 0o055);
    const drop = write(copy, 'drop.js', 'if (process.getuid() === 0) process.setuid(65534);');
    return JSON.parse(
      spawnSync(process.execPath, ['-r', drop, path.join(copy, 'cli.js'), ...args, '--json'], {
        cwd: folder,
        encoding: 'utf8',
      }).stdout,
    );
  }

  it('a file that is deleted or written to during a read', async () => {
    for (const meddle of [fs.rmSync, (file) => fs.appendFileSync(file, '1')]) {
      const file = write(workspace(), 'x.csv', csvOf({ a }));
      await refuses(() => withFile(file, () => meddle(file)), 'unreadable', /changed or was deleted/);
    }
  });

  it('a locked file', () =>
    refuses(
      () => diskRefusal(Object.assign(new Error(), { code: 'EBUSY' }), 'read', 'book.xlsx'),
      'unreadable',
      /book.xlsx: another program has locked it/,
    ));

  it('an unreadable or damaged file never stops a scan', () => {
    const folder = workspace({ 'good.csv': csvOf({ a }), 'secret.csv': csvOf({ b }), 'broken.parquet': 'PAR1' });
    fs.chmodSync(path.join(folder, 'secret.csv'), 0);
    const { total, sources } = asPlainUser(folder, ['trials']);
    assert.deepEqual([total, sources.map(({ status }) => status)], [1, ['counted', 'unread', 'unread']]);
    assert.match(asPlainUser(folder, ['audit', 'secret.csv']).error.message, /permission is denied/);
  });

  it('a read-only workspace', () => {
    const folder = workspace({ 'good.csv': csvOf({ a }) });
    fs.chmodSync(folder, 0o555);
    assert.equal(asPlainUser(folder, ['trials', '--record']).error.code, 'unwritable');
    assert.equal(asPlainUser(folder, ['audit', 'good.csv']).trials.total, 1);
    fs.chmodSync(folder, 0o755);
  });

  it('a disk that fills up under the ledger', () => {
    const folder = workspace({ 'x.csv': csvOf(named(trials(3, 50, 40))) });
    const { stdout } = spawnSync(
      'sh',
      ['-c', 'trap "" XFSZ; ulimit -f 4; exec "$@"', 'sh', process.execPath, cliPath, 'trials', '--record', '--json'],
      { cwd: folder, encoding: 'utf8' },
    );
    assert.match(JSON.parse(stdout).error.message, /Free some space/);
    json(folder, 'trials', '--record');
    fs.rmSync(path.join(folder, 'x.csv'));
    assert.equal(json(folder, 'trials').total, 40);
  });

  it('links that loop, or lead outside', () => {
    const [folder, outside] = [workspace({ 'runs/x.csv': csvOf({ a }) }), tempFolder({ 'y.csv': csvOf({ b }) })];
    for (const [target, name] of [
      [folder, 'runs/up'],
      ['self.csv', 'self.csv'],
      [outside, 'data'],
    ])
      fs.symlinkSync(target, path.join(folder, name));
    assert.deepEqual(
      json(folder, 'trials').sources.map(({ path: name, status }) => [name, status]),
      [
        ['runs/x.csv', 'counted'],
        ['data', 'unread'],
      ],
    );
    assert.match(json(folder, 'audit', 'self.csv').error.message, /leads back to itself/);
  });

  it('a cloned repository cannot reach outside itself', () => {
    const outside = tempFolder({ 'y.csv': csvOf({ b }) });
    for (const benchmark of [path.join(outside, 'y.csv'), `../${path.basename(outside)}/y.csv`, 'link/y.csv']) {
      const folder = workspace({
        'x.csv': csvOf({ a }),
        '.hurdle/config.json': { readings: { 'x.csv': { benchmark } } },
      });
      fs.symlinkSync(outside, path.join(folder, 'link'));
      const { references, exposure } = json(folder, 'audit', 'x.csv');
      assert.match(references.problems[0].message, /outside the workspace/);
      assert.equal(exposure, null);
    }
    const folder = workspace({ 'x.csv': csvOf({ a }) });
    fs.symlinkSync(outside, path.join(folder, '.hurdle'));
    assert.match(json(folder, 'trials', '--record').error.message, /is a link/);
    assert.deepEqual(fs.readdirSync(outside), ['y.csv']);
  });
});

describe('a fault of Hurdle’s own', () => {
  it('is logged with its stack, and not blamed on the file', () => {
    const folder = workspace({ 'x.json': [...a] });
    const fault = write(tempFolder(), 'fault.js', 'TextDecoder.prototype.decode = () => null.boom;');
    const { stdout, stderr } = cli(folder, ['audit', 'x.json', '--json'], {
      env: { ...process.env, NODE_OPTIONS: `--require ${fault}` },
    });
    assert.equal(JSON.parse(stdout).error.code, 'failed');
    assert.match(stderr, /TypeError.*boom.*\n\s*at /);
  });
});
