// No registry has the Jupyter extension. This runs cells, and offers `kernels.getKernel`, as that one does.
const { spawn } = require('node:child_process');
const { createInterface } = require('node:readline');
const vscode = require('vscode');

function startKernel() {
  const { python, bridge } = vscode.workspace.getConfiguration('standIn');
  const child = spawn(python, [bridge], { stdio: ['pipe', 'pipe', 'ignore'] });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  let order = 0;
  return async (code) => {
    const own = ++order;
    child.stdin.write(`${JSON.stringify(code)}\n`);
    const bundles = JSON.parse((await replies.next()).value);
    const itemsOf = (bundle) =>
      Object.entries(bundle).map(([mime, text]) => vscode.NotebookCellOutputItem.text(text, mime));
    return { order: own, outputs: bundles.map((bundle) => new vscode.NotebookCellOutput(itemsOf(bundle))) };
  };
}

exports.activate = () => {
  let run;
  for (const type of ['jupyter-notebook', 'interactive']) {
    const controller = vscode.notebooks.createNotebookController(type, type, 'Python', async (cells) => {
      for (const cell of cells) {
        const execution = controller.createNotebookCellExecution(cell);
        execution.start(Date.now());
        await execution.clearOutput();
        const { order, outputs } = await (run ??= startKernel())(cell.document.getText());
        execution.executionOrder = order;
        await execution.replaceOutput(outputs);
        execution.end(true, Date.now());
      }
    });
    const prefer = (notebook) =>
      controller.updateNotebookAffinity(notebook, vscode.NotebookControllerAffinity.Preferred);
    vscode.workspace.onDidOpenNotebookDocument(prefer);
  }

  vscode.commands.registerCommand('standIn.runScript', async () => {
    const { document } = vscode.window.activeTextEditor;
    const column = { viewColumn: vscode.ViewColumn.Beside };
    const { notebookUri } = await vscode.commands.executeCommand(
      'interactive.open',
      column,
      undefined,
      'ms-toolsai.jupyter/interactive',
    );
    const cell = new vscode.NotebookCellData(vscode.NotebookCellKind.Code, document.getText(), 'python');
    cell.metadata = { interactive: { uristring: document.uri.toString() } };
    const edit = new vscode.WorkspaceEdit();
    edit.set(notebookUri, [vscode.NotebookEdit.insertCells(0, [cell])]);
    await vscode.workspace.applyEdit(edit);
    await vscode.commands.executeCommand('notebook.cell.execute', {
      ranges: [{ start: 0, end: 1 }],
      document: notebookUri,
    });
  });

  // A cancelled request ends with no output and no error.
  async function* executeCode(code, token) {
    const cancelled = new Promise((resolve) => token.onCancellationRequested(() => resolve({ outputs: [] })));
    yield* (await Promise.race([run(code), cancelled])).outputs;
  }
  return { kernels: { getKernel: async () => run && { language: 'python', executeCode } } };
};
