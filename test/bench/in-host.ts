// Measured inside the real extension host.
import fs from 'node:fs';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { folders, hoverAt, lensesOf, open, run as command } from '../editor/editor';
import { csvOf, named, times, trials } from '../support/simulate';
import { eventually, write } from '../support/workspace';
import { median, medianTime, ms, row, timed, within } from './measure';

async function longestHold(act) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await act();
  await sleep(300);
  return delays.max / 1e6;
}

async function idleCpu() {
  const before = process.cpuUsage();
  await sleep(5000);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function typing() {
  const source = `${times(5000, (line) => `value_${line} = compute(${line}, 0.5)`).join('\n')}\nsharpe = product(range(8), repeat=5)\n`;
  const editor = await open('search.py', source);
  const results = { true: [], false: [] };
  for (const on of [true, false, true, false]) {
    await vscode.workspace.getConfiguration('hurdle').update('show.searchLens', on, true);
    await sleep(1500);
    for (let key = 0; key < 40; key++) {
      results[`${on}`].push(await timed(() => command('type', { text: 'x' })));
      await sleep(key % 10 ? 40 : 600);
    }
  }
  await vscode.workspace.getConfiguration('hurdle').update('show.searchLens', undefined, true);
  row(
    'Keystroke in 5,000 lines of Python, lens on; off',
    `${ms(median(results.true))}; ${ms(median(results.false))}`,
    'no slower',
  );
  row('Lens on that file', ms(await medianTime(5, () => lensesOf(editor.document.uri))));
  await command('workbench.action.revertAndCloseActiveEditor');
}

export async function run() {
  await vscode.extensions.getExtension('hurdle.hurdle').activate();
  // Each has one bad cell on a line of its own. Its warning is published together with the verdict.
  const versions = times(8, (seed) =>
    csvOf(named(trials(seed + 1, 1260, 100)))
      .split('\n')
      .map((line, index) => (index === seed + 1 ? line.replace(/[^,]+$/, 'oops') : line))
      .join('\n'),
  );
  const file = write(folders()[0], 'saved.csv', versions[0]);
  await sleep(8000);
  const idleBefore = await idleCpu();
  row('First audit, 1,260 × 100', ms(await timed(() => command('hurdle.auditFiles', vscode.Uri.file(file)))));
  await sleep(3000);

  // A file that is not open, so that VS Code's own reloading of its text is not counted.
  const saves = [];
  const warnedLine = () => vscode.languages.getDiagnostics(vscode.Uri.file(file))[0]?.range.start.line;
  for (const text of versions.slice(1)) {
    const before = warnedLine();
    saves.push(
      await timed(async () => {
        fs.writeFileSync(file, text);
        await eventually(() => warnedLine() === before + 1, 'the new verdict');
      }),
    );
    await sleep(2500);
  }
  within('Saved 1,260 × 100 file to its new verdict', median(saves), 500);

  const large = vscode.Uri.file(path.join(folders()[0], 'real-edge/large.csv'));
  within(
    'Longest hold of the host, auditing 2,520 × 1,000',
    await longestHold(() => command('hurdle.auditFiles', large)),
    20,
  );
  await sleep(3000);
  const cancelled = command('hurdle.auditFiles', large);
  await sleep(60);
  const [small] = trials(1, 20);
  within(
    'Cancel, until the worker takes the next job',
    await timed(async () => {
      await Promise.all([command('hurdle.checkClaim', { sharpe: 1, years: 3 }), cancelled]);
      await vscode.extensions.getExtension('hurdle.hurdle').exports.audit({ returns: [small], periodsPerYear: 252 });
    }),
    200,
  );

  const { document } = await vscode.window.showTextDocument(
    vscode.Uri.file(path.join(folders()[0], 'overfit-sweep/returns.csv')),
  );
  await sleep(3000);
  row('First hover on a column', ms(await timed(() => hoverAt(document.uri, 0, 8))));
  within(
    'Cached hover, there and back through the workbench',
    await medianTime(21, () => hoverAt(document.uri, 0, 8)),
    20,
  );
  await sleep(20_000);
  const idleAfter = await idleCpu();
  row(
    'CPU of the whole host in 5 idle seconds: before any audit; after',
    `${ms(idleBefore)}; ${ms(idleAfter)}`,
    'no more',
    idleAfter <= idleBefore,
  );
  await typing();
}
