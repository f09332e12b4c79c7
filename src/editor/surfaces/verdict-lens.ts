import * as vscode from 'vscode';
import { labelText } from '../../present/escape';
import { verdictLine } from '../../present/facts';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { fileTarget, isResultFile, RESULT_DOCUMENTS } from '../state/targets';

export function verdictLens({ audits }: Services): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(RESULT_DOCUMENTS, {
    onDidChangeCodeLenses: audits.onDidExpire,
    async provideCodeLenses({ uri }) {
      if (!isOn('codeLens') || !isResultFile(uri)) return [];
      const outcome = await audits.of(fileTarget(uri));
      if ('refusal' in outcome && !outcome.refusal.question) return [];
      const line = 'audit' in outcome ? (outcome.audit.places.header?.line ?? 1) - 1 : 0;
      const title =
        'audit' in outcome ? labelText(verdictLine(outcome.audit.report)) : 'Hurdle: one question before the verdict';
      return [
        new vscode.CodeLens(new vscode.Range(line, 0, line, 0), {
          title,
          command: 'hurdle.auditActiveFile',
          arguments: [uri],
        }),
      ];
    },
  });
}
