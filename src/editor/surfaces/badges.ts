// Verdicts in the Explorer, worked out one at a time for the files that it shows, once a workspace has a ledger.
import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { VERDICTS } from '../../present/explain';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { fileTarget, isResultFile, keepsLedger } from '../state/targets';

const LARGEST_FILE = 8 * 2 ** 20;
const MOST_WAITING = 100;
/** Leaves the worker to the dashboard and the hovers first. */
const HEAD_START_MS = 500;
/** Badges show in tabs too, where the verdict's own cross looks like a second close button. */
const LUCK_BADGE = 'L';

export function badges({ audits }: Services): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<undefined>();
  let [queue, waiting, round] = [Promise.resolve<unknown>(undefined), 0, 0];

  async function badgeOf(
    uri: vscode.Uri,
    askedIn: number,
    token: vscode.CancellationToken,
  ): Promise<vscode.FileDecoration | undefined> {
    const stats = await stat(uri.fsPath).catch(() => undefined);
    if (!stats?.isFile() || stats.size > LARGEST_FILE || askedIn !== round || token.isCancellationRequested)
      return undefined;
    const outcome = await audits.of(fileTarget(uri));
    if ('refusal' in outcome) return undefined;
    const { verdict, explanation } = outcome.audit.report;
    return new vscode.FileDecoration(
      verdict === 'luck' ? LUCK_BADGE : VERDICTS[verdict].mark,
      `Hurdle: ${explanation.headline}`,
    );
  }

  return [
    changed,
    audits.onDidExpire(() => {
      [queue, waiting] = [new Promise((resolve) => setTimeout(resolve, HEAD_START_MS)), 0];
      round++;
      changed.fire(undefined);
    }),
    vscode.window.registerFileDecorationProvider({
      onDidChangeFileDecorations: changed.event,
      provideFileDecoration(uri, token) {
        if (!isResultFile(uri) || waiting >= MOST_WAITING || !isOn('explorerBadges') || !keepsLedger(uri.fsPath))
          return undefined;
        const askedIn = round;
        waiting++;
        return (queue = queue
          .then(() => badgeOf(uri, askedIn, token))
          .finally(() => askedIn === round && waiting--)) as Promise<vscode.FileDecoration | undefined>;
      },
    }),
  ];
}
