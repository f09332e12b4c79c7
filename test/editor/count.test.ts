import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { csvOf, named, trials } from '../support/simulate';
import { cliPath, eventually, write } from '../support/workspace';
import { closeAll, folders, hoverAt, lensesOf, open, run } from './editor';

const version = (seed) => csvOf({ return: trials(500 + seed, 300)[0] });
const counted = (root) =>
  JSON.parse(execFileSync(process.env.HURDLE_NODE, [cliPath, 'trials', root, '--json']).toString());
const configOf = (root) => JSON.parse(fs.readFileSync(path.join(root, '.hurdle/config.json'), 'utf8'));
const showsCount = (uri, total) =>
  eventually(async () => new RegExp(`\\b${total} trials?\\b`).test(await lensesOf(uri)), `a count of ${total}`);

describe('the count in the editor', () => {
  let [root, made] = ['', 0];
  // A repository inside an open folder is a workspace of its own.
  beforeEach(() => {
    root = path.join(folders()[1], `repository-${made++}`);
    fs.mkdirSync(path.join(root, '.git'), { recursive: true });
  });
  afterEach(async () => {
    await closeAll();
    fs.rmSync(root, { recursive: true, maxRetries: 5 });
  });

  it('remembers each version that the dashboard judged before any explicit audit, and writes nothing in the folder', async () => {
    const { document } = await open('results.csv', version(1), root);
    for (let seen = 1; seen <= 6; seen++) {
      fs.writeFileSync(document.fileName, version(seen));
      await showsCount(document.uri, seen);
      // The lens only asks. The dashboard, which records, follows it.
      await sleep(1000);
    }
    assert.deepEqual(fs.readdirSync(root), ['.git', 'results.csv']);
    await run('hurdle.auditActiveFile');
    assert.equal(counted(root).total, 6);
  });

  it('lets a file’s declared count and a file’s exclusion follow their renaming', async () => {
    write(root, 'draft.csv', version(2));
    const { document } = await open('a.csv', version(1), root);
    await run('hurdle.excludeSource', { root, path: 'draft.csv' });
    await run('hurdle.setTrialCount', 300);
    const [edit, renamed] = [new vscode.WorkspaceEdit(), vscode.Uri.file(path.join(root, 'b.csv'))];
    edit.renameFile(document.uri, renamed);
    edit.renameFile(vscode.Uri.file(path.join(root, 'draft.csv')), vscode.Uri.file(path.join(root, 'old.csv')));
    await vscode.workspace.applyEdit(edit);
    await eventually(
      () => configOf(root).readings['b.csv'] && configOf(root).exclude.includes('old.csv'),
      'the config to follow',
    );
    const { trials: found } = (await run('hurdle.auditFiles', renamed)).audit.report;
    assert.deepEqual([found.declared, found.recorded], [300, 1]);
  });

  it('strikes out logged tries, and restores them', async () => {
    const { document } = await open('a.csv', version(1), root);
    await run('hurdle.auditActiveFile');
    await run('hurdle.logTrials', { count: 500, note: 'by eye' });
    await showsCount(document.uri, 501);
    const row = { root, entry: counted(root).sources[0].logged };
    await run('hurdle.strikeTrials', row, 'it was 50');
    await showsCount(document.uri, 1);
    await run('hurdle.restoreTrials', row);
    await showsCount(document.uri, 501);
  });

  it('sets the count of the file in front, not of the one in the dashboard', async () => {
    await open('a.csv', version(1), root);
    await run('hurdle.auditActiveFile');
    // It is no result, so the dashboard stays where it is.
    await open('b.csv', 'name,city\nAda,Leeds\n', root);
    await run('hurdle.setTrialCount', 40);
    assert.deepEqual(configOf(root).readings, { 'b.csv': { trials: 40 } });
  });

  it('only looks at the column of a hover’s link', async () => {
    const { document } = await open('sweep.csv', csvOf(named(trials(2, 300, 4), 'ma_')), root);
    const best = (await run('hurdle.auditActiveFile')).audit.report.reading.column;
    const other = best === 'ma_0' ? 'ma_1' : 'ma_0';
    assert.equal((await run('hurdle.auditColumn', document.fileName, other)).audit.report.reading.column, other);
    assert.equal((await run('hurdle.auditActiveFile')).audit.report.reading.column, best);
    assert.equal(fs.existsSync(path.join(root, '.hurdle/config.json')), false);
  });

  it('brings a cached verdict up to date after a change in its study that no watcher reports', async () => {
    const settings = vscode.workspace.getConfiguration('files');
    await settings.update('watcherExclude', { '**/unwatched/**': true }, true);
    write(root, 'unwatched/1.csv', version(2));
    const { document } = await open('a.csv', version(1), root);
    await showsCount(document.uri, 2);
    await sleep(2000);
    await hoverAt(document.uri, 0, 7);
    write(root, 'unwatched/2.csv', version(3));
    await showsCount(document.uri, 3);
    await settings.update('watcherExclude', undefined, true);
  });
});
