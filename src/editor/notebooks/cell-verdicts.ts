// A verdict in the status bar of each cell whose output holds returns or a sweep.
import * as vscode from 'vscode';
import type { Target } from '../../engine/request';
import { labelText, plainText } from '../../present/escape';
import { verdictLine } from '../../present/facts';
import type { Outcome } from '../state/audits';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { cellTarget, keepsLedger, pathOf } from '../state/targets';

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

export function cellVerdicts({ audits, current }: Services): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  /** A cell as it was when its output arrived: typing into it afterwards does not change what the output is. */
  const snapshots = new WeakMap<vscode.NotebookCell, { target: Target & { kind: 'cell' }; version: string } | null>();
  const running = new WeakSet<vscode.NotebookCell>();
  let versions = 0;

  function snapshot(cell: vscode.NotebookCell): ReturnType<typeof snapshots.get> {
    if (!snapshots.has(cell)) {
      const size = cell.outputs
        .flatMap(({ items }) => items)
        .reduce((sum, { mime, data }) => sum + (mime.startsWith('image/') ? 0 : data.length), 0);
      const target = size && size < LARGEST_OUTPUT ? (cellTarget(cell) as Target & { kind: 'cell' }) : undefined;
      const hasNumbers = target?.cell.outputs.some(({ text }) =>
        /\d\.\d[^]*\d\.\d|candidates/.test(text.slice(0, 5000)),
      );
      snapshots.set(cell, target && hasNumbers ? { target, version: `cell ${++versions}` } : null);
    }
    return snapshots.get(cell);
  }

  async function outcomeOf(cell: vscode.NotebookCell): Promise<Outcome | undefined> {
    const taken = isOn('cellVerdicts') && !running.has(cell) ? snapshot(cell) : null;
    return taken ? audits.of(taken.target, { version: taken.version }) : undefined;
  }

  async function afterRun(cell: vscode.NotebookCell): Promise<void> {
    const outcome = await outcomeOf(cell);
    const shown = current.target;
    if (
      outcome &&
      shown?.kind === 'cell' &&
      shown.path === pathOf(cell.notebook.uri) &&
      shown.cell.number === cell.index + 1
    )
      current.show(snapshot(cell)?.target, outcome);
    changed.fire();
  }

  return [
    changed,
    audits.onDidExpire(() => changed.fire()),
    vscode.workspace.onDidChangeNotebookDocument(({ cellChanges }) => {
      for (const { cell, outputs, executionSummary } of cellChanges) {
        if (outputs) snapshots.delete(cell);
        if (!executionSummary) continue;
        // Outputs arrive in pieces, so only the end of a run counts as a result.
        if (executionSummary.success === undefined && !executionSummary.timing && !cell.outputs.length)
          running.add(cell);
        else if (executionSummary.success !== undefined || executionSummary.timing) {
          running.delete(cell);
          snapshots.delete(cell);
          void afterRun(cell);
        }
      }
    }),
    vscode.notebooks.registerNotebookCellStatusBarItemProvider('jupyter-notebook', {
      onDidChangeCellStatusBarItems: changed.event,
      async provideCellStatusBarItems(cell) {
        const outcome = await outcomeOf(cell);
        if (!outcome) return [];
        if ('audit' in outcome)
          return itemOf(
            cell,
            verdictLine(outcome.audit.report),
            outcome.audit.report.explanation.why,
            'hurdle.auditCellOutput',
          );
        const { code, message, question } = outcome.refusal;
        if (question) return itemOf(cell, 'Hurdle: one question before the verdict', message, 'hurdle.auditCellOutput');
        const { source, outputs } = snapshot(cell)?.target.cell ?? { source: '', outputs: [] };
        const relevant =
          code === 'truncated' &&
          (SPEAKS_OF_RETURNS.test(`${source}\n${outputs.map(({ text }) => text).join()}`) ||
            keepsLedger(pathOf(cell.notebook.uri)));
        return relevant
          ? itemOf(cell, 'Hurdle: output is cut, audit the variable', message, 'hurdle.auditVariable')
          : [];
      },
    }),
  ];
}
