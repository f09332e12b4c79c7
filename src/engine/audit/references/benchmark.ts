// The benchmark: the one that the user chose, or else the one that the audited series follows.
import { basename } from 'node:path';
import type { Benchmark, NamedReturns } from '../../../audit/evidence';
import { followedMarkets, inStep } from '../../../audit/luck/following';
import { LEAST_OBSERVATIONS } from '../../../audit/sample';
import { cashRateOf, NO_BENCHMARK } from '../../../core/benchmarks';
import { plural } from '../../../core/plural';
import { refuse } from '../../../core/refusal';
import type { ReferenceFacts, ReferenceProblem } from '../../../present/view';
import { rateOfTable } from '../../../read/meaning/rate-table';
import { seriesOfColumn } from '../../../read/meaning/reading';
import { moments } from '../../../stats/series/moments';
import { pair } from '../../../stats/series/paired';
import { cashAt, cashFrom, cashInFile } from './cash';
import { openReference, orProblem, type Reference } from './file';
import { findInWorkspace, marketsAmong, seriesIn, withAverage } from './markets';
import type { Subject } from './subject';

export interface SettledBenchmark {
  benchmark: Benchmark | 'none' | undefined;
  from: ReferenceFacts['benchmarkFrom'];
  /** The markets at hand on their own rows, which a position may have traded. */
  assets: NamedReturns[];
}

const MOST_ANSWERS = 12;

function ownColumn(name: string, subject: Subject): Benchmark | undefined {
  const { inputs, reading, onRows } = subject;
  const trial = inputs.series.find((each) => each.name === name);
  if (trial) return { name, returns: trial.returns };
  if (!reading.table.columns.some((column) => column.name === name)) return undefined;
  const rates = rateOfTable(reading.table, { column: name });
  if (rates) return cashFrom(name, onRows(rates.annual), subject);
  const column = seriesOfColumn(reading, name) ?? refuse('bad-option', 'That column holds no numbers.');
  return { name, returns: onRows(column.returns) };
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

type Chosen = { benchmark: Benchmark; assets: NamedReturns[] };

async function inFile(reference: Reference, subject: Subject): Promise<Chosen> {
  const file = await openReference(reference, subject.work);
  const name = basename(reference.name);
  const rates = file.corrections.kind ? undefined : rateOfTable(file.table, file.corrections);
  if (rates) return { benchmark: cashInFile(name, rates, subject), assets: [] };
  const all = seriesIn(file, subject);
  if (!all.length) refuse('bad-option', 'It holds money or trades, and a benchmark file needs returns or prices.');
  const named = all.filter((each) => each.name === file.corrections.column);
  const assets = named.length ? named : all;
  return { benchmark: chosenAmong(assets, name, subject.audited.returns), assets };
}

async function chosen(reference: Reference, subject: Subject): Promise<SettledBenchmark> {
  const { returns } = subject.audited;
  const annual = cashRateOf(reference.name);
  const own = annual === undefined ? ownColumn(reference.name, subject) : cashAt(annual, subject);
  const { benchmark, assets } = own
    ? { benchmark: inStep(own, returns), assets: [own] }
    : await inFile(reference, subject);
  const { observations } = pair(returns, benchmark.returns).first;
  if (observations < Math.min(LEAST_OBSERVATIONS, moments(returns).observations)) {
    refuse('bad-option', `It shares ${plural(observations, 'row')} with the returns, and needs ${LEAST_OBSERVATIONS}.`);
  }
  return { benchmark, from: 'chosen', assets };
}

/** A column beside the strategy stands even when it is not followed, unless a market in the workspace is. */
async function found(subject: Subject): Promise<SettledBenchmark> {
  const { returns } = subject.audited;
  const beside = marketsAmong(subject.benchmarks).filter((market) => {
    const { observations, flat } = pair(returns, market.returns).second;
    // Backtesters write a benchmark of zeros when none was set.
    return observations >= LEAST_OBSERVATIONS && !flat;
  });
  const followed = followedMarkets(withAverage(beside), returns);
  if (followed) return { benchmark: followed, from: 'column', assets: [] };
  const { benchmark, assets } = await findInWorkspace(subject);
  if (benchmark) return { benchmark, from: 'workspace', assets };
  return { benchmark: beside[0], from: beside.length ? 'column' : null, assets };
}

/** A choice that cannot be used adds to `problems`, and the audit goes on as if it had not been made. */
export async function settleBenchmark(
  reference: Reference | undefined,
  subject: Subject,
  problems: ReferenceProblem[],
): Promise<SettledBenchmark> {
  const { name, returns } = subject.audited;
  if (subject.reading.market) return { benchmark: { name, returns, cash: false }, from: 'itself', assets: [] };
  if (reference?.name === NO_BENCHMARK) return { benchmark: NO_BENCHMARK, from: null, assets: [] };
  const settled = reference && (await orProblem(reference, problems, () => chosen(reference, subject)));
  return settled ?? found(subject);
}
