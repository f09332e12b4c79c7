// Filling and dropping missing values.
import { symbol } from '../evaluator/linear';
import { argument, mapTiming, timingOf, type Arguments, type Data, type Value } from '../evaluator/values';
import { keywordFix, methodFix } from '../timing/fixes';
import { withEndsMoved } from '../timing/rows';
import { filledBackward } from '../timing/shifts';
import { derived, newestOf, pooled, TIMELESS, type Timing } from '../timing/timing';
import { isAcrossColumns } from './axes';

export function fillMethodOf(method: Value | undefined): 'forward' | 'backward' | undefined {
  if (method === 'ffill' || method === 'pad') return 'forward';
  return method === 'bfill' || method === 'backfill' || method === 'nearest' ? 'backward' : undefined;
}

function filledForward(timing: Timing): Timing {
  return { ...timing, filled: true, stored: undefined };
}

export function filledWith(data: Data, value: Value | undefined): Data {
  const filler = timingOf(value);
  if (!filler.peeks.length && newestOf(filler) === -Infinity) return mapTiming(data, (timing) => timing);
  // A filler reaches only the rows that were missing.
  const peeks = filler.peeks.map((peek) => ({ ...peek, slight: true }));
  return mapTiming(data, (timing) => ({ ...timing, peeks: pooled(timing, { ...TIMELESS, peeks }).peeks }));
}

export function filled(data: Data, name: string, args: Arguments): Data {
  const { at } = args;
  if (isAcrossColumns(args, Infinity)) return mapTiming(data, derived);
  const method = name === 'interpolate' ? (argument(args, 0, 'method') ?? 'linear') : args.named.get('method');
  const direction = fillMethodOf(name) ?? fillMethodOf(method);
  if (direction === 'forward') return mapTiming(data, filledForward);
  if (!direction && !(name === 'interpolate' && typeof method === 'string'))
    return filledWith(data, argument(args, 0, 'value'));
  const title = 'Fill forward';
  const isBare = name !== 'interpolate' || (!args.positional.length && !args.named.size);
  const fix = name === 'fillna' ? keywordFix(title, args, 'method', "'ffill'") : methodFix(title, args, 'ffill');
  return mapTiming(data, (timing) => filledBackward(timing, at, isBare ? fix : undefined));
}

/** Dropping rows moves the first by an unknown number, and the last by as many as a label looks ahead. */
export function withoutMissing(data: Data): Data {
  const lost = symbol();
  const ahead = Math.ceil(Math.max(0, newestOf(timingOf(data))));
  return mapTiming(data, (timing) => withEndsMoved(timing, lost, -ahead));
}
