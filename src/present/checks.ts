// The checks as every surface lists them: failures first, and those that cannot run on one line.
import type { CheckResult, Report } from '../audit/report';
import { append } from '../core/grouping';
import { STATUSES } from './explain';
import { figure } from './format';
import type { FactTable } from './table';

type Checked = Pick<Report, 'checks' | 'isWinner'>;

const ORDER: CheckResult['status'][] = ['failed', 'weak', 'passed'];

export function checksThatRan({ checks }: Checked): CheckResult[] {
  return ORDER.flatMap((wanted) => checks.filter(({ status }) => status === wanted));
}

export function checksNotRun({ checks }: Checked): CheckResult[] {
  return checks.filter(({ status }) => status === 'not-run');
}

/** A check of the search says so when another trial than its winner is audited. */
export function checkTitle({ title, subject }: Pick<CheckResult, 'title' | 'subject'>, { isWinner }: Checked): string {
  return subject === 'search' && !isWinner ? `${title}, of the search` : title;
}

export function checksTable(report: Checked): FactTable {
  const rows = checksThatRan(report).map((check) => [
    `${STATUSES[check.status].mark} ${checkTitle(check, report)}`,
    STATUSES[check.status].word,
    [...check.figures.slice(0, 1).map((each) => `${each.label} ${figure(each)}.`), check.finding].join(' '),
  ]);
  return { title: 'Checks', header: ['Check', 'Result', 'Finding'], rows };
}

/** Empty when every check ran. */
export function notRunLine(report: Checked): string {
  const titles = checksNotRun(report).map(({ title }) => title);
  return titles.length ? `Not run: ${titles.join(', ')}` : '';
}

/** Checks that lack the same thing share a row. */
export function notRunTable(report: Checked): FactTable {
  const byNeed = new Map<string, string[]>();
  for (const { title, finding } of checksNotRun(report)) append(byNeed, finding, title);
  const rows = [...byNeed].map(([need, titles]) => [titles.join(', '), need]);
  return { title: 'Checks that did not run', header: ['Check', 'Why'], rows };
}
