// Rows that played no part in the choice, and whether they bear the backtest out.
import { betOn, eValueOf, movesOf, rowsToReach, type Gambler } from '../../stats/forecast/betting';
import { moments, type Moments } from '../../stats/series/moments';
import type { Ratio } from '../report';
import type { Expected } from './expected';

/** Where the unseen rows of some evidence start, and how that is known. */
export interface UnseenRows {
  row: number;
  source?: 'date' | 'column' | 'file' | 'ledger';
  /** The files that hold them. */
  files?: string[];
  /** How many variants were scored on them. Left out: one for the best of the earlier rows, and all for any other. */
  looks?: number;
}

export type UnseenStatus = 'confirms' | 'open' | 'contradicts';

/** A series on the backtest's rows and on the unseen ones. No unseen cell is missing. */
export interface TrackRecord {
  backtest: Moments;
  unseen: Float64Array;
}

export interface UnseenCase {
  own: TrackRecord;
  /** What is left after the benchmark, where one covers the unseen rows. */
  afterBenchmark?: TrackRecord;
  /** The per-period Sharpe ratio that the backtest stands for. */
  promised: number;
  looks: number;
  alpha: number;
  periodsPerYear: number;
}

export interface UnseenTest {
  status: UnseenStatus;
  /** The evidence of an edge, which confirms at `eValueToConfirm`. With a benchmark, the lesser of the two. */
  eValue: number;
  eValueToConfirm: number;
  /** The further rows that typically settle it, if the true per-period Sharpe ratio is this. */
  rowsToKnow(sharpe: number): number | null;
}

/** Fewer rows settle nothing, since their volatility is not known yet. */
export const LEAST_UNSEEN_ROWS = 10;
/** A record whose t statistic is under this shows no edge. */
const SIGN_OF_EDGE = 1;
const MOST_YEARS_TO_WAIT = 100;

/** What unseen rows are held to: the backtest less an allowance for its own noise, and no more than is plausible. */
export function promisedBy(backtest: number, error: number, predicted: Expected): number {
  return Math.min(backtest - error / 2, predicted.high.perPeriod);
}

export function testUnseen({ own, afterBenchmark, promised, looks, alpha, periodsPerYear }: UnseenCase): UnseenTest {
  const betFor = ({ backtest, unseen }: TrackRecord): Gambler[] => betOn(movesOf(unseen, backtest), periodsPerYear);
  const forEdge = betFor(own);
  const forAlpha = afterBenchmark && betFor(afterBenchmark);
  const overPromise = movesOf(own.unseen, own.backtest, promised);
  const against = betOn(overPromise, periodsPerYear, 'below');
  const eValue = Math.min(eValueOf(forEdge), forAlpha ? eValueOf(forAlpha) : Infinity);
  const eValueToConfirm = looks / alpha;
  const { sharpe, observations } = moments(own.unseen);
  const showsNoEdge = sharpe * Math.sqrt(observations) < SIGN_OF_EDGE;

  let status: UnseenStatus = 'open';
  if (observations >= LEAST_UNSEEN_ROWS && eValue >= eValueToConfirm && !showsNoEdge) status = 'confirms';
  if (observations >= LEAST_UNSEEN_ROWS && promised > 0 && eValueOf(against) >= 1 / alpha && showsNoEdge)
    status = 'contradicts';

  const rowsToKnow = (truth: number): number | null => {
    const reach = (gamblers: Gambler[], mean: number): number | null =>
      rowsToReach(eValueToConfirm, gamblers, mean, MOST_YEARS_TO_WAIT * periodsPerYear);
    const rows = reach(forEdge, truth);
    if (rows === null || !afterBenchmark || !forAlpha) return rows;
    // What is left after the benchmark is taken to fall as far short of its backtest as the whole does.
    const rowsForAlpha = reach(forAlpha, afterBenchmark.backtest.sharpe - (own.backtest.sharpe - truth));
    return rowsForAlpha && Math.max(rows, rowsForAlpha);
  };
  return { status, eValue, eValueToConfirm, rowsToKnow };
}

export interface Unseen extends Required<Pick<UnseenRows, 'source' | 'files'>>, Omit<UnseenTest, 'rowsToKnow'> {
  from: string;
  to: string;
  observations: number;
  sharpe: Ratio;
  /** What the backtest alone led one to expect. */
  predicted: Ratio;
  looks: number;
  /** Whether they were judged after the benchmark too. Null where the audit has no benchmark. */
  afterBenchmark: boolean | null;
  /** While it is open: the further rows that typically confirm the Sharpe ratio to expect. Null if none would. */
  observationsToKnow: number | null;
}

/** Rows that confirm an edge, after the benchmark too where there is one, outweigh the charge for the search. */
export function outweighsSearch(unseen: Unseen | null): boolean {
  return unseen?.status === 'confirms' && unseen.afterBenchmark !== false;
}
