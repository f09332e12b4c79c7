import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { near } from '../support/assert';
import { csvOf, sharpe, times, trials } from '../support/simulate';
import { write } from '../support/workspace';
import { closeAll, folders, open, run } from './editor';

describe('selections in the editor', () => {
  const [a, b] = trials(7, 120, 2);
  const widths = [...a].map((value) => String(value).length).sort((x, y) => x - y);
  const START = '2020-01-01,'.length;
  const audited = async () => (await run('hurdle.auditSelection')).audit.report;
  const perLine = (from, to) => times(a.length, (row) => new vscode.Selection(row + 1, from, row + 1, to));
  /** In the second workspace folder, so that the first one keeps its config. */
  const openOwn = (name, text) => open(`selected/${name}`, text, folders()[1]);
  afterEach(closeAll);

  it('audits the column of a box that touches the next one', async () => {
    const editor = await openOwn('box.csv', csvOf({ a, b }));
    editor.selections = perLine(START, START + widths.at(-1) + 2);
    const { sharpe: found, reading } = await audited();
    assert.equal(reading.column, 'a');
    near(found.perPeriod, sharpe(a));
  });

  it('audits the column of cursors that the editor adds line by line', async () => {
    const editor = await openOwn('cursors.csv', csvOf({ a, b }));
    editor.selection = perLine(START + widths[40], START + widths[40])[0];
    for (let row = 1; row < 30; row++) await run('editor.action.insertCursorBelow');
    near((await audited()).sharpe.perPeriod, sharpe(a.slice(0, 30)));
  });

  it('audits the whole column of a name in the header, whatever it is called', async () => {
    const editor = await openOwn('header.csv', csvOf({ return: a, signal: b }));
    editor.selection = new vscode.Selection(0, 'date,return,'.length, 0, 'date,return,signal'.length);
    const { sharpe: found, reading } = await audited();
    assert.equal(reading.column, 'signal');
    near(found.perPeriod, sharpe(b));
  });

  it('keeps the kind that its file was corrected to', async () => {
    write(folders()[1], '.hurdle/config.json', { readings: { 'selected/log.csv': { kind: 'log' } } });
    const editor = await openOwn('log.csv', csvOf({ a }));
    editor.selection = new vscode.Selection(1, 0, 61, 0);
    near((await audited()).sharpe.perPeriod, sharpe(a.slice(0, 60).map(Math.expm1)));
  });

  it('audits two annotated lists as two trials', async () => {
    const editor = await openOwn('lists.py', `a: list[float] = [${a.join(', ')}]\ndf['b'] = [${b.join(', ')}]\n`);
    editor.selection = new vscode.Selection(0, 0, 2, 0);
    const { sharpe: found, trials: count } = await audited();
    assert.equal(count.withReturns, 2);
    near(found.perPeriod, Math.max(sharpe(a), sharpe(b)));
  });
});
