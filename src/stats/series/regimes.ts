import { countBelow, quantile } from './moments';

/** The regime of each row as an index into `names`, or -1 where none is known. */
export interface Regimes {
  names: string[];
  /** The levels that each covers, in words, where the edges are fixed. */
  ranges?: string[];
  ofRow: Int32Array;
}

const DAY = 86_400_000;
const VIX_EDGES = [15, 25, 35];
// A level older than a month says nothing about the row: the file has ended, or has a hole.
const STALE_DAYS = 35;

/** For each time, the last of the ascending `dates` on an earlier day, or -1. A close is not known during its own day. */
export function lastKnownBefore(times: Float64Array, dates: Float64Array): Int32Array {
  return Int32Array.from(times, (time) => {
    const last = countBelow(dates, Math.floor(time / DAY) * DAY) - 1;
    return time - dates[last] <= STALE_DAYS * DAY ? last : -1;
  });
}

/** `levels` holds the level known before each row. */
export function vixRegimes(levels: Float64Array): Regimes {
  const [low, middle, high] = VIX_EDGES;
  return {
    names: ['calm', 'elevated', 'stressed', 'spike'],
    ranges: [`under ${low}`, `${low} to ${middle}`, `${middle} to ${high}`, `${high} and over`],
    ofRow: Int32Array.from(levels, (level) => (level >= 0 ? VIX_EDGES.filter((edge) => level >= edge).length : -1)),
  };
}

/** Terciles of the deviation over the `window` returns before each row. The edges, too, come from earlier rows only. */
export function volatilityRegimes(returns: Float64Array, window: number): Regimes {
  const ofRow = new Int32Array(returns.length).fill(-1);
  const [past, variances] = [new Float64Array(returns.length), new Float64Array(returns.length)];
  let [seen, measured, sum, squares, low, high, nextEdges] = [0, 0, 0, 0, 0, 0, window];
  for (let row = 0; row < returns.length; row++) {
    if (Number.isNaN(returns[row])) continue;
    if (seen >= window) {
      const variance = (variances[measured++] = Math.max(0, squares - (sum * sum) / window));
      if (measured === nextEdges) {
        const sorted = variances.slice(0, measured).sort();
        [low, high, nextEdges] = [quantile(sorted, 1 / 3), quantile(sorted, 2 / 3), Math.ceil(measured * 1.25)];
      }
      if (measured >= window) ofRow[row] = variance <= low ? 0 : variance <= high ? 1 : 2;
      sum -= past[seen - window];
      squares -= past[seen - window] ** 2;
    }
    past[seen++] = returns[row];
    sum += returns[row];
    squares += returns[row] ** 2;
  }
  return { names: ['low volatility', 'medium volatility', 'high volatility'], ofRow };
}

export function labelRegimes(labels: (string | undefined)[]): Regimes {
  const indices = new Map<string, number>();
  for (const label of labels) if (label && !indices.has(label)) indices.set(label, indices.size);
  return { names: [...indices.keys()], ofRow: Int32Array.from(labels, (label) => indices.get(label ?? '') ?? -1) };
}
