// Hovers stay on headers, rows of logs and Sharpe values, since they merge with those of Rainbow CSV.
import * as vscode from 'vscode';
import { markdownText } from '../../present/escape';
import { briefMarkdown } from '../../present/markdown';
import type { Audit } from '../../present/view';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { fileTarget, isResultFile, RESULT_DOCUMENTS } from '../state/targets';

const REACH = 80;

/** The figure after a JSON key that names a Sharpe ratio, when the position is on that key or figure. */
function sharpeValueAt(document: vscode.TextDocument, { line, character }: vscode.Position): number | undefined {
  const start = Math.max(0, character - REACH);
  const near = document.getText(new vscode.Range(line, start, line, character + REACH));
  const pairs = Array.from(near.matchAll(/"[^"]*sharpe[^"]*"\s*:\s*"?(-?[\d.]+(?:e[-+]?\d+)?)/gi));
  const found = pairs.find(
    ({ index, 0: text }) => start + index <= character && character <= start + index + text.length,
  );
  return found && Number(found[1]);
}

/** Whose Sharpe value this is: the trial with that figure, else the line's epoch, else the last one named above it. */
function trialOfValue(
  { report }: Audit,
  value: number,
  document: vscode.TextDocument,
  position: vscode.Position,
): string | undefined {
  const { trialTable } = report;
  if (trialTable.length === 1) return trialTable[0].name;
  const matching = trialTable.find(({ sharpe }) => Math.abs((sharpe.annual ?? NaN) - value) < 1e-9);
  if (matching || (document.lineCount - trialTable.length <= 1 && document.lineCount >= trialTable.length))
    return (matching ?? trialTable[position.line])?.name;
  const above = document.getText(new vscode.Range(new vscode.Position(0, 0), position));
  const named = trialTable.slice(0, 50).map(({ name }) => ({ name, at: above.lastIndexOf(JSON.stringify(name)) }));
  return named.filter(({ at }) => at >= 0).sort((a, b) => b.at - a.at)[0]?.name;
}

function hoverOf(text: string, label: string, command: string, args: unknown[]): vscode.Hover {
  const query = encodeURIComponent(JSON.stringify(args)).replace(
    /[()]/g,
    (bracket) => `%${bracket.charCodeAt(0).toString(16)}`,
  );
  const markdown = new vscode.MarkdownString(`${text}\n\n[${label}](command:${command}?${query})`);
  markdown.isTrusted = { enabledCommands: [command] };
  return new vscode.Hover(markdown);
}

export function hovers({ audits, quickEngine }: Services): vscode.Disposable {
  async function trialAt(
    audit: Audit,
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<string | undefined> {
    const { header, delimiter, columns, rows } = audit.places;
    const line = position.line + 1;
    if (header && line >= header.line && line < header.line + header.rows) {
      if (!Object.keys(columns).length) return audit.report.reading.column;
      return columns[
        await quickEngine.run('cellIndex', {
          line: document.lineAt(position).text,
          character: position.character,
          delimiter: delimiter ?? '',
        })
      ];
    }
    const value = rows[line] === undefined ? sharpeValueAt(document, position) : undefined;
    return value === undefined ? rows[line] : trialOfValue(audit, value, document, position);
  }

  return vscode.languages.registerHoverProvider(RESULT_DOCUMENTS, {
    async provideHover(document, position) {
      if (!isOn('hovers') || !isResultFile(document.uri)) return undefined;
      const target = fileTarget(document.uri);
      const whole = await audits.of(target, { urgent: true });
      if ('refusal' in whole) {
        const asks = whole.refusal.question && (whole.refusal.question.correction === 'years' || position.line === 0);
        return asks
          ? hoverOf(markdownText(whole.refusal.message), 'Answer in the dashboard', 'hurdle.auditActiveFile', [])
          : undefined;
      }
      const column = await trialAt(whole.audit, document, position);
      if (column === undefined) return undefined;
      const isAudited =
        column === whole.audit.report.reading.column || Object.keys(whole.audit.places.columns).length === 1;
      const own = isAudited ? whole : await audits.of(target, { column, urgent: true, wanted: true });
      if ('refusal' in own) return new vscode.Hover(new vscode.MarkdownString(markdownText(own.refusal.message)));
      const link: [string, unknown[]] = isAudited
        ? ['hurdle.auditActiveFile', []]
        : ['hurdle.auditColumn', [document.uri.fsPath, column]];
      return hoverOf(briefMarkdown(own.audit.report), 'Open in the dashboard', ...link);
    },
  });
}
