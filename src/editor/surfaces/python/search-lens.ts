// The cost of a search, above the code that will run it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { findRoot } from '../../../engine/files/paths';
import { plannedLine } from '../../../present/plan';
import { yearsAtHand } from '../../commands/calculators';
import type { Services } from '../../state/services';
import { auditSettings, isOn } from '../../state/settings';
import { folderOf } from '../../state/targets';
import { codeCellsAround } from './cells';

const MAY_SEARCH = /\bfor\b|(?:SearchCV|ParameterGrid|product|optimize|optstrategy|run_combs|minimize|fmin)\b/;
const LONGEST_SOURCE = 2_000_000;

function usesHurdle(path: string): boolean {
  const root = findRoot(path, folderOf(path));
  return root !== undefined && existsSync(join(root, '.hurdle'));
}

function otherCells(document: vscode.TextDocument): { before: string[]; after: string[] } {
  const documents = codeCellsAround(document)?.map((cell) => cell.document) ?? [];
  const texts = documents.map((cell) => cell.getText());
  const index = Math.max(0, documents.indexOf(document));
  return { before: texts.slice(0, index), after: texts.slice(index + 1) };
}

export function searchLens({ current, quickEngine, audits }: Services): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider('python', {
    onDidChangeCodeLenses: audits.onDidExpire,
    async provideCodeLenses(document, token) {
      const source = isOn('searchLens') ? document.getText() : '';
      if (source.length > LONGEST_SOURCE || !MAY_SEARCH.test(source)) return [];
      const path = document.uri.fsPath;
      const years = yearsAtHand(current);
      const { luckThreshold } = auditSettings(path);
      const request = { source, ...otherCells(document), usesHurdle: usesHurdle(path), years, luckThreshold };
      const searches = await quickEngine.run('plannedSearches', request).catch(() => []);
      return (token.isCancellationRequested ? [] : searches).map((search) => {
        const at = document.positionAt(search.offset);
        return new vscode.CodeLens(new vscode.Range(at, at), {
          title: `${search.bound ? 'At most ' : ''}${plannedLine(search, years)}`,
          command: 'hurdle.planSearch',
          arguments: [{ trials: search.trials, years }],
        });
      });
    },
  });
}
