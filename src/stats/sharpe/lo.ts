// Annualising a Sharpe ratio when returns have memory (Lo 2002).

/** Stands in for √q. `autocorrelations[0]` is lag 1. Null where the estimates imply no positive variance. */
export function loFactor(periodsPerYear: number, autocorrelations: number[]): number | null {
  const q = periodsPerYear;
  const variance = autocorrelations.reduce((sum, rho, index) => sum + 2 * Math.max(0, q - index - 1) * rho, q);
  return variance > 0 ? q / Math.sqrt(variance) : null;
}

export function autocorrelations(values: Float64Array, mean: number, lags: number): number[] {
  const covariance = (lag: number): number => {
    let sum = 0;
    for (let row = lag; row < values.length; row++) sum += (values[row] - mean) * (values[row - lag] - mean);
    return sum;
  };
  const variance = covariance(0);
  return Array.from({ length: lags }, (_, index) => covariance(index + 1) / variance);
}
