// Two files, or two columns, side by side.
import { basename, join } from 'node:path';
import { compareReturns } from '../../audit/decision/comparison';
import { prepare } from '../../audit/sample';
import { isAdditive } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import type { FileComparison } from '../../present/decision/comparison';
import { joinRuns, type Run } from '../../trials/join';
import type { AuditRequest } from '../request';
import { evidenceOf } from './evidence';
import { inputsOfTarget, type AuditInputs } from './inputs';
import { referenceTo } from './references/file';
import { regimeColumns, regimesOf } from './references/regimes';
import { costNotes, tradingOf } from './trading';

export interface Side {
  path: string;
  /** By default the one that an audit of the file would take. */
  column?: string;
}

export interface CompareRequest extends Pick<AuditRequest, 'folder' | 'corrections' | 'settings'> {
  sides: [Side, Side];
}

interface LoadedSide extends Run {
  request: AuditRequest;
  inputs: AuditInputs;
  notes: string[];
}

async function load({ path, column }: Side, shared: CompareRequest, work: Work): Promise<LoadedSide> {
  const target = { kind: 'file', path } as const;
  const corrections = { ...shared.corrections, ...(column !== undefined && { column }) };
  const request = { target, folder: shared.folder, alone: true, corrections };
  const inputs = await inputsOfTarget(request, target, work);
  if (inputs.log)
    refuse('no-returns', `${basename(path)} holds Sharpe ratios. A comparison needs the returns themselves.`);
  const trading = new Map(inputs.origins.map(({ reading, series }) => [series.name, tradingOf(reading, series)]));
  const sample = prepare(evidenceOf({ ...inputs, trading, notices: [] }, inputs.series, request), work);
  const { whole, auditedInEvidence } = sample;
  const series = { ...inputs.series[auditedInEvidence], returns: whole.returns[auditedInEvidence] };
  const paidBps = whole.trading?.[auditedInEvidence]?.paidBps;
  const isPicked = inputs.series.length > 1 && whole.column === undefined;
  const notes = [
    ...costNotes(sample, request),
    isPicked && `${series.name} is the best of ${inputs.series.length} in ${basename(path)}, which flatters it.`,
    paidBps && `${series.name} in ${basename(path)} is net of ${paidBps} bps.`,
  ];
  return { request, inputs, series, clock: inputs.clock, notes: notes.filter((note) => typeof note === 'string') };
}

/** The shortest names that tell the two apart. */
function namesOf(sides: LoadedSide[]): string[] {
  const [first, second] = sides.map(({ inputs }) => inputs.placement);
  if (first.root === second.root && first.path === second.path) return sides.map(({ series }) => series.name);
  const haveOneName = basename(first.path) === basename(second.path);
  return sides.map(({ inputs: { placement, series }, series: { name } }) => {
    const path = first.path === second.path ? join(placement.root, placement.path) : placement.path;
    const file = haveOneName ? path : basename(path);
    return series.length > 1 ? `${file} › ${name}` : file;
  });
}

export async function compare(request: CompareRequest, work: Work): Promise<FileComparison> {
  const first = await load(request.sides[0], request, work);
  const second = await load(request.sides[1], request, work);
  const names = namesOf([first, second]);
  if (names[0] === names[1]) refuse('bad-option', `Both sides are "${names[0]}". Choose two columns, or two files.`);
  const joined = joinRuns([first, second], first);
  if (joined.leftOut.length)
    refuse('bad-option', `${names[1]} cannot be set against ${names[0]}: ${joined.leftOut[0].reason}.`);
  const { placement, reading } = first.inputs;
  const regimesName = placement.corrections.regimes ?? (reading && regimeColumns(reading.table)[0]);
  const regimesIn = referenceTo('regimes', regimesName, placement, first.request);
  const comparison = compareReturns({
    first: { name: names[0], returns: joined.series[0].returns },
    second: { name: names[1], returns: joined.series[1].returns },
    periodsPerYear: joined.periodsPerYear,
    additive: joined.series.some(({ kind }) => isAdditive(kind)),
    regimes: regimesIn && (await regimesOf(regimesIn, first.inputs, work)),
    settings: request.settings,
  });
  const byPlace = joined.times ? [] : ['There are no dates, so rows are matched by their place.'];
  return { ...comparison, notes: [...first.notes, ...second.notes, ...byPlace] };
}
