// How many rows make a year, from their times.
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

/** A longer gap is an outage, which says nothing of the market's week. */
const LONGEST_HOLIDAY = 10;
/** Fewer days than this do not show which weekdays the market keeps. */
const DAYS_TO_SHOW_A_WEEK = 28;
/** Holidays take up to a tenth of a market's days. With more missing, the rows are only the days that had a trade. */
const LEAST_COVERAGE = 0.8;

/** Rows a year, for events that follow no calendar. `times` ascend. */
export function eventsPerYear(times: Float64Array): number | null {
  const span = times[times.length - 1] - times[0];
  return span > 0 ? Number((((times.length - 1) * YEAR) / span).toPrecision(4)) : null;
}

/** The usual step between ascending times, and the share of the steps that are close to it. */
export function usualStep(times: Float64Array): { step: number; share: number } {
  const steps = new Float64Array(Math.min(times.length, 20_000));
  let count = 0;
  for (let row = 1; row < steps.length; row++) {
    if (times[row] > times[row - 1]) steps[count++] = times[row] - times[row - 1];
  }
  const sorted = steps.subarray(0, count).sort();
  const step = quantile(sorted, 0.5);
  return { step, share: (countBelow(sorted, 1.15 * step) - countBelow(sorted, 0.85 * step)) / count };
}

interface Days {
  /** The days that have rows, counted from 1970, and how many rows each has. */
  days: number[];
  counts: number[];
}

function rowsByDay(times: Float64Array): Days {
  const [days, counts]: number[][] = [[], []];
  for (let row = 0; row < times.length; row++) {
    const day = Math.floor(times[row] / DAY);
    if (row && day === days[days.length - 1]) counts[counts.length - 1]++;
    else counts[days.push(day) - 1] = 1;
  }
  return { days, counts };
}

/** From Sunday, as 0. Day 0 was a Thursday. */
const weekdayOf = (day: number): number => (((day + 4) % 7) + 7) % 7;

/** The days of a week on which the market is open. A Sunday evening's few bars, or a rare Saturday, add no day. */
function daysAWeek({ days, counts }: Days): number {
  const span = days[days.length - 1] - days[0] + 1;
  if (span < DAYS_TO_SHOW_A_WEEK) {
    return days.length > 0.9 * span && days.some((day) => weekdayOf(day) % 6 === 0) ? 7 : 5;
  }
  const rows = [0, 0, 0, 0, 0, 0, 0];
  days.forEach((day, at) => (rows[weekdayOf(day)] += counts[at]));
  return rows.filter((count) => count >= Math.max(...rows) / 2).length;
}

/** Whether nearly each open day has rows, but for outages that take less than half of the time. */
function keepsItsDays({ days }: Days, openDays: number): boolean {
  const span = days[days.length - 1] - days[0] + 1;
  const gaps = days.map((day, at) => day - days[at - 1] - 1).filter((gap) => gap > LONGEST_HOLIDAY);
  const running = span - gaps.reduce((sum, gap) => sum + gap, 0);
  return days.length <= 30 || (running > span / 2 && days.length >= (LEAST_COVERAGE * running * openDays) / 7);
}

function barsADay(times: Float64Array, step: number, { days, counts }: Days): number {
  const isRoundTheClock = (times.length * step) / (times[times.length - 1] - times[0]) > 0.9 && days.length > 1;
  return isRoundTheClock ? Math.round(DAY / step) : counts.toSorted((a, b) => a - b)[counts.length >> 1];
}

/** The usual figure for ascending times: 252 for weekdays, 365 with weekends, and intraday the bars a day times that. */
export function periodsPerYear(times: Float64Array): number | null {
  const { step, share } = usualStep(times);
  if (!(step > 0)) return null;
  if (step > 1.5 * DAY) {
    const usual = share >= 0.6 && CALENDAR.find(([least, most]) => step >= least * DAY && step <= most * DAY);
    return usual ? usual[2] : eventsPerYear(times);
  }
  const byDay = rowsByDay(times);
  const openDays = daysAWeek(byDay);
  if (share < 0.4 || !keepsItsDays(byDay, openDays)) return eventsPerYear(times);
  const daysAYear = { 5: 252, 7: 365 }[openDays] ?? 52 * openDays;
  return step > 0.75 * DAY ? daysAYear : daysAYear * barsADay(times, step, byDay);
}

/** Whether the rows skip weekends, or are weeks or months. A shop or a sensor has every day. */
export function followsMarketDays(times: Float64Array): boolean {
  const periods = periodsPerYear(times) ?? 0;
  return periods > 0 && (periods % 252 === 0 || periods === 52 || periods === 12);
}
