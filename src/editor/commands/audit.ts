import { cp } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import { isNotebook } from '../../engine/files/file-types';
import { isInside } from '../../engine/files/paths';
import type { Target } from '../../engine/request';
import type { Outcome } from '../state/audits';
import type { Current } from '../state/current';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { activeCell, activeUri, cellTarget, fileTarget, isInteractive, pathOf } from '../state/targets';
import { revealDashboard } from '../surfaces/dashboard';

export async function auditAndReveal(current: Current, target: Target): Promise<Outcome> {
  const outcome = current.audit(target);
  await revealDashboard();
  return vscode.window.withProgress({ location: { viewId: 'hurdle.dashboard' } }, () => outcome);
}

function commonFolder(paths: string[]): string {
  let folder = dirname(paths[0]);
  while (folder !== dirname(folder) && !paths.every((path) => isInside(folder, path))) folder = dirname(folder);
  return folder;
}

export function auditCommands({ context, current, audits }: Services): vscode.Disposable[] {
  const audit = (target: Target): Promise<Outcome> => auditAndReveal(current, target);
  const auditCell = (given?: vscode.NotebookCell): Promise<Outcome> =>
    audit(
      cellTarget(
        (given?.notebook ? given : activeCell()) ?? refuse('bad-option', 'Select a notebook cell that has an output.'),
      ),
    );

  /** The Explorer passes the clicked item and the selection; the editor's title passes its file. */
  function auditFiles(given?: unknown, selected?: unknown): Promise<Outcome> {
    const files = Array.isArray(selected)
      ? selected.filter((each) => each instanceof vscode.Uri).map(({ fsPath }) => fsPath)
      : [];
    if (files.length > 1) return audit({ kind: 'runs', path: commonFolder(files), files });
    const inFront = activeCell();
    if (!given && inFront && isInteractive(inFront.notebook)) return auditCell(inFront);
    const shown = current.target?.kind === 'file' ? vscode.Uri.file(current.target.path) : undefined;
    const uri =
      given instanceof vscode.Uri
        ? given
        : (activeUri() ??
          shown ??
          refuse('bad-option', 'Open a file of returns first, or right-click one in the Explorer.'));
    const cell = isNotebook(uri.path) ? inFront : undefined;
    return cell?.notebook.uri.path === uri.path && cell.outputs.length && !given
      ? auditCell(cell)
      : audit(fileTarget(uri));
  }

  return [
    command('auditActiveFile', auditFiles),
    command('auditFiles', auditFiles),
    command('auditCellOutput', auditCell),
    command('auditSelection', () => {
      const editor = vscode.window.activeTextEditor;
      if (!editor || (editor.selections.length === 1 && editor.selection.isEmpty))
        refuse('bad-option', 'Select some returns first: a column, a block of rows or a list.');
      const point = ({ line, character }: vscode.Position): { line: number; character: number } => ({
        line,
        character,
      });
      const ranges = editor.selections.map(({ start, end }) => ({ start: point(start), end: point(end) }));
      return audit({ kind: 'selection', path: pathOf(editor.document.uri), text: editor.document.getText(), ranges });
    }),
    // The link in a hover.
    command('auditColumn', (path: string, column: string) => {
      const target = fileTarget(vscode.Uri.file(path));
      audits.look(target, column);
      return audit(target);
    }),
    command('openExample', async () => {
      const copy = join(context.globalStorageUri.fsPath, 'example');
      await cp(context.asAbsolutePath('media/example'), copy, { recursive: true, force: false });
      const uri = vscode.Uri.file(join(copy, 'overfit-sweep', 'returns.csv'));
      await vscode.window.showTextDocument(uri);
      return audit(fileTarget(uri));
    }),
  ];
}
