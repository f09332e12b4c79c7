// The count of a workspace: what is on disk and what is on the ledger, study by study.
import { join } from 'node:path';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import type { DeclaredCount, TrialCount } from '../../present/trials';
import { isSettling } from '../../trials/ledger/unrecorded';
import { ROOT_KEY } from '../../trials/readings';
import { isUnder } from '../../trials/scope';
import { tally } from '../../trials/tally';
import { statOf } from '../files/disk';
import { findRoot, relativePath } from '../files/paths';
import type { CountRequest } from '../request';
import { scan } from '../scan/scan';
import { listing } from '../scan/walk';
import { historyOf } from './history';
import { workspaceNotes } from './notes';
import { record, recordOrSay } from './record';
import { sourceCounts, withVersions } from './source-counts';
import { studiesOf } from './studies';
import { openWorkspace, rootOf, type Workspace } from './workspace';

function declaredCounts(
  { config, scope }: Workspace,
  start: string,
  exists: (path: string) => boolean,
): DeclaredCount[] {
  const isShown = (path: string): boolean => path === ROOT_KEY || isUnder(path, start) || isUnder(start, path);
  const studyOf = (path: string): string => scope.studyOf(path) || scope.studyOf(`${path}/file`);
  return [
    ...Object.entries(config.readings ?? {}).flatMap(([path, { trials }]) =>
      trials && isShown(path) && exists(path) ? [{ study: studyOf(path), path, trials }] : [],
    ),
    ...Object.entries(config.studyReadings ?? {}).flatMap(([study, { trials }]) =>
      trials ? [{ study, path: null, trials }] : [],
    ),
  ];
}

export async function countTrials(request: CountRequest, work: Work): Promise<TrialCount> {
  const { path, record: mode } = request;
  const [root, started] = [rootOf(request), Date.now()];
  const start = relativePath(root, path);
  const workspace = openWorkspace(root, request.storage, work, findRoot(path, request.folder) ? undefined : start);
  const { scope, ledger } = workspace;
  const recorded = ledger.sources.filter((source) => isUnder(source.path, start));
  if (!statOf(path) && !recorded.length) refuse('unreadable', `${path} does not exist. Check the path.`);
  const found = start ? listing(root, start, scope.isExcluded, work) : workspace.found;
  const { sources: onDisk, unread } = await scan(workspace, found, work);
  const history = request.history ? await historyOf(workspace, start, work) : { sources: [], notes: [] };
  const studies = studiesOf(workspace, [...onDisk, ...history.sources], recorded);
  const recordNotes = await (mode === 'append' ? recordOrSay : record)(workspace, studies, mode);
  const tallies = new Map(studies.names.map((name) => [name, studies.tallyOf(name)]));
  const sources = withVersions(sourceCounts(scope, tallies, studies.all, unread), recorded);
  const declared = declaredCounts(workspace, start, (each) => statOf(join(root, each)) !== undefined);
  const named = start ? [] : Object.keys(workspace.config.studies ?? {});
  const names = new Set([...studies.names, ...named, ...[...sources, ...declared].map(({ study }) => study)]);
  const counted = studies.names.flatMap(studies.counted);
  // A source that counts in two studies is still one.
  const wholes = new Set(counted).size < counted.length ? [tally([...new Set(counted)])] : [...tallies.values()];
  return {
    total: wholes.reduce((sum, { total }) => sum + total, 0),
    struckOut: wholes.reduce((sum, { struckOut }) => sum + struckOut, 0),
    studies: [...names].sort().map((name) => ({ name, total: tallies.get(name)?.total ?? 0 })),
    sources,
    declared,
    unsettled: onDisk.some((source) => source.trials.some((trial) => isSettling(source, trial, started))),
    notes: [...recordNotes, ...history.notes, ...workspaceNotes(workspace)],
  };
}
