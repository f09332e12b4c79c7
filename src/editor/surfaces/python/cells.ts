import * as vscode from 'vscode';

/** The code cells of the notebook that a document is a cell of. A script has none. */
export function codeCellsAround(document: vscode.TextDocument): vscode.NotebookCell[] | undefined {
  if (document.uri.scheme !== 'vscode-notebook-cell') return undefined;
  const notebook = vscode.workspace.notebookDocuments.find(({ uri }) => uri.path === document.uri.path);
  return notebook?.getCells().filter((cell) => cell.document.languageId === 'python');
}
