import type { Figure, Ratio } from '../audit/report';
import { count, plural } from '../core/plural';

export { count, plural };

export function decimal(value: number, places = 2): string {
  return value
    .toFixed(places)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
}

/** Never rounds a probability to certainty. */
export function share(value: number): string {
  if (value < 0.001) return '<0.1%';
  if (value > 0.999) return '>99.9%';
  return `${(100 * value).toFixed(value < 0.1 || value > 0.9 ? 1 : 0)}%`;
}

export function percent(value: number): string {
  return `${decimal(100 * value, 0)}%`;
}

/** The annual figure where there is one. */
export function shown({ annual, perPeriod }: Ratio): number {
  return annual ?? perPeriod;
}

export function sharpe(ratio: Ratio): string {
  return decimal(shown(ratio), ratio.annual === null ? 3 : 2);
}

export function sharpeUnit({ annual }: Ratio): string {
  return annual === null ? 'per period' : 'annual';
}

export function years(value: number): string {
  if (value > 1000) return 'over 1,000 years';
  if (value < 1.5) return plural(Math.max(1, Math.ceil(12 * value)), 'month');
  return `${value < 10 ? value.toFixed(1) : count(value)} years`;
}

export function duration(periods: number, periodsPerYear: number | null): string {
  return periodsPerYear
    ? years(periods / periodsPerYear)
    : periods > 1e9
      ? 'over a billion rows'
      : plural(periods, 'row');
}

/** A return, with more places where it is under 0.1%. */
export function rate(value: number): string {
  const places = value && Math.abs(value) < 0.001 ? 3 : 1;
  return value ? `${decimal(100 * value, places)}%` : '0%';
}

export function amount(value: number): string {
  return Math.abs(value) < 1000 ? decimal(value) : `${value < 0 ? '−' : ''}${count(Math.abs(value))}`;
}

export function figure(value: Figure): string {
  if ('sharpe' in value) return sharpe(value.sharpe);
  if ('share' in value) return share(value.share);
  if ('rate' in value) return rate(value.rate);
  return 'number' in value ? amount(value.number) : count(value.count);
}
