import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, write } from '../support/workspace';
import { closeAll, folders, lensesOf, open, run } from './editor';

describe('Python in the editor', () => {
  const POSITION = 'close = bars["close"]\nposition = close > close.shift(5)\n';
  const EARNINGS = 'pnl = position * close.pct_change()\n';
  const marksOf = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Hurdle');
  const marked = (uri) => eventually(() => marksOf(uri)[0], 'a finding');
  const cleared = (uri) => eventually(() => !marksOf(uri).length, 'the finding to go');
  async function apply(uri, title) {
    const { range } = await marked(uri);
    const actions = await run('vscode.executeCodeActionProvider', uri, range);
    assert.ok(await vscode.workspace.applyEdit(actions.find((action) => action.title === title).edit));
  }
  after(closeAll);

  it('marks look-ahead as it is typed, with its source', async () => {
    const editor = await open('python/typed.py', POSITION);
    await editor.edit((edit) => edit.insert(new vscode.Position(2, 0), EARNINGS));
    const { range, code, relatedInformation } = await marked(editor.document.uri);
    assert.deepEqual([range.start.line, code, relatedInformation[0].location.range.start.line], [2, 'same-bar', 1]);
  });

  it('adds the lag', async () => {
    const { document } = await open('python/lag.py', POSITION + EARNINGS);
    await apply(document.uri, 'Lag the position by one bar');
    await cleared(document.uri);
    assert.equal(document.lineAt(2).text, 'pnl = position.shift(1) * close.pct_change()');
  });

  it('silences a finding with a comment', async () => {
    const { document } = await open('python/meant.py', POSITION + EARNINGS);
    await apply(document.uri, 'Ignore this look-ahead');
    await cleared(document.uri);
    assert.match(document.lineAt(2).text, /\) {2}# hurdle: ignore$/);
  });

  it('has an off switch', async () => {
    const { document } = await open('python/off.py', POSITION + EARNINGS);
    const turn = (on) => vscode.workspace.getConfiguration('hurdle.show').update('leaks', on, true);
    await marked(document.uri);
    await turn(false);
    await cleared(document.uri);
    await turn(undefined);
    assert.ok(await marked(document.uri));
  });

  it('follows a position from one cell to the next', async () => {
    const cells = [POSITION, EARNINGS].map((source) => ({ cell_type: 'code', source, metadata: {}, outputs: [] }));
    const content = { cells, metadata: { language_info: { name: 'python' } }, nbformat: 4, nbformat_minor: 4 };
    const file = vscode.Uri.file(write(folders()[0], 'python/cells.ipynb', content));
    const [first, second] = (await vscode.workspace.openNotebookDocument(file)).getCells();
    await marked(second.document.uri);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(first.document.uri, new vscode.Position(2, 0), 'position = position.shift(1)');
    await vscode.workspace.applyEdit(edit);
    assert.ok(await cleared(second.document.uri));
  });

  it('says when the size of a search is only a bound', async () => {
    const { document } = await open(
      'python/search.py',
      'for n in range(40):\n    if backtest(n) > 2:\n        break\n',
    );
    assert.match(await lensesOf(document.uri), /^At most 40 trials · luck alone reaches Sharpe .* passing takes/);
  });
});
