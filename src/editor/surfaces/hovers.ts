// Hovers stay on headers, rows of logs and Sharpe values, since they merge with those of Rainbow CSV.
import * as vscode from 'vscode';
import { markdownText } from '../../present/escape';
import { briefMarkdown } from '../../present/markdown';
import type { Audit } from '../../present/view';
import type { Services } from '../state/services';
import { isOn } from '../state/settings';
import { fileTarget, isResultFile, RESULT_DOCUMENTS } from '../state/targets';

const REACH = 80;
const SHARPE_PAIR = /"([^"]*sharpe[^"]*)"\s*:\s*"?(-?[\d.]+(?:e[-+]?\d+)?)/gi;
const OTHERS_SHARPE = /bench|buy.?(?:and.?)?hold|market|baseline|spy/i;
/** Added to a figure, it tells that figure from every other and changes nothing about how its file is read. */
const TRACER = 1.2345678e-7;
const MOST_NAMES_SOUGHT = 50;

interface SharpePair {
  key: string;
  value: number;
  /** Where the figure stands. */
  range: vscode.Range;
}

/** A JSON key that names a Sharpe ratio, and its figure, when the position is on either. */
function sharpePairAt(document: vscode.TextDocument, { line, character }: vscode.Position): SharpePair | undefined {
  const start = Math.max(0, character - REACH);
  const near = document.getText(new vscode.Range(line, start, line, character + REACH));
  for (const { index, 0: text, 1: key, 2: figure } of near.matchAll(SHARPE_PAIR)) {
    const end = start + index + text.length;
    if (start + index <= character && character <= end)
      return { key, value: Number(figure), range: new vscode.Range(line, end - figure.length, line, end) };
  }
  return undefined;
}

/** In a file of runs with their returns: the line's epoch, else the last run named above the figure. */
function runAround({ report }: Audit, document: vscode.TextDocument, { key, range }: SharpePair): string | undefined {
  const { trialTable } = report;
  if (OTHERS_SHARPE.test(key)) return undefined;
  if (trialTable.length === 1) return trialTable[0].name;
  if ([0, 1].includes(document.lineCount - trialTable.length)) return trialTable[range.start.line]?.name;
  const above = document.getText(new vscode.Range(new vscode.Position(0, 0), range.start));
  const named = trialTable
    .slice(0, MOST_NAMES_SOUGHT)
    .map(({ name }) => ({ name, at: above.lastIndexOf(JSON.stringify(name)) }));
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

export function hovers({ audits, engine, quickEngine }: Services): vscode.Disposable {
  /**
   * In a table of Sharpe ratios: reads the text again with this one figure nudged, and sees whose Sharpe ratio moved.
   * That holds for any nesting and for equal figures, and a figure that is no trial's score moves none.
   */
  async function rowScoredBy(document: vscode.TextDocument, { value, range }: SharpePair): Promise<string | undefined> {
    const [whole, traced] = [document.getText(), value + TRACER];
    const text = whole.slice(0, document.offsetAt(range.start)) + traced + whole.slice(document.offsetAt(range.end));
    const request = audits.requestFor({ kind: 'file', path: document.uri.fsPath, text });
    const audit = await engine.run('audit', { ...request, alone: true }, { urgent: true }).catch(() => undefined);
    const isTraced = (annual: number | null): boolean => Math.abs((annual ?? NaN) - traced) < TRACER / 100;
    return audit?.report.trialTable.find(({ sharpe }) => isTraced(sharpe.annual))?.name;
  }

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
    const pair = sharpePairAt(document, position);
    if (!pair) return rows[line];
    return audit.report.trials.withReturns ? runAround(audit, document, pair) : rowScoredBy(document, pair);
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
