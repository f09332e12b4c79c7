import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { near } from '../support/assert';
import { csvOf, equityOf, named, sharpe, trials, weekdays, withSharpe } from '../support/simulate';
import { cliPath, eventually, write } from '../support/workspace';
import { closeAll, folders, hoverAt, lensesOf, open, run } from './editor';

const STUDIES = [
  'plain',
  'edits',
  'selections',
  'reruns',
  'runs',
  'logs',
  'faults',
  'settings',
  'notebook',
  'viewer',
  'merged',
];

function recordsOf(file) {
  const ledger = path.join(folders()[0], '.hurdle/ledger');
  const text = fs
    .readdirSync(ledger)
    .map((name) => fs.readFileSync(path.join(ledger, name), 'utf8'))
    .join('');
  return text.split(`"path":"${file}"`).length - 1;
}

describe('result files in the editor', () => {
  const [returns] = trials(1, 300);
  before(async () => {
    write(folders()[0], '.hurdle/config.json', { studies: Object.fromEntries(STUDIES.map((name) => [name, [name]])) });
    await vscode.extensions.getExtension('hurdle.hurdle').activate();
  });
  afterEach(closeAll);

  it('loads no reader or library at start-up', () => {
    const loaded = Object.keys(require.cache).filter((file) => file.startsWith(path.dirname(cliPath)));
    assert.deepEqual(
      loaded.map((file) => path.basename(file)),
      ['extension.js'],
    );
  });

  it('exports the library’s audit', async () => {
    const report = await vscode.extensions
      .getExtension('hurdle.hurdle')
      .exports.audit({ returns: [returns], periodsPerYear: 252 });
    near(report.sharpe.perPeriod, sharpe(returns));
  });

  it('reaches the command line’s report from the same files, and leaves the file alone', async () => {
    const text = csvOf(named(trials(2, 300, 8)));
    const { document } = await open('plain/sweep.csv', text);
    const { audit } = await run('hurdle.auditActiveFile');
    const printed = JSON.parse(
      execFileSync(process.env.HURDLE_NODE, [cliPath, 'audit', document.fileName, '--json']).toString(),
    );
    for (const key of ['verdict', 'luck', 'trials', 'reading']) assert.deepEqual(audit.report[key], printed[key]);
    near(audit.report.dsr, printed.dsr);
    assert.equal(fs.readFileSync(document.fileName, 'utf8'), text);
  });

  it('counts unsaved edits', async () => {
    const editor = await open('edits/one.csv', csvOf({ return: returns }));
    await editor.edit((edit) => edit.delete(new vscode.Range(101, 0, 301, 0)));
    const { audit } = await run('hurdle.auditActiveFile');
    near(audit.report.sharpe.perPeriod, sharpe(returns.slice(0, 100)));
  });

  it('audits selected rows with their header, and a column of cursors with its dates', async () => {
    const equity = equityOf(returns);
    const editor = await open(
      'selections/newest-first.csv',
      csvOf({ signal: returns.map(Math.sign), equity: equity.toReversed() }, weekdays(300).reverse()),
    );
    editor.selection = new vscode.Selection(1, 4, 51, 0);
    near((await run('hurdle.auditSelection')).audit.report.sharpe.perPeriod, sharpe(returns.slice(251)));
    editor.selections = Array.from({ length: 30 }, (_, row) => new vscode.Selection(row + 1, 18, row + 1, 18));
    near((await run('hurdle.auditSelection')).audit.report.sharpe.perPeriod, sharpe(returns.slice(271)));
  });

  it('audits a list in a document that was never saved', async () => {
    const editor = await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ content: 'x = 1\nr = [0.01, -0.02, 0.04]\n' }),
    );
    editor.selection = new vscode.Selection(1, 4, 1, 23);
    near((await run('hurdle.auditSelection')).audit.report.sharpe.perPeriod, 1 / 3);
  });

  it('audits the file of another viewer, with no text editor', async () => {
    const header = Buffer.from(
      "\x93NUMPY\x01\x00\x76\x00{'descr': '<f8', 'fortran_order': False, 'shape': (300,), }".padEnd(127) + '\n',
      'latin1',
    );
    const uri = vscode.Uri.file(
      write(folders()[0], 'viewer/returns.npy', Buffer.concat([header, Buffer.from(returns.buffer)])),
    );
    await run('vscode.openWith', uri, 'imagePreview.previewEditor');
    await eventually(
      () => vscode.window.tabGroups.activeTabGroup.activeTab && !vscode.window.activeTextEditor,
      'the viewer',
    );
    near((await run('hurdle.auditActiveFile')).audit.report.sharpe.perPeriod, sharpe(returns));
  });

  it('follows what another window or a merge adds to the ledger', async () => {
    const { document } = await open('merged/results.csv', csvOf({ return: trials(77, 300)[0] }));
    await run('hurdle.auditActiveFile');
    await sleep(1000);
    const before = String(await lensesOf(document.uri));
    const line = { v: 1, at: '2024-01-01T00:00:00Z', path: '', study: 'merged', why: 'x', name: 'x', count: 40 };
    fs.appendFileSync(path.join(folders()[0], '.hurdle/ledger.jsonl'), `${JSON.stringify(line)}\n`);
    assert.doesNotMatch(before, /\b41 trials/);
    await eventually(async () => /\b41 trials/.test(String(await lensesOf(document.uri))), 'the higher count');
  });

  it('sees the count and the hurdle rise and the verdict turn as one file is overwritten', async () => {
    const version = (seed) => csvOf({ return: withSharpe(trials(100 + seed, 756)[0], 1.3) });
    const { document } = await open('reruns/results.csv', version(0));
    assert.equal((await run('hurdle.auditActiveFile')).audit.report.verdict, 'uncounted');
    const seen = [];
    for (let count = 2; count <= 12; count++) {
      fs.writeFileSync(
        document.fileName,
        csvOf({ return: withSharpe(trials(100 + count, 756)[0], count === 12 ? 1.3 : count % 2 ? -0.7 : 0.7) }),
      );
      // Only the watcher can put it on the ledger: nothing is asked of the extension here.
      await eventually(() => recordsOf('reruns/results.csv') === count, `trial ${count}`);
      seen.push(await lensesOf(document.uri));
    }
    assert.match(seen.at(-1), /Indistinguishable from luck · Sharpe 1.30 .* at least 12 trials/);
    const hurdles = [seen[1], seen.at(-1)].map((title) => Number(/hurdle ([\d.]+)/.exec(title)[1]));
    assert.ok(hurdles[1] > hurdles[0], String(hurdles));
  });

  it('joins the files that are selected in the Explorer, and a folder', async () => {
    const uris = trials(3, 100, 3).map((column, index) =>
      vscode.Uri.file(write(folders()[0], `runs/run${index}.csv`, csvOf({ return: column }))),
    );
    const { trials: chosen } = (await run('hurdle.auditFiles', uris[0], uris.slice(0, 2))).audit.report;
    assert.deepEqual([chosen.withReturns, chosen.total], [2, 3]);
    assert.equal((await run('hurdle.auditFiles', vscode.Uri.joinPath(uris[0], '..'))).audit.report.pbo.columns, 3);
  });

  it('gives verdicts on the rows of a log and on a Sharpe value in JSON', async () => {
    const { document } = await open('logs/sweep.csv', 'fast,sharpe,years\n5,0.4,3\n10,2.6,3\n20,0.1,3\n');
    assert.match(await hoverAt(document.uri, 1, 3), /Indistinguishable from luck\*\* · fast=5/);
    assert.match(await hoverAt(document.uri, 2, 3), /· fast=10[^]*Sharpe \*\*2\.60/);
    const records = await open(
      'logs/other.json',
      '[\n{"fast": 7, "sharpe": 0.75, "years": 3},\n{"fast": 9, "sharpe": 1.25, "years": 3}\n]',
    );
    assert.match(await hoverAt(records.document.uri, 1, 23), /fast=7[^]*Sharpe \*\*0\.75/);
  });

  it('lists faults at their lines for an audited file, and clears them once mended', async () => {
    const lines = csvOf({ return: returns }).split('\n');
    const broken = lines
      .with(5, `${lines[5].slice(0, 10)},oops`)
      .with(9, `${lines[9].slice(0, 10)},-1.5`)
      .with(20, lines[19]);
    const other = vscode.Uri.file(write(folders()[0], 'faults/unopened.csv', broken.join('\n')));
    const { document } = await open('faults/broken.csv', broken.join('\n'));
    await run('hurdle.auditActiveFile');
    const found = () =>
      vscode.languages
        .getDiagnostics(document.uri)
        .map(({ range }) => range.start.line)
        .sort((a, b) => a - b);
    await eventually(() => found().length, 'diagnostics');
    assert.deepEqual(found(), [5, 9, 20]);
    assert.deepEqual(vscode.languages.getDiagnostics(other), []);
    fs.writeFileSync(document.fileName, lines.join('\n'));
    await eventually(() => !found().length, 'no diagnostics');
  });

  it('follows the settings, and has an off switch for the lens and the hover', async () => {
    const { document } = await open('settings/one.csv', csvOf({ return: withSharpe(returns, 1) }));
    const settings = vscode.workspace.getConfiguration('hurdle');
    assert.match(await lensesOf(document.uri), /Sharpe 1\.00/);
    await settings.update('riskFree', 0.05, true);
    const expected = (
      sharpe(withSharpe(returns, 1).map((value) => value - (1.05 ** (1 / 252) - 1))) * Math.sqrt(252)
    ).toFixed(2);
    await eventually(
      async () => (await lensesOf(document.uri)).includes(`Sharpe ${expected}`),
      'the lower Sharpe ratio',
    );
    for (const name of ['show.codeLens', 'show.hovers']) await settings.update(name, false, true);
    assert.deepEqual([await lensesOf(document.uri), await hoverAt(document.uri, 0, 7)], ['', '']);
    for (const name of ['riskFree', 'show.codeLens', 'show.hovers']) await settings.update(name, undefined, true);
  });

  it('keeps the folders of a multi-root workspace apart, and logs tries', async () => {
    const second = folders()[1];
    const { document } = await open('one.csv', csvOf({ return: returns }), second);
    assert.match(await lensesOf(document.uri), /at least 1 trial$/);
    assert.equal(fs.existsSync(path.join(second, '.hurdle')), false);
    await run('hurdle.auditActiveFile');
    await run('hurdle.logTrials', { count: 40, note: 'tried in a spreadsheet' });
    await eventually(async () => /at least 41 trials/.test(await lensesOf(document.uri)), 'the logged tries');
  });

  it('exports a report with the command that reproduces it', async () => {
    await open('plain/sweep.csv', csvOf(named(trials(2, 300, 8))));
    await run('hurdle.auditActiveFile');
    const file = path.join(folders()[0], 'plain/sweep.hurdle.json');
    await run('hurdle.exportReport', vscode.Uri.file(file));
    assert.equal(JSON.parse(fs.readFileSync(file, 'utf8')).provenance.command, 'hurdle audit plain/sweep.csv');
  });

  it('answers a coding agent, inside the workspace only', async () => {
    const ask = async (input) =>
      (
        (await vscode.lm.invokeTool('hurdle_audit', { input, toolInvocationToken: undefined }))
          .content[0] as vscode.LanguageModelTextPart
      ).value;
    assert.match(await ask({ path: 'plain/sweep.csv', trials: 500 }), /^Verdict: luck[^]*at least 500/);
    assert.match(await ask({ path: cliPath }), /^Refused/);
  });
});
