import { markdownText } from './escape';
import { BLIND_SPOTS, VERDICTS } from './explain';
import { checksTable, detailTables, keyFacts, moreFacts } from './facts';
import { readAsLine, remarks } from './reading';
import type { FactTable } from './table';
import { countRemarks, sourcesTable, trialsLine } from './trials';
import type { FileReport } from './view';

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map(markdownText).join(' | ')} |`;
  return [line(header), `|${' --- |'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

function section({ title, header, rows }: FactTable): string[] {
  return rows.length ? [`## ${markdownText(title)}`, table(header, rows)] : [];
}

/** The verdict and its key figures, for a hover or a coding agent. */
export function briefMarkdown(report: FileReport): string {
  const facts = keyFacts(report);
  return [
    `**${VERDICTS[report.verdict].mark} ${report.explanation.headline}** · ${markdownText(report.reading.column)}`,
    report.explanation.why,
    facts.map(({ label, value }) => `${label} **${markdownText(value)}**`).join(' · '),
    `Trials: ${trialsLine(report)}. Read as ${markdownText(readAsLine(report))}.`,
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

export function notesMarkdown(report: FileReport): string[] {
  return [
    ...section(checksTable(report)),
    '## Notes',
    [...remarks(report), ...countRemarks(report), BLIND_SPOTS].map((remark) => `- ${markdownText(remark)}`).join('\n'),
  ];
}

export function reportMarkdown(report: FileReport): string {
  const facts = [...keyFacts(report), ...moreFacts(report)].map(({ label, value, meaning }) => [label, value, meaning]);
  const tables = [
    ...detailTables(report),
    { title: 'Figures', header: ['Figure', 'Value', 'Meaning'], rows: facts },
    sourcesTable(report.sources, 200),
    provenanceTable(report),
  ];
  return `${[`# Hurdle report: ${markdownText(report.input.path)}`, briefMarkdown(report), ...notesMarkdown(report), ...tables.flatMap(section)].join('\n\n')}\n`;
}
