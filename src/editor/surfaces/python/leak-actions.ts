// The quick fixes for a finding of look-ahead.
import * as vscode from 'vscode';
import type { Finding } from '../../../engine/code/leaks';
import type { Current } from '../../state/current';

export interface Marked {
  uri: vscode.Uri;
  kind: Finding['kind'];
  diagnostic: vscode.Diagnostic;
  fixes: { title: string; edit: vscode.WorkspaceEdit }[];
}

const SILENCING_COMMENT = '# hurdle: ignore';

function actionOf(title: string, { diagnostic }: Marked, parts: Partial<vscode.CodeAction>): vscode.CodeAction {
  return Object.assign(
    new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix),
    { diagnostics: [diagnostic] },
    parts,
  );
}

/** Nothing may follow a backslash, so the comment goes on the last line that one continues to. */
function silencingEdit(document: vscode.TextDocument, { end }: vscode.Range): vscode.WorkspaceEdit {
  let line = document.lineAt(end.line);
  while (line.text.endsWith('\\') && line.lineNumber + 1 < document.lineCount)
    line = document.lineAt(line.lineNumber + 1);
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, line.range.end, `  ${SILENCING_COMMENT}`);
  return edit;
}

function actionsFor(document: vscode.TextDocument, mark: Marked, current: Current): vscode.CodeAction[] {
  const { diagnostic, fixes } = mark;
  const mends = fixes.map(({ title, edit }) => actionOf(title, mark, { edit, isPreferred: fixes.length === 1 }));
  const title = 'Export purged splits for the audited file…';
  const purged = actionOf(title, mark, { command: { title, command: 'hurdle.exportSplits' } });
  const silence = actionOf('Ignore this look-ahead', mark, { edit: silencingEdit(document, diagnostic.range) });
  // Splits count the rows of a table, so there must be one on the dashboard.
  const hasSplits = mark.kind === 'shuffled-split' && current.target?.kind === 'file';
  return [...mends, ...(hasSplits ? [purged] : []), silence];
}

export function leakActions(current: Current, marksOf: (document: vscode.TextDocument) => Marked[]): vscode.Disposable {
  const provideCodeActions = (document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] =>
    marksOf(document)
      .filter(
        ({ uri, diagnostic }) => uri.toString() === document.uri.toString() && diagnostic.range.intersection(range),
      )
      .flatMap((mark) => actionsFor(document, mark, current));
  const providedCodeActionKinds = [vscode.CodeActionKind.QuickFix];
  return vscode.languages.registerCodeActionsProvider('python', { provideCodeActions }, { providedCodeActionKinds });
}
