// The cost of a search, above the code that will run it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { findRoot } from '../../../engine/files/paths';
import { decimal, plural } from '../../../present/format';
import { yearsAtHand } from '../../commands/calculators';
import type { Services } from '../../state/services';
import { isOn } from '../../state/settings';
import { folderOf } from '../../state/targets';

const HAS_SEARCH = /(?:SearchCV|ParameterGrid|product|optimize)\s*\(/;
const SPEAKS_OF_TRADING =
  /sharpe|backtest|vectorbt|zipline|freqtrade|qlib|quantstats|pyfolio|yfinance|pct_change|drawdown|\bpnl\b|stop_loss|ohlc|trading|\bslow(?:_\w+)?["']?\s*[:=]/i;
const LONGEST_SOURCE = 2_000_000;

function cellsAbove(document: vscode.TextDocument): string {
  const cells =
    document.uri.scheme === 'vscode-notebook-cell'
      ? vscode.workspace.notebookDocuments.find(({ uri }) => uri.path === document.uri.path)?.getCells()
      : undefined;
  const above =
    cells?.slice(
      0,
      cells.findIndex((cell) => cell.document === document),
    ) ?? [];
  // Magics and shell lines are not Python.
  return above
    .filter(({ kind }) => kind === vscode.NotebookCellKind.Code)
    .map((cell) => cell.document.getText().replace(/^\s*[%!].*/gm, ''))
    .join('\n');
}

function usesHurdle(path: string): boolean {
  const root = findRoot(path, folderOf(path));
  return root !== undefined && existsSync(join(root, '.hurdle'));
}

export function searchLens({ current, quickEngine, audits }: Services): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider('python', {
    onDidChangeCodeLenses: audits.onDidExpire,
    async provideCodeLenses(document, token) {
      const source = isOn('searchLens') ? document.getText() : '';
      if (source.length > LONGEST_SOURCE || !HAS_SEARCH.test(source)) return [];
      const before = cellsAbove(document);
      // A grid search in a project about something else has no Sharpe ratio to warn of.
      if (!SPEAKS_OF_TRADING.test(source) && !SPEAKS_OF_TRADING.test(before) && !usesHurdle(document.uri.fsPath))
        return [];
      const years = yearsAtHand(current);
      const searches = await quickEngine.run('plannedSearches', { source, before, years }).catch(() => []);
      return (token.isCancellationRequested ? [] : searches).map(({ offset, trials, hurdle }) => {
        const at = document.positionAt(offset);
        const title = `${plural(trials, 'trial')} · luck alone reaches Sharpe ${decimal(hurdle)} on ${years} year${years === 1 ? '' : 's'}`;
        return new vscode.CodeLens(new vscode.Range(at, at), {
          title,
          command: 'hurdle.planSearch',
          arguments: [{ trials, years }],
        });
      });
    },
  });
}
