// The values of the `benchmark` correction that name no column and no file.

export const NO_BENCHMARK = 'none';

export function cashBenchmark(annualRate: number): string {
  return `cash:${+annualRate.toPrecision(12)}`;
}

/** The annual rate in "cash:0.04" or "cash:4%": NaN where it is no number, and undefined for any other name. */
export function cashRateOf(name: string): number | undefined {
  const match = /^cash:(.*?)(%?)$/.exec(name);
  if (!match) return undefined;
  return match[1].trim() ? Number(match[1]) / (match[2] ? 100 : 1) : NaN;
}
