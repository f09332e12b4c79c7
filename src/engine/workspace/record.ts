// All that writes to the ledger goes through here.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { refusalOf } from '../../core/refusal';
import { format2Lines } from '../../trials/ledger/format-2';
import { recordId, type LedgerRecord } from '../../trials/ledger/records';
import { unrecorded } from '../../trials/ledger/unrecorded';
import { configAfter } from '../../trials/moves';
import { ROOT_KEY } from '../../trials/readings';
import { isGlob, plainPattern, studyNamed } from '../../trials/scope';
import { isOnDisk, type Source } from '../../trials/trial';
import { statOf } from '../files/disk';
import { hasLedger, ledgerFolder, staysInside } from '../files/paths';
import type { RecordMode } from '../request';
import { readConfig } from './config-file';
import { digestOfFile, filesStandingFor } from './file-moves';
import { appendLines, filesIn, ledgerFiles, moveToLedger, stampOfLedger, startLedger } from './ledger-files';
import type { Studies } from './studies';
import { cachesOf, type Workspace } from './workspace';

const STARTED_NOTE =
  'Hurdle has started its ledger in .hurdle, which remembers trials once their files are overwritten or deleted. Commit that folder.';

function stampOfRecords(root: string, stored: string | undefined): string {
  return stampOfLedger([...ledgerFiles(root), ...(stored ? filesIn(stored) : [])]);
}

/** Whether the records have changed since this was last asked, other than by this thread recording files on disk. */
export function ledgerHasNews(root: string, stored: string | undefined): boolean {
  const caches = cachesOf(root);
  const before = caches.told ?? stampOfLedger([]);
  caches.told = stampOfRecords(root, stored);
  return before !== caches.told;
}

/** `movesCounts` says that the records change a count, which recording a file that is on disk does not. */
export function appendRecords(
  workspace: Workspace,
  records: LedgerRecord[],
  mode: RecordMode,
  movesCounts = true,
): void {
  const { root, stored, caches } = workspace;
  const existed = hasLedger(root);
  const folder = existed || mode === 'create' ? ledgerFolder(root) : stored;
  const hasStored = stored !== undefined && folder !== stored && filesIn(stored).length > 0;
  if (!folder || !(records.length || hasStored || (mode === 'create' && !existed))) return;
  const wasTold = (caches.told ?? stampOfLedger([])) === stampOfRecords(root, stored);
  if (folder !== stored) startLedger(root);
  if (hasStored) moveToLedger(stored, root);
  if (records.length) appendLines(folder, root, format2Lines(records));
  if (!existed && folder !== stored) caches.started = true;
  if (wasTold && !movesCounts) caches.told = stampOfRecords(root, stored);
}

/** Each gets an id that is new, since of two records with one id only the first is read. */
export function trialsRecords(
  { config, ledger }: Workspace,
  fresh: { source: Source; study: string }[],
  at: number,
): LedgerRecord[] {
  const taken = new Set(fresh.length ? ledger.sources.map(({ recorded }) => recorded.id) : []);
  return fresh.map(({ source, study }) => {
    let id = recordId(source);
    for (let later = at; taken.has(id); later++) id = recordId({ ...source, at: later });
    taken.add(id);
    const recorded = {
      id,
      at,
      path: source.path,
      study: study ? studyNamed(config, study) : undefined,
      format: 2,
    } as const;
    return { type: 'trials', at, source: { ...source, recorded } };
  });
}

/** The files that hold trials or that the config names, where the ledger does not know them as they are. */
function filesRecords({ root, config, ledger }: Workspace, sources: Source[], at: number): LedgerRecord[] {
  const named = [config.exclude ?? [], config.include ?? [], Object.keys(config.readings ?? {})]
    .flat()
    .map((pattern) => plainPattern(pattern.replace(/\/\*\*$/, '')))
    .filter((path) => path && path !== ROOT_KEY && !isGlob(path) && staysInside(root, join(root, path)))
    .flatMap((path) => filesStandingFor(root, path))
    .map((path) => ({ path, at: statOf(join(root, path))?.mtimeMs }));
  const digests: Record<string, string> = {};
  for (const { path, at: savedAt = 0 } of [
    ...sources.filter((source) => isOnDisk(source) && !source.unsaved),
    ...named,
  ]) {
    const known = ledger.files.get(path);
    const digest = known && known.at > savedAt ? known.digest : digestOfFile(join(root, path));
    if (digest && digest !== known?.digest) digests[path] = digest;
  }
  return Object.keys(digests).length ? [{ type: 'files', at, digests }] : [];
}

/** Adds what the ledger lacks, and makes the config follow moved files. Returns notes for the user. */
export async function record(workspace: Workspace, studies: Studies, mode: RecordMode | undefined): Promise<string[]> {
  const { root, moves, stored, caches } = workspace;
  if (!mode || (mode === 'append' && !stored && !hasLedger(root))) return [];
  const config = readConfig(root);
  const followed = JSON.parse(JSON.stringify(configAfter(config, moves)));
  if (!isDeepStrictEqual(followed, config)) await (await import('./config-edits')).followMoves(root, moves);
  const at = Date.now();
  const fresh = studies.names.flatMap((study) =>
    unrecorded(studies.tallyOf(study), at).map((source) => ({ source, study })),
  );
  const records: LedgerRecord[] = [
    ...moves.map((move): LedgerRecord => ({ type: 'move', at, ...move })),
    ...trialsRecords(workspace, fresh, at),
    ...filesRecords(workspace, studies.all, at),
  ];
  appendRecords(
    workspace,
    records,
    mode,
    fresh.some(({ source }) => source.unsaved || source.past),
  );
  return caches.started ? [STARTED_NOTE] : [];
}

/** An audit is still worth having when its trials cannot be written down. */
export async function recordOrSay(...args: Parameters<typeof record>): Promise<string[]> {
  try {
    return await record(...args);
  } catch (error) {
    const { code, message } = refusalOf(error);
    if (code !== 'unwritable') throw error;
    return [`${message} New trials are counted now, and are not on the ledger.`];
  }
}
