import { plainText } from './escape';
import { VERDICTS } from './explain';
import { checksTable, detailTables, keyFacts, moreFacts } from './facts';
import { readAsLine, remarks } from './reading';
import { aligned, block } from './table';
import { countRemarks, sourcesTable, trialsLine } from './trials';
import type { FileReport } from './view';

export function reportText(report: FileReport): string {
  const { explanation, input, reading } = report;
  const notes = [...remarks(report), ...countRemarks(report)].map((remark) => `  ${plainText(remark)}`);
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
