// Every surface gets its audits here, so that they share one cache and cannot disagree.
import { LRUCache } from 'lru-cache';
import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { Corrections } from '../../core/corrections';
import type { Refusal } from '../../core/refusal';
import { stampOf } from '../../engine/files/disk';
import { findRoot } from '../../engine/files/paths';
import type { AuditRequest, Target } from '../../engine/request';
import type { Engine, RunOptions } from '../../engine/threads/client';
import type { Audit } from '../../present/view';
import type { Changes } from './changes';
import { localCorrections, type LocalCorrections } from './corrections';
import { noted } from './failures';
import { auditSettings } from './settings';
import { editedDocument, folderOf, isTooLongToFollow } from './targets';

export type Outcome = { audit: Audit } | { refusal: Refusal };

export interface Asking extends RunOptions {
  /** The user asked for it: it is never taken from the cache, and it starts the ledger. */
  explicit?: boolean;
  /** Audited even when it does not look like a trading result. */
  wanted?: boolean;
  /** The dashboard shows it, so its trials are recorded before the file can be overwritten. Other surfaces only ask. */
  shown?: boolean;
  column?: string;
  /** Tells the versions of a target that is not a file apart. Without it, such a target is not cached. */
  version?: string;
}

export interface Audits extends vscode.Disposable {
  of(target: Target, asking?: Asking): Promise<Outcome>;
  requestFor(target: Target, column?: string): AuditRequest;
  /** Shows one column of the target for as long as that target is shown. Nothing is saved. */
  look(target: Target, column: string): void;
  corrections: LocalCorrections;
  /** Fires when earlier outcomes no longer hold. */
  onDidExpire: vscode.Event<void>;
}

const TOO_LONG: Outcome = {
  refusal: { code: 'no-returns', message: 'Save the file to bring its verdict up to date.' },
};

/** The root of the workspace whose trials count for it. */
export function rootOf(target: Target | undefined): string | undefined {
  return target && target.kind !== 'claim' ? findRoot(target.path, folderOf(target.path)) : undefined;
}

export function startAudits(engine: Engine, changes: Changes, state: vscode.Memento, storage: string): Audits {
  const cache = new LRUCache<string, Promise<Outcome>>({ maxSize: 100_000, sizeCalculation: () => 1000 });
  const running = new Set<Promise<unknown>>();
  const expired = new vscode.EventEmitter<void>();
  const looks = new WeakMap<Target, string>();
  const saved = localCorrections(engine, state, () => {
    cache.clear();
    changes.report();
  });
  const corrections: LocalCorrections = {
    ...saved,
    save(target, changed, scope) {
      if (!changed || 'column' in changed) looks.delete(target);
      return saved.save(target, changed, scope);
    },
  };

  let waiting = false;
  const subscription = changes.onDidChange(async () => {
    cache.clear();
    if (waiting) return;
    // Under constant change, audits would otherwise queue up faster than they finish.
    waiting = true;
    await Promise.all(running);
    waiting = false;
    expired.fire();
  });

  function requestFor(given: Target, column = looks.get(given)): AuditRequest {
    const text = given.kind === 'file' ? (given.text ?? editedDocument(given.path)?.getText()) : undefined;
    const target = given.kind === 'file' ? { ...given, text } : corrections.withNotebookAnswers(given);
    const path = target.kind === 'claim' ? undefined : target.path;
    const own: Corrections = { ...corrections.of(target), ...(column !== undefined && { column }) };
    return { target, folder: path && folderOf(path), storage, corrections: own, settings: auditSettings(path) };
  }

  async function run(target: Target, { explicit, wanted, shown, column, ...options }: Asking): Promise<Outcome> {
    const request = requestFor(target, column);
    // The result of a cell or a variable is in no file, so it is recorded now or never.
    const isFleeting = target.kind === 'cell' || target.kind === 'variable';
    const appends = explicit || shown || isFleeting ? 'append' : undefined;
    const record = explicit && request.folder ? 'create' : appends;
    try {
      const audit = await engine.run('audit', { ...request, record, passive: !explicit && !wanted }, options);
      const root = rootOf(target);
      changes.watch();
      if (root) changes.noteRevision(root);
      if (root && isFleeting) void changes.checkLedger(root);
      return { audit };
    } catch (error) {
      if (explicit) changes.watch();
      return { refusal: noted(error) };
    }
  }

  /** A verdict rests on its whole study, and a refusal only on its own file. */
  async function holds(cached: Outcome, target: Target, { wanted }: Asking): Promise<boolean> {
    if ('refusal' in cached) return !wanted && cached.refusal.code !== 'cancelled';
    const root = rootOf(target);
    return !root || changes.isUnchanged(root);
  }

  async function of(target: Target, asking: Asking = {}): Promise<Outcome> {
    const isFile = target.kind === 'file' && target.text === undefined;
    if (isFile && !asking.explicit && isTooLongToFollow(target.path)) return TOO_LONG;
    // Watchers lose events, so a file's size and times are part of the key.
    const version = isFile
      ? (editedDocument(target.path)?.version ?? stampOf(await stat(target.path).catch(() => undefined)))
      : asking.version;
    const key =
      version === undefined
        ? undefined
        : JSON.stringify([isFile && target.path, version, asking.column ?? looks.get(target)]);
    const cached = key && !asking.explicit ? await cache.get(key) : undefined;
    if (cached && (await holds(cached, target, asking))) return cached;
    const pending = run(target, asking);
    if (key) cache.set(key, pending);
    running.add(pending);
    const outcome = await pending;
    running.delete(pending);
    if (key && cache.peek(key) === pending) {
      const rows =
        'audit' in outcome ? outcome.audit.report.trialTable.length + outcome.audit.report.sources.length : 0;
      cache.set(key, Promise.resolve(outcome), { size: 500 + rows });
    }
    return outcome;
  }

  return {
    of,
    requestFor,
    look: (target, column) => void looks.set(target, column),
    corrections,
    onDidExpire: expired.event,
    dispose: () => vscode.Disposable.from(subscription, corrections, expired).dispose(),
  };
}
