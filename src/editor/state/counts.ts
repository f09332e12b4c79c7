// The count of each workspace. It is worked out once for each change, which also records the results that were saved.
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Refusal } from '../../core/refusal';
import { findRoot, hasLedger, storageFolder } from '../../engine/files/paths';
import { SETTLING_MS } from '../../engine/shared';
import type { Engine } from '../../engine/threads/client';
import type { TrialCount } from '../../present/trials';
import { rootOf } from './audits';
import type { Changes } from './changes';
import type { Current } from './current';
import { noted } from './failures';

export type Counted = { count: TrialCount } | { refusal: Refusal };

export interface Counts extends vscode.Disposable {
  /** The open folders' workspaces, and that of the result in the dashboard where it lies in another. */
  roots(): string[];
  /** The latest count. Asking writes nothing. */
  of(root: string): Promise<Counted>;
  onDidChange: vscode.Event<void>;
}

/** Lets the dashboard's refresh be queued first, since the user is waiting for that. */
const HEAD_START_MS = 20;

export function startCounts(engine: Engine, changes: Changes, current: Current, storage: string): Counts {
  const changed = new vscode.EventEmitter<void>();
  const latest = new Map<string, Promise<Counted>>();
  /** Workspaces in which the dashboard has judged something. */
  const judged = new Set<string>();
  let shownRoot: string | undefined;
  let [busy, again] = [false, false];
  let timer: NodeJS.Timeout | undefined = setTimeout(keepUp);

  function roots(): string[] {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    const own = folders.map(({ uri }) => findRoot(uri.fsPath, uri.fsPath) ?? uri.fsPath);
    return [...new Set(shownRoot ? [...own, shownRoot] : own)];
  }

  /** A folder in which Hurdle has never found a result is not scanned unasked. */
  function isFollowed(root: string): boolean {
    return judged.has(root) || hasLedger(root) || existsSync(storageFolder(root, storage));
  }

  function count(root: string, record?: 'append'): Promise<Counted> {
    changes.watch();
    const counted = engine.run('countTrials', { path: root, folder: root, storage, record }).then(
      (result) => ({ count: result }),
      (error: unknown) => ({ refusal: noted(error) }),
    );
    latest.set(root, counted);
    return counted;
  }

  function countAfter(delay: number): void {
    clearTimeout(timer);
    timer = setTimeout(keepUp, delay);
  }

  /** One count at a time, however fast files change. */
  async function keepUp(): Promise<void> {
    again = true;
    if (busy) return;
    for (busy = true; again;) {
      again = false;
      latest.clear();
      const results = await Promise.all(
        roots()
          .filter(isFollowed)
          .map((root) => count(root, 'append')),
      );
      if (results.some((each) => 'count' in each && each.count.unsettled)) countAfter(1.2 * SETTLING_MS);
      changed.fire();
    }
    busy = false;
  }

  const subscriptions = [
    changed,
    changes.onDidChange(() => countAfter(HEAD_START_MS)),
    current.onDidChange(() => {
      const root = current.screen.state === 'audited' ? rootOf(current.target) : undefined;
      if (!root || (root === shownRoot && judged.has(root))) return;
      const isNew = !judged.has(root) || !roots().includes(root);
      const rootsBefore = roots().length;
      shownRoot = root;
      judged.add(root);
      if (isNew) countAfter(HEAD_START_MS);
      else if (roots().length !== rootsBefore) changed.fire();
    }),
  ];
  return {
    roots,
    of: (root) => latest.get(root) ?? count(root),
    onDidChange: changed.event,
    dispose() {
      clearTimeout(timer);
      vscode.Disposable.from(...subscriptions).dispose();
    },
  };
}
