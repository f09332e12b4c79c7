import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { near } from '../support/assert';
import { sharpe, trials } from '../support/simulate';
import { ledgerText } from '../support/counting';
import { eventually, write } from '../support/workspace';
import { closeAll, folders, hoverAt, lensesOf, open, run } from './editor';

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
  const recorded = () => ledgerText(folders()[0]).split('notebook/research.ipynb').length - 1;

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
      (await run('hurdle.auditVariable', notebook.cellAt(0))).refusal.message,
      /needs the Jupyter extension/,
    );
  });

  it('reads the lens on a grid whose values are in an earlier cell', async () => {
    assert.equal(
      await lensesOf(notebook.cellAt(2).document.uri),
      '32,768 trials · luck alone reaches Sharpe 1.85 on 5 years · passing takes 2.10',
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

describe('answers about a notebook’s cells', () => {
  const printing = (source, text) => ({
    cell_type: 'code',
    source,
    metadata: {},
    execution_count: 1,
    outputs: [{ output_type: 'stream', name: 'stdout', text }],
  });
  let notebook;
  const audit = (index) => run('hurdle.auditCellOutput', notebook.cellAt(index));

  before(async () => {
    const cells = [printing('a()', 'Sharpe: 1.10'), printing('b()', 'From 2016-01-01 to 2020-01-01\nSharpe: 1.30')];
    const file = write(folders()[0], 'notebook/printed.ipynb', { cells, metadata: {}, nbformat: 4, nbformat_minor: 4 });
    notebook = await vscode.workspace.openNotebookDocument(vscode.Uri.file(file));
    await vscode.window.showNotebookDocument(notebook);
  });
  after(closeAll);

  it('asks for the length of the sample where there are no dates', async () =>
    assert.equal((await audit(0)).refusal.question.correction, 'years'));

  it('takes it from the dates where there are', async () =>
    near((await audit(1)).audit.report.reading.observations, 4 * 252, 0.01));
});

describe('hovers in JSON', () => {
  let uri;
  before(async () => {
    const lines = [
      '[',
      '{"fast": 7, "sharpe": 0.75, "years": 3},',
      '{"fast": 9, "sharpe": 0.75, "years": 3},',
      '{"fast": 11, "sharpe": 1.25, "years": 3,',
      '"benchmark_sharpe": 1.25}',
      ']',
    ];
    ({ uri } = (await open('logs/equal.json', lines.join('\n'))).document);
  });
  after(closeAll);

  it('tell equal values apart by their position', async () => {
    assert.match(await hoverAt(uri, 1, 23), /fast=7/);
    assert.match(await hoverAt(uri, 2, 23), /fast=9/);
  });

  it('stay off the benchmark’s Sharpe ratio', async () => assert.equal(await hoverAt(uri, 4, 21), ''));
});

describe('the agent tool in a multi-root workspace', () => {
  const ask = async (given) => {
    const options = { input: { path: given, years: 5 }, toolInvocationToken: undefined };
    return ((await vscode.lm.invokeTool('hurdle_audit', options)).content[0] as vscode.LanguageModelTextPart).value;
  };
  before(() => folders().forEach((folder, at) => write(folder, 'logs/twin.log', `Sharpe: ${at + 1}.15\n`)));
  after(() => folders().forEach((folder) => fs.rmSync(path.join(folder, 'logs/twin.log'))));

  it('refuses a path that both folders have', async () =>
    assert.match(await ask('logs/twin.log'), /^Refused \(ambiguous\)/));

  it('takes the folder’s name first, and names the file that it read', async () => {
    const given = `${vscode.workspace.workspaceFolders[1].name}/logs/twin.log`;
    const reply = (await ask(given)).replaceAll('\\', '');
    assert.ok(reply.includes(`Read: ${given}`) && reply.includes('2.15'), reply);
  });
});
