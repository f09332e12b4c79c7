// The unseen rows of a sample, set against what its backtest predicted.
import { refuse } from '../../core/refusal';
import { moments, present } from '../../stats/series/moments';
import { cautiousError } from '../../stats/sharpe/luck';
import type { Sample } from '../evidence';
import { fitsTo, type AfterBenchmark } from '../luck/exposure';
import { rowsOfEvidence } from './backtest';
import { expectedOf, withUnseen, type Belief, type Expected } from './expected';
import { LEAST_UNSEEN_ROWS, promisedBy, testUnseen, type TrackRecord, type Unseen } from './unseen';

/** The benchmark has to cover this share of the unseen rows for them to be judged after it. */
const LEAST_COVER = 0.8;
/** Without a frequency, bets are sized for daily rows. */
const USUAL_PERIODS = 252;

/** The unseen rows of each of the sample's columns, net of the risk-free rate. */
export function laterColumns({
  whole,
  own,
  rows,
  riskFree,
  audited,
  auditedInEvidence,
}: Sample): Float64Array[] | undefined {
  if (!whole.unseen) return undefined;
  const later: Float64Array[] = [];
  const rowsOf = (trial: number): Float64Array => whole.returns[trial].subarray(rows).map((value) => value - riskFree);
  own.listed.forEach(({ column }, trial) => {
    if (column !== undefined) later[column] ??= rowsOf(column === audited ? auditedInEvidence : trial);
  });
  return later;
}

interface Prediction {
  belief: Belief;
  predicted: Expected;
  /** Of the backtest's Sharpe ratio. */
  error: number;
  after: AfterBenchmark | null;
}

/** Beta is fitted anew on the unseen rows, since a timing rule may hold more of the market there. */
function alphaRecord(sample: Sample, returns: Float64Array, after: AfterBenchmark): TrackRecord | undefined {
  const { benchmark } = rowsOfEvidence({ ...sample.whole, returns: [] }, sample.rows);
  if (typeof benchmark !== 'object') return undefined;
  const [fit] = fitsTo(benchmark, { columns: [returns], riskFree: sample.riskFree });
  if (fit.observations < LEAST_COVER * present(returns).length) return undefined;
  const backtest = after.figures.nothingLeft ? sample.described[sample.audited] : after.track;
  return { backtest, unseen: present(fit.influence) };
}

export function unseenOf(
  sample: Sample,
  later: Float64Array[],
  { belief, predicted, error, after }: Prediction,
): { unseen: Unseen; expected: Expected } | undefined {
  const { whole, described, audited, isWinner, rows, settings, ratio, label } = sample;
  const returns = later[audited];
  const record = moments(returns);
  if (!Number.isFinite(record.mean + record.kurtosis)) {
    refuse('unreadable', 'The unseen rows hold a value that is infinite, or too large to be a return.');
  }
  if (!whole.unseen || record.observations < 2) return undefined;
  const isPresent = (value: number): boolean => !Number.isNaN(value);
  const looks = whole.unseen.looks ?? (isWinner ? 1 : later.filter((values) => values.some(isPresent)).length);
  const backtest = described[audited];
  const afterBenchmark = after ? alphaRecord(sample, returns, after) : undefined;
  const { rowsToKnow, ...test } = testUnseen({
    own: { backtest, unseen: present(returns) },
    afterBenchmark,
    promised: promisedBy(backtest.sharpe, error, predicted),
    looks,
    alpha: settings.luckThreshold,
    periodsPerYear: whole.periodsPerYear ?? USUAL_PERIODS,
  });
  // One of several looks may have been chosen for its good unseen rows, so those can only lower what to expect of it.
  const mayBeChosen = looks > 1 && !isWinner && record.sharpe > predicted.sharpe.perPeriod;
  const isTelling = record.observations >= LEAST_UNSEEN_ROWS && !record.flat && !mayBeChosen;
  const unseenError = cautiousError(record, Math.max(record.autocorrelation, backtest.autocorrelation)).error;
  const expected = isTelling ? expectedOf(withUnseen(belief, record.sharpe, unseenError), ratio) : predicted;
  const unseen: Unseen = {
    from: label(rows + returns.findIndex(isPresent)),
    to: label(rows + returns.findLastIndex(isPresent)),
    observations: record.observations,
    sharpe: ratio(record.sharpe),
    predicted: predicted.sharpe,
    looks,
    ...test,
    source: whole.unseen.source ?? 'date',
    files: whole.unseen.files ?? [],
    afterBenchmark: after && afterBenchmark !== undefined,
    observationsToKnow: test.status === 'open' ? rowsToKnow(expected.sharpe.perPeriod) : null,
  };
  return { unseen, expected };
}
