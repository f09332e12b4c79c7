import { countBelow, quantile } from '../../stats/series/moments';
import { DAY } from './dates';

const YEAR = 365.25 * DAY;

/** Steps in days, and the usual number of them in a year. */
const CALENDAR: [least: number, most: number, periods: number][] = [
  [6, 8, 52],
  [13, 16, 26],
  [27, 33, 12],
  [85, 95, 4],
  [175, 190, 2],
  [355, 375, 1],
];

/** Rows a year, for events that follow no calendar. `times` ascend. */
export function eventsPerYear(times: Float64Array): number | null {
  const span = times[times.length - 1] - times[0];
  return span > 0 ? Number((((times.length - 1) * YEAR) / span).toPrecision(4)) : null;
}

/** The usual step between ascending times, and the share of the steps that are close to it. */
function usualStep(times: Float64Array): { step: number; share: number } {
  const steps = new Float64Array(Math.min(times.length, 20_000));
  let count = 0;
  for (let row = 1; row < steps.length; row++)
    if (times[row] > times[row - 1]) steps[count++] = times[row] - times[row - 1];
  const sorted = steps.subarray(0, count).sort();
  const step = quantile(sorted, 0.5);
  return { step, share: (countBelow(sorted, 1.15 * step) - countBelow(sorted, 0.85 * step)) / count };
}

/** The days that have rows, counted from 1970, and how many rows each has. */
function rowsByDay(times: Float64Array): { days: number[]; counts: number[] } {
  const [days, counts]: number[][] = [[], []];
  for (let row = 0; row < times.length; row++) {
    const day = Math.floor(times[row] / DAY);
    if (row && day === days[days.length - 1]) counts[counts.length - 1]++;
    else counts[days.push(day) - 1] = 1;
  }
  return { days, counts };
}

/** The usual figure for ascending times: 252 for weekdays, 365 with weekends, and intraday the bars a day times that. */
export function periodsPerYear(times: Float64Array): number | null {
  const { step, share } = usualStep(times);
  if (!(step > 0)) return null;
  if (step > 1.5 * DAY) {
    const usual = share >= 0.6 && CALENDAR.find(([least, most]) => step >= least * DAY && step <= most * DAY);
    return usual ? usual[2] : eventsPerYear(times);
  }
  const { days, counts } = rowsByDay(times);
  const coverage = days.length / (days[days.length - 1] - days[0] + 1);
  // Coverage decides, not the mere presence of a Saturday: some markets trade on one. Day 0 was a Thursday.
  const daysAYear = coverage > 0.9 && days.some((day) => [2, 3].includes(((day % 7) + 7) % 7)) ? 365 : 252;
  if (share < 0.4 || (coverage < 0.45 && days.length > 30)) return eventsPerYear(times);
  if (step > 0.75 * DAY) return daysAYear;
  const roundTheClock = (times.length * step) / (times[times.length - 1] - times[0]) > 0.9 && days.length > 1;
  return daysAYear * (roundTheClock ? Math.round(DAY / step) : counts.sort((a, b) => a - b)[counts.length >> 1]);
}
