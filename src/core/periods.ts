import { refuse } from './refusal';

/** One row a second, around the clock. A frequency that is typed in and higher than this is a slip. */
export const MOST_PERIODS_PER_YEAR = 366 * 86_400;

export function requirePlausibleFrequency(periodsPerYear: number | undefined): void {
  if (periodsPerYear === undefined || !(periodsPerYear > MOST_PERIODS_PER_YEAR)) return;
  refuse('bad-option', `${periodsPerYear} rows a year are more than one a second. Daily rows are 252 or 365 a year.`);
}
