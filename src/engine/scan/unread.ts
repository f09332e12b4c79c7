// Which files that cannot be read are worth telling of.
import type { Refusal } from '../../core/refusal';

/** Most files with these endings are no results at all. */
const OFTEN_UNRELATED = /\.(?:json|txt|log|xml)$/i;
/** These are often sound, and hold something else. */
const CONTAINER = /\.(?:db|sqlite3?|zip|gz|npy)$/i;
const SPEAKS_OF_RESULTS =
  /sharpe|sortino|calmar|cagr|drawdown|\bp&?n?l\b|pnl|equity|backtest|op_code|[",\t;_ ]returns?["\r\n,\t;]/i;

export function mayHideTrials(path: string, { code }: Refusal, head: () => string): boolean {
  if (code === 'failed') return true;
  if (code === 'no-returns' || code === 'flat' || code === 'ambiguous') return false;
  if (OFTEN_UNRELATED.test(path)) return code !== 'unsupported' && SPEAKS_OF_RESULTS.test(head());
  if (/\.db$/i.test(path) && !head().startsWith('SQLite format 3')) return false;
  return !CONTAINER.test(path) || code !== 'unsupported';
}

export function reasonOf({ code, message }: Refusal): string {
  return code === 'failed' ? `Hurdle failed on this file, through no fault of the file: ${message}` : message;
}
