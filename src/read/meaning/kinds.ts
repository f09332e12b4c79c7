import type { Kind } from '../../core/kinds';

/** Each value against the last one present, or against `start`. */
function steps(values: Float64Array, start: number, step: (now: number, before: number) => number): Float64Array {
  let before = start;
  return values.map((now) => {
    if (Number.isNaN(now)) return NaN;
    const change = step(now, before);
    before = now;
    return change;
  });
}

// After a total loss there is nothing left to earn a return on.
const growth = (now: number, before: number): number => (before > 0 ? now / before - 1 : NaN);

export function toReturns(values: Float64Array, kind: Kind): Float64Array {
  switch (kind) {
    case 'returns':
    case 'pnl':
    case 'trades':
      return values;
    case 'percent':
      return values.map((value) => value / 100);
    case 'bps':
      return values.map((value) => value / 10_000);
    case 'log':
      return values.map(Math.expm1);
    case 'gross':
      return values.map((value) => value - 1);
    case 'prices':
    case 'equity':
      return steps(values, NaN, growth);
    case 'cumulative':
      return steps(values, 0, (now, before) => growth(1 + now, 1 + before));
    case 'cumulative-percent':
      return steps(values, 0, (now, before) => growth(100 + now, 100 + before));
    case 'cumulative-log':
      return steps(values, 0, (now, before) => Math.expm1(now - before));
    case 'cumulative-pnl':
      return steps(values, 0, (now, before) => now - before);
  }
}
