// The trials of the study that a target belongs to.
import { LRUCache } from 'lru-cache';
import type { OtherTrials } from '../../audit/evidence';
import type { SourceCount } from '../../present/trials';
import type { Merged } from '../../trials/identity';
import { knownSharpe, tally, type Tally } from '../../trials/tally';
import type { Source } from '../../trials/trial';
import type { AuditRequest } from '../request';
import type { Scan } from '../scan/scan';
import { ledgerNotes, recordOrSay, tallyStudies } from '../workspace/count';
import { readLedger } from '../workspace/ledger-file';
import type { Placement } from '../workspace/placement';
import { sourceCounts } from '../workspace/source-counts';

/** Results of cells and variables from before a workspace has a ledger, which takes them over when it is started. */
const unsaved = new LRUCache<string, Source[]>({ max: 20 });
const MOST_UNSAVED = 1000;

interface Study {
  tally: Tally;
  sources: SourceCount[];
  files: string[];
  notes: string[];
}

/** `own` always counts. `keep` is the part of it that the ledger may take. */
export async function studyAround(
  placement: Placement,
  request: AuditRequest,
  own: Source[],
  keep: Source[],
  found: Scan,
): Promise<Study> {
  const { root, scope, wide, path } = placement;
  const recorded = wide ? [...readLedger(root).sources, ...(unsaved.get(root) ?? [])] : [];
  const all = [...keep, ...found.sources, ...recorded];
  const studies = tallyStudies(placement, all);
  const notes = wide ? [...recordOrSay(root, studies.values(), request.record), ...ledgerNotes(root)] : [];
  const names = new Set((own.length ? own : [{ path }]).map((each) => scope.studyOf({ path: each.path })));
  const inStudy = (source: Pick<Source, 'path' | 'study'>): boolean => names.has(scope.studyOf(source));
  const counted = new Set(all.filter((source) => scope.counts(source) && inStudy(source)));
  const [only] = names;
  const settled = names.size === 1 && own.every((source) => counted.has(source)) ? studies.get(only) : undefined;
  const study = settled ?? tally([...new Set([...own, ...counted])]);
  const listed = all.filter((source) => inStudy(source) && !own.includes(source));
  return {
    tally: study,
    sources: sourceCounts(scope, new Map([[only, study]]), listed, found.unread.filter(inStudy)),
    files: found.files,
    notes,
  };
}

export function othersOf({ merged, total }: Tally, isAtHand: (trial: Merged) => boolean): OtherTrials {
  return {
    recorded: total,
    otherSharpes: merged.flatMap((trial) => (isAtHand(trial) ? [] : (knownSharpe(trial) ?? []))),
  };
}

export function rememberUnsaved(root: string, source: Source): void {
  unsaved.set(root, [...(unsaved.get(root) ?? []).slice(-MOST_UNSAVED), { ...source, past: true }]);
}
