// Where the unseen rows of a table start: at a given date, by its sample column, or where the ledger last saw it end.
import { LEAST_OBSERVATIONS } from '../../../audit/sample';
import { refuse } from '../../../core/refusal';
import { countBelow } from '../../../stats/series/moments';
import { earlierVersions } from '../../../trials/first-sight';
import type { Clock } from '../../../trials/join';
import type { Origin } from '../inputs';

/** A first version under this share of today's rows was a smoke test, unless it ran up to its own day. */
const LEAST_FIRST_SHARE = 1 / 3;
const RECENT_MS = 35 * 86_400_000;

/** Dates in files have no time zone and are kept as UTC, so this one is too. */
function timeOf(date: string): number {
  const text = date.trim().replace(' ', 'T');
  const time = Date.parse(text.includes('T') ? `${text}Z` : text);
  if (!/^\d{4}/.test(text) || Number.isNaN(time) || !new Date(time).toISOString().startsWith(text)) {
    refuse('bad-option', `The unseen rows start at a date such as 2024-01-31, and "${date}" is none.`);
  }
  return time;
}

/** The first row on or after the date, which is past the last row for a date to come. */
export function rowOfDate(date: string, { times }: Clock): number {
  const time = timeOf(date);
  if (!times) refuse('bad-option', `These returns have no dates, so the rows from ${date} cannot be found.`);
  const row = countBelow(times, time);
  if (row < LEAST_OBSERVATIONS) {
    refuse(
      'bad-option',
      `The choice needs ${LEAST_OBSERVATIONS} rows before ${date}, and there are ${row}. Give a later date.`,
    );
  }
  return row;
}

/** A row of the origin's own file, as a row of the joined clock. */
function joinedRow(row: number, { reading }: Origin, { times }: Clock): number {
  if (!times || !reading.times || times === reading.times) return row;
  return row < reading.times.length
    ? countBelow(times, reading.times[row])
    : countBelow(times, reading.times[row - 1] + 1);
}

/** Test rows that alternate with training rows are a walk-forward's, and are not held out. */
export function rowOfSampleColumn(origins: Origin[], clock: Clock): number | undefined {
  let latest = 0;
  for (const origin of new Map(origins.map((each) => [each.reading, each])).values()) {
    const { heldOut } = origin.reading;
    const first = heldOut?.indexOf(true) ?? -1;
    if (!heldOut || first < LEAST_OBSERVATIONS || heldOut.includes(false, first)) return undefined;
    latest = Math.max(latest, joinedRow(first, origin, clock));
  }
  return latest;
}

/** How many rows of its file a series had when the ledger first saw it. */
function rowsAtFirstSight({ trial, series: { returns }, reading: { times } }: Origin): number {
  const versions = trial ? earlierVersions(trial, returns) : [];
  if (!versions.length) return returns.length;
  const rows = [...returns.keys()].filter((row) => !Number.isNaN(returns[row]));
  const first = versions.find(({ at, observations }) => {
    const wasCurrent = times !== null && times[rows[observations]] > at - RECENT_MS;
    return observations >= LEAST_OBSERVATIONS && (wasCurrent || observations >= LEAST_FIRST_SHARE * rows.length);
  });
  return first ? rows[first.observations] : returns.length;
}

/** The choice among several series was still open until the last of them was first seen. */
export function rowOfFirstSight(origins: Origin[], clock: Clock): number {
  return origins.reduce((latest, origin) => Math.max(latest, joinedRow(rowsAtFirstSight(origin), origin, clock)), 0);
}
