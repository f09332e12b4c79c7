// Faults that the user can mend, for files that the dashboard has shown.
import * as vscode from 'vscode';
import type { Audit } from '../../present/view';
import { onDidEditResult } from '../state/follow';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { fileTarget } from '../state/targets';

export function problems({ audits, current }: Services): vscode.Disposable[] {
  const collection = vscode.languages.createDiagnosticCollection('hurdle');

  function publish(uri: vscode.Uri, audit: Audit | undefined): void {
    const found = (isOn('problems') && audit?.report.input.problems) || [];
    const diagnostics = found.map(({ line, message }) => {
      const at = (line ?? 1) - 1;
      return Object.assign(
        new vscode.Diagnostic(new vscode.Range(at, 0, at, 1000), message, vscode.DiagnosticSeverity.Warning),
        { source: 'Hurdle' },
      );
    });
    collection.set(uri, diagnostics.length ? diagnostics : undefined);
  }

  function recheck(): void {
    collection.forEach(async (uri) => {
      const outcome = await audits.of(fileTarget(uri), { wanted: true });
      publish(uri, 'audit' in outcome ? outcome.audit : undefined);
    });
  }

  return [
    collection,
    current.onDidChange(() => {
      const { screen, target } = current;
      if (screen.state === 'audited' && target?.kind === 'file' && target.text === undefined)
        publish(vscode.Uri.file(target.path), screen.audit);
    }),
    audits.onDidExpire(recheck),
    onDidEditResult(recheck),
  ];
}
