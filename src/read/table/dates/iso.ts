// Dates that start with their year, which is how programs write them.
import { calendarDay, timeOfDay, type Stamp } from './calendar';
import { CLOCK, stampOf } from './clock';

export const LONGEST_DATE = 64;

const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:${CLOCK})?$`, 'i');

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

export function parseIsoDate(text: string): Stamp | undefined {
  const clock = plainTimeOfText(text);
  if (!Number.isNaN(clock)) return { clock, offset: 0 };
  const match = text.length <= LONGEST_DATE && YEAR_FIRST.exec(text);
  if (!match) return undefined;
  return stampOf(calendarDay(Number(match[1]), Number(match[2]), Number(match[3])), match.slice(4));
}
