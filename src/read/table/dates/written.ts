// One date, as people and spreadsheets write it.
import { calendarDay, DAY, fullYear, type Stamp } from './calendar';
import { CLOCK, stampOf } from './clock';
import { LONGEST_DATE, parseIsoDate } from './iso';
import { ENGLISH, plainWord, type Language } from './month-names';

/** What the user can choose between. */
export type DateOrder = 'day-first' | 'month-first';
/** `21/01/04` can also start with its year. */
export type FieldOrder = DateOrder | 'year-first';

const CLOCK_AT_END = new RegExp(`${CLOCK}$`, 'i');
const THREE_FIELDS = String.raw`^(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d?)`;
const YEAR_LAST = new RegExp(`${THREE_FIELDS}$`);
const YEAR_LAST_AND_CLOCK = new RegExp(`${THREE_FIELDS}(?:${CLOCK})?$`, 'i');
/** The words between the parts of `4th of May` and `4 de mayo de 2021`, and those for "year" after it. */
const FILLERS = new Set('st nd rd th of er de del d o a den feira г года р року r m'.split(' '));

/** Spellings that are rewritten into the commoner ones. */
const REWRITES: [pattern: RegExp, replacement: string][] = [
  // A weekday or a zone in brackets: 2021/1/4(月)
  [/\s*\([\p{L} ]+\)/u, ''],
  [/^(\d+)\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日일]\s*/, '$1-$2-$3 '],
  [/^(\d{4})\s*[年년]\s*(\d+)\s*[月월]$/, '$1-$2'],
  [/^(\d{4})\s*[年년]$/, '$1-1'],
  // 4. 1. 2021, and 2021. 01. 04.
  [/^(\d+)\. ?(\d+)\. ?(\d+)\.?(?= |$)/, '$1.$2.$3'],
  [/^(\d{8})[T_ -](\d\d)(\d\d)(\d\d)Z?$/, '$1 $2:$3:$4'],
  [/^(\d{8})[T_ -](\d\d)(\d\d)Z?$/, '$1 $2:$3'],
  // C's ctime: Mon Jan 4 16:00:00 2021
  [/^(\D+\d\d?) (\d\d:\d\d:\d\d(?: [A-Z]+)?) (\d{4})$/, '$1 $3 $2'],
];

/** The Sunday that ends an ISO week, which is how pandas dates one. Week 1 holds 4 January. */
function endOfWeek(year: number, week: number): number {
  const fourth = calendarDay(year, 1, 4);
  const daysToSunday = (7 - new Date(fourth).getUTCDay()) % 7;
  return week <= 53 ? fourth + (daysToSunday + 7 * (week - 1)) * DAY : NaN;
}

/** Spellings with one reading. A month is dated by its first day, and a quarter or a half by its last month. */
const FIXED_SPELLINGS: [pattern: RegExp, toDay: (...fields: number[]) => number][] = [
  [/^(\d{4})[-/._ ](\d\d?)[-/._ ](\d\d?)$/, calendarDay],
  [/^(\d{4})(\d\d)(\d\d)$/, calendarDay],
  [/^(\d{4})(?:[-/._ ]|-?M)(\d\d?)\.?$/i, (year, month) => calendarDay(year, month, 1)],
  [/^(\d\d?)[-/.](\d{4})$/, (month, year) => calendarDay(year, month, 1)],
  [/^(\d{4})[-/:_ ]{0,3}[QT]([1-4])$/i, (year, quarter) => calendarDay(year, 3 * quarter, 1)],
  [/^[QT]([1-4])[-/_ ]{0,3}(\d{4})$/i, (quarter, year) => calendarDay(year, 3 * quarter, 1)],
  [/^([1-4])Q ?(\d{4}|\d\d)$/, (quarter, year) => calendarDay(fullYear(year), 3 * quarter, 1)],
  [/^(\d{4})[- ]?H([12])$/, (year, half) => calendarDay(year, 6 * half, 1)],
  [/^(\d{4})[- ]?W(\d\d?)$/i, endOfWeek],
  // pandas' weekly periods: 2021-01-04/2021-01-10
  [/^\d{4}-\d\d-\d\d\/(\d{4})-(\d\d)-(\d\d)$/, calendarDay],
];

/** The date, and the groups that CLOCK has captured after it. */
function splitOffClock(written: string): { date: string; clock: string[] } {
  let text = written.normalize('NFKC');
  for (const [pattern, replacement] of REWRITES) text = text.replace(pattern, replacement);
  const match = CLOCK_AT_END.exec(text);
  const date = text.slice(0, match?.index).trim();
  // In `Fri 25.02.22` the digits are the date.
  return match && /\d/.test(date) ? { date, clock: match.slice(1) } : { date: text.trim(), clock: [] };
}

function dayOfFields(match: RegExpExecArray, order: FieldOrder): number {
  const first = Number(match[1]);
  const second = Number(match[2]);
  const third = Number(match[3]);
  if (order === 'year-first') return match[1].length === 2 ? calendarDay(fullYear(first), second, third) : NaN;
  const year = match[3].length === 2 ? fullYear(third) : third;
  return order === 'day-first' ? calendarDay(year, second, first) : calendarDay(year, first, second);
}

function dayInDigits(date: string, order: FieldOrder): number {
  const yearLast = YEAR_LAST.exec(date);
  if (yearLast) return dayOfFields(yearLast, order);
  for (const [pattern, toDay] of FIXED_SPELLINGS) {
    const match = pattern.exec(date);
    if (match) return toDay(...match.slice(1).map(Number));
  }
  return NaN;
}

/** The plain words and the numbers of a date, in their order. None if it holds other signs, such as `_` or `=`. */
function tokensOf(date: string): string[] {
  if (!/^[\d\p{L}\p{M}\s/.,'’°-]+$/u.test(date)) return [];
  const tokens = date.match(/\d+|[\p{L}\p{M}]+/gu) ?? [];
  return tokens.map(plainWord).filter((token) => !FILLERS.has(token));
}

const isWord = (token: string): boolean => !/^\d/.test(token);

/** A letter for each token: `w` for a word, `Y` for four digits, `n` for two, `d` for one. */
function shapeOf(tokens: string[]): string {
  return tokens.map((token) => (isWord(token) ? 'w' : ('?dn?Y'[token.length] ?? '?'))).join('');
}

/** For each shape, the places of the year, the month and the day among its tokens. */
const NAMED_SHAPES: [shape: RegExp, year: number, month: number, day?: number][] = [
  [/^w[Yn]$/, 1, 0],
  [/^Yw$/, 0, 1],
  [/^[dn]w[Yn]$/, 2, 1, 0],
  [/^w[dn][Yn]$/, 2, 0, 1],
  [/^Yw[dn]$/, 0, 1, 2],
];

function dayWithMonthName(tokens: string[], { months }: Language): number {
  const shape = shapeOf(tokens);
  const [, year, month, day] = NAMED_SHAPES.find(([pattern]) => pattern.test(shape)) ?? [];
  if (year === undefined || month === undefined) return NaN;
  const dayOfMonth = day === undefined ? 1 : Number(tokens[day]);
  return calendarDay(fullYear(Number(tokens[year])), months.get(tokens[month]) ?? 0, dayOfMonth);
}

function dayOf(date: string, order: FieldOrder, language: Language): number {
  const inDigits = dayInDigits(date, order);
  if (!Number.isNaN(inDigits) || !/\p{L}/u.test(date)) return inDigits;
  const named = dayWithMonthName(tokensOf(date), language);
  if (!Number.isNaN(named)) return named;
  // The weekday is tried last, since Spanish `mar` is both March and Tuesday.
  const [, weekday, rest] = /^([\p{L}\p{M}]+)(?:-feira)?\.?,?\s+(.*)$/u.exec(date) ?? [];
  return weekday && language.weekdays.has(plainWord(weekday)) ? dayOf(rest, order, language) : NaN;
}

export function parseDate(written: string, order: FieldOrder, language = ENGLISH): Stamp | undefined {
  if (written.length > LONGEST_DATE) return undefined;
  // The commonest spellings skip the rewrites, since a file of minutes has millions of them.
  const yearLast = YEAR_LAST_AND_CLOCK.exec(written);
  if (yearLast) return stampOf(dayOfFields(yearLast, order), yearLast.slice(4));
  const iso = parseIsoDate(written);
  if (iso) return iso;
  const { date, clock } = splitOffClock(written);
  return stampOf(dayOf(date, order, language), clock);
}

/** In English or in digits. Another language shows only in a whole column. */
export function isDate(text: string): boolean {
  return /\d/.test(text) && Boolean(parseDate(text, 'day-first') ?? parseDate(text, 'month-first'));
}

/** Whether it is three numbers of which the first two could be the day and the month either way round. */
export function dependsOnOrder(written: string): boolean {
  return written.length <= LONGEST_DATE && YEAR_LAST.test(splitOffClock(written).date.replace(/^\D+/, ''));
}

/** The words of a text that is shaped like a date with a month's or a weekday's name, whatever they mean. */
export function namesInDate(written: string): string[] {
  if (written.length > LONGEST_DATE || !/\p{L}{2}/u.test(written)) return [];
  const tokens = tokensOf(splitOffClock(written).date);
  const shape = shapeOf(tokens);
  const afterWeekday = shape.replace(/^w/, '');
  const isNamed = NAMED_SHAPES.some(([pattern]) => pattern.test(shape) || pattern.test(afterWeekday));
  return isNamed || /^w(?:[dn]{2}[Yn]|Y[dn]{2})$/.test(shape) ? tokens.filter(isWord) : [];
}

/** Such as `Dec-21`, which is also how a parameter is named, and a day without its year. */
export function isNameAndTwoDigits(written: string): boolean {
  return /^[\p{L}\p{M}]+[\s/.'’-]*\d\d$/u.test(written);
}
