// The report in a terminal: three questions on one screen, and the fourth on request.
import { checksTable, notRunLine } from './checks';
import { costWarning } from './decision/costs';
import { performanceFacts } from './decision/expected';
import { plainText } from './escape';
import { VERDICTS } from './explain';
import { basisLines, referenceRemarks } from './exposure';
import { detailTables, keyFacts, moreFacts, type Fact } from './facts';
import { plural } from './format';
import { expectedSentences, outlookLines, QUESTIONS, riskLines } from './questions';
import { readAsLine, remarks } from './reading';
import { aligned, block } from './table';
import { countRemarks, sourcesTable, trialsLine } from './trials';
import type { FileReport } from './view';

const MOST_NOTES = 5;
const MOST_SOURCES = 10;

const indented = (lines: (string | undefined)[]): string[] =>
  lines.flatMap((line) => (line ? `  ${plainText(line)}` : []));

const inARow = (facts: Fact[]): string => facts.map(({ label, value }) => `${label} ${value}`).join('   ');

function isItReal(report: FileReport): string[] {
  const { explanation, input, reading } = report;
  return [
    plainText([input.path, input.part, reading.column].filter(Boolean).join(' › ')),
    `${VERDICTS[report.verdict].mark} ${explanation.headline}`,
    [explanation.why, costWarning(report.costs)].filter(Boolean).join(' '),
    `What would change this: ${explanation.change}`,
    '',
    ...indented([inARow(keyFacts(report))]),
    ...aligned([
      ['Trials', trialsLine(report)],
      ...basisLines(report).map(({ label, text }) => [label, text]),
      ['Read as', readAsLine(report)],
    ]),
  ];
}

function whatToExpect(report: FileReport): string[] {
  const facts = performanceFacts(report);
  return ['', QUESTIONS.expect, ...indented([expectedSentences(report), inARow(facts), ...outlookLines(report)])];
}

function whatCouldBreakIt(report: FileReport): string[] {
  const risks = riskLines(report).map(([label, text]) => `${label}: ${text}`);
  return ['', QUESTIONS.risks, ...aligned(checksTable(report).rows), ...indented([notRunLine(report), ...risks])];
}

function howItWasWorkedOut(report: FileReport): string[] {
  return [
    '',
    QUESTIONS.method,
    ...aligned(moreFacts(report).map(({ label, value }) => [label, value])),
    ...detailTables(report).flatMap(block),
    ...(report.sources.length > 1 ? block(sourcesTable(report.sources, MOST_SOURCES)) : []),
  ];
}

export function reportText(report: FileReport, withDetails = false): string {
  const notes = [...referenceRemarks(report), ...(report.notices ?? []), ...countRemarks(report), ...remarks(report)];
  const shown = withDetails ? notes : notes.slice(0, MOST_NOTES);
  const moreNotes = shown.length < notes.length ? `, and ${plural(notes.length - shown.length, 'more note')}` : '';
  return [
    ...isItReal(report),
    ...whatToExpect(report),
    ...whatCouldBreakIt(report),
    ...(withDetails ? howItWasWorkedOut(report) : []),
    ...(notes.length ? ['', 'Notes', ...indented(shown)] : []),
    ...(withDetails ? [] : ['', `--details shows how it was worked out${moreNotes}.`]),
  ].join('\n');
}
