export type DateOrder = 'day-first' | 'month-first';

/** A time on the clock that the file shows, and that clock's offset from UTC, both in milliseconds. */
export interface Stamp {
  clock: number;
  offset: number;
}

export const DAY = 86_400_000;
/** Excel numbers days from the end of 1899. */
export const EXCEL_DAY_OF_1970 = 25_569;

const TIME = String.raw`(?:(?:T|_|,?\s+)(\d{1,2})[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?\s*([AP]M)?\s*(?:Z|(?:UTC|GMT)?([+-]\d\d?)(?::?(\d\d))?|[A-Z]{3,4}|[A-Z]+/[A-Z_]+)?)?`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)${TIME}$`, 'i');
const COMPACT = new RegExp(String.raw`^(\d{4})(\d\d)(\d\d)${TIME}$`, 'i');
const YEAR_LAST = new RegExp(String.raw`^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)${TIME}$`, 'i');
const DAY_THEN_NAME = new RegExp(
  String.raw`^(\d\d?)(?:st|nd|rd|th)?[-/. ]*([A-Z]{3,})[-/., ]*(\d{4}|\d\d)${TIME}$`,
  'i',
);
const NAME_THEN_DAY = new RegExp(
  String.raw`^([A-Z]{3,})[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/., ]+(\d{4}|\d\d)${TIME}$`,
  'i',
);
const YEAR_THEN_NAME = new RegExp(String.raw`^(\d{4})[-/ ]([A-Z]{3,})[-/ ](\d\d?)${TIME}$`, 'i');
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const LONGEST = 64;
/** Filled as months are met: Date.UTC is the slowest part of reading a date. */
const MONTH_STARTS = new Float64Array(12 * 701);

/** From 1; 0 for what is no month's name. */
export function monthOf(name: string): number {
  return MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

function fullYear(digits: string): number {
  return digits.length > 2 ? +digits : +digits + (+digits < 69 ? 2000 : 1900);
}

/** NaN for a day that the calendar does not have. */
export function calendarDay(year: number, month: number, day: number): number {
  if (!(year >= 1600 && year <= 2300 && month >= 1 && month <= 12 && day >= 1)) return NaN;
  const place = 12 * (year - 1600) + month - 1;
  const time = (MONTH_STARTS[place] ||= Date.UTC(year, month - 1, 1)) + (day - 1) * DAY;
  return day <= 28 || time < Date.UTC(year, month, 1) ? time : NaN;
}

/** NaN for a time that the clock does not have. */
function timeOfDay(hour: number, minute: number, second: number): number {
  return hour <= 24 && minute <= 59 && second < 61 ? (hour * 3600 + minute * 60 + second) * 1000 : NaN;
}

/** Groups 4 to 9 of `match` are those of TIME. */
function stamp(date: number, match: RegExpExecArray | []): Stamp | undefined {
  if (Number.isNaN(date)) return undefined;
  if (match[4] === undefined) return { clock: date, offset: 0 };
  const [, , , , hours, minutes, seconds = '0', half, offsetHours, offsetMinutes = '0'] = match;
  const hour = half ? (+hours % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : +hours;
  const time = timeOfDay(hour, +minutes, +seconds.replace(',', '.'));
  if (Number.isNaN(time)) return undefined;
  const offset = offsetHours
    ? (Math.abs(+offsetHours) * 60 + +offsetMinutes) * (offsetHours[0] === '-' ? -60_000 : 60_000)
    : 0;
  return { clock: date + time, offset };
}

const SPACE = 32;
const HYPHEN = 45;
const POINT = 46;
const COLON = 58;
const LETTER_T = 84;
/** With nanoseconds. */
const LONGEST_PLAIN = 29;

/** NaN unless both are digits. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - 48;
  const ones = bytes[at + 1] - 48;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? 10 * tens + ones : NaN;
}

/**
 * `2024-01-31`, perhaps followed by `16:00:00` and a fraction; NaN for anything else. By far the commonest spelling,
 * so it is read in place, without making a string of each part.
 */
export function plainTime(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  if (length < 10 || length > LONGEST_PLAIN || bytes[start + 4] !== HYPHEN || bytes[start + 7] !== HYPHEN) return NaN;
  const year = 100 * twoDigits(bytes, start) + twoDigits(bytes, start + 2);
  const day = calendarDay(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8));
  if (length === 10) return day;
  if (length !== 19 && !(length > 20 && bytes[start + 19] === POINT)) return NaN;
  if (bytes[start + 10] !== SPACE && bytes[start + 10] !== LETTER_T) return NaN;
  if (bytes[start + 13] !== COLON || bytes[start + 16] !== COLON) return NaN;
  let ticks = twoDigits(bytes, start + 17);
  let ticksASecond = 1;
  for (let at = start + 20; at < end; at++, ticksASecond *= 10) {
    const digit = bytes[at] - 48;
    ticks = digit >= 0 && digit <= 9 ? 10 * ticks + digit : NaN;
  }
  return day + timeOfDay(twoDigits(bytes, start + 11), twoDigits(bytes, start + 14), ticks / ticksASecond);
}

const spelled = new Uint8Array(LONGEST_PLAIN);

export function plainTimeOfText(text: string): number {
  if (text.length > LONGEST_PLAIN || text[4] !== '-') return NaN;
  for (let at = 0; at < text.length; at++) spelled[at] = Math.min(text.charCodeAt(at), 255);
  return plainTime(spelled, 0, text.length);
}

/** Dates that start with their year, which is how programs write them. */
export function parseIsoDate(text: string): Stamp | undefined {
  const clock = plainTimeOfText(text);
  if (!Number.isNaN(clock)) return { clock, offset: 0 };
  const match = text.length <= LONGEST && YEAR_FIRST.exec(text);
  return match ? stamp(calendarDay(+match[1], +match[2], +match[3]), match) : undefined;
}

export function dependsOnOrder(text: string): boolean {
  return text.length <= LONGEST && YEAR_LAST.test(text.replace(WEEKDAY, ''));
}

export function parseDate(written: string, order: DateOrder): Stamp | undefined {
  if (written.length > LONGEST) return undefined;
  const text = written.replace(WEEKDAY, '').replace(/^(\d+)\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日일]/, '$1-$2-$3');
  let match;
  if ((match = YEAR_LAST.exec(text))) {
    const [day, month] = order === 'day-first' ? [match[1], match[2]] : [match[2], match[1]];
    return stamp(calendarDay(fullYear(match[3]), +month, +day), match);
  }
  if ((match = COMPACT.exec(text))) return stamp(calendarDay(+match[1], +match[2], +match[3]), match);
  if ((match = DAY_THEN_NAME.exec(text)))
    return stamp(calendarDay(fullYear(match[3]), monthOf(match[2]), +match[1]), match);
  if ((match = NAME_THEN_DAY.exec(text)))
    return stamp(calendarDay(fullYear(match[3]), monthOf(match[1]), +match[2]), match);
  if ((match = YEAR_THEN_NAME.exec(text))) return stamp(calendarDay(+match[1], monthOf(match[2]), +match[3]), match);
  if ((match = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z?$/.exec(text)))
    return stamp(calendarDay(+match[1], +match[2], +match[3]), match);
  return parseIsoDate(text) ?? stamp(periodStart(text), []);
}

/** Months, quarters and pandas' weekly periods. */
function periodStart(text: string): number {
  let match;
  if ((match = /^(\d{4})[-/M](\d\d?)$/i.exec(text))) return calendarDay(+match[1], +match[2], 1);
  if ((match = /^(\d\d?)[-/](\d{4})$/.exec(text))) return calendarDay(+match[2], +match[1], 1);
  if ((match = /^([A-Z]{3,})[-. ]+(\d{4}|\d\d)$/i.exec(text)))
    return calendarDay(fullYear(match[2]), monthOf(match[1]), 1);
  if ((match = /^(\d{4})[- ]?Q([1-4])$/i.exec(text))) return calendarDay(+match[1], 3 * +match[2], 1);
  if ((match = /^Q([1-4])[- ]?(\d{4})$/i.exec(text))) return calendarDay(+match[2], 3 * +match[1], 1);
  if ((match = /^\d{4}-\d\d-\d\d\/(\d{4})-(\d\d)-(\d\d)$/.exec(text)))
    return calendarDay(+match[1], +match[2], +match[3]);
  return NaN;
}

export function isDate(text: string): boolean {
  return Boolean(parseDate(text, 'day-first') ?? parseDate(text, 'month-first'));
}

/**
 * Puts times with changing offsets on one clock, in place. Rows that all show one time of day keep it, so that
 * summer time does not move a close to another date.
 */
export function ontoOneClock(times: Float64Array, offsets: ArrayLike<number>): void {
  const first = times.findIndex((time) => !Number.isNaN(time));
  if (times.every((time) => !((time - times[first]) % DAY))) return;
  for (let row = 0; row < times.length; row++) times[row] -= offsets[row] - offsets[first];
}
