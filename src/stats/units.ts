// Mixing an annual Sharpe ratio with a count of periods is the field's commonest error, so the two do not share a type.
export type PerPeriod = number & { readonly unit: 'per period' };
export type Annual = number & { readonly unit: 'annual' };

export function annualise(sharpe: PerPeriod, periodsPerYear: number): Annual {
  return (sharpe * Math.sqrt(periodsPerYear)) as Annual;
}

export function toPerPeriod(sharpe: Annual, periodsPerYear: number): PerPeriod {
  return (sharpe / Math.sqrt(periodsPerYear)) as PerPeriod;
}

export function ratePerPeriod(annualRate: number, periodsPerYear: number): number {
  return Math.expm1(Math.log1p(annualRate) / periodsPerYear);
}
