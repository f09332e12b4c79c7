// A position times a return: the position may know no bar after the one where the return starts.
import { constantOf, minus } from '../evaluator/linear';
import type { Run } from '../evaluator/run';
import type { Expression, Place } from '../syntax/tree';
import { lagFix } from './fixes';
import {
  derived,
  isSeries,
  newestOf,
  outlasts,
  pooled,
  reachesEnd,
  type Fix,
  type Leak,
  type Peek,
  type Rows,
  type Span,
  type Suspicion,
  type Timing,
} from './timing';

/** From one close to the next, or from an open to the close after the next. Longer trailing spans are momentum. */
const LONGEST_BAR = 1.5;

export function isTradable(span: Span | undefined): span is Span {
  if (!span || span.gross) return false;
  return Boolean(span.earned) || span.to > 0 || span.to - span.from <= LONGEST_BAR;
}

/** The peeks that let a value know a bar after `now`. */
export function peeksAfter(timing: Timing, now: number, rows = timing.rows): Peek[] {
  return timing.peeks.filter(({ kind, lead, sample, dormant }) => {
    if (!sample) return !dormant && lead > now;
    if (!timing.temporal || !outlasts(sample, rows)) return false;
    // A model that is run on its training part alone is known to be in sample.
    return kind === 'whole-sample' || reachesEnd(sample);
  });
}

export function leakOf(peeks: Peek[], use: Leak['use'], at: Place): Leak {
  const { kind } = peeks.find(({ slight }) => !slight) ?? peeks[0];
  const blamed = peeks.filter((peek) => peek.kind === kind);
  return {
    kind,
    at,
    use,
    origins: [...new Set(blamed.map((peek) => peek.at))],
    sure: blamed.some(({ slight }) => !slight),
    fixes: [...new Set(blamed.flatMap(({ fix }) => fix ?? []))],
  };
}

export function splitLeak(at: Place, fix: Fix | undefined): Leak {
  return { kind: 'shuffled-split', at, use: 'split', origins: [], sure: true, fixes: fix ? [fix] : [] };
}

export function report(run: Run, leak: Leak): void {
  if (!run.counting) run.notes.leaks.add(leak);
}

/** The timing of a value that a leak has gone into, so that an audit can tell which results it reaches. */
export function tainted(timing: Timing, leak: Leak): Timing {
  return { ...timing, suspicions: [{ leak, likely: true }, ...timing.suspicions] };
}

export function startTogether(sample: Rows, rows: Rows | undefined): boolean {
  return rows?.table === sample.table && (constantOf(minus(rows.from, sample.from)) ?? Infinity) <= 1;
}

function suspicionOf(
  position: Timing,
  product: Timing,
  span: Span,
  at: Place,
  factor?: Expression,
): Suspicion | undefined {
  const { stance } = position;
  if (position.judgesReturn && (stance !== 'named' || span.earned)) return undefined;
  // In a loop, earlier earnings are a balance, which is multiplied by all manner of things.
  if (span.earned && product.cursor && !stance) return undefined;
  // A beta or a scale from the whole sample is how results are reported. Only weights are a position.
  const isStatistic = !position.rows && newestOf(position) === -Infinity;
  const unlessAlone = isStatistic && stance !== 'weights' && stance !== 'named';
  const likely = stance !== undefined || isStatistic;
  // Today's holdings over past returns are a measure of risk, and no backtest.
  const isHeldToday = ({ kind }: Peek): boolean => isStatistic && kind === 'later-row';
  const known = { ...position, temporal: product.temporal };
  const peeks = peeksAfter(known, span.from, product.rows).filter((peek) => !isHeldToday(peek));
  const newest = newestOf(position, span.sources);
  const isPrice = position.level !== undefined && !stance;
  const knowsBar = newest > span.from && !isPrice;
  const explained = peeks.some(({ slight, sample, lead }) => !slight && !sample && lead >= newest);
  if (knowsBar && !explained) {
    const oneLagMends = isSeries(position) && !position.positional && newest - 1 <= span.from;
    const fixes = factor && oneLagMends ? [lagFix(factor)] : [];
    const origins = position.decidedAt ? [position.decidedAt] : [];
    return { leak: { kind: 'same-bar', at, use: 'position', origins, sure: true, fixes }, likely };
  }
  if (peeks.length) return { leak: leakOf(peeks, 'position', at), likely, unlessAlone };
  const trained = position.peeks.find(({ kind }) => kind === 'scored-on-training');
  if (!trained?.sample || !product.temporal || !product.rows || !reachesEnd(product.rows)) return undefined;
  if (!startTogether(trained.sample, product.rows)) return undefined;
  return { leak: leakOf([trained], 'position', at), likely, unlessCut: trained.sample };
}

/** What a position makes of a return. The two are aligned. `factor` is the position's code, where it can be lagged. */
export function earned(run: Run, position: Timing, returns: Timing, at: Place, factor?: Expression): Timing {
  const span = returns.covers;
  // A product within the position was an indicator, unless it has been reported already.
  const suspicions = position.suspicions.filter(({ leak }) => run.notes.leaks.has(leak));
  const both = pooled(returns, { ...position, suspicions });
  if (!isTradable(span)) return derived(both);
  const holds = position.stance !== undefined || isSeries(position) || position.cursor !== undefined;
  const covers = { ...span, earned: span.earned || holds };
  const product: Timing = { ...both, covers, stance: undefined, judgesReturn: undefined };
  if (position.stance === 'named') run.notes.backtests = true;
  const suspicion = suspicionOf(position, product, span, at, factor);
  if (!suspicion) return product;
  if (position.stance === 'named' && !suspicion.unlessCut) report(run, suspicion.leak);
  return { ...product, suspicions: [suspicion, ...product.suspicions] };
}

/**
 * Later use shows that a product is a strategy's return, and not an indicator such as `volume * change`.
 * Being added up is weak evidence. Being compounded, measured for volatility, or named `strategy` or `pnl`, is strong.
 */
export function confirm(run: Run, timing: Timing, evidence: 'added' | 'named' | 'compounded'): void {
  if (!timing.covers || !(timing.covers.earned || timing.suspicions.length)) return;
  if (evidence !== 'added') run.notes.backtests = true;
  for (const { leak, likely, unlessCut, unlessAlone } of timing.suspicions) {
    if (unlessAlone || leak.use !== 'position') continue;
    if (unlessCut && (evidence === 'named' || !startTogether(unlessCut, timing.rows))) continue;
    if (likely || evidence !== 'added') report(run, leak);
  }
}
