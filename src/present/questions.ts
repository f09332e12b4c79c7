// A researcher's questions, in the order that every surface answers them, and the answers that are plain sentences.
import type { Report } from '../audit/report';
import { costsFinding } from './decision/costs';
import { expectedBasis, expectedLine } from './decision/expected';
import { parametersFinding } from './decision/parameters';
import { shortlistFinding } from './decision/shortlist';
import { timeToKnow, UNSEEN_STATUSES, unseenFinding } from './decision/unseen';

export const QUESTIONS = {
  real: 'Is it real?',
  expect: 'What should I expect?',
  risks: 'What could break it?',
  method: 'How was it worked out?',
};

export function expectedSentences({ expected, verdict }: Report): string {
  return `${expectedLine(expected)} ${expectedBasis(expected, verdict === 'suspect')}`;
}

/** What the unseen rows say, and which trials to trade, as far as either is known. */
export function outlookLines({ unseen, shortlist, reading, trialTable }: Report): string[] {
  const lines: string[] = [];
  if (unseen) {
    const { mark, headline } = UNSEEN_STATUSES[unseen.status];
    lines.push(`${mark} ${headline}. ${unseenFinding(unseen)} ${timeToKnow(unseen, reading.periodsPerYear)}`.trim());
  }
  if (shortlist) lines.push(shortlistFinding(shortlist, trialTable.length));
  return lines;
}

/** What could break it beyond the checks, each with its label. */
export function riskLines({ costs, parameters, reading }: Report): [label: string, text: string][] {
  const lines: [string, string][] = [];
  if (costs) lines.push(['Costs', costsFinding(costs, reading.periodsPerYear !== null)]);
  if (parameters) lines.push(['Parameters', parametersFinding(parameters)]);
  return lines;
}
