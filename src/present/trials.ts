// The trial count in words: what each source adds, and why.
import type { Report } from '../audit/report';
import { plainText } from './escape';
import { count, plural } from './format';
import { block, type FactTable } from './table';

export interface SourceCount {
  path: string;
  study: string;
  status: 'counted' | 'doubtful' | 'excluded' | 'unread';
  /** Why it counts, or why it does not. */
  why: string;
  /** The trials found in it, now or earlier. */
  found: number;
  /** Of those, the ones that no source before it holds. */
  added: number;
  /** Where the rest were counted. */
  mergedWith: string[];
  /** Of the added ones, those that only the ledger still knows. */
  gone: number;
}

export interface TrialCount {
  /** A lower bound. */
  total: number;
  studies: { name: string; total: number }[];
  sources: SourceCount[];
  notes: string[];
}

/** What a report knows of its study. */
export interface CountFacts {
  sources: SourceCount[];
  /** What the user should know about the count or the ledger. */
  countNotes: string[];
}

/** The dashboard's buttons that concern the count. */
export const COUNT_ACTIONS = ['setTrialCount', 'showTrials'] as const;

/** Shown beside the verdict on every surface. */
export function countRemarks({ countNotes }: CountFacts): string[] {
  return countNotes;
}

export function trialsLine({ trials: { total, recorded, withReturns } }: Report): string {
  return `at least ${count(total)} (${total > recorded ? `declared; ${count(recorded)} on record` : 'on record'}, ${count(withReturns)} with returns)`;
}

export function sourceDetail({ status, why, found, added, mergedWith, gone }: SourceCount): string {
  if (status !== 'counted') return `Not counted${found ? ` (${count(found)})` : ''}. ${why}`;
  const merged =
    found > added
      ? `; ${count(found - added)} of ${count(found)} already counted${mergedWith.length ? ` in ${mergedWith.join(', ')}` : ''}`
      : '';
  return `${why}${merged}${gone ? `; ${count(gone)} gone from disk` : ''}`;
}

export function sourceName({ path }: SourceCount): string {
  return path || 'Logged by hand';
}

export function sourcesTable(sources: SourceCount[], most: number): FactTable {
  const rows = sources.slice(0, most).map((source) => [sourceName(source), count(source.added), sourceDetail(source)]);
  const rest = sources.slice(most);
  if (rest.length)
    rows.push([plural(rest.length, 'more source'), count(rest.reduce((sum, { added }) => sum + added, 0)), '']);
  return { title: 'Where the trials are', header: ['Source', 'Trials', 'Why'], rows };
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
