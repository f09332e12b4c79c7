// The time of day that follows a date, and its offset from UTC.
import { timeOfDay, type Stamp } from './calendar';

const HOURS_TO_SECONDS = String.raw`(\d{1,2})[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?`;
const HALF_OF_DAY = String.raw`(?:([AP])\.?M\.?)?`;
const ZONE = String.raw`(?:Z|(?:UTC|GMT)?([+-])(\d\d?)(?::?(\d\d))?|[A-Z]{3,4}|[A-Z]+/[A-Z_]+)?`;

/** Such as `T16:00:00+01:00` or ` 4:00 PM EST`, with what parts it from its date. */
export const CLOCK = String.raw`(?:T|_|,?\s+)${HOURS_TO_SECONDS}\s*${HALF_OF_DAY}\s*${ZONE}`;

/** `groups` are those that CLOCK captures, and are empty where the date stands alone. */
export function stampOf(day: number, groups: (string | undefined)[]): Stamp | undefined {
  const [hours, minutes = 0, seconds = '0', half, sign, offsetHours = 0, offsetMinutes = 0] = groups;
  if (Number.isNaN(day)) return undefined;
  if (hours === undefined) return { clock: day, offset: 0 };
  const afternoon = half?.toUpperCase() === 'P' ? 12 : 0;
  const hour = half ? (Number(hours) % 12) + afternoon : Number(hours);
  const time = timeOfDay(hour, Number(minutes), Number(seconds.replace(',', '.')));
  if (Number.isNaN(time)) return undefined;
  const offset = (60 * Number(offsetHours) + Number(offsetMinutes)) * 60_000;
  return { clock: day + time, offset: sign === '-' ? -offset : offset };
}
