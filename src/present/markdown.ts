import { checksTable, notRunLine } from './checks';
import { costWarning } from './decision/costs';
import { performanceFacts } from './decision/expected';
import { markdownText } from './escape';
import { BLIND_SPOTS, VERDICTS } from './explain';
import { basisLines, referenceRemarks } from './exposure';
import { detailTables, keyFacts, moreFacts, type Fact } from './facts';
import { expectedSentences, outlookLines, QUESTIONS, riskLines } from './questions';
import { readAsLine, remarks } from './reading';
import type { FactTable } from './table';
import { countRemarks, sourcesTable, trialsLine } from './trials';
import type { FileReport } from './view';

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map(markdownText).join(' | ')} |`;
  return [line(header), `|${' --- |'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

function section({ title, header, rows }: FactTable): string[] {
  return rows.length ? [`### ${markdownText(title)}`, table(header, rows)] : [];
}

/** The verdict and its key figures, for a hover or a coding agent. */
export function briefMarkdown(report: FileReport): string {
  const facts = keyFacts(report);
  return [
    `**${VERDICTS[report.verdict].mark} ${report.explanation.headline}** · ${markdownText(report.reading.column)}`,
    [report.explanation.why, costWarning(report.costs)].filter(Boolean).join(' '),
    facts.map(({ label, value }) => `${label} **${markdownText(value)}**`).join(' · '),
    `Trials: ${trialsLine(report)}. Read as ${markdownText(readAsLine(report))}.`,
    basisLines(report)
      .map(({ label, text }) => `${label}: ${markdownText(text)}.`)
      .join(' '),
    ...countRemarks(report).map(markdownText),
    `What would change this: ${report.explanation.change}`,
  ].join('\n\n');
}

export function provenanceTable({ provenance, settings, input }: FileReport): FactTable {
  const rows = [
    ['Input', [input.path, input.part].filter(Boolean).join(' › ')],
    ['SHA-256', provenance?.sha256 ?? ''],
    [
      'Settings',
      Object.entries(settings)
        .map(([name, value]) => `${name} ${value}`)
        .join(', '),
    ],
    ['Hurdle', provenance?.version ?? ''],
    ['Command', provenance?.command ?? 'None: this data was not in a saved file.'],
  ];
  return { title: 'How to reproduce this', header: ['What', 'Value'], rows: provenance ? rows : [] };
}

function list(items: string[]): string[] {
  return items.length ? [items.map((item) => `- ${markdownText(item)}`).join('\n')] : [];
}

function factsTable(title: string, facts: Fact[]): FactTable {
  return {
    title,
    header: ['Figure', 'Value', 'Meaning'],
    rows: facts.map(({ label, value, meaning }) => [label, value, meaning]),
  };
}

function whatToExpect(report: FileReport): string[] {
  const performance = performanceFacts(report).map(({ label, value, meaning }) => `${label}: ${value}. ${meaning}`);
  return [`## ${QUESTIONS.expect}`, ...list([expectedSentences(report), ...performance, ...outlookLines(report)])];
}

function whatCouldBreakIt(report: FileReport): string[] {
  const { header, rows } = checksTable(report);
  const risks = riskLines(report).map(([label, text]) => `${label}: ${text}`);
  return [`## ${QUESTIONS.risks}`, table(header, rows), ...list([notRunLine(report), ...risks].filter(Boolean))];
}

/** What follows the brief: the next two questions, and what the reader should know. */
export function notesMarkdown(report: FileReport): string[] {
  const notes = [...referenceRemarks(report), ...(report.notices ?? []), ...remarks(report), BLIND_SPOTS];
  return [...whatToExpect(report), ...whatCouldBreakIt(report), '## Notes', ...list(notes)];
}

export function reportMarkdown(report: FileReport): string {
  const tables = [
    ...detailTables(report),
    factsTable('Figures', [...keyFacts(report), ...moreFacts(report)]),
    sourcesTable(report.sources, 200),
    provenanceTable(report),
  ];
  const parts = [
    `# Hurdle report: ${markdownText(report.input.path)}`,
    `## ${QUESTIONS.real}`,
    briefMarkdown(report),
    ...notesMarkdown(report),
    `## ${QUESTIONS.method}`,
    ...tables.flatMap(section),
  ];
  return `${parts.join('\n\n')}\n`;
}
