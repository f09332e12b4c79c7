// What the user adds to the ledger by hand.
import { randomUUID } from 'node:crypto';
import { requireTrials } from '../../audit/settings';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { trialOfCount } from '../../trials/new-trial';
import { sizeOfSource } from '../../trials/trial';
import { ledgerPath, relativePath } from '../files/paths';
import type { WorkspaceRequest } from '../request';
import { emptyFormat1 } from './ledger-files';
import { appendRecords, trialsRecords } from './record';
import { openWorkspace, rootOf, type Workspace } from './workspace';

export interface LoggedTries extends WorkspaceRequest {
  count: number;
  note: string;
  /** By default, the study that `path` belongs to. */
  study?: string;
}

export interface Strike extends WorkspaceRequest {
  /** Of a logged entry or a recorded version. */
  id: string;
  reason: string;
  restore?: boolean;
}

function open(request: WorkspaceRequest, work: Work): Workspace {
  return openWorkspace(rootOf(request), request.storage, work);
}

/** Tries that left no file. */
export function logTrials(request: LoggedTries, work: Work): void {
  const { count, note } = request;
  requireTrials(count);
  const workspace = open(request, work);
  const names = Object.keys(workspace.config.studies ?? {});
  const path = relativePath(workspace.root, request.path);
  const study = request.study ?? (workspace.scope.studyOf(path) || (path && workspace.scope.studyOf(`${path}/file`)));
  if (study && !names.includes(study))
    refuse(
      'bad-option',
      `There is no study "${study}". ${names.length ? `The studies are: ${names.join(', ')}.` : 'The config names none.'}`,
    );
  const [at, why] = [Date.now(), note.trim() || 'no note'];
  const source = { path: '', why, at, trials: [trialOfCount(why, count, randomUUID())] };
  appendRecords(workspace, trialsRecords(workspace, [{ source, study }], at), 'create');
}

/** Nothing is deleted: a strike is one more record, and so is taking it back. */
export function strikeTrials(request: Strike, work: Work): void {
  const { id, restore } = request;
  const reason = request.reason.trim();
  const workspace = open(request, work);
  const { recorded } =
    workspace.ledger.sources.find((source) => source.recorded.id === id) ??
    refuse('bad-option', `The ledger has no entry "${id}". "hurdle trials --versions" lists them.`);
  if (restore && !recorded.struck) refuse('bad-option', `Entry ${id} is not struck out.`);
  if (!restore && !reason) refuse('bad-option', 'Give a reason for striking it out. The ledger keeps it.');
  // After the record that it answers, whatever another machine's clock said.
  const at = Math.max(Date.now(), (recorded.struck ?? recorded).at + 1);
  appendRecords(workspace, [{ type: restore ? 'restore' : 'strike', at, id, reason }], 'create');
}

/** Rewrites the lines of format 1 in format 2, which is a quarter of the size. Returns how many trials they held. */
export function migrateLedger(request: WorkspaceRequest, work: Work): number {
  const workspace = open(request, work);
  const { records = [], damaged = [] } = workspace.caches.ledgerFiles.get(ledgerPath(workspace.root)) ?? {};
  if (!records.length) return 0;
  appendRecords(workspace, records, 'create');
  emptyFormat1(workspace.root, damaged);
  return records.reduce((sum, each) => sum + (each.type === 'trials' ? sizeOfSource(each.source) : 0), 0);
}
