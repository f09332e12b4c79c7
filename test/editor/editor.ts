import * as vscode from 'vscode';
import { write } from '../support/workspace';

export const folders = () => vscode.workspace.workspaceFolders.map(({ uri }) => uri.fsPath);
export const run = (name, ...args) => vscode.commands.executeCommand<any>(name, ...args); // eslint-disable-line @typescript-eslint/no-explicit-any

export async function open(name, content, folder = folders()[0]) {
  return vscode.window.showTextDocument(vscode.Uri.file(write(folder, name, content)), { preview: false });
}

export async function lensesOf(uri) {
  return (await run('vscode.executeCodeLensProvider', uri, 100)).map(({ command }) => command.title).join('\n');
}

export async function hoverAt(uri, line, character) {
  const hovers = await run('vscode.executeHoverProvider', uri, new vscode.Position(line, character));
  return hovers.flatMap(({ contents }) => contents.map(({ value }) => value.replaceAll('\\', ''))).join('\n');
}

export async function closeAll() {
  while (vscode.window.tabGroups.activeTabGroup.activeTab) await run('workbench.action.revertAndCloseActiveEditor');
}
