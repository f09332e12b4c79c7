import { median } from '../stats/moments';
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

/** The usual figure for ascending times: 252 for weekdays, 365 with weekends, and intraday the bars a day times that. */
export function periodsPerYear(times: Float64Array): number | null {
  const steps = new Float64Array(Math.max(0, Math.min(times.length - 1, 20_000))).map(
    (_, row) => times[row + 1] - times[row],
  );
  const step = median(steps.filter(Boolean));
  if (!(step > 0)) return null;
  const share = (steps.filter((each) => Math.abs(each - step) <= 0.15 * step).length || 0) / steps.length;
  if (step > 1.5 * DAY) {
    const usual = share >= 0.6 && CALENDAR.find(([least, most]) => step >= least * DAY && step <= most * DAY);
    return usual ? usual[2] : eventsPerYear(times);
  }
  const bars = new Map<number, number>();
  for (const time of times) bars.set(Math.floor(time / DAY), (bars.get(Math.floor(time / DAY)) ?? 0) + 1);
  const days = [...bars.keys()];
  const coverage = days.length / (days[days.length - 1] - days[0] + 1);
  // Day 0 was a Thursday. Coverage, not the mere presence of a Saturday, decides: some markets trade on one.
  const weekends = days.some((day) => [2, 3].includes(((day % 7) + 7) % 7));
  const daysAYear = weekends && coverage > 0.9 ? 365 : 252;
  if (share < 0.4 || (coverage < 0.45 && days.length > 30)) return eventsPerYear(times);
  if (step > 0.75 * DAY) return daysAYear;
  const roundTheClock = (times.length * step) / (times[times.length - 1] - times[0]) > 0.9 && days.length > 1;
  const counts = [...bars.values()].sort((a, b) => a - b);
  return daysAYear * (roundTheClock ? Math.round(DAY / step) : counts[counts.length >> 1]);
}
