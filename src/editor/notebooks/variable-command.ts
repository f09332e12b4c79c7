// Audits a whole variable of a notebook's kernel, through the Jupyter extension's public API.
import type { Jupyter } from '@vscode/jupyter-extension';
import * as vscode from 'vscode';
import { refusalOf, refuse } from '../../core/refusal';
import { exportVariable, listVariables, type Execute } from '../../engine/notebook-variables';
import { labelText } from '../../present/escape';
import { activeCell, auditAndReveal } from '../commands/audit';
import { answered } from '../commands/prompts';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { pathOf } from '../state/targets';

/** The variable that a cell's last line shows, as in `returns` or `returns.head()`. */
function shownName(cell: vscode.NotebookCell | undefined): string | undefined {
  const lastLine = cell?.document.getText().trimEnd().split('\n').pop() ?? '';
  return /^(?:(?:print|display)\()?([\p{L}_][\p{L}\p{N}_]*)(?:\.(?:head|tail|sample)\(\d*\))?\)?\s*$/u.exec(
    lastLine,
  )?.[1];
}

async function kernelOf(notebook: vscode.NotebookDocument, token: vscode.CancellationToken): Promise<Execute> {
  if (!vscode.workspace.isTrusted)
    refuse('unsupported', 'Reading a variable runs code in the kernel, which needs a trusted workspace.');
  const jupyter = vscode.extensions.getExtension<Jupyter>('ms-toolsai.jupyter');
  if (!jupyter) refuse('unsupported', 'Reading a variable needs the Jupyter extension, which is not installed.');
  const kernel = await (await jupyter.activate()).kernels.getKernel(notebook.uri);
  if (!kernel) refuse('unsupported', 'This notebook has no running kernel. Run the cell that makes the returns.');
  if (kernel.language !== 'python')
    refuse('unsupported', `Hurdle reads the variables of Python kernels, and this one runs ${kernel.language}.`);
  return (code) => kernel.executeCode(code, token);
}

async function chooseVariable(execute: Execute, hinted: string | undefined): Promise<string> {
  const variables = await listVariables(execute);
  if (!variables.length) refuse('no-returns', 'The kernel holds no Series, DataFrame or array of numbers.');
  if (variables.some(({ name }) => name === hinted)) return hinted as string;
  const items = variables.map(({ name, type, shape }) => ({
    name,
    label: labelText(name),
    description: `${type} · ${shape}`,
  }));
  return answered(await vscode.window.showQuickPick(items, { title: 'Audit Notebook Variable' })).name;
}

async function offerExport(
  error: unknown,
  notebook: vscode.NotebookDocument,
  cell: vscode.NotebookCell | undefined,
  name = 'returns',
): Promise<void> {
  const { message } = refusalOf(error);
  const refused = (error as Error).name === 'vscode.jupyter.apiAccessRevoked';
  const cause = refused
    ? 'Hurdle has no consent to use the kernel. Grant it with "Jupyter: Manage Access To Jupyter Kernels".'
    : message;
  if (
    !(await vscode.window.showWarningMessage(
      `${labelText(cause)} You can save the data to a file instead, and audit that.`,
      'Insert Export Line',
    ))
  )
    return;
  const line = `import pandas as pd; pd.DataFrame(${name}).to_csv(${JSON.stringify(`${name}.csv`)})`;
  const edit = new vscode.WorkspaceEdit();
  edit.set(notebook.uri, [
    vscode.NotebookEdit.insertCells(cell ? cell.index + 1 : notebook.cellCount, [
      new vscode.NotebookCellData(vscode.NotebookCellKind.Code, line, 'python'),
    ]),
  ]);
  await vscode.workspace.applyEdit(edit);
}

export function variableCommand({ current }: Services): vscode.Disposable {
  /** A cut output passes its cell, and Jupyter's Variables view its variable. */
  return command(
    'auditVariable',
    async (given?: vscode.NotebookCell | { name?: unknown; fileName?: { path: string } }) => {
      const clicked = given && 'notebook' in given ? given : undefined;
      const named = given && 'name' in given && typeof given.name === 'string' ? given.name : shownName(clicked);
      const owner = given && 'fileName' in given ? given.fileName?.path : undefined;
      const notebook =
        clicked?.notebook ??
        vscode.workspace.notebookDocuments.find(({ uri }) => uri.path === owner) ??
        vscode.window.activeNotebookEditor?.notebook ??
        refuse('bad-option', 'Open a notebook first.');
      const options = {
        location: vscode.ProgressLocation.Notification,
        title: 'Hurdle: asking the kernel',
        cancellable: true,
      };
      try {
        const target = await vscode.window.withProgress(options, async (_, token) => {
          const execute = await kernelOf(notebook, token);
          const name = await chooseVariable(execute, named);
          return {
            kind: 'variable' as const,
            path: pathOf(notebook.uri),
            name,
            csv: await exportVariable(execute, name),
          };
        });
        return await auditAndReveal(current, target);
      } catch (error) {
        const cell = clicked ?? activeCell();
        if (refusalOf(error).code !== 'cancelled' && !(error instanceof vscode.CancellationError))
          void offerExport(error, notebook, cell, shownName(cell));
        return { refusal: refusalOf(error) };
      }
    },
  );
}
