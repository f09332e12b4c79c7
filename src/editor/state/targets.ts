// From what the editor has open to what the engine is asked to audit.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import { mayHoldTrials, RESULT_ENDINGS } from '../../engine/files/file-types';
import { findRoot, ledgerPath } from '../../engine/files/paths';
import type { Target } from '../../engine/request';
import { cellsAbove, contentsOf } from './cell-contents';

const anyCase = (ending: string): string => ending.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

/** By path, since a CSV's language is plain text or one of Rainbow CSV's. */
export const RESULT_DOCUMENTS: vscode.DocumentSelector = {
  scheme: 'file',
  pattern: `**/*.{${RESULT_ENDINGS.map(anyCase).join()}}`,
};

/** Copying more unsaved text than this on every pause in typing would be felt. */
const MOST_UNASKED_CHARACTERS = 2_000_000;

/** The file in front, also when another extension's viewer shows it and there is no text editor. */
export function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uri = (input as { uri?: unknown } | undefined)?.uri;
  return uri instanceof vscode.Uri ? uri : vscode.window.activeTextEditor?.document.uri;
}

export function isResultFile(uri: vscode.Uri | undefined): uri is vscode.Uri {
  return (
    uri?.scheme === 'file' &&
    mayHoldTrials(basename(uri.fsPath)) &&
    !/[/\\](?:\.hurdle|\.vscode|node_modules)[/\\]|\.ipynb$/.test(uri.fsPath)
  );
}

export function folderOf(path: string): string | undefined {
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path))?.uri.fsPath;
}

export function keepsLedger(path: string): boolean {
  const root = findRoot(path, folderOf(path));
  return root !== undefined && existsSync(ledgerPath(root));
}

export const isInteractive = ({ notebookType }: vscode.NotebookDocument): boolean => notebookType === 'interactive';

/** The script that last sent code to an Interactive Window, as Jupyter notes it on each cell. */
function scriptOf(notebook: vscode.NotebookDocument | undefined): vscode.Uri | undefined {
  const sent = notebook?.getCells().findLast(({ metadata }) => metadata.interactive?.uristring);
  const script = sent && vscode.Uri.parse(sent.metadata.interactive.uristring);
  return script?.scheme === 'file' ? script : undefined;
}

/** Where each document that is not on disk was first placed, since it must not move with the focus. */
const homes = new Map<string, string>();

function folderInUse(): string {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const inUse = [activeTextEditor, ...visibleTextEditors]
    .map((editor) => (editor?.document.uri.scheme === 'file' ? folderOf(editor.document.uri.fsPath) : undefined))
    .find(Boolean);
  return inUse ?? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '/';
}

/**
 * A document that is not on disk is placed where its work is, so that those trials count for it: an Interactive Window
 * beside its script, and anything else in the workspace folder of the file in view.
 */
export function pathOf(uri: vscode.Uri): string {
  const notebook = vscode.workspace.notebookDocuments.find((each) => each.uri.path === uri.path);
  const { scheme, fsPath } = uri.scheme === 'vscode-notebook-cell' ? (notebook?.uri ?? uri) : uri;
  if (scheme === 'file') return fsPath;
  const script = scriptOf(notebook);
  if (script) return `${script.fsPath}.interactive`;
  if (!homes.has(uri.path)) homes.set(uri.path, folderInUse());
  return join(homes.get(uri.path) as string, basename(uri.path));
}

/** The selected cell. The Interactive Window keeps the focus in its input box, and there it is the last with an output. */
export function activeCell(): vscode.NotebookCell | undefined {
  const editor = vscode.window.activeNotebookEditor;
  if (!editor?.notebook.cellCount) return undefined;
  const { notebook, selection } = editor;
  if (isInteractive(notebook)) return notebook.getCells().findLast(({ outputs }) => outputs.length > 0);
  return notebook.cellAt(selection.start);
}

export function editedDocument(path: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(
    ({ uri, isDirty }) => isDirty && uri.scheme === 'file' && uri.fsPath === path,
  );
}

export function isTooLongToFollow(path: string): boolean {
  const document = editedDocument(path);
  return (
    document !== undefined && document.offsetAt(new vscode.Position(document.lineCount, 0)) > MOST_UNASKED_CHARACTERS
  );
}

export function fileTarget(uri: vscode.Uri): Target {
  if (uri.scheme === 'file') return { kind: 'file', path: uri.fsPath };
  const document = vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri.toString());
  if (!document)
    refuse('unsupported', 'This file is not on a disk that Hurdle can read. Save a copy in the workspace.');
  return { kind: 'file', path: pathOf(uri), text: document.getText() };
}

export function cellTarget(cell: vscode.NotebookCell): Target & { kind: 'cell' } {
  return { kind: 'cell', path: pathOf(cell.notebook.uri), cell: contentsOf(cell), others: cellsAbove(cell) };
}

export function titleOf(target: Target): string {
  if (target.kind === 'claim') return 'Claim';
  const part = {
    file: '',
    runs: '',
    selection: 'selection',
    cell: target.kind === 'cell' && `cell ${target.cell.number}`,
    variable: target.kind === 'variable' && target.name,
  }[target.kind];
  return [basename(target.path), part].filter(Boolean).join(' › ');
}
