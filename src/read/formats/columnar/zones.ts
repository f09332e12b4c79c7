// Parquet and Arrow store zoned times as UTC, where a day that starts at midnight in Tokyo has the date before.
import { refuse } from '../../../core/refusal';
import { DAY, ontoOneClock } from '../../table/dates';
import { quoted } from '../../table/table';

/** The zone's offset from UTC at a time, both in milliseconds. */
type OffsetAt = (time: number) => number;

const MINUTE = 60_000;
/** Times beyond this are markers for "no time", and no date that Intl takes. */
const FARTHEST_TIME = 1e14;

/** Of `+08:00`, `UTC-0530`, `GMT+05:21:10`, `UTC` or `pytz.FixedOffset(480)`. Undefined for a zone with a name. */
function fixedOffset(zone: string): number | undefined {
  const [, totalMinutes] = /^pytz\.FixedOffset\((-?\d+)\)$/.exec(zone) ?? [];
  if (totalMinutes) return Number(totalMinutes) * MINUTE;
  const match = /^(?:UTC|GMT|Z)?(?:([+-])(\d\d?)(?::?(\d\d))?(?::(\d\d))?)?$/i.exec(zone);
  if (!match) return undefined;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = match;
  const size = (60 * Number(hours) + Number(minutes)) * MINUTE + 1000 * Number(seconds);
  return sign === '-' ? -size : size;
}

function offsetFormat(zone: string): Intl.DateTimeFormat {
  // dateutil names a zone by its file.
  const timeZone = zone.replace(/^.*zoneinfo\/|^dateutil\//, '');
  try {
    return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return refuse('unsupported', `The time zone ${quoted(zone)} is unknown. Save the times with tz_localize(None).`);
  }
}

/** Intl is slow, so it is asked once a day, and for each time only on a day when the offset changes. */
function offsetsOfNamedZone(zone: string): OffsetAt {
  const format = offsetFormat(zone);
  const exactly: OffsetAt = (time) => fixedOffset(format.format(time).replace(/.* /, '').replace('−', '-')) ?? 0;
  const byDay = new Map<number, number>();
  const atStartOf = (day: number): number => {
    const offset = byDay.get(day) ?? exactly(day * DAY);
    byDay.set(day, offset);
    return offset;
  };
  return (time) => {
    const day = Math.floor(time / DAY);
    const offset = atStartOf(day);
    return offset === atStartOf(day + 1) ? offset : exactly(time);
  };
}

/** UTC times on the zone's own clock, as the same rows would be read from a CSV. */
export function inZone(times: Float64Array, zone: string): Float64Array {
  const fixed = fixedOffset(zone);
  if (fixed !== undefined) return times.map((time) => time + fixed);
  const offsetAt = offsetsOfNamedZone(zone);
  const offsets = times.map((time) => (Math.abs(time) < FARTHEST_TIME ? offsetAt(time) : 0));
  const clocks = times.map((time, row) => time + offsets[row]);
  ontoOneClock(clocks, offsets);
  return clocks;
}
