// The count of a workspace: what is on disk and what is on the ledger, study by study.
import { dirname } from 'node:path';
import { requireTrials } from '../../audit/settings';
import { append } from '../../core/grouping';
import { refusalOf, refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import type { TrialCount } from '../../present/trials';
import { isUnder, scopeOf } from '../../trials/scope';
import { tally, unrecorded, type Tally } from '../../trials/tally';
import { digest, type Source } from '../../trials/trial';
import { statOf } from '../files/disk';
import { findRoot, relativePath } from '../files/paths';
import type { CountRequest } from '../request';
import { scan, type Workspace } from '../scan/scan';
import { readConfig } from './config-file';
import { historySources } from './history';
import { appendToLedger, hasLedger, readLedger } from './ledger-file';
import { sourceCounts } from './source-counts';

export function openWorkspace(root: string): Workspace {
  const config = readConfig(root);
  return { root, config, scope: scopeOf(config) };
}

export function ledgerNotes(root: string): string[] {
  const { damaged } = readLedger(root);
  const lines = damaged.slice(0, 5).join(', ') + (damaged.length > 5 ? '…' : '');
  return damaged.length ? [`.hurdle/ledger.jsonl has damaged lines (${lines}). They are kept, and not counted.`] : [];
}

export function tallyStudies({ scope }: Workspace, sources: Source[]): Map<string, Tally> {
  const studies = new Map<string, Source[]>();
  for (const source of sources.filter(scope.counts)) {
    const name = scope.studyOf(source);
    append(studies, name, source);
  }
  return new Map([...studies].map(([name, own]) => [name, tally(own)]));
}

/** Workspaces whose ledger this process started. The note stays, since the audit that made it is soon refreshed. */
const started = new Set<string>();

/** Adds what the ledger lacks. Returns a note for the user, if there is something to tell. */
export function record(root: string, tallies: Iterable<Tally>, mode: CountRequest['record']): string[] {
  const existed = hasLedger(root);
  if (!mode || (mode === 'append' && !existed)) return [];
  const fresh = [...tallies].flatMap((study) => unrecorded(study, Date.now()));
  if (fresh.length || !existed) appendToLedger(root, fresh);
  if (!existed) started.add(root);
  return !started.has(root)
    ? []
    : [
        'Hurdle has started .hurdle/ledger.jsonl, which remembers trials once their files are overwritten or deleted. Commit it.',
      ];
}

/** An audit is still worth having when its trials cannot be written down. */
export function recordOrSay(...args: Parameters<typeof record>): string[] {
  try {
    return record(...args);
  } catch (error) {
    const { code, message } = refusalOf(error);
    if (code !== 'unwritable') throw error;
    return [`${message} New trials are counted now, and are not on the ledger.`];
  }
}

export async function countTrials(
  { path, folder, record: mode, history }: CountRequest,
  work: Work,
): Promise<TrialCount> {
  const stats = statOf(path);
  const root = findRoot(path, folder) ?? (stats?.isDirectory() ? path : dirname(path));
  const workspace = openWorkspace(root);
  const start = relativePath(root, path);
  const recorded = readLedger(root).sources;
  const isWanted = (source: Source): boolean => isUnder(source.path, start);
  if (!stats && !recorded.some(isWanted)) refuse('unreadable', `${path} does not exist. Check the path.`);
  const { sources: onDisk, unread } = await scan(workspace, start, work);
  const seen = [...onDisk, ...(history ? await historySources(workspace, start, work) : [])];
  const sources = [...seen, ...recorded.filter(isWanted)];
  const studies = tallyStudies(workspace, sources);
  const notes = (mode === 'append' ? recordOrSay : record)(root, studies.values(), mode);
  const counts = sourceCounts(workspace.scope, studies, sources, unread);
  const names = new Set([...studies.keys(), ...counts.map(({ study }) => study)]);
  return {
    total: [...studies.values()].reduce((sum, { total }) => sum + total, 0),
    studies: [...names].sort().map((name) => ({ name, total: studies.get(name)?.total ?? 0 })),
    sources: counts,
    notes: [...notes, ...ledgerNotes(root)],
  };
}

/** Tries that left no file. */
export function logTrials(root: string, count: number, note: string, study: string): void {
  requireTrials(count);
  const at = Date.now();
  const trial = { name: note || 'no note', count, run: digest(`${at} ${process.pid} ${performance.now()}`) };
  appendToLedger(root, [{ path: '', study: study || undefined, why: trial.name, at, trials: [trial] }]);
}
