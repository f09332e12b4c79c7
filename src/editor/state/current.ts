// What the dashboard is about, and the screen that shows it.
import * as vscode from 'vscode';
import type { Target } from '../../engine/request';
import type { Screen } from '../../present/messages';
import type { Asking, Audits, Outcome } from './audits';
import { titleOf } from './targets';

export interface Current extends vscode.Disposable {
  readonly screen: Screen;
  readonly target: Target | undefined;
  readonly pinned: boolean;
  onDidChange: vscode.Event<void>;
  onDidReachStage: vscode.Event<string>;
  /** Audits at the user's request, with progress. */
  audit(target: Target): Promise<Outcome>;
  /** Shows an outcome that is already at hand, or a screen with no target. */
  show(target: Target | undefined, content: Outcome | Screen): void;
  refresh(): Promise<void>;
  cancel(): void;
  togglePin(): void;
}

export function startCurrent(audits: Audits): Current {
  const [changed, staged] = [new vscode.EventEmitter<void>(), new vscode.EventEmitter<string>()];
  let screen: Screen = { state: 'empty' };
  let target: Target | undefined;
  let pinned = false;
  let asked: Promise<Outcome> | undefined;
  let latest: AbortController | undefined;

  function screenOf(shown: Target, outcome: Outcome): Screen {
    if ('audit' in outcome) return { state: 'audited', audit: outcome.audit };
    return {
      state: 'refused',
      title: titleOf(shown),
      refusal: outcome.refusal,
      corrected: outcome.refusal.code === 'bad-option' || outcome.refusal.code === 'flat',
    };
  }

  function show(next: Target | undefined, content: Outcome | Screen): void {
    latest = undefined;
    target = next;
    screen = 'state' in content ? content : screenOf(next as Target, content);
    changed.fire();
  }

  async function run(next: Target, asking: Asking): Promise<Outcome> {
    const before = next === target ? screen : undefined;
    const stale = before?.state === 'audited' ? before.audit : before?.state === 'working' ? before.stale : undefined;
    latest?.abort();
    show(next, { state: 'working', title: titleOf(next), stage: 'Reading', stale });
    const own = (latest = new AbortController());
    const pending = audits.of(next, {
      ...asking,
      urgent: true,
      shown: true,
      signal: own.signal,
      onStage: (stage) => latest === own && staged.fire(stage),
    });
    if (asking.explicit) asked = pending;
    const outcome = await pending;
    if (latest === own) show(next, outcome);
    return outcome;
  }

  /** Lets an audit that the user asked for finish first, since only that one starts the ledger. */
  async function refresh(): Promise<void> {
    for (let awaited; awaited !== asked;) await (awaited = asked);
    if (target) await run(target, { wanted: true });
  }
  const wasCancelled = (): boolean => screen.state === 'refused' && screen.refusal.code === 'cancelled';
  const subscription = audits.onDidExpire(() => wasCancelled() || refresh());
  return {
    get screen() {
      return screen;
    },
    get target() {
      return target;
    },
    get pinned() {
      return pinned;
    },
    onDidChange: changed.event,
    onDidReachStage: staged.event,
    audit: (next) => run(next, { explicit: true }),
    show,
    refresh,
    cancel() {
      latest?.abort();
      if (latest) show(target, { refusal: { code: 'cancelled', message: 'The audit was cancelled.' } });
    },
    togglePin() {
      pinned = !pinned;
      changed.fire();
    },
    dispose: () => vscode.Disposable.from(subscription, changed, staged).dispose(),
  };
}
