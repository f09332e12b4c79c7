// The trial count in words: what each source adds, and why.
import type { Report, Verdict } from '../audit/report';
import { LINK_RULES, type LinkRule } from '../core/link-rules';
import { plainText, shellWord } from './escape';
import { VERDICTS } from './explain';
import { count, plural } from './format';
import { block, type FactTable } from './table';

/** One entry of the ledger: a saving of a file, or tries that were logged. Times are epoch milliseconds. */
export interface Version {
  id: string;
  at: number;
  part: string | null;
  /** Those that were new to the ledger. */
  trials: number;
  struck: { at: number; reason: string } | null;
}

/** Why some of a source's trials are taken for those of another. */
export interface SourceLink {
  path: string;
  rule: LinkRule;
  trials: number;
  /** Of a coincidence, for the least sure of them. Null where only names or dates speak. */
  chance: number | null;
}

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
  links: SourceLink[];
  /** Of the added ones, those that only the ledger still knows. */
  gone: number;
  onDisk: boolean;
  /** Why it cannot be read, where its other parts or earlier versions count. */
  unread?: string;
  /** Present on tries that were logged by hand. */
  logged?: Version;
  /** What the ledger holds of it, from the newest. A report leaves this out. */
  versions?: Version[];
}

export interface DeclaredCount {
  study: string;
  /** Null where it is declared for the whole study. */
  path: string | null;
  trials: number;
}

export interface TrialCount {
  /** A lower bound. */
  total: number;
  struckOut: number;
  studies: { name: string; total: number }[];
  sources: SourceCount[];
  declared: DeclaredCount[];
  /** A file looks half-written, and is recorded by a later count. */
  unsettled: boolean;
  notes: string[];
}

/** The verdict with only the trials of the result's own folder. */
export interface FolderAlone {
  folder: string;
  verdict: Verdict;
  trials: number;
  /** The logged tries that it would leave behind. */
  logged: number;
}

/** What a report knows of its study. */
export interface CountFacts {
  /** The empty name is the study of all that no named study takes. Null where only the result's own trials count. */
  study: { name: string; hasOthers: boolean } | null;
  sources: SourceCount[];
  struckOut: number;
  /** Present where other folders change the verdict. */
  folderAlone: FolderAlone | null;
  /** What the user should know about the count, the ledger or the config. */
  countNotes: string[];
}

export const NO_COUNT_FACTS: CountFacts = { study: null, sources: [], struckOut: 0, folderAlone: null, countNotes: [] };

/** The dashboard's buttons that concern the count. */
export const COUNT_ACTIONS = ['setTrialCount', 'showTrials', 'judgeFolderAlone'] as const;

const MOST_NAMED = 3;
const MOST_LISTED = 200;
const LEAST_CHANCE = 1e-6;

export function studyTitle(name: string, hasOthers: boolean): string {
  if (name) return `Study ${name}`;
  return hasOthers ? 'The rest of the workspace' : 'Workspace';
}

export function studyLine({ study }: CountFacts): string | undefined {
  if (study?.name) return `Counted in the study “${study.name}”.`;
  if (study)
    return study.hasOthers
      ? 'Counted with all that no named study takes.'
      : 'The whole workspace is counted as one study.';
  return undefined;
}

export function folderAloneRemark({ folderAlone, verdict, trials }: Report & CountFacts): string | undefined {
  if (!folderAlone) return undefined;
  const { folder, logged } = folderAlone;
  const without = logged ? `, without the ${count(logged)} logged by hand` : '';
  return (
    `Other folders change this verdict. With all ${plural(trials.total, 'trial')} it is “${VERDICTS[verdict].word}”; ` +
    `with only the ${count(folderAlone.trials)} in ${folder}${without}, it is “${VERDICTS[folderAlone.verdict].word}”. ` +
    'Part them only if the rest is unrelated research.'
  );
}

function unreadRemark(sources: SourceCount[]): string[] {
  const unread = sources.filter((source) => source.status === 'unread' || source.unread).map(({ path }) => path);
  const named = unread.slice(0, MOST_NAMED).join(', ') + (unread.length > MOST_NAMED ? ', …' : '');
  return unread.length
    ? [`${plural(unread.length, 'file')} in this study cannot be read (${named}), so the count may be too low.`]
    : [];
}

function struckRemark(struckOut: number): string[] {
  return struckOut
    ? [`${plural(struckOut, 'trial')} ${struckOut === 1 ? 'was' : 'were'} struck out of the count.`]
    : [];
}

/** What every verdict of a study says of the trials that its count leaves out. */
export function leftOutNotes(sources: SourceCount[], struckOut: number): string[] {
  return [...unreadRemark(sources), ...struckRemark(struckOut)];
}

/** Shown beside the verdict in text. The dashboard has a button in place of the command. */
export function countRemarks(report: Report & CountFacts): string[] {
  const { folderAlone, study } = report;
  const command = folderAlone && `hurdle trials ${shellWord(folderAlone.folder.replace(/^-/, './-'))} --own-study`;
  return [
    ...(command
      ? [`${folderAloneRemark(report)} Judge this folder on its own, from the workspace’s root: ${command}`]
      : []),
    ...(study?.hasOthers ? [studyLine(report)!] : []),
    ...report.countNotes,
  ];
}

export function trialsLine({ trials: { total, recorded, withReturns } }: Report): string {
  const basis = total > recorded ? `declared; ${count(recorded)} on record` : 'on record';
  return `at least ${count(total)} (${basis}, ${count(withReturns)} with returns)`;
}

/** In local time, to the minute. */
export function timeText(at: number): string {
  const local = new Date(at - 60_000 * new Date(at).getTimezoneOffset());
  return local.toISOString().slice(0, 16).replace('T', ' ');
}

function chanceText(chance: number | null): string {
  if (!chance) return '';
  return ` (chance of a coincidence ${chance < LEAST_CHANCE ? 'under 1 in a million' : `1 in ${count(Number((1 / chance).toPrecision(2)))}`})`;
}

export function struckText({ struck }: Version): string {
  return struck ? `struck out ${timeText(struck.at)}: ${struck.reason}` : '';
}

/** A line for each thing there is to say of a source. */
export function sourceDetails(source: SourceCount): string[] {
  const { path, status, why, found, added, mergedWith, links, gone, logged, unread, versions = [] } = source;
  if (logged) return [why, `logged ${timeText(logged.at)}`, struckText(logged)].filter(Boolean);
  if (status !== 'counted') return [`Not counted${found ? ` (${count(found)})` : ''}. ${why}`];
  const where = mergedWith.length ? ` in ${mergedWith.join(', ')}` : '';
  const struck = versions.filter((version) => version.struck).length;
  return [
    why,
    ...(found > added ? [`${count(found - added)} of ${count(found)} already counted${where}`] : []),
    ...links.map((link) => {
      const other = link.path === path ? 'another version or part of it' : link.path;
      return `${LINK_RULES[link.rule]}: ${count(link.trials)} joined to ${other}${chanceText(link.chance)}`;
    }),
    ...(gone ? [`${count(gone)} gone from disk`] : []),
    ...(struck ? [`${plural(struck, 'version')} struck out`] : []),
    ...(unread ? [`Not all of it can be read now. ${unread}`] : []),
  ];
}

export function sourceName({ path, logged }: SourceCount): string {
  return logged ? `Logged by hand (${logged.id})` : path;
}

export function declaredName({ path }: DeclaredCount): string {
  if (path === null) return 'Declared for the study';
  return `Declared for ${path === '.' ? 'the workspace' : path}`;
}

export const DECLARED_DETAIL = 'applies there where it is more than the count on record';

export function sourcesTable(sources: SourceCount[], most: number): FactTable {
  const rows = sources
    .slice(0, most)
    .map((source) => [sourceName(source), count(source.added), sourceDetails(source).join('; ')]);
  const rest = sources.slice(most);
  if (rest.length)
    rows.push([plural(rest.length, 'more source'), count(rest.reduce((sum, { added }) => sum + added, 0)), '']);
  return { title: 'Where the trials are', header: ['Source', 'Trials', 'Why'], rows };
}

export function trialsText({ total, struckOut, studies, sources, declared, notes }: TrialCount): string {
  const studyBlock = ({ name, total: own }: TrialCount['studies'][number]): string[] => {
    const { header, rows } = sourcesTable(
      sources.filter(({ study }) => study === name),
      MOST_LISTED,
    );
    const declaredRows = declared
      .filter(({ study }) => study === name)
      .map((each) => [declaredName(each), count(each.trials), DECLARED_DETAIL]);
    return block({
      title: `${studyTitle(name, studies.length > 1)}: ${count(own)}`,
      header,
      rows: [...rows, ...declaredRows],
    });
  };
  return [
    `At least ${plural(total, 'trial')}. The count is a lower bound: tries that left no file are missing unless you log them.`,
    ...studies.flatMap(studyBlock),
    ...[...struckRemark(struckOut), ...notes].flatMap((note) => ['', plainText(note)]),
  ].join('\n');
}

/** Every entry of the ledger, with the id by which it is struck out or restored. */
export function versionsText({ sources }: TrialCount): string {
  const entries = sources.flatMap(({ path, why, logged, versions = [] }) =>
    (logged ? [logged] : versions).map((version) => ({
      ...version,
      name: logged ? `Logged: ${why}` : [path, version.part].filter(Boolean).join(' › '),
    })),
  );
  const rows = [...new Map(entries.map((entry) => [entry.id, entry])).values()]
    .sort((a, b) => a.at - b.at)
    .map((entry) => [entry.id, timeText(entry.at), count(entry.trials), entry.name, struckText(entry)]);
  const table = block({ title: 'The ledger', header: ['Id', 'Saved', 'Trials', 'Source', ''], rows });
  return rows.length ? table.slice(1).join('\n') : 'The ledger is empty. "hurdle trials --record" starts it.';
}
