// Times are milliseconds since 1970, on the clock that the file shows.
import { median } from '../../../stats/series/moments';

/** A time on the file's clock, and that clock's offset from UTC. */
export interface Stamp {
  clock: number;
  offset: number;
}

export const DAY = 86_400_000;
/** Excel numbers days from the end of 1899. */
export const EXCEL_DAY_OF_1970 = 25_569;

const FIRST_YEAR = 1600;
const LAST_YEAR = 2300;
/** Filled as months are met: Date.UTC is the slowest part of reading a date. */
const MONTH_STARTS = new Float64Array(12 * (LAST_YEAR - FIRST_YEAR + 1));

/** NaN for a day that the calendar does not have. */
export function calendarDay(year: number, month: number, day: number): number {
  if (!(year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12 && day >= 1)) return NaN;
  const place = 12 * (year - FIRST_YEAR) + month - 1;
  const time = (MONTH_STARTS[place] ||= Date.UTC(year, month - 1, 1)) + (day - 1) * DAY;
  return day <= 28 || time < Date.UTC(year, month, 1) ? time : NaN;
}

/** NaN for a time that the clock does not have. */
export function timeOfDay(hour: number, minute: number, second: number): number {
  return hour <= 24 && minute <= 59 && second < 61 ? (hour * 3600 + minute * 60 + second) * 1000 : NaN;
}

/** As in POSIX, 68 is 2068 and 69 is 1969. */
export function fullYear(year: number): number {
  if (year >= 100) return year;
  return year < 69 ? 2000 + year : 1900 + year;
}

/** The changes from each time to the next, without gaps and repeats. */
export function stepsOf(times: ArrayLike<number>): number[] {
  const steps: number[] = [];
  for (let row = 0, previous = NaN; row < times.length; row++) {
    const step = times[row] - previous;
    if (step) steps.push(step);
    if (!Number.isNaN(times[row])) previous = times[row];
  }
  return steps;
}

/** How many steps go against the direction of most. */
export function countReversals(steps: number[]): number {
  const forward = steps.filter((step) => step > 0).length;
  return Math.min(forward, steps.length - forward);
}

/** Weekends and holidays leave about 77% of daily steps at one day. */
const STEADY = { leastShare: 0.6, tolerance: 0.15 };

/** The size that most steps have, or NaN where there is none. */
export function steadyStep(steps: number[]): number {
  const usual = median(steps.map(Math.abs));
  const alike = steps.filter((step) => Math.abs(Math.abs(step) - usual) <= STEADY.tolerance * usual);
  return alike.length >= STEADY.leastShare * steps.length ? usual : NaN;
}

/**
 * Puts times with changing offsets on one clock, in place, so that the end of summer time repeats no hour.
 * Daily rows keep the times that they show: an hour less would move a midnight to the date before.
 */
export function ontoOneClock(times: Float64Array, offsets: ArrayLike<number>): void {
  const first = offsets[times.findIndex((time) => !Number.isNaN(time))];
  if (times.every((time, row) => Number.isNaN(time) || offsets[row] === first)) return;
  if (median(stepsOf(times).map(Math.abs)) > DAY / 2) return;
  for (let row = 0; row < times.length; row++) times[row] -= offsets[row] - first;
}
