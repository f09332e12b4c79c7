// Operations along time: shifts, changes, windows, fills, and slower bars.
import { constantOf, typicalOf } from '../evaluator/linear';
import type { Run } from '../evaluator/run';
import { linearOf, type Value } from '../evaluator/values';
import { textOf, type Place } from '../syntax/tree';
import { moveBetween } from './arithmetic';
import {
  advanced,
  advancedAt,
  asSeries,
  derived,
  newestOf,
  pooled,
  unaligned,
  withPeek,
  type Fix,
  type Peek,
  type PeekKind,
  type Timing,
} from './timing';
import { excuse } from './uses';

/** A slow bar spans more fast ones than any small lag undoes. */
const SLOW_BAR_LEAD = 4;

export function inTime(timing: Timing): Timing {
  return { ...asSeries(timing), temporal: true };
}

/** pandas' `shift(periods)`, where a positive number lags. */
export function shifted(run: Run, timing: Timing, periods: Value, at: Place): Timing {
  const linear = linearOf(periods);
  const lag = linear && typicalOf(linear);
  // Within a window that ends at the loop's row, there is no later row to reach.
  if (!linear || lag === undefined || (timing.cursor && lag < 0)) return unaligned(inTime(timing));
  const moved = advancedAt(inTime(timing), -lag, 'negative-shift', at);
  if (lag <= 0) return moved;
  // A lag of unknown length is taken to be the right one.
  const isUndone = ({ sample, dormant }: Peek): boolean => !sample && (dormant || constantOf(linear) === undefined);
  const undone = moved.peeks.filter((peek) => isUndone(peek) || peek.lead <= 0);
  // `if offset: line = line.shift(offset)` is an option that a caller may leave out.
  const isOptional =
    constantOf(linear) === undefined && run.path.some((step) => step.kind === 'guard' && !step.settled);
  if (!isOptional) excuse(run, undone);
  return { ...moved, peeks: moved.peeks.filter((peek) => !isUndone(peek)) };
}

/** `diff(periods)` and `pct_change(periods)`. */
export function changed(timing: Timing, periods: Value, at: Place): Timing {
  const linear = linearOf(periods);
  const lag = linear && typicalOf(linear);
  if (lag === undefined || (timing.cursor && lag < 0)) return unaligned(inTime(timing));
  const now = inTime(timing);
  const before = advancedAt(now, -lag, 'negative-shift', at);
  return {
    ...pooled(now, before),
    covers: moveBetween(now, before, false),
    stance: undefined,
    judgesReturn: undefined,
  };
}

/** Anything over a trailing window knows what the window's last row does. */
export function trailing(timing: Timing): Timing {
  return { ...derived(inTime(timing)), judgesReturn: undefined };
}

/** The value also knows `bars` later rows. A price that does is no longer the price at one time. */
export function reaching(timing: Timing, bars: number, peek: { kind: PeekKind; at: Place; fix?: Fix }): Timing {
  if (timing.cursor) return timing;
  const ahead = advanced(timing, bars);
  const lead = Math.max(newestOf(ahead), newestOf(timing) === -Infinity ? bars : -Infinity);
  const moved = { ...timing, newest: ahead.newest, peeks: ahead.peeks };
  return withPeek(moved, { ...peek, lead });
}

/** `x[::-1]`. Loaded rows are reversed to put them in order. A window between two reversals looks ahead. */
export function reversed(timing: Timing, at: Place): Timing {
  if (/::-1\][^]*\.(?:rolling|cum|expanding|ewm)[^]*::-1\]$/.test(textOf(at)))
    return reaching(timing, 1, { kind: 'centred-window', at });
  return timing.level === undefined || timing.cursor ? unaligned(timing) : timing;
}

/** A gap takes a later value. Which rows are gaps is unknown, so the value's usual timing stands beside the peek. */
export function filledBackward(timing: Timing, at: Place, fix?: Fix): Timing {
  const newest = newestOf(timing);
  const isPrice = timing.level !== undefined;
  // After a forward fill only the first rows are missing, and a price that is flat there earns nothing.
  if (timing.cursor || newest === -Infinity || (timing.filled && isPrice)) return timing;
  const slight = timing.filled || !timing.gapped;
  return withPeek(asSeries(timing), { kind: 'backward-fill', at, lead: Math.max(newest, 0) + 1, slight, fix });
}

/** Slow bars as they are laid along faster rows. */
export function spreadOverFastRows(timing: Timing): Timing {
  const woken = (peek: Peek): Peek => (peek.dormant ? { ...peek, dormant: false, lead: SLOW_BAR_LEAD } : peek);
  // A week that ends on Sunday reaches its first fast row on Monday.
  const laid = timing.resampled === 'weekend' ? advanced(timing, -1) : timing;
  return { ...derived(laid), peeks: laid.peeks.map(woken), resampled: undefined };
}

export function stampedAtStart(timing: Timing, at: Place, slight = false): Timing {
  if (timing.cursor || newestOf(timing) < 0) return timing;
  return withPeek(timing, { kind: 'slower-timeframe', at, lead: 1, dormant: true, slight });
}

/** The stamps were moved by hand, presumably to the bars' ends. */
export function restamped(timing: Timing): Timing {
  return timing.resampled ? { ...timing, newest: {}, peeks: timing.peeks.filter(({ dormant }) => !dormant) } : timing;
}
