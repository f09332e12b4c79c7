// A frame's columns.
import { write } from '../evaluator/branches';
import type { Run } from '../evaluator/run';
import { itemsOf } from '../evaluator/sequences';
import { asData, dataOf, is, isConstant, timingOf, unknown, type Data, type Value } from '../evaluator/values';
import { withName } from '../sizes/sharpe';
import type { Place } from '../syntax/tree';
import { timingOfColumn } from '../timing/inputs';
import { timeless } from '../timing/rows';
import { spreadOverFastRows } from '../timing/shifts';
import { asSeries, isSeries, laidAlong, newestOf, TIMELESS, unaligned, withPeek, type Timing } from '../timing/timing';
import { named } from '../timing/uses';
import { namesDate } from '../timing/vocabulary';

const DATE_COLUMN = /^(?:date|datetime|time|timestamp|trade_date|日期)$/i;
/** A wider frame is not followed further, so that no step costs more than this. */
const MOST_COLUMNS = 400;

export function columnOf(frame: Data, name: string): Data {
  const known = frame.columns?.get(name);
  const { grouping, length, part } = frame;
  const column = known === undefined ? unlistedColumn(frame, name) : asData(known);
  return asData(withName({ ...column, label: name, grouping, length, part }, name));
}

function unlistedColumn({ id, timing, columns }: Data, name: string): Data {
  // A name that the source does not settle may be that of any listed column.
  if (columns?.size && name.includes('{')) return dataOf({ ...unknown().timing, rows: timing.rows });
  if (DATE_COLUMN.test(name) && namesDate(name))
    return { ...dataOf({ ...TIMELESS, rows: timing.rows }), calendar: 'dates' };
  return { type: 'data', id: `${id}/${name}`, timing: timingOfColumn(timing, name) };
}

export function frameOf(columns: Iterable<[string, Value]>, like?: Data): Data {
  const listed = new Map(columns);
  const first = like?.timing ?? [...listed.values()].map((column) => timingOf(column)).find(isSeries);
  const { rows, cursor, temporal, resampled } = first ?? TIMELESS;
  const timing = { ...TIMELESS, rows, cursor, temporal, resampled };
  return { ...dataOf(timing), columns: listed, closed: true, grouping: like?.grouping };
}

export function namesOf(value: Value | undefined): string[] | undefined {
  const items = typeof value === 'string' ? [value] : itemsOf(value);
  return items?.every((item) => typeof item === 'string') ? items : undefined;
}

/** Which columns were picked is unknown, so none of them is held against the result. */
export function someColumns(frame: Data): Data {
  const { timing } = frame;
  const temporal = timingOf(frame).temporal;
  const { length, part } = frame;
  const mayBeListed = timing.mixed || frame.columns?.size;
  return { ...dataOf({ ...(mayBeListed ? unaligned(timing) : timing), temporal }), length, part };
}

export function selectedColumns(frame: Data, names: string[] | undefined): Data {
  if (!names) return someColumns(frame);
  const { length, part } = frame;
  return {
    ...frameOf(
      names.map((name) => [name, columnOf({ ...frame, grouping: undefined }, name)]),
      frame,
    ),
    length,
    part,
  };
}

export function withoutColumns(frame: Data, names: string[] | undefined): Data {
  if (!names) return someColumns(frame);
  const kept = [...(frame.columns ?? [])].filter(([name]) => !names.includes(name));
  return { ...frame, timing: frame.timing.mixed ? unaligned(frame.timing) : frame.timing, columns: new Map(kept) };
}

/** A value as it lies along a frame's rows: an array by position, and slow bars over fast ones. */
export function laidInto(frame: Timing, value: Timing, at: Place): Timing {
  const { rows } = frame;
  if (value.resampled && !frame.resampled && rows) return { ...spreadOverFastRows(value), rows };
  if (!value.positional || !rows || value.cursor)
    return { ...value, rows: isSeries(value) ? value.rows : (rows ?? value.rows) };
  const laid = { ...laidAlong(value, { ...rows, assumed: false }), positional: undefined };
  const lead = newestOf(laid);
  return lead > 0 && lead > newestOf(value) ? withPeek(laid, { kind: 'later-row', at, lead }) : laid;
}

export function setColumn(run: Run, frame: Data, name: string, value: Value, at: Place): void {
  if (run.counting) return;
  const columns = (frame.columns ??= new Map());
  if (columns.size >= MOST_COLUMNS && !columns.has(name)) return;
  const given = timingOf(value);
  if (!frame.timing.rows && isSeries(given))
    frame.timing = { ...frame.timing, rows: given.rows, resampled: given.resampled };
  // A panel's columns that are lagged one by one leave none as it was.
  const isLagged = !columns.has(name) && newestOf(given) < newestOf(frame.timing) && isSeries(given);
  if (isLagged && frame.timing.level === undefined) frame.timing = unaligned(frame.timing);
  // One row's value, given to every row, is no longer that row's.
  const own = given.cursor && !frame.timing.cursor ? timeless(given) : given;
  const timing = { ...asSeries(laidInto(frame.timing, own, at)), cursor: frame.timing.cursor };
  const source = is(value, 'data') || isConstant(value) ? asData(value) : dataOf(timing);
  const column = { ...dataOf(timing), calendar: source.calendar, statistic: source.statistic };
  write(run, columns, name, named(run, column, name, at));
}
