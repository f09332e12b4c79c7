// The arithmetic of a backtest: a position times the market's move, the drawdown of a curve, and a market's candles.
import type { Candidate } from '../candidate';
import { takesFewValues } from '../profile';
import { roundingOf } from '../series';
import { says } from '../vocabulary';
import { agreesWith, movesOf, ROWS_COMPARED, scaleBetween, type Moves } from './agreement';

/** `strategy` earns the move of `market`, times `position` where the table shows it. */
export interface Trading {
  strategy: Candidate;
  market: Candidate;
  position?: Candidate;
}

/** Costs spoil the rows on which the position changes. */
const MOST_ROWS_WITH_COSTS = 0.3;
/** A table has a few markets and positions, however many strategies it has. */
const MOST_TRIED = 8;

function couldBePosition({ profile, name, isReturnLike }: Candidate): boolean {
  if (says(name, 'turnover', 'cost')) return false;
  if (takesFewValues(profile) || says(name, 'position', 'weight', 'signal')) return true;
  return !isReturnLike && !profile.isFlat && profile.size > 0.1 && Math.max(profile.max, -profile.min) <= 5;
}

function earns(gains: Moves, position: Candidate, market: Moves): boolean {
  const held = position.column.values;
  return [0, 1].some((lag) =>
    agreesWith(gains, (row) => held[row - lag] * market.values[row], market.blur, MOST_ROWS_WITH_COSTS),
  );
}

/** With no position to go by: on each row it is long, short or out of the market, and it is not always long. */
function timesMarket(gains: Moves, market: Moves, marketIsCurve: boolean): boolean {
  let [flat, short, rows] = [0, 0, 0];
  const expected = (row: number): number => {
    const [own, move] = [gains.values[row], market.values[row]];
    if (!move) return NaN;
    rows++;
    flat += +(own === 0);
    short += +(own * move < 0);
    return Math.sign(own) * Math.abs(move);
  };
  // Of two columns of returns that differ only in sign, either could be the market.
  return (
    agreesWith(gains, expected, market.blur, MOST_ROWS_WITH_COSTS) && flat + (marketIsCurve ? short : 0) > 0.05 * rows
  );
}

const likeliestMoves = (candidate: Candidate): Moves => movesOf(candidate)[0];

/** `isMarketLike` leaves out the variants of a sweep, of which one may always be long. */
export function findTrading(
  all: Candidate[],
  moving: Candidate[],
  isMarketLike: (each: Candidate) => boolean,
): Trading[] {
  const positions = all.filter(couldBePosition).slice(0, MOST_TRIED);
  const found: Trading[] = [];
  for (const market of moving.filter(isMarketLike).slice(0, MOST_TRIED)) {
    for (const strategy of moving.filter((each) => each !== market)) {
      const [gains, moves] = [likeliestMoves(strategy), likeliestMoves(market)];
      const position = positions.find((each) => each !== strategy && each !== market && earns(gains, each, moves));
      // A position of 1 and -1 also turns the strategy back into the market.
      const isMirror = position && earns(moves, position, gains) && !hasBetterClaim(market, strategy);
      if (position ? isMirror || scaleBetween(gains, moves) : !timesMarket(gains, moves, market.isCurve)) continue;
      found.push({ strategy, market, position });
    }
  }
  return found;
}

/** Whether `market` looks more like a market than `strategy` does. Failing a name, it was worked out first. */
function hasBetterClaim(market: Candidate, strategy: Candidate): boolean {
  const claimOf = ({ name }: Candidate): number =>
    Number(says(name, 'price', 'market', 'benchmark')) -
    Number(says(name, 'strategy', 'equity', 'pnl', 'net', 'cumulative'));
  return claimOf(market) > claimOf(strategy);
}

/** The fall from the peak so far, as a share of it and in the curve's own unit. */
function drawdownsOf({ column, forms }: Candidate): Moves[] {
  const values = column.values.subarray(0, ROWS_COMPARED);
  const base = forms[0] === 'total' ? 1 : 0;
  let peak = -Infinity;
  const peaks = values.map((value) => (peak = value > peak ? value : peak));
  const blur = 2 * roundingOf(values);
  return [
    {
      values: values.map((value, row) => 1 - (base + value) / (base + peaks[row])),
      blur: blur / (base + peak),
      from: 'itself',
    },
    { values: values.map((value, row) => peaks[row] - value), blur, from: 'itself' },
  ];
}

/** Each column that is the drawdown of a curve, with either sign, and that curve. */
export function findDrawdowns(all: Candidate[]): Map<Candidate, Candidate> {
  const returnsToZero = ({ profile }: Candidate): boolean =>
    !profile.isFlat && (profile.min === 0 || profile.max === 0);
  const curves = all.filter((each) => each.isCurve && !returnsToZero(each)).slice(0, MOST_TRIED);
  const found = new Map<Candidate, Candidate>();
  for (const each of curves.length ? all.filter(returnsToZero).slice(0, MOST_TRIED) : []) {
    const values = each.column.values.subarray(0, ROWS_COMPARED).map(Math.abs);
    const depth: Moves = { values, blur: roundingOf(values), from: 'itself' };
    const curve = curves.find((other) => drawdownsOf(other).some((fall) => scaleBetween(depth, fall)));
    if (curve) found.set(each, curve);
  }
  return found;
}

export interface Candle {
  members: Candidate[];
  close: Candidate;
}

/** Vendors' candles have a few faulty rows. */
const MOST_FAULTY_CANDLES = 0.02;
const CANDLE_ROWS = 200;

function isOnTop(top: Candidate, members: Candidate[], sign: 1 | -1): boolean {
  const rows = Math.min(CANDLE_ROWS, top.column.values.length);
  let faults = 0;
  for (let row = 0; row < rows && faults <= MOST_FAULTY_CANDLES * rows; row++) {
    faults += +members.some(({ column }) => sign * (column.values[row] - top.column.values[row]) > 0);
  }
  return faults <= MOST_FAULTY_CANDLES * rows;
}

/** How far `open` lies from the `close` of the row before. */
function gapBetween(close: Candidate, open: Candidate): number {
  const opens = open.column.values.subarray(0, CANDLE_ROWS);
  return opens.reduce((sum, value, row) => sum + (Math.abs(value - close.column.values[row - 1]) || 0), 0);
}

/** The open and the close change places from row to row, where four curves of a sweep would keep their order. */
function changePlaces(a: Candidate, b: Candidate): boolean {
  const signs = a.column.values.subarray(0, CANDLE_ROWS).map((value, row) => Math.sign(value - b.column.values[row]));
  return signs.filter((sign, row) => sign * signs[row - 1] < 0).length > 0.15 * signs.length;
}

/** Four levels side by side, of which one is always the highest and one the lowest, in any order and language. */
export function findCandles(all: Candidate[]): Candle[] {
  const levels = all.filter(({ forms, profile }) => forms[0] === 'level' && !profile.isFlat && profile.count >= 10);
  const candles: Candle[] = [];
  for (let at = 0; at + 4 <= levels.length; at++) {
    const members = levels.slice(at, at + 4);
    const high = members.find((each) => isOnTop(each, members, 1));
    const low = high && members.find((each) => each !== high && isOnTop(each, members, -1));
    const [a, b] = members.filter((each) => each !== high && each !== low);
    if (!low) continue;
    const [close, open] = gapBetween(a, b) < gapBetween(b, a) ? [a, b] : [b, a];
    const opensAtLastClose = gapBetween(close, open) < gapBetween(close, close) / 2;
    if (!opensAtLastClose && !changePlaces(a, b)) continue;
    candles.push({ members, close });
    at += 3;
  }
  return candles;
}
