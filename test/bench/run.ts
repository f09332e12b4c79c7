// npm run bench [group ...]: the figures of docs/performance.md.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { python } from '../../scripts/setup.mjs';
import { startEngine } from '../../src/engine/threads/client';
import { csvOf, named, trials } from '../support/simulate';
import { launch, runInHost } from '../support/vscode';
import { cliPath, exampleCopy, root, tempFolder, workspace, write } from '../support/workspace';
import { COUNT_GROUPS } from './count';
import { median, medianTime, ms, row, timed, within } from './measure';

// Both programs start as they do on a plain machine: these settings slow OpenBLAS, and Node's start.
const env = {
  ...process.env,
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
  NODE_EXTRA_CA_CERTS: undefined,
};
const execute = (command, ...args) => execFileSync(command, args, { env, maxBuffer: 2 ** 28 });
const hurdle = (...args) => execute(process.execPath, cliPath, ...args);

function inputs(group) {
  const folder = tempFolder();
  execFileSync(python(), [path.join(__dirname, 'inputs.py'), group], { cwd: folder });
  return (name) => path.join(folder, name);
}

function withPeakMemory(file) {
  const probe = write(
    tempFolder(),
    'peak.js',
    "process.on('exit', () => require('worker_threads').isMainThread && console.error(process.resourceUsage().maxRSS));",
  );
  const start = performance.now();
  const { stderr, status } = spawnSync(process.execPath, ['-r', probe, cliPath, 'audit', file], {
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return { time: performance.now() - start, megabytes: Math.round(Number(stderr) / 1000) };
}

async function activationTime() {
  const app = await launch({ folder: exampleCopy() });
  // Left alone meanwhile, so that start-up does not share the cores with the commands.
  await app.page.waitForTimeout(8000);
  await app.command('Developer: Show Running Extensions');
  const listed = await app.page
    .locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Hurdle' })
    .innerText();
  await app.close();
  return Number(/(\d+)ms/.exec(listed)[1]);
}

const GROUPS = {
  async numpy() {
    const file = inputs('numpy');
    for (const [what, name, goal] of [
      ['2,520 × 1,000 CSV', 'large.csv', 2],
      ['1,260 × 100 CSV', 'small.csv', 4],
      ['2,520 × 1,000 Parquet', 'large.parquet', 1.25],
    ] as const) {
      const [ours, theirs] = [[], []];
      for (let turn = 0; turn < 11; turn++) {
        theirs.push(await timed(() => execute(python(), path.join(__dirname, 'baseline.py'), file(name))));
        ours.push(await timed(() => hurdle('audit', file(name), '--json')));
      }
      const ratio = median(theirs) / median(ours);
      row(
        what,
        `${ms(median(ours))}; NumPy ${ms(median(theirs))}; ${ratio.toFixed(2)} times as fast`,
        `${goal} times`,
        ratio >= goal,
      );
    }
    const { audit } = await import(path.join(root, 'dist/index.js'));
    for (const [rows, count] of [
      [1260, 1],
      [1260, 100],
      [2520, 1000],
    ]) {
      const returns = trials(1, rows, count);
      row(`Library, ${rows} × ${count}`, ms(await medianTime(7, () => audit({ returns, periodsPerYear: 252 }))));
    }
  },

  async readers() {
    const file = inputs('readers');
    for (const ending of [
      'csv',
      'semicolon.csv',
      'long.csv',
      'csv.gz',
      'json',
      'jsonl',
      'parquet',
      'feather',
      'xlsx',
      'npy',
      'ipynb',
    ]) {
      const time = async (size) => ms(await medianTime(3, () => hurdle('audit', file(`${size}.${ending}`))));
      row(`${ending}: 252 × 10, then 2,520 × 200`, `${await time('small')}; ${await time('large')}`);
    }
  },

  async scale() {
    const file = inputs('scale');
    const thousand = await medianTime(5, () => hurdle('audit', file('large.csv')));
    const [huge, minutes] = ['huge.csv', 'minutes.csv'].map((name) => withPeakMemory(file(name)));
    row(
      '2,520 × 10,000 CSV',
      `${ms(huge.time)}, ${(huge.time / thousand).toFixed(1)} times 1,000 trials; ${huge.megabytes} MB`,
      '12 times; 600 MB',
      huge.time <= 12 * thousand && huge.megabytes < 600,
    );
    row('Five million minute bars', `${ms(minutes.time)}; ${minutes.megabytes} MB`);
  },

  async workspace() {
    const file = inputs('workspace');
    const engine = startEngine(path.join(root, 'dist/worker.js'));
    const count = (name, total) =>
      timed(
        async () =>
          (await engine.run('countTrials', { path: file(name) })).total === total ||
          Promise.reject(new Error(`${name} is miscounted`)),
      );
    within('Scan of 10,000 result files', await count('runs', 10_000), 5000);
    within(
      'Rescan',
      median([await count('runs', 10_000), await count('runs', 10_000), await count('runs', 10_000)]),
      500,
    );
    within('Optuna study of 100,000 trials', await count('study', 100_000), 2000);
    row('Workspace of 100,000 other files; again', `${ms(await count('crowd', 0))}; ${ms(await count('crowd', 0))}`);

    const folder = workspace();
    const megabytes = [];
    for (let audit = 1; audit <= 1000; audit++) {
      await engine.run('audit', {
        target: { kind: 'file', path: write(folder, 'x.csv', csvOf(named(trials(audit, 500, 20)))) },
      });
      if (audit % 250 === 0) megabytes.push(Math.round(process.memoryUsage().rss / 1e6));
    }
    row('Memory after 250, 500, 750 and 1,000 audits', `${megabytes.join(', ')} MB`, 'flat');
    engine.dispose();
  },

  ...COUNT_GROUPS,

  async editor() {
    const folder = exampleCopy();
    fs.copyFileSync(inputs('numpy')('large.csv'), path.join(folder, 'real-edge/large.csv'));
    await runInHost(path.join(__dirname, 'in-host.ts'), folder);
    execFileSync('npm', ['run', 'package'], { cwd: root, stdio: 'ignore' });
    const { size } = fs.statSync(path.join(root, 'hurdle.vsix'));
    row('hurdle.vsix', `${(size / 1e6).toFixed(2)} MB`, 'under 2 MB', size < 2e6);

    const activations = [];
    for (let start = 0; start < 5; start++) activations.push(await activationTime());
    within('Activation, as VS Code reports it', median(activations), 50);

    const app = await launch({ folder: exampleCopy() });
    await app.openFile('overfit-sweep/returns.csv');
    await app.command('Hurdle: Audit Active File');
    const side = await app.webview('[data-verdict]');
    await app.page.waitForTimeout(3000);
    const steps = await side.evaluate(`(async () => {
      const [slider, all] = [document.querySelector('input[type=range]'), []];
      for (let step = 1; step <= 41; step++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        slider.value = step % 12;
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        await Promise.resolve();
        all.push(performance.now() - start);
      }
      return all;
    })()`);
    within('Slider step, redrawn', median(steps), 16);
    await app.close();
  },
};

async function main() {
  console.log(
    `${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}\n\n| What | Measured | Goal |\n| --- | --- | --- |`,
  );
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS)) await GROUPS[name]();
}

void main();
