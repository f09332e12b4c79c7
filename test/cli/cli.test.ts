import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { near } from '../support/assert';
import { csvOf, equityOf, named, series, sharpe, trials } from '../support/simulate';
import { cli, cliPath, exampleCopy, json, python, root, tempFolder, workspace, write } from '../support/workspace';

describe('the command line', () => {
  const example = exampleCopy();
  const [a, b] = trials(1, 300, 2);

  it('finds the example’s real edge credible, its sweep luck and its lone series uncounted', () => {
    const verdicts = ['real-edge/returns.csv', 'overfit-sweep/returns.csv', 'lone-series/equity.csv'].map(
      (file) => json(example, 'audit', file).verdict,
    );
    assert.deepEqual(verdicts, ['credible', 'luck', 'uncounted']);
    assert.deepEqual(fs.readdirSync(path.join(example, '.hurdle')), ['config.json']);
  });

  it('agrees with the NumPy baseline', () => {
    const file = path.join(example, 'overfit-sweep/returns.csv');
    const theirs = JSON.parse(
      execFileSync(process.env.HURDLE_PYTHON, [path.join(root, 'test/bench/baseline.py'), file]).toString(),
    );
    const ours = json(example, 'audit', file);
    for (const [value, expected] of [
      [ours.hurdle.perPeriod, theirs.hurdle],
      [ours.psr, theirs.psr],
      [ours.dsr, theirs.dsr],
      [ours.pbo.value, theirs.pbo],
    ])
      near(value, expected);
    near(ours.luck, theirs.luck, 0.08);
  });

  it('gates a job with --require', () => {
    const status = (file) => cli(example, ['audit', file, '--require', 'promising']).status;
    assert.deepEqual(['real-edge/returns.csv', 'lone-series/equity.csv', 'missing.csv'].map(status), [0, 1, 2]);
  });

  it('refuses bad input with its cause, and no stack trace', () => {
    const folder = workspace({ 'x.csv': csvOf({ a, b }), 'empty.csv': '' });
    const CASES = {
      'audit nowhere.csv': /does not exist/,
      'audit empty.csv': /This file is empty/,
      'audit x.csv --trials many': /must be a number/,
      'audit x.csv --blocks 7': /even/,
      'audit x.csv --column z': /choices are: a, b/,
      'audit x.csv --what': /unknown option/,
      'audit x.csv --report x.csv': /\.html/,
      'claim --sharpe 1 --years 2 --kurtosis 0': /raw/,
    };
    for (const [line, cause] of Object.entries(CASES)) {
      const { status, stderr } = cli(folder, line.split(' '));
      assert.deepEqual(
        [status, cause.test(stderr), stderr.trim().split('\n').length],
        [2, true, 1],
        `${line}: ${stderr}`,
      );
      assert.match(json(folder, ...line.split(' ')).error.message, cause);
    }
  });

  it('takes the workspace’s VS Code settings', () => {
    const folder = workspace({
      'x.csv': csvOf({ a }),
      '.vscode/settings.json': '{\n// cash pays\n"hurdle.riskFree": 0.05,\n}',
    });
    near(json(folder, 'audit', 'x.csv').sharpe.perPeriod, sharpe(a.map((value) => value - (1.05 ** (1 / 252) - 1))));
  });

  it('asks for the unit when a risk-free rate makes it matter', () => {
    const folder = workspace({ 'x.csv': csvOf({ a: a.map((value) => 15 * value) }) });
    near(json(folder, 'audit', 'x.csv').sharpe.perPeriod, sharpe(a));
    assert.match(
      json(folder, 'audit', 'x.csv', '--risk-free', '0.05').error.message,
      /--kind, such as: returns, percent/,
    );
  });

  it('takes a benchmark and regimes from a column or a file', () => {
    const mood = [...a].map((_, row) => (row < 100 ? 'bull' : 'bear'));
    const folder = workspace({
      'x.csv': csvOf({ a, benchmark: b, mood }),
      'spy.csv': csvOf({ close: equityOf(b) }),
      'vix.csv': csvOf({ close: series(300, (row) => (row < 100 ? 12.5 : 40.5)) }),
    });
    near(
      json(folder, 'audit', 'x.csv', '--benchmark', 'benchmark').benchmark.difference.perPeriod,
      sharpe(a) - sharpe(b),
    );
    near(
      json(folder, 'audit', 'x.csv', '--benchmark', 'spy.csv').benchmark.difference.perPeriod,
      sharpe(a.slice(1)) - sharpe(b.slice(1)),
    );
    for (const source of ['mood', 'vix.csv'])
      near(
        json(folder, 'audit', 'x.csv', '--regimes', source).regimes.groups[0].sharpe.perPeriod,
        sharpe(a.slice(1, 101)),
      );
  });

  it('scores a file with its own windows as it stands', () => {
    const { walkForward } = json(
      workspace({ 'x.csv': csvOf({ fold: series(300, (row) => Math.floor(row / 100)), return: a }) }),
      'audit',
      'x.csv',
    );
    assert.equal(walkForward.windows.length, 3);
    near(walkForward.windows[1].sharpe.perPeriod, sharpe(a.slice(100, 200)));
    near(walkForward.sharpe.perPeriod, sharpe(a));
  });

  it('prints splits that scikit-learn takes', () => {
    const folder = workspace({ 'x.csv': csvOf({ a }) });
    write(
      folder,
      'splits.json',
      cli(folder, ['splits', 'x.csv', '--folds', '3', '--lookback', '30', '--embargo', '5']).stdout,
    );
    const code =
      'import json, numpy as np\nfrom sklearn import dummy, model_selection as m\nr = m.cross_validate(dummy.DummyRegressor(), np.ones((300, 1)), np.arange(300), cv=json.load(open("splits.json")), return_indices=True)\nprint([len(t) for t in r["indices"]["train"]])';
    assert.equal(python(code, folder).trim(), '[195, 165, 170]');
  });

  it('writes reports that reproduce themselves, are no trials, and overwrite nothing else', () => {
    const text = csvOf(named(trials(2, 200, 4)));
    const folder = workspace({ "it's.csv": text, 'notes.md': 'mine' });
    const first = json(folder, 'audit', "it's.csv", '--trials', '30', '--seed', '5', '--report', 'report.json');
    const { sha256, command } = JSON.parse(fs.readFileSync(path.join(folder, 'report.json'), 'utf8')).provenance;
    assert.equal(sha256, createHash('sha256').update(text).digest('hex'));
    const again = execFileSync(
      'sh',
      ['-c', `${command.replace('hurdle', '"$0" "$1"')} --json`, process.execPath, cliPath],
      { cwd: folder },
    );
    assert.deepEqual(JSON.parse(again.toString()), first);
    assert.match(json(folder, 'audit', "it's.csv", '--report', 'notes.md').error.message, /not overwritten/);
  });

  it('keeps users’ text inert in the terminal and in Markdown', () => {
    const folder = workspace({ 'x.csv': csvOf({ '=1|<b>[x](command:y)\x1b[2J': a }) });
    assert.ok(!cli(folder, ['audit', 'x.csv', '--report', 'r.md']).stdout.includes('\x1b'));
    assert.ok(fs.readFileSync(path.join(folder, 'r.md'), 'utf8').includes('\\=1\\|\\<b\\>\\[x\\](command\\:y) \\[2J'));
  });

  it('runs every example in the manual', () => {
    const pages = ['README.md', ...fs.readdirSync(path.join(root, 'docs')).map((name) => `docs/${name}`)];
    const lines = pages.flatMap(
      (page) => fs.readFileSync(path.join(root, page), 'utf8').match(/^hurdle [^#\n]*/gm) ?? [],
    );
    const folder = exampleCopy();
    execFileSync('git', ['init', '-q'], { cwd: folder });
    assert.ok(lines.length > 10);
    for (const line of lines)
      execFileSync('sh', ['-c', line.replace('hurdle', '"$0" "$1"'), process.execPath, cliPath], {
        cwd: folder,
        stdio: 'pipe',
      });
  });

  it('works as a command and a typed library when installed from a tarball', () => {
    const folder = tempFolder({
      'package.json': '{}',
      'use.ts':
        "import { audit } from 'hurdle';\nconst luck: number = audit({ returns: [], periodsPerYear: 12 }).luck;\n",
    });
    const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
    const source = tempFolder();
    for (const name of ['package.json', 'dist'])
      fs.cpSync(path.join(root, name), path.join(source, name), { recursive: true });
    run('npm', 'pack', source, '--ignore-scripts');
    run('npm', 'install', '--offline', './hurdle-0.1.0.tgz');
    assert.match(run('node_modules/.bin/hurdle', 'audit', path.join(example, 'real-edge/returns.csv')), /Credible/);
    near(
      Number(
        run(
          process.execPath,
          '-p',
          "require('hurdle').audit({ returns: [Float64Array.of(0.01, -0.02, 0.04)], periodsPerYear: 12 }).sharpe.perPeriod",
        ),
      ),
      1 / 3,
    );
    run(
      process.execPath,
      path.join(root, 'node_modules/typescript/bin/tsc'),
      'use.ts',
      '--noEmit',
      '--strict',
      '--module',
      'node16',
    );
  });
});
