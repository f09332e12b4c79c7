// Puts a target among the other trials of its study: the returns that can be joined to it, and the count of the rest.
import type { OtherTrials } from '../../audit/evidence';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { NO_COUNT_FACTS, type CountFacts } from '../../present/trials';
import { askIfResult, type Reading } from '../../read/meaning/reading';
import type { Series } from '../../read/meaning/series';
import { refuseCut } from '../../read/printed';
import type { Merged, Sighting } from '../../trials/identity';
import { piecesByRun } from '../../trials/identity/matchers/pieces';
import { sampled, sampleOf } from '../../trials/identity/run-name';
import { areSiblings, joinRuns, type Clock } from '../../trials/join';
import type { Log } from '../../trials/logs';
import { isUnder } from '../../trials/scope';
import { sourceOfReading } from '../../trials/sources';
import type { Tally } from '../../trials/tally';
import type { Source } from '../../trials/trial';
import { statOf } from '../files/disk';
import type { Understood } from '../files/parsed-file';
import type { AuditRequest } from '../request';
import { scan, type Scan } from '../scan/scan';
import {
  scanOptions,
  scanOptionsOf,
  scanUnderstood,
  stampOfScan,
  understandFile,
  type Scanned,
} from '../scan/scan-file';
import { placementOf, type Placement } from '../workspace/placement';
import { joinNotes, loadRuns, namedByFile, sightingsToJoin, type Failure, type FoundRun } from './runs';
import { othersOf, studyAround, type Study } from './study';
import { auditable, choose, parseTarget, type SingleTarget } from './target-table';

/** A series as its own file gave it, before it was joined and renamed. */
export interface Origin {
  trial?: Merged;
  reading: Reading;
  series: Series;
}

export interface AuditInputs {
  placement: Placement;
  part?: string;
  /** In a notebook, the number of the cell that shows it. */
  cell?: number;
  sheets: string[];
  /** A table of Sharpe ratios, or else series on one clock. */
  log?: Log;
  reading?: Reading;
  series: Series[];
  /** One for each of `series`. */
  origins: Origin[];
  clock: Clock;
  /** The series that the user opened, where others were joined to it. */
  opened?: string;
  others: OtherTrials;
  merged: Merged[];
  /** Those of `merged` that the target or the runs joined to it show. */
  atHand: Set<Merged | undefined>;
  /** Live records in the study that no one backtest owns. */
  liveRecords: Sighting[];
  files: string[];
  /** The workspace's files of market data, from its root. */
  markets: string[];
  /** About the reading and the join. */
  notes: string[];
  countFacts: CountFacts;
}

const NOTHING: Scan = { sources: [], unread: [], files: [], markets: [] };
const NO_ROOT = 'No folder above holds .hurdle or .git, so only the trials in this file are counted.';

function isSavedFile(target: SingleTarget): boolean {
  return target.kind === 'file' && target.text === undefined;
}

function ownSource(placement: Placement, chosen: Understood): Source {
  if ('refusal' in chosen) return refuse(chosen.refusal.code, chosen.refusal.message, chosen.refusal.question);
  return chosen.source() ?? sourceOfReading(placement.path, chosen.part, (chosen as { reading: Reading }).reading);
}

export function fromStudy(
  { tally, facts }: Study,
  { files, markets }: Scan,
): Pick<AuditInputs, 'merged' | 'liveRecords' | 'files' | 'markets' | 'countFacts'> {
  return { merged: tally.merged, liveRecords: tally.liveRecords, files, markets, countFacts: facts };
}

/**
 * Where the scan would read the file just as the audit has, they share one set of sources, and so one tally with every other
 * audit in the study. Gives the sources as the scan has them.
 */
function shareWithScan(placement: Placement, own: Scanned): Source[] | undefined {
  const workspace = placement.open();
  const { path, root } = placement;
  const isListed = workspace.found.files.includes(path) && !workspace.scope.isExcluded(path);
  if (!isListed || own.stamp !== stampOfScan({ root, path, options: scanOptions(workspace, path) })) return undefined;
  const cached = workspace.caches.scanned.get(path);
  const shared = cached && cached.stamp === own.stamp && cached.sources.length === own.sources.length ? cached : own;
  workspace.caches.scanned.set(path, shared);
  return shared.sources;
}

/** A selection or an unsaved edit is a view of trials that are on record already, not a further try. */
function asView(others: OtherTrials, inputs: AuditInputs, source: Source): OtherTrials {
  const novel = [...inputs.atHand].filter((trial) => trial?.every((each) => each.source === source)).length;
  const recorded = (others.recorded ?? 0) - novel;
  const most = Math.max(0, recorded - inputs.series.length);
  return { recorded, otherSharpes: others.otherSharpes?.slice(0, most), otherYears: others.otherYears?.slice(0, most) };
}

export async function inputsOfTarget(request: AuditRequest, target: SingleTarget, work: Work): Promise<AuditInputs> {
  const placement = placementOf(request, target, work);
  const { path, root, wide, corrections } = placement;
  const isSaved = isSavedFile(target);
  const options = scanOptionsOf(corrections, placement.inheritedFrom.kind !== undefined);
  // Taken before the file is read, so that a change meanwhile is not missed.
  const stamp = isSaved && wide && corrections.column === undefined ? stampOfScan({ root, path, options }) : undefined;
  const parsed = await parseTarget(target, work);
  work.step('Reading');
  const understood = understandFile(path, parsed, { ...corrections, ...options });
  work.step('Counting trials');
  const at = (isSaved && statOf(target.path)?.mtimeMs) || Date.now();
  const scanOwn = (): Scanned => ({ stamp, ...scanUnderstood(path, understood, parsed, at) });
  if (request.passive && !scanOwn().sources.some(({ trading }) => trading)) {
    if (parsed.cells.some(({ cut }) => cut)) refuseCut();
    refuse('no-returns', 'This is no trading result.');
  }
  const chosen = choose(understood, parsed, corrections);
  const reading = 'reading' in chosen ? chosen.reading : undefined;
  if (reading?.doubt && !placement.scope.isIncluded(path)) askIfResult(reading);
  const countNotes = placement.rooted || request.alone ? [] : [NO_ROOT];
  const inputs: AuditInputs = {
    placement,
    reading,
    part: chosen.part,
    cell: chosen.cell,
    sheets: chosen.cell ? [] : auditable(understood).flatMap(({ part }) => part ?? []),
    log: 'log' in chosen ? chosen.log : undefined,
    series: reading?.series ?? [],
    origins: reading?.series.map((series) => ({ reading, series })) ?? [],
    clock: { times: reading?.times ?? null, periodsPerYear: reading?.periodsPerYear ?? null },
    others: {},
    merged: [],
    atHand: new Set(),
    liveRecords: [],
    files: [],
    markets: [],
    notes: [],
    countFacts: { ...NO_COUNT_FACTS, countNotes },
  };
  if (reading && !wide && understood.length === 1 && !parsed.cells.length) return inputs;
  return amongOthers(inputs, request, target, { chosen: ownSource(placement, chosen), scanned: scanOwn() }, work);
}

/** `own.chosen` is the source that is audited, and `own.scanned` all that the target holds. */
async function amongOthers(
  inputs: AuditInputs,
  request: AuditRequest,
  target: SingleTarget,
  own: { chosen: Source; scanned: Scanned },
  work: Work,
): Promise<AuditInputs> {
  const { placement, reading } = inputs;
  const { path, wide, scope } = placement;
  const isSaved = isSavedFile(target);
  const isFleeting = target.kind === 'cell' || target.kind === 'variable';
  if (isFleeting) for (const each of own.scanned.sources) each.unsaved = true;
  const shared = own.scanned.stamp ? shareWithScan(placement, own.scanned) : undefined;
  const source = shared?.[own.scanned.sources.indexOf(own.chosen)] ?? own.chosen;
  const skip = isSaved && !shared ? path : undefined;
  const found = wide ? await scan(placement.open(), placement.open().found, work, skip) : NOTHING;

  // A table that is saved as a folder of parts is listed as one file.
  const isPart = isSaved && found.files.some((file) => file !== path && isUnder(path, file));
  const isEdit = !isSaved && !isFleeting && found.sources.some((each) => each.path === path && scope.counts(each));
  const isNewToScan = isFleeting || (isSaved && !shared && !isPart);
  const study = await studyAround(placement, request, [source], isNewToScan ? own.scanned.sources : [], found);
  const countNotes = [...inputs.countFacts.countNotes, ...study.facts.countNotes];
  Object.assign(inputs, fromStudy(study, found), { countFacts: { ...study.facts, countNotes } });
  addOwnTrials(inputs, study.tally, source);
  if (reading?.series.length === 1 && target.kind === 'file' && reading.times && !reading.market) {
    await addSiblings(inputs, study.tally, work);
  }
  const others = othersOf(inputs.merged, inputs.atHand, inputs.clock.times);
  return { ...inputs, others: isPart || isEdit ? asView(others, inputs, source) : others };
}

function addOwnTrials(inputs: AuditInputs, { merged, links }: Tally, source: Source): void {
  const byName = new Map<string, Merged>();
  for (const sightings of merged) {
    const own = sightings.find((each) => each.source === source);
    if (!own) continue;
    inputs.atHand.add(sightings);
    byName.set(own.trial.name, sightings);
  }
  for (const origin of inputs.origins) origin.trial = byName.get(origin.series.name);
  const pieces = [...piecesByRun(links)].find(([piece]) => piece.source === source)?.[1];
  if (pieces)
    inputs.notes.push(
      `This is one of ${pieces.length} consecutive pieces of a run. Audit their folder to judge the whole run.`,
    );
}

export const originOf = ({ trial, reading, asRead }: FoundRun): Origin => ({ trial, reading, series: asRead });

/** One run is judged beside the returns of the runs saved next to it. */
async function addSiblings(inputs: AuditInputs, { merged }: Tally, work: Work): Promise<void> {
  const { placement, clock, origins, atHand } = inputs;
  const sample = sampled(placement)?.sample;
  const isSibling = ({ source }: Sighting): boolean =>
    source.trials.length === 1 &&
    areSiblings(source.path, placement.path) &&
    (sampleOf(source) === 'live') === (sampleOf(placement) === 'live') &&
    (!sample || sample === (sampled(source)?.sample ?? sample));
  const others = merged.filter((trial) => !atHand.has(trial));
  const wanted = sightingsToJoin(others, isSibling, clock.periodsPerYear);
  if (!wanted.length) return;
  const failures: Failure[] = [];
  const siblings = await loadRuns(placement, wanted, {}, failures, work);
  const [{ series, reading, trial = [] }] = origins;
  const runs = namedByFile([{ series, asRead: series, reading, clock, path: placement.path, trial }, ...siblings]);
  const joined = joinRuns(runs, runs[0]);
  for (const run of joined.runs) atHand.add(run.trial);
  if (joined.series.length > 1) {
    Object.assign(inputs, { series: joined.series, origins: joined.runs.map(originOf), opened: joined.series[0].name });
  }
  inputs.notes.push(...joinNotes(joined.series.length, [...failures, ...joined.leftOut]));
}
