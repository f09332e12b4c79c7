// Look-ahead findings in words.
import { markdownText, plainText } from './escape';
import { plural } from './format';

/** Lines and cells count from 1. */
export interface CodeLine {
  cell?: number;
  line: number;
}

export interface LeakReport {
  findings: (CodeLine & { path: string; kind: string; message: string; sure: boolean; related: CodeLine[] })[];
  /** How many scripts and notebooks were read. */
  read: number;
  unread: { path: string; reason: string }[];
}

const NO_PROOF = 'That is no proof: Hurdle sees only what it can follow within one file.';
const MOST_IN_BRIEF = 20;

function lineOf({ path, cell, line, message, kind }: LeakReport['findings'][number]): string {
  return `${path}:${cell === undefined ? '' : `cell ${cell}:`}${line}: ${message} [${kind}]`;
}

function summaryOf({ findings, read }: LeakReport): string {
  const files = plural(read, 'file');
  if (findings.length) return `${plural(findings.length, 'finding')} of look-ahead in ${files}.`;
  return read ? `No look-ahead found in ${files}. ${NO_PROOF}` : 'No script or notebook was read.';
}

function unreadLines({ unread }: LeakReport): string[] {
  return unread.map(({ path, reason }) => `${path}: not read. ${reason}`);
}

export function leaksText(report: LeakReport): string {
  return [...report.findings.map(lineOf), ...unreadLines(report), summaryOf(report)].map(plainText).join('\n');
}

export function leaksMarkdown(report: LeakReport): string {
  const items = [...report.findings.map(lineOf), ...unreadLines(report)].slice(0, MOST_IN_BRIEF);
  return [summaryOf(report), ...items.map((item) => `- ${markdownText(item)}`)].join('\n');
}
