export interface EquityCurve {
  /** The gain so far at each row: a fraction when compounded, else in the returns' own unit. */
  gains: Float64Array;
  /** The deepest fall from a peak, in the same unit. */
  drawdown: number;
}

export function equityCurve(returns: Float64Array, compound: boolean): EquityCurve {
  let [level, peak, drawdown] = [1, 1, 0];
  const gains = returns.map((value) => {
    const change = value || 0;
    // Wealth stops at 0, and at a size that JSON can still hold.
    level = compound ? Math.min(1e300, level * Math.max(0, 1 + change)) : level + change;
    peak = Math.max(peak, level);
    drawdown = Math.max(drawdown, compound ? 1 - level / peak : peak - level);
    return level - 1;
  });
  return { gains, drawdown };
}
