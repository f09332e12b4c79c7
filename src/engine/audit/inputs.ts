// Puts a target among the other trials of its study: the returns that can be joined to it, and the count of the rest.
import type { OtherTrials } from '../../audit/evidence';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import type { SourceCount } from '../../present/trials';
import type { Reading } from '../../read/meaning/reading';
import type { Series } from '../../read/meaning/series';
import { refuseCut } from '../../read/printed';
import type { Merged, Sighting } from '../../trials/identity';
import { sampled } from '../../trials/identity/run-name';
import { areSiblings, joinRuns, type Clock } from '../../trials/join';
import type { Log } from '../../trials/logs';
import { isUnder } from '../../trials/scope';
import { sourceOfReading } from '../../trials/sources';
import type { Tally } from '../../trials/tally';
import type { Source } from '../../trials/trial';
import { statOf } from '../files/disk';
import { sourcesIn, understand, type Understood } from '../files/parsed-file';
import { relativePath } from '../files/paths';
import type { AuditRequest, Target } from '../request';
import { scan, type Scan } from '../scan/scan';
import { hasLedger } from '../workspace/ledger-file';
import { placementOf, type Placement } from '../workspace/placement';
import { joinNotes, loadRuns, namedByFile, otherSamplesNote, sightingsToJoin } from './runs';
import { othersOf, rememberUnsaved, studyAround } from './study';
import { auditable, choose, parseTarget, type SingleTarget } from './target-table';

export interface AuditInputs {
  placement: Placement;
  part?: string;
  sheets: string[];
  /** A table of Sharpe ratios, or else series on one clock. */
  log?: Log;
  reading?: Reading;
  series: Series[];
  clock: Clock;
  /** The series that the user opened, where others were joined to it. */
  opened?: string;
  others: OtherTrials;
  merged: Merged[];
  sources: SourceCount[];
  files: string[];
  /** The workspace's files of market data, from its root. */
  markets: string[];
  /** About the reading and the join. */
  notes: string[];
  countNotes: string[];
}

const NOTHING: Scan = { sources: [], unread: [], files: [], markets: [] };

function ownSource(placement: Placement, chosen: Understood): Source {
  if ('refusal' in chosen) return refuse(chosen.refusal.code, chosen.refusal.message, chosen.refusal.question);
  return chosen.source() ?? sourceOfReading(placement.path, chosen.part, (chosen as { reading: Reading }).reading);
}

export async function inputsOfTarget(request: AuditRequest, target: SingleTarget, work: Work): Promise<AuditInputs> {
  const placement = placementOf(request, target);
  const { path, root, wide, corrections } = placement;
  const parsed = await parseTarget(target, work);
  work.step('Reading');
  const understood = understand(path, parsed, corrections);
  work.step('Counting trials');
  if (request.passive && !understood.some(({ source }) => source()?.trading)) {
    if (parsed.cells.some(({ cut }) => cut)) refuseCut();
    refuse('no-returns', 'This is no trading result.');
  }
  const chosen = choose(understood, parsed, corrections);
  const reading = 'reading' in chosen ? chosen.reading : undefined;
  const inputs: AuditInputs = {
    placement,
    reading,
    part: chosen.part,
    sheets: chosen.cell ? [] : auditable(understood).flatMap(({ part }) => part ?? []),
    log: 'log' in chosen ? chosen.log : undefined,
    series: reading?.series ?? [],
    clock: { times: reading?.times ?? null, periodsPerYear: reading?.periodsPerYear ?? null },
    others: {},
    merged: [],
    sources: [],
    files: [],
    markets: [],
    notes: [],
    countNotes:
      placement.rooted || request.alone
        ? []
        : ['No folder above holds .hurdle or .git, so only the trials in this file are counted.'],
  };
  if (reading && !wide && understood.length === 1 && !parsed.cells.length) return inputs;

  const source = ownSource(placement, chosen);
  const isSaved = target.kind === 'file' && target.text === undefined;
  const isLive = target.kind === 'cell' || target.kind === 'variable';
  const siblingsInFile = sourcesIn(path, understood, parsed);
  const at = isSaved ? statOf(target.path)?.mtimeMs : Date.now();
  for (const each of siblingsInFile) Object.assign(each, { at, unsaved: isLive });
  const found = wide ? await scan(placement, '', work, isSaved ? path : undefined) : NOTHING;
  const study = await studyAround(placement, request, [source], isSaved || isLive ? siblingsInFile : [], found);
  if (isLive && wide && !hasLedger(root)) {
    const isNew = study.tally.merged.some((trial) => trial.length === 1 && trial[0].source === source);
    if (isNew) rememberUnsaved(root, source);
  }
  const atHand = new Set(study.tally.merged.filter((trial) => trial.some((each) => each.source === source)));
  if (reading?.series.length === 1 && target.kind === 'file' && reading.times && !reading.market) {
    await addSiblings(inputs, study.tally, atHand, work);
  }
  const others = othersOf(study.tally, (trial) => atHand.has(trial));
  // A selection or an unsaved edit is a view of trials that are on record already, not a further try.
  const isView =
    !isSaved && !isLive && found.sources.some((each) => each.path === path && placement.scope.counts(each));
  if (isView) {
    const novel = [...atHand].filter((trial) => trial.every((each) => each.source === source)).length;
    others.recorded = study.tally.total - novel;
    others.otherSharpes = others.otherSharpes?.slice(0, Math.max(0, others.recorded - inputs.series.length));
  }
  return {
    ...inputs,
    others,
    merged: study.tally.merged,
    sources: study.sources,
    files: study.files,
    markets: found.markets,
    countNotes: [...inputs.countNotes, ...study.notes],
  };
}

/** One run is judged beside the returns of the runs saved next to it. */
async function addSiblings(inputs: AuditInputs, { merged }: Tally, atHand: Set<Merged>, work: Work): Promise<void> {
  const { placement, clock, series } = inputs;
  const sample = sampled(placement)?.sample;
  const isSibling = ({ source }: Sighting): boolean =>
    source.trials.length === 1 &&
    !source.past &&
    areSiblings(source.path, placement.path) &&
    (!sample || sample === (sampled(source)?.sample ?? sample));
  const others = merged.filter((trial) => !atHand.has(trial));
  const wanted = sightingsToJoin(others, isSibling, clock.periodsPerYear);
  if (!wanted.length) return;
  const failures: { name: string; reason: string }[] = [];
  const siblings = await loadRuns(placement, wanted, {}, failures, work);
  const runs = namedByFile([{ series: series[0], clock, path: placement.path, trial: [] }, ...siblings]);
  const joined = joinRuns(runs, runs[0]);
  for (const run of runs) if (joined.runs.includes(run)) atHand.add(run.trial);
  if (joined.series.length > 1) Object.assign(inputs, { series: joined.series, opened: joined.series[0].name });
  inputs.notes.push(...joinNotes(joined.series.length, [...failures, ...joined.leftOut]));
}

export async function inputsOfRuns(
  request: AuditRequest,
  target: Extract<Target, { kind: 'runs' }>,
  work: Work,
): Promise<AuditInputs> {
  const placement = placementOf(request, target);
  const chosen = target.files?.map((file) => relativePath(placement.root, file)) ?? [placement.path];
  const isChosen = ({ path }: Source): boolean => chosen.some((start) => isUnder(path, start));
  const whole = await scan(placement, placement.wide ? '' : placement.path, work);
  const found = placement.wide ? whole : { ...whole, sources: whole.sources.filter(isChosen) };
  const inside = found.sources.filter(isChosen);
  const sure = inside.filter((source) => placement.scope.counts(source));
  const own = new Set(sure.some(({ trials }) => trials[0]?.series) ? sure : inside);
  const study = await studyAround(placement, request, [...own], [], found);
  const wanted = sightingsToJoin(study.tally.merged, ({ source }) => own.has(source));
  const failures = found.unread
    .filter(({ path, reason }) => reason && isChosen({ path } as Source))
    .map(({ path, reason }) => ({ name: path, reason }));
  const runs = namedByFile(await loadRuns(placement, wanted, placement.corrections, failures, work));
  if (!runs.length) {
    const [failure] = failures;
    refuse(
      'no-returns',
      failure
        ? `No returns could be read here. ${failure.name}: ${failure.reason}`
        : 'No file here holds the returns of a run. Save each run’s returns, or audit a table of Sharpe ratios by its own path.',
    );
  }
  const joined = joinRuns(runs);
  const kept = new Set(joined.runs);
  const atHand = new Set(runs.filter((run) => kept.has(run)).map(({ trial }) => trial));
  return {
    placement,
    sheets: [],
    series: joined.series,
    clock: { times: joined.times, periodsPerYear: joined.periodsPerYear },
    others: othersOf(study.tally, (trial) => atHand.has(trial)),
    merged: study.tally.merged,
    sources: study.sources,
    files: study.files,
    notes: [...joinNotes(joined.series.length, [...failures, ...joined.leftOut]), ...otherSamplesNote(wanted, own)],
    markets: whole.markets,
    countNotes: study.notes,
  };
}
