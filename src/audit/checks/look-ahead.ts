// What the code behind a result shows of look-ahead. The engine reads the code, and this judges the findings.
import type { CheckResult } from '../report';

export interface CodeFinding {
  /** From the workspace's root. */
  path: string;
  cell?: number;
  line: number;
  message: string;
  /** It changes the result whatever the data. */
  sure: boolean;
  /** It was followed as far as the audited returns. */
  reaches: boolean;
}

/** The scripts or notebooks that made a result, and the look-ahead in them. */
export interface CodeEvidence {
  paths: string[];
  findings: CodeFinding[];
}

export interface LeakInCode {
  kind: 'leak-in-code';
  finding: CodeFinding;
}

const MOST_LISTED = 5;
const NO_PROOF = 'That is no proof: only what can be followed within one file is seen.';

export function leakInCode(code: CodeEvidence | undefined): LeakInCode | null {
  const finding = code?.findings.find(({ sure, reaches }) => sure && reaches);
  return finding ? { kind: 'leak-in-code', finding } : null;
}

function listed({ path, cell, line, message, reaches }: CodeFinding): string {
  const place = `${path}, ${cell === undefined ? '' : `cell ${cell}, `}line ${line}`;
  return `${place}${reaches ? '' : ' (not traced to these returns)'}: ${message}`;
}

function outcomeOf(code: CodeEvidence | undefined): Pick<CheckResult, 'status' | 'finding'> {
  if (!code) return { status: 'not-run', finding: 'Needs the script or notebook that saves this result.' };
  const { paths, findings } = code;
  if (!findings.length) return { status: 'passed', finding: `None found in ${paths.join(', ')}. ${NO_PROOF}` };
  const reachingFirst = findings.toSorted((first, second) => Number(second.reaches) - Number(first.reaches));
  const more = findings.length - MOST_LISTED;
  const rest = more > 0 ? [`And ${more} more: see hurdle leaks.`] : [];
  const finding = [...reachingFirst.slice(0, MOST_LISTED).map(listed), ...rest].join(' ');
  return { status: leakInCode(code) ? 'failed' : 'weak', finding };
}

export function lookAheadCheck(code: CodeEvidence | undefined): CheckResult {
  return {
    id: 'lookAhead',
    title: 'Look-ahead',
    about:
      'Follows the data through the cell or the script that made the result. It fails when a sure leak reaches the audited returns. No finding is not proof.',
    subject: 'trial',
    figures: [],
    ...outcomeOf(code),
  };
}
