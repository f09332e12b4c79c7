// A folder of runs, or several files, joined by date and put among the other trials of their study.
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { joinRuns } from '../../trials/join';
import { hasReturns } from '../../trials/new-trial';
import { isUnder } from '../../trials/scope';
import { relativePath } from '../files/paths';
import type { AuditRequest, Target } from '../request';
import { scan } from '../scan/scan';
import { placementOf } from '../workspace/placement';
import { fromStudy, originOf, type AuditInputs } from './inputs';
import {
  joinNotes,
  loadRuns,
  namedByFile,
  otherSamplesNote,
  piecesNote,
  sightingsToJoin,
  withPieces,
  type Failure,
} from './runs';
import { othersOf, studyAround } from './study';

function refuseEmptyFolder([failure]: Failure[]): never {
  return refuse(
    'no-returns',
    failure
      ? `No returns could be read here. ${failure.name}: ${failure.reason}`
      : 'No file here holds the returns of a run. Save each run’s returns, or audit a table of Sharpe ratios by its own path.',
  );
}

export async function inputsOfRuns(
  request: AuditRequest,
  target: Extract<Target, { kind: 'runs' }>,
  work: Work,
): Promise<AuditInputs> {
  const placement = placementOf(request, target, work);
  const workspace = placement.open();
  const chosen = target.files?.map((file) => relativePath(placement.root, file)) ?? [placement.path];
  const isChosen = ({ path }: { path: string }): boolean => chosen.some((start) => isUnder(path, start));
  const found = await scan(workspace, workspace.found, work);
  const inside = found.sources.filter(isChosen);
  const sure = inside.filter((source) => workspace.scope.counts(source));
  const own = new Set(sure.some(({ trials }) => trials.some(hasReturns)) ? sure : inside);
  const study = await studyAround(placement, request, [...own], [], found);
  const wanted = withPieces(
    sightingsToJoin(study.tally.merged, ({ source }) => own.has(source)),
    study.tally,
    own,
  );
  const failures = found.unread
    .filter((each) => each.reason && isChosen(each))
    .map(({ path, reason }) => ({ name: path, reason }));
  const runs = namedByFile(await loadRuns(placement, wanted, request.corrections ?? {}, failures, work));
  if (!runs.length) refuseEmptyFolder(failures);
  const joined = joinRuns(runs);
  const atHand = new Set(joined.runs.map(({ trial }) => trial));
  return {
    placement,
    sheets: [],
    series: joined.series,
    origins: joined.runs.map(originOf),
    clock: { times: joined.times, periodsPerYear: joined.periodsPerYear },
    others: othersOf(study.tally.merged, atHand, joined.times),
    atHand,
    ...fromStudy(study, found),
    notes: [
      ...piecesNote(wanted),
      ...joinNotes(joined.series.length, [...failures, ...joined.leftOut]),
      ...otherSamplesNote(wanted, own),
    ],
  };
}
