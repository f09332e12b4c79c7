// From what the editor has open to what the engine is asked to audit.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import { mayHoldTrials, RESULT_ENDINGS } from '../../engine/files/file-types';
import { findRoot, ledgerPath } from '../../engine/files/paths';
import type { Target } from '../../engine/request';
import type { NotebookCell } from '../../engine/shared';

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

/** A document that is not on disk is placed in the first folder, so that the workspace's trials count for it. */
export function pathOf(uri: vscode.Uri): string {
  if (uri.scheme === 'file' || uri.scheme === 'vscode-notebook-cell') return uri.fsPath;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  return folder ? vscode.Uri.joinPath(folder, basename(uri.path)).fsPath : `/${basename(uri.path)}`;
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

export function cellTarget(cell: vscode.NotebookCell): Target {
  const outputs = cell.outputs.map(({ items }): NotebookCell['outputs'][number] => {
    const text = (pattern: RegExp): string =>
      items
        .filter(({ mime }) => pattern.test(mime))
        .map(({ data }) => new TextDecoder().decode(data))
        .join('');
    const streamed = text(/notebook\.std(?:out|err)$/);
    return { text: streamed || text(/^text\/plain$/), html: text(/^text\/html$/), stream: Boolean(streamed) };
  });
  return {
    kind: 'cell',
    path: pathOf(cell.notebook.uri),
    cell: { number: cell.index + 1, source: cell.document.getText(), outputs },
  };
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
