// Look-ahead, marked in Python files and cells as they are typed. The analysis runs on a worker once typing pauses.
import * as vscode from 'vscode';
import type { Finding, Location } from '../../../engine/code/leaks';
import type { Services } from '../../state/services';
import { isOn } from '../../state/settings';
import { codeCellsAround } from './cells';
import { leakActions, type Marked } from './leak-actions';

const LEAST_PAUSE_MS = 400;
/** A long file takes longer to read, so it waits for a longer pause: two seconds at 5,000 lines. */
const PAUSE_MS_PER_LINE = 0.4;
/** Others are old versions, as in a diff. */
const EDITED_SCHEMES = /^(?:file|untitled|vscode-remote|vscode-vfs|vscode-notebook-cell)$/;

/** A script, or a notebook's code cells by their numbers. */
type Documents = Map<number | undefined, vscode.TextDocument>;

function documentsAround(document: vscode.TextDocument): Documents {
  const cells = codeCellsAround(document);
  return new Map(cells ? cells.map((cell) => [cell.index + 1, cell.document]) : [[undefined, document]]);
}

/** A notebook's cells share its path. */
function keyOf({ uri }: vscode.TextDocument): string {
  return uri.scheme === 'vscode-notebook-cell' ? uri.path : uri.toString();
}

function markOf(finding: Finding, documents: Documents): Marked[] {
  const locate = ({ cell, from, to }: Location): vscode.Location[] => {
    const document = documents.get(cell);
    return document
      ? [new vscode.Location(document.uri, new vscode.Range(document.positionAt(from), document.positionAt(to)))]
      : [];
  };
  return locate(finding).map(({ uri, range }) => {
    const severity = finding.sure ? vscode.DiagnosticSeverity.Warning : vscode.DiagnosticSeverity.Information;
    const diagnostic = new vscode.Diagnostic(range, finding.message, severity);
    const note = finding.kind === 'same-bar' ? 'The position is set here.' : 'Later rows get in here.';
    diagnostic.source = 'Hurdle';
    diagnostic.code = finding.kind;
    diagnostic.relatedInformation = finding.related
      .flatMap(locate)
      .map((origin) => new vscode.DiagnosticRelatedInformation(origin, note));
    const fixes = finding.fixes.map(({ title, edits }) => {
      const edit = new vscode.WorkspaceEdit();
      for (const change of edits) for (const place of locate(change)) edit.replace(place.uri, place.range, change.text);
      return { title, edit };
    });
    return { uri, kind: finding.kind, diagnostic, fixes };
  });
}

export function leakDiagnostics({ quickEngine, current }: Services): vscode.Disposable[] {
  const collection = vscode.languages.createDiagnosticCollection('hurdle-leaks');
  /** The findings of the text as it stands. An edit drops them, so that no fix lands on stale offsets. */
  const marks = new Map<string, Marked[]>();
  const timers = new Map<string, NodeJS.Timeout>();

  async function check(document: vscode.TextDocument): Promise<void> {
    const key = keyOf(document);
    const timer = timers.get(key);
    const documents = documentsAround(document);
    const sources = [...documents].map(([cell, each]) => ({ cell, text: each.getText() }));
    const findings = await quickEngine.run('leaksInSources', { sources }).catch(() => []);
    if (timers.get(key) !== timer) return;
    timers.delete(key);
    const marked = findings.flatMap((finding) => markOf(finding, documents));
    marks.set(key, marked);
    for (const { uri, isClosed } of documents.values()) {
      const own = marked.filter((mark) => mark.uri === uri).map(({ diagnostic }) => diagnostic);
      collection.set(uri, own.length && !isClosed ? own : undefined);
    }
  }

  function cancel(key: string): void {
    clearTimeout(timers.get(key));
    timers.delete(key);
    marks.delete(key);
  }

  function schedule(document: vscode.TextDocument): void {
    if (document.languageId !== 'python' || !EDITED_SCHEMES.test(document.uri.scheme) || !isOn('leaks')) return;
    const key = keyOf(document);
    cancel(key);
    const pause = Math.max(LEAST_PAUSE_MS, PAUSE_MS_PER_LINE * document.lineCount);
    timers.set(
      key,
      setTimeout(() => void check(document), pause),
    );
  }

  function cancelAll(): void {
    for (const key of [...timers.keys(), ...marks.keys()]) cancel(key);
  }

  function restart(): void {
    cancelAll();
    collection.clear();
    vscode.workspace.textDocuments.forEach(schedule);
  }

  restart();
  return [
    collection,
    new vscode.Disposable(cancelAll),
    leakActions(current, (document) => marks.get(keyOf(document)) ?? []),
    vscode.workspace.onDidOpenTextDocument(schedule),
    vscode.workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => contentChanges.length && schedule(document),
    ),
    vscode.workspace.onDidChangeNotebookDocument(({ notebook, contentChanges }) => {
      if (contentChanges.length) notebook.getCells().forEach(({ document }) => schedule(document));
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      collection.delete(document.uri);
      if (!codeCellsAround(document)) cancel(keyOf(document));
    }),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('hurdle.show.leaks') && restart(),
    ),
  ];
}
