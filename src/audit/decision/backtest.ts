// Evidence as the verdict takes it: after costs, and without its unseen rows.
import { refuse } from '../../core/refusal';
import type { Evidence, NamedReturns } from '../evidence';
import { atCost, requireCost } from './costs';

export function afterCosts(evidence: Evidence): Evidence {
  const { returns, trading, costBps } = evidence;
  if (costBps === undefined) return evidence;
  requireCost(costBps);
  const charged = returns.map((values, column) => {
    const own = trading?.[column];
    return own ? atCost(values, own, costBps) : ([values, undefined] as const);
  });
  return { ...evidence, returns: charged.map(([values]) => values), trading: charged.map(([, own]) => own) };
}

/** The rows from `start` up to, and without, `end`, of everything that has a value a row. */
export function rowsOfEvidence(evidence: Evidence, start: number, end?: number): Evidence {
  const { benchmark, regimes } = evidence;
  const cut = (values: Float64Array): Float64Array => values.subarray(start, end);
  const cutReturns = <Named extends NamedReturns>(named: Named): Named => ({ ...named, returns: cut(named.returns) });
  return {
    ...evidence,
    returns: evidence.returns.map(cut),
    times: evidence.times?.slice(start, end),
    windows: evidence.windows?.slice(start, end),
    regimes: regimes && { ...regimes, ofRow: regimes.ofRow.slice(start, end) },
    benchmark:
      typeof benchmark === 'object' ? { ...cutReturns(benchmark), parts: benchmark.parts?.map(cutReturns) } : benchmark,
    positions: evidence.positions?.map((position) => ({ ...position, values: cut(position.values) })),
    assets: evidence.assets?.map(cutReturns),
    trading: evidence.trading?.map((own) => own && { ...own, traded: cut(own.traded) }),
  };
}

export function backtestOf(evidence: Evidence): Evidence {
  const { unseen, returns } = evidence;
  if (!unseen) return evidence;
  const rows = returns[0]?.length ?? 0;
  if (!(Number.isInteger(unseen.row) && unseen.row >= 2 && unseen.row <= rows)) {
    refuse('bad-option', `The first unseen row must be from 2 to ${rows}, counted from 0, and not ${unseen.row}.`);
  }
  if (unseen.looks !== undefined && !(Number.isInteger(unseen.looks) && unseen.looks >= 1)) {
    refuse('bad-option', `looks must be a whole number of at least 1, not ${unseen.looks}.`);
  }
  return rowsOfEvidence(evidence, 0, unseen.row);
}
