// The trials of the study that a target belongs to.
import type { OtherTrials } from '../../audit/evidence';
import { leftOutNotes, NO_COUNT_FACTS, type CountFacts } from '../../present/trials';
import type { Merged, Sighting } from '../../trials/identity';
import type { TimeRange } from '../../trials/identity/rolling-period';
import { scoredSighting, sizeOf, tally, type Tally } from '../../trials/tally';
import type { Source } from '../../trials/trial';
import type { AuditRequest } from '../request';
import type { Scan } from '../scan/scan';
import { verdictNotes } from '../workspace/notes';
import type { Placement } from '../workspace/placement';
import { recordOrSay } from '../workspace/record';
import { sourceCounts } from '../workspace/source-counts';
import { studiesOf } from '../workspace/studies';

export interface Study {
  tally: Tally;
  facts: CountFacts;
}

/** A trial that shares less of its period with the audited one says nothing of the spread there. */
const LEAST_OVERLAP = 0.25;

/** The target's own sources, where nothing else counts. */
export function studyOfOwn({ scope }: Placement, own: Source[], unread: Scan['unread'] = []): Study {
  const counted = tally(own);
  const sources = sourceCounts(scope, new Map([['', counted]]), [], unread);
  return { tally: counted, facts: { ...NO_COUNT_FACTS, sources, countNotes: leftOutNotes(sources, 0) } };
}

/** `own` always counts. `keep` are the target's sources that the scan does not have, and that the ledger may take. */
export async function studyAround(
  placement: Placement,
  request: AuditRequest,
  own: Source[],
  keep: Source[],
  found: Scan,
): Promise<Study> {
  if (!placement.wide)
    return studyOfOwn(placement, [...new Set([...own, ...keep.filter(placement.scope.counts)])], found.unread);
  const workspace = placement.open();
  const { scope } = workspace;
  const studies = studiesOf(workspace, [...keep, ...found.sources], workspace.ledger.sources);
  const recordNotes = await recordOrSay(workspace, studies, request.record);
  const names = [...new Set((own.length ? own : [placement]).map(({ path }) => scope.studyOf(path)))];
  const counted = new Set(names.flatMap(studies.counted));
  const isSettled = names.length === 1 && own.every((source) => counted.has(source));
  const study = isSettled ? studies.tallyOf(names[0]) : tally([...new Set([...own, ...counted])]);
  const isOwn = new Set(own);
  const listed = studies.all.filter(
    (source) => names.includes(scope.studiesOf(source)[0]) && (counted.has(source) || !isOwn.has(source)),
  );
  const unread = found.unread.filter(({ path }) => names.includes(scope.studyOf(path)));
  const asOne = { ...scope, studyOf: () => names[0], studiesOf: () => [names[0]] };
  const sources = sourceCounts(asOne, new Map([[names[0], study]]), listed, unread);
  return {
    tally: study,
    facts: {
      study: { name: names.join(', '), hasOthers: Object.keys(workspace.config.studies ?? {}).length > 0 },
      sources,
      struckOut: study.struckOut,
      folderAlone: null,
      countNotes: [...leftOutNotes(sources, study.struckOut), ...recordNotes, ...verdictNotes(workspace)],
    },
  };
}

function overlaps(period: TimeRange | undefined, times: Float64Array | null): boolean {
  if (!period || !times) return true;
  const [from, to] = [times[0], times[times.length - 1]];
  const shared = Math.min(to, period.to) - Math.max(from, period.from);
  return shared >= LEAST_OVERLAP * Math.min(to - from, period.to - period.from);
}

function yearsOf({ trial }: Sighting): number | null {
  return trial.kind === 'series' && trial.periodsPerYear ? trial.series.observations / trial.periodsPerYear : null;
}

/** `times` are those of the audited rows. */
export function othersOf(merged: Merged[], atHand: Set<Merged | undefined>, times: Float64Array | null): OtherTrials {
  const others = { recorded: 0, otherSharpes: [] as number[], otherYears: [] as (number | null)[] };
  for (const sightings of merged) {
    others.recorded += sizeOf(sightings);
    const scored = atHand.has(sightings) ? undefined : scoredSighting(sightings);
    if (!scored) continue;
    // A Sharpe ratio from other years is no rival to the audited one, and only its length is passed on.
    const isOfOtherYears = scored.trial.kind === 'series' && !overlaps(scored.trial.series.period, times);
    others.otherSharpes.push(isOfOtherYears ? NaN : scored.trial.sharpe!);
    others.otherYears.push(yearsOf(scored));
  }
  return others;
}
