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
  let shownFor: string | undefined;

  async function update(): Promise<void> {
    const [uri, own] = [activeUri(), ++latest];
    // The same file keeps its last verdict until the next is known, so that the item does not blink.
    if (uri?.fsPath !== shownFor) item.hide();
    shownFor = uri?.fsPath;
    if (!isOn('statusBar') || !isResultFile(uri)) return item.hide();
    const outcome = await audits.of(fileTarget(uri));
    if (own !== latest) return;
    if ('refusal' in outcome) return outcome.refusal.code === 'cancelled' ? undefined : item.hide();
    const { report } = outcome.audit;
    item.text = `${VERDICTS[report.verdict].mark} ${VERDICTS[report.verdict].word} · trials ≥ ${count(report.trials.total)}`;
    item.tooltip = new vscode.MarkdownString(briefMarkdown(report));
    item.show();
  }

  return [item, onDidChangeActiveFile(update), onDidEditResult(update), audits.onDidExpire(update)];
}
