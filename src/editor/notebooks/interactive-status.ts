// The Interactive Window folds its cells, and their status bars with them, so its latest verdict shows in the window's.
import * as vscode from 'vscode';
import { isInteractive } from '../state/targets';

const MOST_CELLS_BACK = 20;

type ItemsOf = (cell: vscode.NotebookCell) => Promise<vscode.NotebookCellStatusBarItem[]>;

async function latestItem(itemsOf: ItemsOf): Promise<vscode.NotebookCellStatusBarItem | undefined> {
  const { activeNotebookEditor, visibleNotebookEditors } = vscode.window;
  const shown = [activeNotebookEditor, ...visibleNotebookEditors].find(
    (editor) => editor && isInteractive(editor.notebook),
  );
  for (const cell of shown?.notebook.getCells().slice(-MOST_CELLS_BACK).reverse() ?? []) {
    const [item] = await itemsOf(cell);
    if (item) return item;
  }
  return undefined;
}

export function interactiveStatus(itemsOf: ItemsOf, onDidChange: vscode.Event<void>): vscode.Disposable[] {
  const status = vscode.window.createStatusBarItem('hurdle.interactive', vscode.StatusBarAlignment.Right);
  status.name = 'Hurdle: Interactive Window';
  let updates = 0;

  async function update(): Promise<void> {
    const own = ++updates;
    const item = await latestItem(itemsOf);
    if (own !== updates) return;
    if (!item) return status.hide();
    Object.assign(status, { text: item.text, tooltip: item.tooltip, command: item.command });
    status.show();
  }
  return [status, onDidChange(update), vscode.window.onDidChangeVisibleNotebookEditors(update)];
}
