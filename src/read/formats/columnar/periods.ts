// pandas stores a period as its ordinal: the count of such periods from the one that holds the start of 1970.
import { DAY, monthOf } from '../../table/dates';

type TimeOfOrdinal = (ordinal: number) => number;

const WEEKDAYS = ['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'];
/** 1 January 1970 was a Thursday. */
const SUNDAY_BEFORE_1970 = -4;
const MONDAY_BEFORE_1970 = -3;

/** In milliseconds, under pandas' present and former names. */
const FIXED_LENGTHS = new Map([
  ['D', DAY],
  ['h', 3_600_000],
  ['H', 3_600_000],
  ['min', 60_000],
  ['T', 60_000],
  ['s', 1000],
  ['S', 1000],
  ['ms', 1],
  ['L', 1],
  ['us', 1e-3],
  ['U', 1e-3],
  ['ns', 1e-6],
  ['N', 1e-6],
]);

const monthStart = (monthsSince1970: number): number => Date.UTC(1970, monthsSince1970, 1);

function businessDay(ordinal: number): number {
  const sinceMonday = ordinal - MONDAY_BEFORE_1970;
  const weeks = Math.floor(sinceMonday / 5);
  return (MONDAY_BEFORE_1970 + sinceMonday + 2 * weeks) * DAY;
}

/**
 * For a type such as `period[Q-DEC]`; undefined for any other type. A period is dated as its text is in a CSV:
 * a year by its first month, a quarter by its last month, and a week by its last day.
 */
export function periodClock(numpyType: string): TimeOfOrdinal | undefined {
  const [, unit, anchor] = /^period\[\d*([A-Za-z]+)(?:-([A-Z]{3}))?\]$/.exec(numpyType) ?? [];
  const monthsBeforeDecember = 12 - monthOf(anchor ?? 'DEC');
  switch (unit) {
    case 'Y':
    case 'A':
      return (ordinal) => monthStart(12 * ordinal - monthsBeforeDecember);
    case 'Q':
      return (ordinal) => monthStart(3 * ordinal + 2 - monthsBeforeDecember);
    case 'M':
      return monthStart;
    case 'W':
      return (ordinal) => (7 * ordinal + SUNDAY_BEFORE_1970 + WEEKDAYS.indexOf(anchor ?? 'SUN')) * DAY;
    case 'B':
      return businessDay;
  }
  const length = FIXED_LENGTHS.get(unit);
  return length === undefined ? undefined : (ordinal) => ordinal * length;
}
