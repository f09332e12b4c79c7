// The methods that change a frame's shape: its columns, its index, and joins with others.
import { exactly, symbol } from '../evaluator/linear';
import type { Run } from '../evaluator/run';
import { itemsOf, lengthOf } from '../evaluator/sequences';
import {
  argument,
  asData,
  dataOf,
  is,
  linearOf,
  listOf,
  mapTiming,
  partsOf,
  timingOf,
  unknown,
  type Arguments,
  type Data,
  type Dict,
  type Value,
} from '../evaluator/values';
import { partIn } from '../sizes/extents';
import type { Place } from '../syntax/tree';
import { report, splitLeak, tainted } from '../timing/earnings';
import { slicedRows, someRows, timeless, withEndsMoved } from '../timing/rows';
import { filledBackward, spreadOverFastRows } from '../timing/shifts';
import { asSeries, isSeries, TIMELESS, unaligned, type Timing } from '../timing/timing';
import { namesDate } from '../timing/vocabulary';
import { asArray } from './attributes';
import { isAcrossColumns } from './axes';
import {
  columnOf,
  frameOf,
  laidInto,
  namesOf,
  selectedColumns,
  setColumn,
  someColumns,
  withoutColumns,
} from './columns';
import { fillMethodOf } from './fills';

function copyOf(data: Data): Data {
  return { ...mapTiming(data, (timing) => timing), label: data.label, calendar: data.calendar };
}

function withNames(data: Data, rename: (name: string) => string): Data {
  return { ...data, columns: new Map([...(data.columns ?? [])].map(([name, column]) => [rename(name), column])) };
}

function renamed(data: Data, args: Arguments): Data {
  const names = argument(args, 0, 'columns');
  if (typeof names === 'string') return { ...data, label: names };
  if (!is(names, 'dict')) return copyOf(data);
  const { entries } = names;
  // Slow bars have no listed columns until they are told apart from the fast ones by name.
  const listed = data.timing.resampled || data.timing.peeks.length ? (namesOf(listOf([...entries.keys()])) ?? []) : [];
  const columns = new Map([
    ...listed.map((name): [string, Value] => [name, columnOf(data, name)]),
    ...(data.columns ?? []),
  ]);
  return withNames({ ...data, columns }, (name) => String(entries.get(name) ?? name));
}

/** A series is one column, under its own name if it has one. */
function columnsIn(value: Value): [string, Value][] {
  const data = asData(value);
  if (data.columns?.size) return [...data.columns];
  return data.label !== undefined || data.timing.level === undefined ? [[data.label ?? `{${data.id}}`, data]] : [];
}

/** Frames side by side. Where two have a column of one name, pandas adds suffixes, so neither is followed. */
function sideBySide(run: Run, frames: Value[], at: Place): Data {
  const [first] = frames.map(asData);
  if (!first) return unknown();
  const isOpen = (value: Value): boolean =>
    is(value, 'data') && !value.closed && (Boolean(value.columns?.size) || !columnsIn(value).length);
  const base = frames.find(isOpen);
  const result = base === undefined ? frameOf([], first) : { ...dataOf(asData(base).timing), columns: new Map() };
  const all = frames.flatMap(columnsIn);
  const isUnique = (name: string): boolean => all.filter(([other]) => other === name).length === 1;
  for (const [name, column] of all) if (isUnique(name)) setColumn(run, result, name, column, at);
  return result;
}

function reindexed(data: Data, args: Arguments): Data {
  const [index] = args.positional;
  if (args.named.has('columns')) return someColumns(data);
  const target = timingOf(index ?? args.named.get('index'));
  const direction = fillMethodOf(args.named.get('method'));
  return mapTiming(data, (timing) => {
    const laid = timing.resampled && !target.resampled ? spreadOverFastRows(timing) : timing;
    const rows = target.rows?.table === timing.rows?.table && isSeries(target) ? target.rows : laid.rows;
    const moved: Timing = { ...laid, rows, gapped: true };
    return direction === 'backward' ? filledBackward(moved, args.at) : moved;
  });
}

/** Rows in any order but time's are no longer one bar apart. */
function sorted(data: Data, name: string, args: Arguments): Data {
  const keys = name === 'sort_index' ? ['date'] : namesOf(argument(args, 0, 'by'));
  const isAscending = (args.named.get('ascending') ?? true) === true;
  const staysInTime = isAscending && (keys?.some(namesDate) ?? args.positional.length > 0);
  return staysInTime ? copyOf(data) : mapTiming(data, unaligned);
}

/** Rows drawn at random. They are a shuffled split once the rest are taken as well. */
function sampled(data: Data, { at }: Arguments): Data {
  const leak = timingOf(data).temporal ? splitLeak(at, undefined) : undefined;
  return mapTiming(data, (timing) => (leak ? tainted(timeless(timing), leak) : timeless(timing)));
}

function withoutRows(run: Run, data: Data, labels: Value | undefined): Data {
  if (!is(labels, 'data')) return copyOf(data);
  for (const { leak } of labels.timing.suspicions) if (leak.kind === 'shuffled-split') report(run, leak);
  const from = symbol();
  return mapTiming(data, (timing) => someRows(timing, from, undefined));
}

function assigned(run: Run, data: Data, { named, at }: Arguments): Data {
  const frame = copyOf(data);
  for (const [name, value] of named) {
    const column = is(value, 'function') ? run.call(value, { positional: [frame], named: new Map(), at }) : value;
    setColumn(run, frame, name, column, at);
  }
  return frame;
}

export function frameMethod(run: Run, data: Data, name: string, args: Arguments): Value | undefined {
  const [first] = args.positional;
  switch (name) {
    case 'to_numpy':
    case 'tolist':
    case 'to_list':
    case 'list':
    case 'array':
    case 'asarray':
      return asArray(data);
    case 'to_frame':
      return frameOf([[typeof first === 'string' ? first : (data.label ?? '0'), data]], data);
    case 'rename':
      return renamed(data, args);
    case 'add_prefix':
    case 'add_suffix':
      return withNames(data, (column) => (name === 'add_prefix' ? `${first}${column}` : `${column}${first}`));
    case 'assign':
      return assigned(run, data, args);
    case 'insert':
      if (typeof args.positional[1] === 'string')
        setColumn(run, data, args.positional[1], args.positional[2] ?? null, args.at);
      return null;
    case 'drop':
      if (!args.named.has('columns') && !isAcrossColumns(args, 1)) return withoutRows(run, data, first);
      return withoutColumns(data, namesOf(args.named.get('columns') ?? argument(args, 0, 'labels')));
    case 'pop':
    case 'get': {
      const column = typeof first === 'string' ? columnOf(data, first) : someColumns(data);
      if (name === 'pop' && !run.counting)
        data.columns = typeof first === 'string' ? withoutColumns(data, [first]).columns : undefined;
      return column;
    }
    case 'filter':
      return selectedColumns(data, namesOf(argument(args, 0, 'items')));
    case 'select_dtypes':
      return someColumns(data);
    case 'pivot':
    case 'pivot_table': {
      const column = args.named.get('values');
      return typeof column === 'string' ? dataOf(columnOf(data, column).timing) : undefined;
    }
    case 'set_index':
    case 'drop_duplicates':
    case 'droplevel':
    case 'unstack':
    case 'stack':
    case 'asfreq':
      return fillMethodOf(argument(args, 1, 'method')) ? reindexed(data, { ...args, positional: [] }) : copyOf(data);
    case 'reset_index': {
      const start = symbol();
      // Labels count from 0 again, so a label and a position name one row.
      return {
        ...mapTiming(data, (timing) => (timing.rows?.from.offset ? withEndsMoved(timing, start, 0) : timing)),
        label: data.label,
      };
    }
    case 'sort_values':
    case 'sort_index':
      return sorted(data, name, args);
    case 'reindex':
    case 'reindex_like':
      return reindexed(data, args);
    case 'merge':
    case 'merge_asof':
    case 'merge_ordered':
    case 'join': {
      const other = asData(argument(args, 0, 'right') ?? args.named.get('other'));
      const direction = args.named.get('direction');
      const looksAhead = direction === 'forward' || direction === 'nearest';
      const right = looksAhead
        ? mapTiming(other, (timing) => filledBackward({ ...timing, gapped: true }, args.at))
        : other;
      return sideBySide(run, [data, { ...right, label: other.label }], args.at);
    }
    case 'sample':
      return sampled(data, args);
    case 'align':
      return listOf([data, first ?? null]);
    case 'head':
      return mapTiming(data, (timing) => slicedRows(timing, undefined, linearOf(first ?? 5)));
    case 'tail':
      // The last few rows are a live window, whose statistics are the past's.
      return mapTiming(data, (timing) => (timing.cursor ? timing : timeless(timing)));
    case 'iterrows':
    case 'items':
      return {
        type: 'list',
        zipped: [
          { ...dataOf({ ...TIMELESS, rows: asSeries(data.timing).rows }), calendar: 'dates' },
          name === 'items' ? unknown() : rowsToLoop(data),
        ],
        part: data.part,
      };
    case 'itertuples':
      return rowsToLoop(data);
    default:
      return undefined;
  }
}

function rowsToLoop(data: Data): Data {
  return mapTiming(data, asSeries);
}

function frameOfDict(run: Run, dict: Dict, frame: Data, at: Place): Data {
  for (const [name, column] of dict.entries) setColumn(run, frame, String(name), column, at);
  partsOf(dict.rest).forEach((column, index) => setColumn(run, frame, `{${index}}`, column, at));
  return frame;
}

/** `pd.DataFrame(data, index, columns)` and `pd.Series(data, index)`. */
export function constructed(run: Run, name: string, args: Arguments): Data {
  const value = argument(args, 0, 'data') ?? null;
  const index = timingOf(argument(args, 1, 'index'));
  const blank = frameOf([], dataOf(isSeries(index) ? index : TIMELESS));
  const extent = {
    length: is(value, 'dict') && name !== 'Series' ? lengthOf(partsOf(value)[0]) : lengthOf(value),
    part: partIn(value),
  };
  if (is(value, 'dict') && name !== 'Series') return { ...frameOfDict(run, value, blank, args.at), ...extent };
  const record = is(value, 'list') ? (value.items?.[0] ?? value.element) : undefined;
  if (is(record, 'dict')) return { ...frameOfDict(run, record, blank, args.at), ...extent };
  // Each series of a list becomes a row.
  if (is(value, 'list') && value.items && isSeries(timingOf(record))) return dataOf(timeless(timingOf(value)));
  const given = asData(value);
  if (name !== 'Series' && (value === null || !timingOf(given).rows)) {
    const isEmpty = value === null || typeof value === 'number';
    return isEmpty ? blank : { ...dataOf({ ...unknown().timing, suspicions: timingOf(given).suspicions }), ...extent };
  }
  const indexed = mapTiming(given, (timing) => ({ ...laidInto(blank.timing, timing, args.at), positional: undefined }));
  const label = args.named.get('name');
  const names = namesOf(argument(args, 2, 'columns'));
  if (names?.length === 1 && !given.columns?.size) return frameOf([[names[0], indexed]], indexed);
  return { ...indexed, ...extent, label: typeof label === 'string' ? label : given.label };
}

export function concatenatedFrames(run: Run, args: Arguments): Value {
  const parts = argument(args, 0, 'objs');
  if (isAcrossColumns(args, 1) && is(parts, 'dict')) return frameOfDict(run, parts, frameOf([]), args.at);
  const items = is(parts, 'dict') ? partsOf(parts) : (itemsOf(parts) ?? partsOf(parts));
  if (isAcrossColumns(args, 1)) return sideBySide(run, items, args.at);
  // End to end, the parts are taken to be alike. Which rows they hold is unknown.
  const rows = { table: unknown().id, from: exactly(0), to: symbol() };
  const last = asData(items.at(-1));
  return mapTiming(last, (timing) => (timing.cursor ? timeless(timing) : { ...timing, rows }));
}
