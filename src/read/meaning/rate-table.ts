// A file or a column of interest rates that the user has chosen as the benchmark, which makes it cash.
import type { DateOrder } from '../table/dates';
import { periodsPerYear } from '../table/frequency';
import type { Table } from '../table/table';
import type { Candidate } from './candidate';
import { rateOfColumn } from './rate';
import { candidatesOf, rowsOf } from './rows';
import { says } from './vocabulary';

export interface RateSeries {
  name: string;
  times: Float64Array | null;
  /** As fractions a year. */
  annual: Float64Array;
}

/** FRED's codes for Treasury yields and overnight rates, and the plain words. */
const RATE_NAME = /\b(?:dgs\d+(?:mo)?|dtb\d+|tb\dms|dff|effr|yield|interest|rate)\b/;
const HIGHEST_PERCENT = 30;

function isRate({ name, profile, isReturnLike }: Candidate): boolean {
  const isNamed =
    (says(name, 'rate') || RATE_NAME.test(name.words)) && !says(name, 'excess') && !/exchange|fx/.test(name.words);
  return isNamed && !(isReturnLike && profile.mean < profile.step) && profile.max < HIGHEST_PERCENT;
}

/** Undefined for prices and returns. Without `column`, the table must hold nothing but rates. */
export function rateOfTable(
  source: Table,
  options: { column?: string; dateOrder?: DateOrder } = {},
): RateSeries | undefined {
  const rows = rowsOf(source, options.dateOrder, false);
  const wanted = candidatesOf(rows).filter(({ column }) => (options.column ?? column.name) === column.name);
  if (!wanted.length || !wanted.every(isRate)) return undefined;
  const times = rows.isDated ? (rows.table.columns[0].times ?? null) : null;
  const periods = (times && periodsPerYear(times)) ?? 252;
  const rate = rateOfColumn(wanted[0], periods);
  return rate && { name: rate.name, times, annual: rate.values.map((value) => (1 + value) ** periods - 1) };
}
