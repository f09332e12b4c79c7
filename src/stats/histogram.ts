export interface Bin {
  /** The middle of the bin. */
  at: number;
  share: number;
}

/** Equal bins from `low` to `high`, filled from a distribution function. The end bins take the tails. */
export function histogram(low: number, high: number, bins: number, shareBelow: (edge: number) => number): Bin[] {
  const width = (high - low) / bins;
  const below = Array.from({ length: bins + 1 }, (_, edge) =>
    edge % bins ? shareBelow(low + edge * width) : edge / bins,
  );
  return below
    .slice(1)
    .map((share, bin) => ({ at: low + (bin + 0.5) * width, share: Math.max(0, share - below[bin]) }));
}
