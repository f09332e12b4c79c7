/** What a column can hold, with the words that the dashboard shows for it. */
export const KINDS = {
  returns: 'simple returns',
  percent: 'returns in percent',
  bps: 'returns in basis points',
  log: 'log returns',
  gross: 'gross returns (1 + r)',
  cumulative: 'cumulative returns',
  'cumulative-percent': 'cumulative returns in percent',
  'cumulative-log': 'cumulative log returns',
  prices: 'prices',
  equity: 'equity',
  pnl: 'money P&L',
  'cumulative-pnl': 'cumulative money P&L',
  trades: 'trades',
} as const;

export type Kind = keyof typeof KINDS;

/** Money and trades are audited as they are, since the Sharpe ratio has no unit. */
export function isAdditive(kind: Kind): boolean {
  return kind === 'pnl' || kind === 'cumulative-pnl' || kind === 'trades';
}

export function isLevel(kind: Kind): boolean {
  return kind === 'prices' || kind === 'equity';
}
