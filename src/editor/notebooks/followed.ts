// Once the user has audited a value of the kernel, each run reads it again, so that its verdict stays true.
import * as vscode from 'vscode';
import { refusalOf, refuse } from '../../core/refusal';
import { exportResult, exportVariable, type Execute } from '../../engine/notebook-variables';
import type { Target } from '../../engine/request';
import type { Outcome } from '../state/audits';
import type { Services } from '../state/services';
import { isInteractive, pathOf, titleOf } from '../state/targets';
import { kernelOf } from './kernel';
import { onDidEndRun } from './runs';

export type VariableTarget = Target & { kind: 'variable' };

/** A variable, or the last value of a cell. */
export interface KernelValue {
  notebook: vscode.NotebookDocument;
  /** The variable's name, or the cell's last expression. */
  name: string;
  /** The cell that shows it, and so carries its verdict. */
  cell?: vscode.NotebookCell;
  isResult?: boolean;
}

interface Followed extends KernelValue {
  target: VariableTarget;
  version: number;
  /** The last line of its cell. */
  lastLine?: string;
  /** Why `target` may no longer be what the kernel holds. */
  stale?: string;
  /** Reads happen one at a time, and runs that end meanwhile share the next. */
  reading: Promise<void>;
  isQueued?: boolean;
}

export interface Following extends vscode.Disposable {
  follow(value: KernelValue, target: VariableTarget): void;
  verdictOf(cell: vscode.NotebookCell): Promise<{ outcome: Outcome; stale?: string } | undefined>;
  onDidChange: vscode.Event<void>;
}

/** Sending more than this after every run would hold up the user's next one. */
const MOST_FOLLOWED_BYTES = 16 * 2 ** 20;

const lastLineOf = (cell: vscode.NotebookCell): string => cell.document.getText().trimEnd().split('\n').pop() ?? '';
const endsAsBefore = (cell: vscode.NotebookCell, { lastLine }: Followed): boolean => lastLineOf(cell) === lastLine;

export async function readValue(
  execute: Execute,
  { notebook, name, cell, isResult }: KernelValue,
): Promise<VariableTarget> {
  const target = { kind: 'variable' as const, path: pathOf(notebook.uri), name };
  if (!isResult) return { ...target, csv: await exportVariable(execute, name) };
  if (!cell) refuse('unreadable', 'Its cell now ends in something else.');
  const order = cell.executionSummary?.executionOrder ?? 0;
  return { ...target, csv: await exportResult(execute, order, cell.document.getText(), name) };
}

export function startFollowing({ audits, current }: Services): Following {
  const changed = new vscode.EventEmitter<void>();
  const ending = new vscode.CancellationTokenSource();
  let all: Followed[] = [];
  let versions = 0;
  /** The value whose verdict gave way, on the dashboard, to the notice that it is stale. */
  let noticed: { followed: Followed; screen: unknown } | undefined;

  const outcomeOf = ({ target, version }: Followed): Promise<Outcome> =>
    audits.of(target, { version: `variable ${version}`, wanted: true });
  const isShown = (followed: Followed): boolean =>
    current.target === followed.target || (noticed?.followed === followed && noticed.screen === current.screen);

  function markStale(followed: Followed, reason: string): void {
    followed.stale = reason;
    if (!isShown(followed)) return;
    const message = `The verdict on ${followed.name} is stale, since a cell has run. ${reason}`;
    const refusal = { code: 'unreadable', message };
    current.show(undefined, { state: 'refused', title: titleOf(followed.target), refusal, corrected: false });
    noticed = { followed, screen: current.screen };
  }

  async function readAgain(followed: Followed): Promise<void> {
    followed.isQueued = false;
    try {
      if (followed.target.csv.length > MOST_FOLLOWED_BYTES)
        refuse('too-large', 'It is too large to read after every run: audit it again.');
      const target = await readValue(await kernelOf(followed.notebook, ending.token), followed);
      const isSame = Buffer.compare(target.csv, followed.target.csv) === 0;
      if (isSame && !followed.stale) return;
      const next = { ...followed, target, version: isSame ? followed.version : ++versions };
      const outcome = await outcomeOf(next);
      if (isShown(followed)) current.show(target, outcome);
      Object.assign(followed, { target, version: next.version, stale: undefined });
    } catch (error) {
      markStale(followed, refusalOf(error).message);
    }
    changed.fire();
  }

  /** The Interactive Window adds a cell for each run, and the verdict moves to the newest. */
  function afterRun(cell: vscode.NotebookCell): void {
    for (const followed of all) {
      if (followed.notebook !== cell.notebook) continue;
      if (endsAsBefore(cell, followed) && isInteractive(cell.notebook)) followed.cell = cell;
      // A cell that now ends in something else no longer shows this value.
      else if (followed.cell === cell && !endsAsBefore(cell, followed)) followed.cell = undefined;
      if (followed.isQueued || (followed.isResult && followed.cell && followed.cell !== cell)) continue;
      followed.isQueued = true;
      followed.reading = followed.reading.then(() => readAgain(followed));
    }
  }

  const subscriptions = [
    onDidEndRun(afterRun),
    vscode.workspace.onDidCloseNotebookDocument((closed) => (all = all.filter(({ notebook }) => notebook !== closed))),
  ];
  return {
    follow(value, target) {
      const isReplaced = ({ notebook, name, cell }: Followed): boolean =>
        notebook === value.notebook && (name === value.name || (cell !== undefined && cell === value.cell));
      const cell = value.cell ?? all.find(isReplaced)?.cell;
      all = all.filter((followed) => !isReplaced(followed));
      all.push({
        ...value,
        cell,
        lastLine: cell && lastLineOf(cell),
        target,
        version: ++versions,
        reading: Promise.resolve(),
      });
      changed.fire();
    },
    async verdictOf(cell) {
      const followed = all.find((each) => each.cell === cell);
      if (!followed) return undefined;
      return { outcome: await outcomeOf(followed), stale: followed.stale };
    },
    onDidChange: changed.event,
    dispose() {
      ending.cancel();
      vscode.Disposable.from(...subscriptions, changed, ending).dispose();
    },
  };
}
