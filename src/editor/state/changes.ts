import { basename } from 'node:path';
import * as vscode from 'vscode';
import { isSkippedFolder, mayHoldTrials } from '../../engine/files/file-types';
import type { Engine } from '../../engine/threads/client';

/** Changes on disk or in the settings that could move a verdict, in batches. */
export interface Changes extends vscode.Disposable {
  onDidChange: vscode.Event<void>;
  /** Nothing is watched until Hurdle has something to keep current. */
  watch(): void;
  /** For a change that Hurdle has made or noticed itself. */
  report(): void;
}

const BATCH_MS = 30;
const AWAY_MS = 2000;

function matters(uri: vscode.Uri, mayBeFolder: boolean): boolean {
  const path = vscode.workspace.asRelativePath(uri, false);
  if (/(?:^|\/)\.hurdle\/config\.json$/.test(path)) return true;
  if (uri.scheme !== 'file' || path.split('/').some(isSkippedFolder)) return false;
  return (
    mayHoldTrials(basename(path).replace(/-wal$/, '')) ||
    /[0-9a-f]{32}\/(?:metrics|params|meta)/.test(path) ||
    (mayBeFolder && !/\.[a-z]\w{0,4}$/i.test(path))
  );
}

export function watchChanges(engine: Engine): Changes {
  const emitter = new vscode.EventEmitter<void>();
  let timer: NodeJS.Timeout | undefined;
  let blurredAt: number | undefined;
  let watcher: vscode.FileSystemWatcher | undefined;
  // Not put off by further events: a sweep that writes without pause must still be seen.
  const report = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      emitter.fire();
    }, BATCH_MS);
  };
  const seen =
    (mayBeFolder: boolean) =>
    async (uri: vscode.Uri): Promise<void> => {
      // Recording a saved file writes to the ledger, which would otherwise refresh each verdict a second time.
      const isNews = uri.path.endsWith('/.hurdle/ledger.jsonl')
        ? await engine.run('ledgerHasNews', uri.fsPath, { urgent: true }).catch(() => true)
        : !timer && matters(uri, mayBeFolder);
      if (isNews) report();
    };
  const subscriptions = [
    emitter,
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('hurdle') && report()),
    vscode.workspace.onDidChangeWorkspaceFolders(report),
    // These two catch what the watcher is told to exclude, and what it loses.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => watcher && seen(false)(uri)),
    vscode.window.onDidChangeWindowState(({ focused }) => {
      if (!focused) blurredAt ??= Date.now();
      else if (watcher && Date.now() - (blurredAt ?? Infinity) > AWAY_MS) report();
      if (focused) blurredAt = undefined;
    }),
  ];
  return {
    onDidChange: emitter.event,
    report,
    watch() {
      if (watcher) return;
      watcher = vscode.workspace.createFileSystemWatcher('**/*');
      subscriptions.push(
        watcher,
        watcher.onDidCreate(seen(true)),
        watcher.onDidChange(seen(false)),
        watcher.onDidDelete(seen(true)),
      );
    },
    dispose() {
      clearTimeout(timer);
      for (const subscription of subscriptions) subscription.dispose();
    },
  };
}
