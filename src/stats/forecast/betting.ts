// A test that holds however often it is read: testing by betting (Shafer 2021; Waudby-Smith and Ramdas 2024).
//
// Each row, a gambler stakes a share of their wealth on the return being above the null's mean. If the null is true the
// game is at best fair, and by Ville's inequality the wealth ever reaches 1/α with a chance of at most α. The e-value
// is the average wealth of gamblers with different stakes.
import type { Moments } from '../series/moments';

export interface Gambler {
  /** The share of wealth won on a move of one deviation. The best stake is about the per-period Sharpe ratio. */
  stake: number;
  wealth: number;
}

/** The annual Sharpe ratios that the gamblers bet on. */
const EDGES = [0.5, 1, 1.5, 2, 3, 4.5];
/** A larger stake would be wiped out by an ordinary bad month. */
const MOST_STAKE = 0.35;
/** The backtest's volatility weighs as much as this many new rows, so that trading at another size is soon learnt. */
const ROWS_OF_BACKTEST = 10;
const MOST_MEMORY = 0.9;
const MOST_WEALTH = 1e100;

/**
 * The new returns in units of their deviation, with the backtest's autocorrelation taken out. A row's scale comes from
 * earlier rows only, which keeps the game fair. `sharpe` is the null's, per period: it is taken off each move.
 */
export function movesOf(returns: Float64Array, backtest: Moments, sharpe = 0): Float64Array {
  const memory = Math.min(MOST_MEMORY, Math.max(0, backtest.autocorrelation));
  const freshShare = Math.sqrt(1 - memory ** 2);
  const drift = (sharpe * (1 - memory)) / freshShare;
  let squares = ROWS_OF_BACKTEST * backtest.deviation ** 2;
  const moves = new Float64Array(returns.length);
  for (let row = 0, previous = 0; row < returns.length; previous = returns[row++]) {
    const deviation = Math.sqrt(squares / (ROWS_OF_BACKTEST + row));
    moves[row] = (returns[row] - memory * previous) / (deviation * freshShare) - drift;
    squares += returns[row] ** 2;
  }
  return moves;
}

/** Bets that the moves' mean is on this side of 0. */
export function betOn(moves: Float64Array, periodsPerYear: number, side: 'above' | 'below' = 'above'): Gambler[] {
  const sign = side === 'above' ? 1 : -1;
  return EDGES.map((edge) => {
    const stake = Math.min(MOST_STAKE, edge / Math.sqrt(periodsPerYear));
    let wealth = 1;
    for (let row = 0; row < moves.length; row++) {
      wealth *= 1 + sign * stake * moves[row];
      if (wealth < 0) wealth = 0;
      if (wealth > MOST_WEALTH) wealth = MOST_WEALTH;
    }
    return { stake, wealth };
  });
}

export function eValueOf(gamblers: Gambler[]): number {
  return gamblers.reduce((sum, { wealth }) => sum + wealth / gamblers.length, 0);
}

/** The further rows after which the e-value typically reaches `target`, if moves have this mean. Null for never. */
export function rowsToReach(target: number, gamblers: Gambler[], mean: number, mostRows: number): number | null {
  const after = (rows: number): number =>
    eValueOf(
      gamblers.map(({ stake, wealth }) => ({
        stake,
        wealth: wealth && wealth * Math.exp(rows * (stake * mean - (stake * stake) / 2)),
      })),
    );
  for (let rows = 1; rows <= mostRows; rows = Math.ceil(rows * 1.03)) if (after(rows) >= target) return rows;
  return null;
}
