// Audits a whole value of a notebook's kernel.
import * as vscode from 'vscode';
import { refusalOf, refuse } from '../../core/refusal';
import type { ShownData } from '../../engine/notebook-jobs';
import { listVariables, type Execute } from '../../engine/notebook-variables';
import { labelText } from '../../present/escape';
import { auditAndReveal } from '../commands/audit';
import { answered } from '../commands/prompts';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { activeCell } from '../state/targets';
import { readValue, type Following, type KernelValue } from './followed';
import { kernelOf } from './kernel';

const PROGRESS = {
  location: vscode.ProgressLocation.Notification,
  title: 'Hurdle: asking the kernel',
  cancellable: true,
};

async function offerExport(
  cause: string,
  notebook: vscode.NotebookDocument,
  after: number,
  shown?: string,
): Promise<void> {
  const message = `${labelText(cause)} You can save the data to a file instead, and audit that.`;
  if (!(await vscode.window.showWarningMessage(message, 'Insert Export Line'))) return;
  const expression = shown ?? (await vscode.window.showInputBox({ prompt: 'Which variable holds the returns?' }));
  if (!expression) return;
  const file = `${/^[\p{L}\p{N}_]+$/u.test(expression) ? expression : 'returns'}.csv`;
  const line = `import pandas as pd; pd.DataFrame(${expression}).to_csv(${JSON.stringify(file)})`;
  const inserted = new vscode.NotebookCellData(vscode.NotebookCellKind.Code, line, 'python');
  const edit = new vscode.WorkspaceEdit();
  edit.set(notebook.uri, [vscode.NotebookEdit.insertCells(after + 1, [inserted])]);
  await vscode.workspace.applyEdit(edit);
}

export function variableCommand({ current, quickEngine }: Services, following: Following): vscode.Disposable {
  const sourcesOf = (cells: vscode.NotebookCell[]): string[] =>
    cells.filter(({ kind }) => kind === vscode.NotebookCellKind.Code).map(({ document }) => document.getText());

  function shownBy({ notebook, index }: vscode.NotebookCell): Promise<ShownData> {
    const cells = notebook.getCells(new vscode.NotebookRange(0, index + 1));
    return quickEngine.run('shownData', { sources: sourcesOf(cells) });
  }

  /** Asks which variable, unless `hinted` is one. Picking `top10` audits the table that it was taken from. */
  async function chooseVariable(execute: Execute, notebook: vscode.NotebookDocument, hinted?: string): Promise<string> {
    const variables = await listVariables(execute);
    const isListed = (wanted: string | undefined): wanted is string => variables.some(({ name }) => name === wanted);
    if (isListed(hinted)) return hinted;
    if (!variables.length) refuse('no-returns', 'The kernel holds no Series, DataFrame or array of numbers.');
    const items = variables.map(({ name, type, shape }) => ({
      name,
      label: labelText(name),
      description: `${type} · ${shape}`,
    }));
    const { name } = answered(await vscode.window.showQuickPick(items, { title: 'Audit Notebook Variable' }));
    const { variable } = await quickEngine.run('shownData', { sources: [...sourcesOf(notebook.getCells()), name] });
    return isListed(variable) ? variable : name;
  }

  async function chooseValue(
    execute: Execute,
    notebook: vscode.NotebookDocument,
    clicked?: vscode.NotebookCell,
  ): Promise<KernelValue> {
    const shown = clicked && (await shownBy(clicked));
    if (shown?.expression && shown.isResult && !shown.isPart && !shown.variable)
      return { notebook, name: shown.expression, cell: clicked, isResult: true };
    const name = await chooseVariable(execute, notebook, shown?.variable);
    const cell = clicked ?? activeCell();
    const showsIt = cell && (clicked || (await shownBy(cell)).variable === name);
    return { notebook, name, cell: showsIt ? cell : undefined };
  }

  /** A cell's status item passes its cell. */
  return command('auditVariable', async (given?: Partial<vscode.NotebookCell>) => {
    const clicked = given?.document && given.notebook ? (given as vscode.NotebookCell) : undefined;
    const notebook =
      clicked?.notebook ??
      vscode.window.activeNotebookEditor?.notebook ??
      refuse('bad-option', 'Open a notebook first.');
    try {
      const { value, target } = await vscode.window.withProgress(PROGRESS, async (_, token) => {
        const execute = await kernelOf(notebook, token);
        const chosen = await chooseValue(execute, notebook, clicked);
        return { value: chosen, target: await readValue(execute, chosen) };
      });
      const outcome = await auditAndReveal(current, target);
      following.follow(value, target);
      return outcome;
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal.code === 'cancelled' || error instanceof vscode.CancellationError) return { refusal };
      const cell = clicked ?? activeCell();
      const shown = cell && (await shownBy(cell)).expression;
      void offerExport(refusal.message, notebook, cell?.index ?? notebook.cellCount - 1, shown);
      return { refusal };
    }
  });
}
