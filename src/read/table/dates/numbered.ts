// Dates that are numbers: digits run together, epochs, and the day numbers of Excel, MATLAB, Python and R.
import { median } from '../../../stats/series/moments';
import { countPresent } from '../table';
import {
  calendarDay,
  countReversals,
  DAY,
  EXCEL_DAY_OF_1970,
  fullYear,
  steadyStep,
  stepsOf,
  timeOfDay,
} from './calendar';
import type { DateOrder } from './written';

/**
 * What a column's name says: that it holds dates; something of time, as `day` and `month end NAV` both do; that it
 * labels the rows; nothing, since no column has a name; or something else.
 */
export type Heading = 'date' | 'time' | 'index' | 'none' | 'other';

export interface NumberedTimes {
  times: Float64Array;
  /** Says how they were read, where the same numbers could be other dates. */
  note?: string;
}

interface Numbering {
  /** The size of a typical value. */
  range: [least: number, most: number];
  /** NaN for a value that is no date. */
  toTime(value: number): number;
  /**
   * Few numbers spell a date in `digits`, but `fields` can spell one in several orders. Any whole number is an
   * `epoch`, and any number a count of `days` or `years`.
   */
  kind: 'digits' | 'fields' | 'epoch' | 'days' | 'years';
  name?: string;
}

const ROWS_TRIED = 200;
const LEAST_SHARE_READ = 0.9;
/** Without a name that says so, a column is dates only on the evidence of this many steps, nearly all one way. */
const LEAST_STEPS = 9;
/** More than a year of months or a month of days, so that a wrong order of fields has shown itself. */
const LEAST_STEPS_OF_FIELDS = 32;
const MOST_SHARE_REVERSED = 0.05;
/** By how much a later numbering must fit the calendar better than the first. */
const CALENDAR_MARGIN = 0.3;

/** Two digits of a whole number, `place` pairs from the right. */
const pairOf = (value: number, place: number): number => Math.floor(value / 100 ** place) % 100;

function ofYearMonthDay(value: number): number {
  const year = fullYear(Math.floor(value / 1e4));
  return Number.isInteger(value) ? calendarDay(year, pairOf(value, 1), pairOf(value, 0)) : NaN;
}

function ofYearToSecond(value: number): number {
  return ofYearMonthDay(Math.floor(value / 1e6)) + timeOfDay(pairOf(value, 2), pairOf(value, 1), pairOf(value, 0));
}

/** The digits after the point as a whole number, or NaN if there are more of them. As a number, 10.2020 is 10.202. */
function decimalsOf(value: number, places: number): number {
  const scaled = (value % 1) * 10 ** places;
  return Math.abs(scaled - Math.round(scaled)) < 1e-6 ? Math.round(scaled) : NaN;
}

/** 2021.5 is the start of July. A rounded twelfth, as in 2021.083, is taken to the nearest day. */
function ofFractionalYear(value: number): number {
  return calendarDay(Math.floor(value), 1, 1) + Math.round((value % 1) * 365.25) * DAY;
}

/** 2021032 is the 32nd day of 2021. */
function ofYearAndDay(value: number): number {
  const day = value % 1000;
  const isDay = Number.isInteger(day) && day >= 1 && day <= 366;
  return isDay ? calendarDay(Math.floor(value / 1000), 1, 1) + (day - 1) * DAY : NaN;
}

function yearLast(yearDigits: number, order: DateOrder): Numbering {
  const scale = 10 ** yearDigits;
  const toTime = (value: number): number => {
    const rest = Math.floor(value / scale);
    const [day, month] =
      order === 'day-first' ? [pairOf(rest, 1), pairOf(rest, 0)] : [pairOf(rest, 0), pairOf(rest, 1)];
    const year = yearDigits === 2 ? fullYear(value % scale) : value % scale;
    return Number.isInteger(value) ? calendarDay(year, month, day) : NaN;
  };
  return { kind: 'fields', range: [101 * scale, 3113 * scale], toTime };
}

function epoch(least: number, perMillisecond: number): Numbering {
  const toTime = (value: number): number => {
    const time = value / perMillisecond;
    return time > -4e12 && time < 5e12 ? time : NaN;
  };
  return { kind: 'epoch', range: [least, 50 * least], toTime };
}

function dayNumber(name: string, range: Numbering['range'], dayOf1970: number): Numbering {
  const toTime = (value: number): number => {
    const time = Math.round((value - dayOf1970) * 86_400) * 1000;
    return Math.abs(time) < 1e13 ? time : NaN;
  };
  return { kind: 'days', name, range, toTime };
}

/** The first that fits is taken, except among day numbers, where the calendar decides. */
const NUMBERINGS: Numbering[] = [
  { kind: 'digits', range: [160001, 230012], toTime: (value) => ofYearMonthDay(100 * value + 1) },
  { kind: 'digits', range: [16000101, 23001231], toTime: ofYearMonthDay },
  { kind: 'digits', range: [1.9e11, 2.2e11], toTime: (value) => ofYearToSecond(100 * value) },
  { kind: 'digits', range: [1.9e13, 2.2e13], toTime: ofYearToSecond },
  { kind: 'fields', range: [100101, 991231], toTime: ofYearMonthDay },
  ...[2, 4].flatMap((yearDigits) => [yearLast(yearDigits, 'day-first'), yearLast(yearDigits, 'month-first')]),
  { kind: 'fields', range: [1900001, 2100366], toTime: ofYearAndDay },
  { kind: 'digits', range: [1, 13], toTime: (value) => calendarDay(decimalsOf(value, 4), Math.floor(value), 1) },
  { kind: 'digits', range: [1800, 2200], toTime: (value) => calendarDay(Math.floor(value), decimalsOf(value, 2), 1) },
  { kind: 'years', range: [1800, 2200], toTime: ofFractionalYear },
  epoch(1e8, 1e-3),
  epoch(1e11, 1),
  epoch(1e14, 1e3),
  epoch(1e17, 1e6),
  dayNumber('Excel’s serial numbers', [10_000, 80_000], EXCEL_DAY_OF_1970),
  dayNumber('days since 1970', [10_000, 25_000], 0),
  dayNumber('MATLAB’s date numbers', [690_000, 770_000], 719_529),
  dayNumber('Python’s ordinals', [690_000, 770_000], 719_163),
  dayNumber('Julian days', [2_410_000, 2_490_000], 2_440_587.5),
];

/** Minutes or hours, a day, a week, a month, a quarter or a year. */
function isCalendarStep(step: number): boolean {
  const days = step / DAY;
  if (days < 1) return step % 60_000 === 0 && DAY % step === 0;
  return days === 1 || days === 7 || [30.4, 91.3, 365.25].some((length) => Math.abs(days - length) < 2);
}

/** Read in the wrong order, fields turn back or leap. No market closes for longer than this many usual steps. */
const LONGEST_GAP = 15;

function isUnbrokenCalendar(steps: number[]): boolean {
  const step = steadyStep(steps);
  const hasNoLeap = steps.every((each) => Math.abs(each) <= LONGEST_GAP * step);
  return steps.length >= LEAST_STEPS_OF_FIELDS && !countReversals(steps) && hasNoLeap;
}

/** Prices, equity and counters come in the sizes of dates too, so without a name the values must show what they are. */
function showsDates({ kind }: Numbering, sample: Float64Array, times: Float64Array, heading: Heading): boolean {
  const steps = stepsOf(times);
  const step = steadyStep(steps);
  const isWhole = sample.every(Number.isInteger);
  if (kind === 'fields') return isUnbrokenCalendar(steps);
  if (heading === 'date' || (heading === 'time' && kind !== 'days')) return kind !== 'years' || isWhole || step > 0;
  if (countReversals(steps) > MOST_SHARE_REVERSED * steps.length) return false;
  if (heading !== 'other' && isWhole && kind !== 'days') return true;
  if (steps.length < LEAST_STEPS) return false;
  if (kind === 'digits') return step > 0;
  if (!isCalendarStep(step)) return false;
  // 40000, 40001, 40002 with no weekend between is as likely the index of a slice of rows.
  const isCounter = kind === 'days' && steps.every((each) => Math.abs(each) === DAY);
  return !isCounter || heading === 'none' || heading === 'time';
}

/** From 0 to 1: how far the times keep off weekends, or else to the ends of months. */
function calendarFit(times: Float64Array): number {
  const shareOf = (holds: (date: Date) => boolean): number =>
    times.filter((time) => holds(new Date(time))).length / times.length;
  const onWeekends = shareOf((date) => date.getUTCDay() % 6 === 0);
  const atMonthEnds = shareOf((date) => date.getUTCDate() === 1 || new Date(date.getTime() + DAY).getUTCDate() === 1);
  return Math.max(1 - onWeekends / (2 / 7), atMonthEnds, 0);
}

/** Undefined when the numbers are no dates. */
export function numberedTimes(values: Float64Array, heading: Heading): NumberedTimes | undefined {
  const sample = values.subarray(0, ROWS_TRIED).filter((value) => !Number.isNaN(value));
  const typical = Math.abs(median(sample));
  const readsMost = (times: Float64Array, numbers: Float64Array): boolean =>
    countPresent(times) >= LEAST_SHARE_READ * countPresent(numbers);
  const fitting = NUMBERINGS.filter((numbering) => {
    const [least, most] = numbering.range;
    if (!(typical >= least && typical <= most)) return false;
    const times = sample.map(numbering.toTime);
    return readsMost(times, sample) && showsDates(numbering, sample, times, heading);
  });
  let [best] = fitting;
  if (!best) return undefined;
  const fitOf = ({ toTime }: Numbering): number => calendarFit(sample.map(toTime));
  for (const rival of fitting.slice(1))
    if (best.kind === 'days' && fitOf(rival) > fitOf(best) + CALENDAR_MARGIN) best = rival;
  const times = values.map(best.toTime);
  const isPlain = !best.name || (heading === 'date' && fitting.length === 1);
  const note = isPlain ? undefined : `The dates are day numbers, read as ${best.name}.`;
  return readsMost(times, values) ? { times, note } : undefined;
}
