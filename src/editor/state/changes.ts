import { basename } from 'node:path';
import * as vscode from 'vscode';
import { isSkippedFolder, mayHoldTrials } from '../../engine/files/file-types';
import type { Revision } from '../../engine/shared';
import type { Engine } from '../../engine/threads/client';

/** Changes on disk or in the settings that could move a verdict, in batches. */
export interface Changes extends vscode.Disposable {
  onDidChange: vscode.Event<void>;
  /** Nothing is watched until Hurdle has something to keep current. */
  watch(): void;
  /** For a change that Hurdle has made or noticed itself. */
  report(): void;
  /** Reports the records that a job or another writer has added to a workspace, if they move its count. */
  checkLedger(root: string): Promise<void>;
  /** Notes how a workspace stands, so that `isUnchanged` has something to go by. */
  noteRevision(root: string): void;
  /** Asks the disk, since watchers lose events and skip what `files.watcherExclude` names. Reports what it finds. */
  isUnchanged(root: string): Promise<boolean>;
}

const BATCH_MS = 30;
const AWAY_MS = 2000;
/** A check that took longer than this is not waited for the next time. */
const MOST_AWAITED_MS = 50;
/** Checks of one workspace take at most this share of the time. */
const MOST_CHECKING = 0.1;
const LEDGER_FILE = /[/\\]\.hurdle[/\\]ledger(?:\.jsonl$|[/\\]|$)/;

interface Checked {
  revision: Promise<Revision | undefined>;
  /** When the last check ended, and how long it took. */
  at: number;
  took: number;
  pending?: Promise<boolean>;
}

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

export function watchChanges(engine: Engine, quickEngine: Engine, storage: string): Changes {
  const checked = new Map<string, Checked>();
  const emitter = new vscode.EventEmitter<void>();
  let timer: NodeJS.Timeout | undefined;
  let blurredAt: number | undefined;
  let watcher: vscode.FileSystemWatcher | undefined;
  // Not put off by further events: a sweep that writes without pause must still be seen.
  const report = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      checked.clear();
      emitter.fire();
    }, BATCH_MS);
  };

  // Recording a saved file writes to the ledger, which would otherwise refresh each verdict a second time.
  async function checkLedger(root: string): Promise<void> {
    if (await engine.run('ledgerHasNews', { root, storage }, { urgent: true }).catch(() => true)) report();
  }

  const revisionOf = (root: string): Checked['revision'] =>
    quickEngine.run('revisionOf', { root }).catch(() => undefined);

  async function check(root: string, state: Checked): Promise<boolean> {
    const before = await state.revision;
    const started = Date.now();
    const now = await (state.revision = revisionOf(root));
    Object.assign(state, { at: Date.now(), took: Date.now() - started, pending: undefined });
    if (checked.get(root) !== state) return false;
    if (now?.files !== before?.files) report();
    else if (now?.ledger !== before?.ledger) await checkLedger(root);
    return !timer;
  }

  async function isUnchanged(root: string): Promise<boolean> {
    const state = checked.get(root);
    if (timer || !state) return !timer;
    const isDue = MOST_CHECKING * (Date.now() - state.at) >= state.took;
    if (isDue) state.pending ??= check(root, state);
    return state.took > MOST_AWAITED_MS || (state.pending ?? true);
  }

  const seen =
    (mayBeFolder: boolean) =>
    async (uri: vscode.Uri): Promise<void> => {
      const inLedger = LEDGER_FILE.exec(uri.fsPath);
      if (inLedger) await checkLedger(uri.fsPath.slice(0, inLedger.index));
      else if (!timer && matters(uri, mayBeFolder)) report();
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
    checkLedger,
    isUnchanged,
    noteRevision(root) {
      if (!checked.has(root)) checked.set(root, { revision: revisionOf(root), at: 0, took: 0 });
    },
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
