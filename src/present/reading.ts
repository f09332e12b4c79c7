// How the input was read, in words.
import type { Report } from '../audit/report';
import { append } from '../core/grouping';
import { count, decimal, plural } from './format';

export interface InputFacts {
  /** From the workspace's root. */
  path: string;
  part: string | null;
  /** The kind, in words. */
  readAs: string;
  /** Rows, by cause. */
  leftOut: Record<string, number>;
  /** The columns that are no trials, each with its reason. Any of them can be chosen. */
  passedOver: { name: string; because: string }[];
  problems: { line: number | null; message: string }[];
  notes: string[];
  /** The backtester's own Sharpe ratio, and why it differs. */
  reported: { tool: string; sharpe: number | null; reason: string } | null;
}

type ReadReport = Pick<Report, 'reading'> & { input: InputFacts };

export function readAsLine({ reading, input }: ReadReport): string {
  const frequency = reading.periodsPerYear
    ? `${reading.periodsPerYear < 10 ? +reading.periodsPerYear.toFixed(1) : count(reading.periodsPerYear)} a year`
    : 'frequency unknown';
  return [input.readAs, frequency, extentLine(reading)].join(' · ');
}

export function extentLine({ observations, from, to }: Report['reading']): string {
  return plural(observations, 'row') + (from ? ` · ${from} to ${to}` : '');
}

const MOST_NAMES_A_REASON = 8;

/** A line for each reason, with the columns that it applies to. */
function passedOverLines({ passedOver }: InputFacts): string[] {
  const byReason = new Map<string, string[]>();
  for (const { name, because } of passedOver) append(byReason, because, `"${name}"`);
  return Array.from(byReason, ([because, names]) => {
    const more = names.length > MOST_NAMES_A_REASON ? ` and ${count(names.length - MOST_NAMES_A_REASON)} more` : '';
    return `Passed over ${names.slice(0, MOST_NAMES_A_REASON).join(', ')}${more}: ${because}.`;
  });
}

/** Everything that the reader should know about how the input was taken. */
export function remarks(report: ReadReport): string[] {
  return [...readingRemarks(report), ...passedOverLines(report.input)];
}

/** The same without the columns that were passed over, which the dashboard lists with a link each. */
export function readingRemarks({ input }: ReadReport): string[] {
  const { reported } = input;
  return [
    ...(reported
      ? [
          `${reported.sharpe === null ? '' : `${reported.tool} reports a Sharpe ratio of ${decimal(reported.sharpe)}. `}${reported.reason}`,
        ]
      : []),
    ...Object.entries(input.leftOut).map(([cause, rows]) => `${plural(rows, 'row')} left out: ${cause}.`),
    ...input.notes,
    ...input.problems.slice(0, 10).map(({ line, message }) => (line ? `Line ${line}: ${message}` : message)),
    ...(input.problems.length > 10 ? [`And ${plural(input.problems.length - 10, 'more problem')}.`] : []),
  ];
}
