import { plainText } from './escape';
import { VERDICTS } from './explain';
import {
  checksTable,
  detailTables,
  keyFacts,
  moreFacts,
  readAsLine,
  remarks,
  sourcesTable,
  trialsLine,
  type FactTable,
} from './facts';
import { count, plural } from './format';
import type { FileReport, TrialCount } from './view';

function aligned(rows: string[][]): string[] {
  const plain = rows.map((row) => row.map(plainText));
  const widths = plain[0]?.map((_, column) => Math.min(60, Math.max(...plain.map((row) => row[column].length)))) ?? [];
  return plain.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd());
}

function block({ title, header, rows }: FactTable): string[] {
  return rows.length ? ['', plainText(title), ...aligned([header, ...rows])] : [];
}

export function reportText(report: FileReport): string {
  const { explanation, input, reading } = report;
  const notes = remarks(report).map((remark) => `  ${plainText(remark)}`);
  return [
    plainText([input.path, input.part, reading.column].filter(Boolean).join(' › ')),
    `${VERDICTS[report.verdict].mark} ${explanation.headline}`,
    explanation.why,
    `What would change this: ${explanation.change}`,
    '',
    `  ${keyFacts(report)
      .map(({ label, value }) => `${label} ${value}`)
      .join('   ')}`,
    ...aligned([
      ['Trials', trialsLine(report)],
      ['Read as', readAsLine(report)],
    ]),
    ...[checksTable(report), ...detailTables(report)].flatMap(block),
    '',
    'More figures',
    ...aligned(moreFacts(report).map(({ label, value }) => [label, value])),
    ...(report.sources.length > 1 ? block(sourcesTable(report.sources, 10)) : []),
    ...(notes.length ? ['', 'Notes', ...notes] : []),
  ].join('\n');
}

export function trialsText({ total, studies, sources, notes }: TrialCount): string {
  return [
    `At least ${plural(total, 'trial')}. The count is a lower bound: tries that left no file are missing unless you log them.`,
    ...studies.flatMap(({ name, total: own }) =>
      block({
        ...sourcesTable(
          sources.filter(({ study }) => study === name),
          200,
        ),
        title: `${name ? `Study ${name}` : 'Workspace'}: ${count(own)}`,
      }),
    ),
    ...notes.flatMap((note) => ['', plainText(note)]),
  ].join('\n');
}
