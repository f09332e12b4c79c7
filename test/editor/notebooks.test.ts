import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { near } from '../support/assert';
import { sharpe, trials } from '../support/simulate';
import { eventually, write } from '../support/workspace';
import { closeAll, folders, lensesOf, open, run } from './editor';

describe('notebooks in the editor', () => {
  let notebook, controller, printed;
  const cell = (source) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null });

  async function execute(text) {
    printed = text;
    const order = notebook.cellAt(0).executionSummary?.executionOrder;
    await run('notebook.cell.execute', { ranges: [{ start: 0, end: 1 }], document: notebook.uri });
    await eventually(
      () =>
        notebook.cellAt(0).executionSummary?.success && notebook.cellAt(0).executionSummary.executionOrder !== order,
      'the run',
    );
  }
  const recorded = () =>
    fs.readFileSync(path.join(folders()[0], '.hurdle/ledger.jsonl'), 'utf8').split('notebook/research.ipynb').length -
    1;

  before(async () => {
    const cells = [
      cell('returns'),
      cell('values = range(8)'),
      cell('grid = itertools.product(values, repeat=5)\nr = [0.01, -0.02, 0.04]'),
    ];
    const file = write(folders()[0], 'notebook/research.ipynb', {
      cells,
      metadata: { language_info: { name: 'python' } },
      nbformat: 4,
      nbformat_minor: 4,
    });
    notebook = await vscode.workspace.openNotebookDocument(vscode.Uri.file(file));
    let order = 0;
    controller = vscode.notebooks.createNotebookController(
      'printer',
      'jupyter-notebook',
      'Printer',
      async ([target]) => {
        const execution = controller.createNotebookCellExecution(target);
        execution.executionOrder = ++order;
        execution.start(Date.now());
        await execution.replaceOutput(new vscode.NotebookCellOutput([vscode.NotebookCellOutputItem.text(printed)]));
        execution.end(true, Date.now());
      },
    );
    const notebookEditor = await vscode.window.showNotebookDocument(notebook);
    await run('notebook.selectKernel', { notebookEditor, id: 'printer', extension: 'hurdle.hurdle' });
  });
  after(async () => {
    controller.dispose();
    await closeAll();
  });

  it('judges a cell that has run, and counts each rerun that changes its result', async () => {
    const results = trials(9, 50, 3);
    await execute(`[${results[0].join(', ')}]`);
    await eventually(() => recorded() === 1, 'the first result on the ledger');
    const { report } = (await run('hurdle.auditCellOutput', notebook.cellAt(0))).audit;
    near(report.sharpe.perPeriod, sharpe(results[0]));
    assert.equal(report.trials.total, 1);
    for (const [index, count] of [
      [1, 2],
      [1, 2],
      [2, 3],
    ]) {
      await execute(`[${results[index].join(', ')}]`);
      await eventually(() => recorded() === count, `${count} results on the ledger`);
    }
    assert.equal((await run('hurdle.auditCellOutput', notebook.cellAt(0))).audit.report.trials.total, 3);
  });

  it('never audits a cut output from what is visible', async () => {
    await execute('0    0.01\n1   -0.02\n     ...\n99   0.03\nLength: 100, dtype: float64');
    assert.equal((await run('hurdle.auditCellOutput', notebook.cellAt(0))).refusal.code, 'truncated');
  });

  it('says that Jupyter is missing', async () => {
    assert.match(
      (await run('hurdle.auditVariable', { name: 'returns' })).refusal.message,
      /needs the Jupyter extension/,
    );
  });

  it('reads the lens on a grid whose values are in an earlier cell', async () => {
    assert.equal(
      await lensesOf(notebook.cellAt(2).document.uri),
      '32,768 trials · luck alone reaches Sharpe 1.85 on 5 years',
    );
  });

  it('audits a selection in a cell', async () => {
    const editor = await vscode.window.showTextDocument(notebook.cellAt(2).document);
    editor.selection = new vscode.Selection(1, 0, 1, 23);
    near((await run('hurdle.auditSelection')).audit.report.sharpe.perPeriod, 1 / 3);
  });

  it('puts no lens on a search of unknown size in a Python file', async () => {
    const { document } = await open(
      'notebook/search.py',
      'study.optimize(sharpe, n_trials=200)\nstudy.optimize(sharpe, n_trials=budget)\n',
    );
    assert.match(await lensesOf(document.uri), /^200 trials · [^\n]*$/);
  });
});
