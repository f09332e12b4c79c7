// The timing of `left operator right`: where prices become returns, and returns become earnings.
import type { Run } from '../evaluator/run';
import { timingOf, type Value } from '../evaluator/values';
import { textOf, type Expression, type Place } from '../syntax/tree';
import { confirm, earned, isTradable } from './earnings';
import {
  aligned,
  AT_OPEN,
  decided,
  derived,
  newestOf,
  pooled,
  sameSource,
  unaligned,
  type Span,
  type Timing,
} from './timing';

export const COMPARISON = /^(?:[<>]=?|[=!]=|(?:not )?in|is(?: not)?)$/;
const LOGICAL = /^(?:[&|^]|and|or)$/;

/** Where an operation stands, and its operands' code if they may be edited. */
export interface Site {
  at: Place;
  operands?: [Expression | undefined, Expression | undefined];
}

function sharedSources(left: Timing, right: Timing): string[] {
  const others = Object.keys(right.newest);
  return Object.keys(left.newest).filter((source) => others.some((other) => sameSource(source, other)));
}

/** The move between two times of one price. */
export function moveBetween(left: Timing, right: Timing, gross: boolean): Span | undefined {
  if (left.level === undefined || right.level === undefined || left.level === right.level) return undefined;
  const sources = sharedSources(left, right);
  if (!sources.length) return undefined;
  return { from: Math.min(left.level, right.level), to: Math.max(left.level, right.level), sources, gross };
}

/** A price stays one when it is scaled, or mixed with others of the same time into a spread. */
function levelOf(left: Timing, right: Timing): number | undefined {
  if (left.level === right.level) return left.level;
  const isFactor = (timing: Timing): boolean =>
    !timing.cursor && (timing.rows?.assumed ?? newestOf(timing) === -Infinity);
  if (isFactor(right) && left.level !== undefined) return left.level;
  return isFactor(left) ? right.level : undefined;
}

function spanOfSum(left: Timing, right: Timing, addsOne: boolean): Span | undefined {
  const [first, second] = [left.covers, right.covers];
  if (first && second) {
    const sources = [...new Set([...first.sources, ...second.sources])];
    const isEarned = first.earned || second.earned;
    const from = isEarned ? Math.max(first.from, second.from) : Math.min(first.from, second.from);
    return { from, to: Math.max(first.to, second.to), sources, earned: isEarned };
  }
  const span = first ?? second;
  if (span && addsOne) return { ...span, gross: !span.gross };
  // Less a cost or the risk-free rate it is still a return. Less its own moving average it is an indicator.
  return span?.earned || !sharedSources(left, right).length ? span : undefined;
}

function productOf(run: Run, left: Timing, right: Timing, { at, operands }: Site): Timing {
  if (left.amount && right.level !== undefined && newestOf(right) === newestOf(left)) return left.amount;
  const [leftIsReturn, rightIsReturn] = [isTradable(left.covers), isTradable(right.covers)];
  if (rightIsReturn && !leftIsReturn) return earned(run, left, right, at, operands?.[0]);
  if (leftIsReturn && !rightIsReturn) return earned(run, right, left, at, operands?.[1]);
  for (const side of [left, right]) if (side.covers?.gross) confirm(run, side, 'compounded');
  // A holding times its price is the same holding, in money.
  const [holding, price] = left.stance === 'named' ? [left, right] : [right, left];
  if (holding.stance === 'named' && price.level !== undefined && !price.stance)
    return pooled(holding, { ...price, newest: {} });
  return { ...pooled(left, right), level: levelOf(left, right) };
}

function comparisonOf(left: Timing, right: Timing): Timing {
  const both = decided(pooled(left, right));
  const judgesReturn = both.judgesReturn || isTradable(left.covers) || isTradable(right.covers);
  const move = moveBetween(left, right, false) ?? left.covers ?? right.covers;
  const isAhead = move !== undefined && move.from >= AT_OPEN && move.to > 0 && !left.cursor;
  return {
    ...both,
    judgesReturn,
    peeks: isAhead ? both.peeks.map((peek) => ({ ...peek, likeLabel: true })) : both.peeks,
  };
}

export function timingOfOperation(run: Run, operator: string, values: [Value, Value], site: Site): Timing {
  const [left, right] = aligned(timingOf(values[0]), timingOf(values[1]));
  const both = pooled(left, right);
  if (LOGICAL.test(operator)) return { ...both, stance: 'decided' };
  // A hit rate.
  if (COMPARISON.test(operator) && values[1] === 0) confirm(run, left, 'added');
  if (COMPARISON.test(operator)) return comparisonOf(left, right);
  if (operator === '*' || operator === '@') return productOf(run, left, right, site);
  const move = operator === '-' || operator === '/' ? moveBetween(left, right, operator === '/') : undefined;
  if (move) return { ...both, covers: move, stance: undefined };
  // Statistics over their own total are weights.
  if (operator === '/' && !both.rows && both.peeks.length && /\/.*\bsum\(/.test(textOf(site.at)))
    return { ...both, stance: 'weights' };
  if (operator === '/') {
    const amount = right.level !== undefined && right.cursor ? derived(left) : undefined;
    return { ...both, level: levelOf(left, right), covers: right.covers ? undefined : left.covers, amount };
  }
  if (operator !== '+' && operator !== '-') return derived(both);
  // A sum less its last term no longer knows it.
  const losesLast = operator === '-' && left.summed && !right.summed && newestOf(left) === newestOf(right);
  if (losesLast) return unaligned(both);
  const covers = spanOfSum(left, right, values.includes(1));
  const sum = { ...both, level: levelOf(left, right), covers, stance: covers ? undefined : both.stance };
  if (!sum.cursor) return sum;
  confirm(run, sum, 'added');
  // `capital += profit` makes a balance, which is no return.
  return /^[^=]*\+=/.test(textOf(site.at)) ? derived(sum) : sum;
}

/** `np.where(condition, ifTrue, ifFalse)`. A return on one side and nothing on the other is a position in it. */
export function timingOfChoice(run: Run, values: [Value, Value, Value], at: Place, isOpposite = false): Timing {
  const [ifTrue, ifFalse] = aligned(timingOf(values[1]), timingOf(values[2]));
  const sides = pooled(ifTrue, ifFalse);
  const span = ifTrue.covers ?? ifFalse.covers;
  const [condition, chosen] = aligned(timingOf(values[0]), { ...sides, covers: span });
  const isFlatOrReversed = isOpposite || values[1] === 0 || values[2] === 0;
  if (span && !span.earned && isFlatOrReversed) return earned(run, decided(condition), chosen, at);
  const both = pooled(chosen, condition);
  if (span) return { ...both, covers: span, stance: undefined, judgesReturn: undefined };
  const isTwoSided = values[1] === -1 || values[2] === -1;
  return { ...decided(both), judgesReturn: both.judgesReturn && !isTwoSided };
}
