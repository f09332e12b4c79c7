// A verdict in the status bar of each cell whose output holds returns or Sharpe ratios.
import * as vscode from 'vscode';
import type { Target } from '../../engine/request';
import { labelText, plainText } from '../../present/escape';
import { VERDICTS } from '../../present/explain';
import { plural, sharpe } from '../../present/format';
import type { Outcome } from '../state/audits';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { cellTarget, keepsLedger } from '../state/targets';
import type { Following } from './followed';
import { interactiveStatus } from './interactive-status';
import { hasEnded, hasStarted } from './runs';

/** A cell as it was when its output arrived: typing into it afterwards does not change what the output is. */
interface Snapshot {
  target: Target & { kind: 'cell' };
  version: number;
}

const NOTEBOOK_TYPES = ['jupyter-notebook', 'interactive'];
const LARGEST_OUTPUT = 4 * 2 ** 20;
const SPEAKS_OF_RETURNS = /\b(?:\w*_)?(?:returns|rets?|equity|pnl)\b|sharpe|pct_change|\d{4}-\d\d-\d\d\s+-0\.0\d/i;

function itemOf(
  cell: vscode.NotebookCell,
  text: string,
  tooltip: string,
  command: string,
): vscode.NotebookCellStatusBarItem {
  return {
    text: labelText(text),
    tooltip: plainText(tooltip),
    alignment: vscode.NotebookCellStatusBarAlignment.Left,
    command: { title: 'Audit', command, arguments: [cell] },
  };
}

/** VS Code cuts a long item, so the verdict comes first and the rest is in the tooltip. */
function wordsOf(outcome: Outcome): { text: string; tooltip: string } {
  if ('refusal' in outcome) {
    const { question, message } = outcome.refusal;
    return { text: question ? 'Hurdle: one question' : 'Hurdle: no verdict', tooltip: message };
  }
  const { verdict, explanation, reading, trials, ...report } = outcome.audit.report;
  const { mark, word } = VERDICTS[verdict];
  const figures = `Sharpe ${sharpe(report.sharpe)}, hurdle ${sharpe(report.hurdle)}`;
  return {
    text: `${mark} ${word} · Sharpe ${sharpe(report.sharpe)} · ${plural(trials.total, 'trial')}`,
    tooltip: `${explanation.headline}. ${explanation.why} ${reading.column}: ${figures}.`,
  };
}

function mayHoldResult({ outputs }: vscode.NotebookCell): boolean {
  const texts = outputs.flatMap(({ items }) => items).filter(({ mime }) => /^text\/|std(?:out|err)$/.test(mime));
  const size = texts.reduce((sum, { data }) => sum + data.length, 0);
  return size < LARGEST_OUTPUT && texts.some(({ data }) => /\d\.\d|candidates/.test(new TextDecoder().decode(data)));
}

function speaksOfReturns({ cell, path }: Snapshot['target']): boolean {
  return (
    [cell.source, ...cell.outputs.map(({ text }) => text)].some((text) => SPEAKS_OF_RETURNS.test(text)) ||
    keepsLedger(path)
  );
}

export function cellVerdicts({ audits, current }: Services, following: Following): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  const snapshots = new WeakMap<vscode.NotebookCell, Snapshot | undefined>();
  const running = new WeakSet<vscode.NotebookCell>();
  let versions = 0;

  function snapshotOf(cell: vscode.NotebookCell): Snapshot | undefined {
    if (!isOn('cellVerdicts') || running.has(cell)) return undefined;
    if (!snapshots.has(cell))
      snapshots.set(cell, mayHoldResult(cell) ? { target: cellTarget(cell), version: ++versions } : undefined);
    return snapshots.get(cell);
  }

  const outcomeOf = ({ target, version }: Snapshot): Promise<Outcome> =>
    audits.of(target, { version: `cell ${version}` });

  async function afterRun(cell: vscode.NotebookCell): Promise<void> {
    const snapshot = snapshotOf(cell);
    const outcome = snapshot && (await outcomeOf(snapshot));
    const { path, cell: contents } = snapshot?.target ?? cellTarget(cell);
    const shown = current.target;
    if (shown?.kind === 'cell' && shown.path === path && shown.cell.key === contents.key) {
      if (outcome) current.show(snapshot.target, outcome);
      else current.show(undefined, { state: 'empty' });
    }
    changed.fire();
  }

  async function itemsOf(cell: vscode.NotebookCell): Promise<vscode.NotebookCellStatusBarItem[]> {
    const followed = isOn('cellVerdicts') && !running.has(cell) ? await following.verdictOf(cell) : undefined;
    if (followed) {
      const { text, tooltip } = wordsOf(followed.outcome);
      const { stale } = followed;
      return [itemOf(cell, stale ? `Stale: ${text}` : text, stale ?? tooltip, 'hurdle.auditVariable')];
    }
    const snapshot = snapshotOf(cell);
    if (!snapshot) return [];
    const outcome = await outcomeOf(snapshot);
    const { text, tooltip } = wordsOf(outcome);
    if ('audit' in outcome || outcome.refusal.question) return [itemOf(cell, text, tooltip, 'hurdle.auditCellOutput')];
    const isCut = outcome.refusal.code === 'truncated' && speaksOfReturns(snapshot.target);
    return isCut ? [itemOf(cell, 'Hurdle: output is cut, audit it all', tooltip, 'hurdle.auditVariable')] : [];
  }

  function noteChanges({ cellChanges }: vscode.NotebookDocumentChangeEvent): void {
    for (const change of cellChanges) {
      const { cell, outputs } = change;
      if (outputs || hasEnded(change)) snapshots.delete(cell);
      if (hasStarted(change)) running.add(cell);
      if (!hasEnded(change)) continue;
      running.delete(cell);
      void afterRun(cell);
    }
  }

  const provider = { onDidChangeCellStatusBarItems: changed.event, provideCellStatusBarItems: itemsOf };
  return [
    changed,
    ...interactiveStatus(itemsOf, changed.event),
    audits.onDidExpire(() => changed.fire()),
    following.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeNotebookDocument(noteChanges),
    ...NOTEBOOK_TYPES.map((type) => vscode.notebooks.registerNotebookCellStatusBarItemProvider(type, provider)),
  ];
}
