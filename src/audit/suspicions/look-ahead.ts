// Look-ahead that shows in the data: a position that earns the move of the very row that it was computed from.
// A position that was rightly shifted earns its own row's move too, so that alone proves nothing.
import { moments } from '../../stats/series/moments';
import { pair } from '../../stats/series/paired';
import type { Sample } from '../evidence';
import type { Sign } from './suspicion';

/** Returns this close to position times move were earned that way, costs aside. */
const LEAST_FIT = 0.9;
/** A very good forecast calls a move's direction this often. */
const GOOD_HIT_RATE = 0.55;
/** None comes near this. Momentum that includes its own row gives about 75%, and a price over its average 100%. */
const IMPOSSIBLE_HIT_RATE = 0.67;
/** Standard errors by which a figure must pass its mark. */
const SURELY = 2.5;
/** The edge is gone when less than this share of the Sharpe ratio is left. */
const MOST_SHARE_LEFT = 0.25;
const MOST_PAIRS = 200;

function earned(position: Float64Array, moves: Float64Array, delay: number): Float64Array {
  return moves.map((move, row) => position[row - delay] * move);
}

/** How often the position changes in the direction of the move `lag` rows earlier. */
function hitsOf(position: Float64Array, moves: Float64Array, lag: number): { changes: number; hitRate: number } {
  let [changes, hits] = [0, 0];
  for (let row = 1; row < position.length; row++) {
    const agreement = (position[row] - position[row - 1]) * moves[row - lag];
    if (!agreement) continue;
    changes++;
    hits += Number(agreement > 0);
  }
  return { changes, hitRate: changes ? hits / changes : 0.5 };
}

function isBeyondForecast(hitRate: number, changes: number): boolean {
  const error = Math.sqrt((GOOD_HIT_RATE * (1 - GOOD_HIT_RATE)) / changes);
  return hitRate >= IMPOSSIBLE_HIT_RATE && hitRate - GOOD_HIT_RATE > SURELY * error;
}

/** A position that answers the previous row's move, with or against it, was shifted before it was applied. */
function followsEarlierRow(position: Float64Array, moves: Float64Array): boolean {
  const { changes, hitRate } = hitsOf(position, moves, 1);
  return isBeyondForecast(Math.max(hitRate, 1 - hitRate), changes);
}

function followsOwnRow(name: string, position: Float64Array, moves: Float64Array): Sign | null {
  const { changes, hitRate } = hitsOf(position, moves, 0);
  if (!isBeyondForecast(hitRate, changes)) return null;
  return { kind: 'follows-own-row', position: name, changes, hitRate };
}

function signIn(name: string, position: Float64Array, moves: Float64Array, sample: Sample): Sign | null {
  const returns = sample.evidence.returns[sample.auditedInEvidence];
  const [atOnce, later] = [earned(position, moves, 0), earned(position, moves, 1)];
  const fit = pair(returns, atOnce).correlation;
  if (fit < LEAST_FIT || fit <= pair(returns, later).correlation) return null;
  const follows = followsOwnRow(name, position, moves);
  if (follows || followsEarlierRow(position, moves)) return follows;
  const delayed = moments(later).sharpe;
  const lost = moments(atOnce.map((value, row) => value - later[row]));
  const isGone =
    delayed < MOST_SHARE_LEFT * moments(atOnce).sharpe && lost.sharpe * Math.sqrt(lost.observations) > SURELY;
  return isGone ? { kind: 'gone-a-row-later', position: name, delayed: sample.ratio(delayed) } : null;
}

/**
 * With no prices, a position that is sometimes flat still tells: if returns are 0 on just the rows where it is,
 * it earns its own row's move, which is then the return over the position.
 */
function impliedMoves(position: Float64Array, returns: Float64Array): Float64Array | null {
  const exits = [...position.keys()].filter((row) => position[row] === 0 && Math.abs(position[row - 1]) > 0);
  const idle = exits.filter((row) => returns[row] === 0);
  if (idle.length <= LEAST_FIT * exits.length) return null;
  return returns.map((value, row) => (position[row] ? value / position[row] : NaN));
}

export function lookAhead(sample: Sample): Sign | null {
  const { positions = [], assets, benchmark, returns } = sample.evidence;
  const traded = assets ?? (typeof benchmark === 'object' ? (benchmark.parts ?? [benchmark]) : []);
  const examined = positions.slice(0, MOST_PAIRS / Math.max(1, traded.length));
  const signs = examined.flatMap(({ name, values }) => {
    // A score is often traded by its sign.
    const readings = values.some((value) => Math.abs(value) % 1) ? [values, values.map(Math.sign)] : [values];
    const implied = impliedMoves(values, returns[sample.auditedInEvidence]);
    return [
      ...traded.flatMap((asset) => readings.map((position) => signIn(name, position, asset.returns, sample))),
      implied && followsOwnRow(name, values, implied),
    ];
  });
  return signs.find((sign) => sign?.kind === 'follows-own-row') ?? signs.find(Boolean) ?? null;
}
