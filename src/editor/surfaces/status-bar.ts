import * as vscode from 'vscode';
import { VERDICTS } from '../../present/explain';
import { count } from '../../present/format';
import { briefMarkdown } from '../../present/markdown';
import { onDidChangeActiveFile, onDidEditResult } from '../state/follow';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { activeUri, fileTarget, isResultFile } from '../state/targets';

export function statusBar({ audits }: Services): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem('hurdle.verdict', vscode.StatusBarAlignment.Right, 100);
  item.name = 'Hurdle Verdict';
  item.command = 'hurdle.auditActiveFile';
  let latest = 0;

  async function update(): Promise<void> {
    const [uri, own] = [activeUri(), ++latest];
    item.hide();
    if (!isOn('statusBar') || !isResultFile(uri)) return;
    const outcome = await audits.of(fileTarget(uri));
    if (own !== latest || 'refusal' in outcome) return;
    const { report } = outcome.audit;
    item.text = `${VERDICTS[report.verdict].mark} ${VERDICTS[report.verdict].word} · trials ≥ ${count(report.trials.total)}`;
    item.tooltip = new vscode.MarkdownString(briefMarkdown(report));
    item.show();
  }

  return [item, onDidChangeActiveFile(update), onDidEditResult(update), audits.onDidExpire(update)];
}
