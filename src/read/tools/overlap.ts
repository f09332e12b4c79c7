// Trades that are open at the same time ride the same moves, so they are one bet and not several.
import { median } from '../../stats/series/moments';

export interface Trade {
  entry: number;
  exit: number;
  gain: number;
}

/** A few overlaps, as when a position is reversed within a bar, change nothing. */
const MOST_OVERLAPS_IGNORED = 0.1;
/**
 * An account that is never flat would be one bet for ever, so a bet takes no new trades after this many holding periods.
 * Neighbouring bets then share about a tenth of their risk.
 */
const HOLDINGS_A_BET = 3;

/** Each group of overlapping trades as one, which closes with its last. Undefined where trades hardly overlap. */
export function independentBets(trades: Trade[]): Trade[] | undefined {
  const ordered = trades.toSorted((a, b) => a.entry - b.entry);
  const longest = HOLDINGS_A_BET * median(ordered.map(({ entry, exit }) => exit - entry));
  const bets: Trade[] = [];
  for (const trade of ordered) {
    const open = bets.at(-1);
    if (open && trade.entry < open.exit && trade.entry - open.entry <= longest) {
      open.exit = Math.max(open.exit, trade.exit);
      open.gain += trade.gain;
    } else bets.push({ ...trade });
  }
  return trades.length - bets.length > MOST_OVERLAPS_IGNORED * trades.length ? bets : undefined;
}
