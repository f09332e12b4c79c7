// The benchmark: the one that the user chose, or else the one that the audited series follows.
import { basename } from 'node:path';
import type { Benchmark, NamedReturns } from '../../../audit/evidence';
import { followedMarkets, inStep } from '../../../audit/luck/following';
import { LEAST_OBSERVATIONS } from '../../../audit/sample';
import { cashRateOf, NO_BENCHMARK } from '../../../core/benchmarks';
import { isAdditive } from '../../../core/kinds';
import { refuse } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import { rate } from '../../../present/format';
import type { ReferenceFacts, ReferenceProblem } from '../../../present/view';
import { interpret, seriesOfColumn } from '../../../read/meaning/reading';
import { isCash } from '../../../stats/series/alpha';
import { moments } from '../../../stats/series/moments';
import { pair } from '../../../stats/series/paired';
import { ratePerPeriod } from '../../../stats/units';
import type { AuditInputs } from '../inputs';
import { aligner } from './align';
import { openReference, orProblem, type Reference } from './file';
import { findInWorkspace, marketsAmong, seriesIn, withAverage } from './markets';

export interface SettledBenchmark {
  benchmark: Benchmark | 'none' | undefined;
  from: ReferenceFacts['benchmarkFrom'];
  /** The markets at hand on their own rows, which a position may have traded. */
  assets: NamedReturns[];
}

const MOST_ANSWERS = 12;

function cashAt(annual: number, { clock, series }: AuditInputs): Benchmark {
  if (!(Math.abs(annual) < 1)) refuse('bad-option', 'Give the annual rate as in cash:0.04 or cash:4%.');
  if (!clock.periodsPerYear) refuse('bad-option', 'Its rate is annual, and nothing says how many rows make a year.');
  const returns = new Float64Array(series[0].returns.length).fill(ratePerPeriod(annual, clock.periodsPerYear));
  return { name: `cash at ${rate(annual)}`, returns, cash: true };
}

function ownColumn(name: string, { reading, series }: AuditInputs): NamedReturns | undefined {
  const own = series.find((each) => each.name === name) ?? (reading && seriesOfColumn(reading, name));
  return own && { name, returns: own.returns };
}

async function inFile(reference: Reference, inputs: AuditInputs, work: Work): Promise<NamedReturns[]> {
  const { table, corrections } = await openReference(reference, work);
  const reading = interpret(table, corrections);
  const all = seriesIn(reading);
  if (!all.length) refuse('bad-option', 'It holds money or trades, and a benchmark file needs returns or prices.');
  const named = all.filter(({ name }) => name === corrections.column);
  const align = aligner(reading, inputs.clock);
  return (named.length ? named : all).map(({ name, returns }) => ({ name, returns: align(returns) }));
}

/** Of a file's several series, those that the audited one follows. If it follows none, the user picks. */
function chosenAmong(series: NamedReturns[], file: string, returns: Float64Array): Benchmark {
  const markets = marketsAmong(series, file);
  if (markets.length < 2) return inStep({ name: file, returns: (markets[0] ?? series[0]).returns }, returns);
  const followed = followedMarkets(withAverage(markets), returns);
  if (followed) return followed;
  if (markets.every(({ asset }) => asset === markets[0].asset)) return markets[markets.length - 1];
  return refuse('ambiguous', 'It holds several series, and the returns follow none of them. Which one is meant?', {
    correction: 'column',
    answers: series.slice(0, MOST_ANSWERS).map(({ name }) => ({ label: name, value: name })),
  });
}

async function chosen(
  reference: Reference,
  inputs: AuditInputs,
  audited: NamedReturns,
  work: Work,
): Promise<SettledBenchmark> {
  const { name } = reference;
  const column = ownColumn(name, inputs);
  const annual = cashRateOf(name);
  const own = column ?? (annual === undefined ? undefined : cashAt(annual, inputs));
  const series = own ? [own] : await inFile(reference, inputs, work);
  const benchmark = own ? inStep(own, audited.returns) : chosenAmong(series, basename(name), audited.returns);
  const { observations } = pair(audited.returns, benchmark.returns).first;
  if (observations < Math.min(LEAST_OBSERVATIONS, moments(audited.returns).observations)) {
    refuse('bad-option', `It shares ${observations} rows with the returns, and needs ${LEAST_OBSERVATIONS}.`);
  }
  if (inputs.series.some(({ kind }) => isAdditive(kind)) && isCash(benchmark.returns)) {
    refuse('bad-option', 'No interest can come off money or trades, since there is no balance that would earn it.');
  }
  return { benchmark, from: 'chosen', assets: series };
}

async function found(inputs: AuditInputs, audited: NamedReturns, work: Work): Promise<SettledBenchmark> {
  const beside = marketsAmong(inputs.reading?.benchmarks ?? []).filter(
    ({ returns }) => pair(audited.returns, returns).first.observations >= LEAST_OBSERVATIONS,
  );
  if (beside.length) {
    const benchmark = followedMarkets(withAverage(beside), audited.returns) ?? beside[0];
    return { benchmark, from: 'column', assets: [] };
  }
  if (!inputs.clock.times) return { benchmark: undefined, from: null, assets: [] };
  const { benchmark, assets } = await findInWorkspace(inputs, audited, work);
  return { benchmark, from: benchmark ? 'workspace' : null, assets };
}

/** A choice that cannot be used adds to `problems`, and the audit goes on as if it had not been made. */
export async function settleBenchmark(
  reference: Reference | undefined,
  inputs: AuditInputs,
  audited: NamedReturns,
  problems: ReferenceProblem[],
  work: Work,
): Promise<SettledBenchmark> {
  if (inputs.reading?.market) return { benchmark: { ...audited, cash: false }, from: 'itself', assets: [] };
  if (reference?.name === NO_BENCHMARK) return { benchmark: 'none', from: null, assets: [] };
  const settled = reference && (await orProblem(reference, problems, () => chosen(reference, inputs, audited, work)));
  return settled ?? found(inputs, audited, work);
}
