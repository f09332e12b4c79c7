// The dashboard follows the active result file, and stays put for every other kind of file.
import * as vscode from 'vscode';
import type { Services } from './services';
import { activeUri, fileTarget, isResultFile } from './targets';

const TYPING_PAUSE_MS = 400;

/** Calls `changed` when another file comes to the front, and once soon after start-up. */
export function onDidChangeActiveFile(changed: () => unknown): vscode.Disposable {
  let last: string | undefined;
  const check = (): void => {
    const now = activeUri()?.toString();
    if (now !== last) void changed();
    last = now;
  };
  const { tabGroups } = vscode.window;
  const timer = setTimeout(check);
  return vscode.Disposable.from(tabGroups.onDidChangeTabs(check), tabGroups.onDidChangeTabGroups(check), {
    dispose: () => clearTimeout(timer),
  });
}

/** Calls `edited` at each pause in typing into a result file. */
export function onDidEditResult(edited: (path: string) => unknown): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const subscription = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (!contentChanges.length || !isResultFile(document.uri)) return;
    clearTimeout(timer);
    timer = setTimeout(() => edited(document.uri.fsPath), TYPING_PAUSE_MS);
  });
  return vscode.Disposable.from(subscription, { dispose: () => clearTimeout(timer) });
}

export function follow({ audits, current }: Services): vscode.Disposable[] {
  const isShown = (path: string): boolean => current.target?.kind === 'file' && current.target.path === path;
  return [
    onDidChangeActiveFile(async () => {
      const [uri, before] = [activeUri(), current.target];
      if (!isResultFile(uri) || current.pinned || isShown(uri.fsPath)) return;
      const target = fileTarget(uri);
      const outcome = await audits.of(target, { urgent: true, shown: true });
      const stillWanted =
        activeUri()?.fsPath === uri.fsPath &&
        (current.target === before ||
          (current.screen.state === 'audited' && current.target?.kind === 'file' && !isShown(uri.fsPath))) &&
        !current.pinned;
      if (stillWanted && ('audit' in outcome || outcome.refusal.question)) current.show(target, outcome);
    }),
    onDidEditResult((path) => isShown(path) && current.refresh()),
  ];
}
