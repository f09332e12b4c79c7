// When a cell starts and ends a run.
import * as vscode from 'vscode';

/** Outputs arrive in pieces, so only the end of a run counts as a result. */
export function hasEnded({ executionSummary }: vscode.NotebookDocumentCellChange): boolean {
  return executionSummary?.success !== undefined || executionSummary?.timing !== undefined;
}

export function hasStarted(change: vscode.NotebookDocumentCellChange): boolean {
  return change.executionSummary !== undefined && !hasEnded(change) && !change.cell.outputs.length;
}

export function onDidEndRun(ended: (cell: vscode.NotebookCell) => unknown): vscode.Disposable {
  return vscode.workspace.onDidChangeNotebookDocument(({ cellChanges }) => {
    for (const { cell } of cellChanges.filter(hasEnded)) void ended(cell);
  });
}
