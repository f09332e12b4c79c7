// `rolling`, `resample` and `groupby`, and the aggregates that follow them.
import { constantOf, typicalOf } from '../evaluator/linear';
import type { Run } from '../evaluator/run';
import {
  argument,
  dataOf,
  is,
  linearOf,
  listOf,
  mapTiming,
  timingOf,
  unknown,
  type Arguments,
  type Data,
  type Grouping,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import { textOf } from '../syntax/tree';
import { keywordFix } from '../timing/fixes';
import { againstWholeSample, timeless } from '../timing/rows';
import { filledBackward, inTime, reaching, spreadOverFastRows, stampedAtStart, trailing } from '../timing/shifts';
import { combined, decided, derived, type Timing } from '../timing/timing';
import { namesAsset, namesDate } from '../timing/vocabulary';
import { isAcrossColumns } from './axes';
import { fillMethodOf } from './fills';
import { seriesMethod, STATISTICS } from './series';

/** pandas stamps these periods with their end, and all others with their start. */
const STAMPED_AT_END = /^(?:\d*|\{.*\})(?:B?[MQYA]E?|W)(?:-\w+)?$/;
const ALONG_TIME = words('shift diff pct_change ffill bfill fillna interpolate cumsum cumprod cummax cummin');
const UNKNOWN_HALF_WINDOW = 2;
const PERIOD_LEAD = 4;

function halfWindowOf(window: Value | undefined): number {
  const size = linearOf(window);
  const known = size && constantOf(size);
  // An even window has its extra row behind.
  if (known !== undefined) return Math.floor((known - 1) / 2);
  return Math.max(UNKNOWN_HALF_WINDOW, Math.floor(((size && typicalOf(size)) ?? 0) / 2));
}

function windowOf(name: string, args: Arguments): Grouping {
  const lead = halfWindowOf(argument(args, 0, 'window'));
  if (name !== 'rolling' || argument(args, 2, 'center') !== true || lead < 1)
    return { by: 'window', lags: args.named.get('closed') === 'left' };
  const fix = args.named.has('center') ? keywordFix('Use a trailing window', args, 'center', 'False') : undefined;
  return { by: 'window', peek: { kind: 'centred-window', at: args.at, lead, fix } };
}

function resamplingOf(args: Arguments): Grouping {
  const rule = argument(args, 0, 'rule');
  const label = args.named.get('label');
  const isKnown = typeof rule === 'string' && !rule.endsWith('}');
  const byDefault =
    label === undefined && isKnown && !STAMPED_AT_END.test(rule.replace(/^(\d*)([wmqy])$/, (all) => all.toUpperCase()));
  return {
    by: 'resample',
    at: args.at,
    stampedAtStart: label === 'left' || byDefault || (label === undefined && !isKnown ? undefined : false),
    weekly: isKnown && /^\d*W(?:-S..)?$/i.test(rule),
  };
}

function groupingByKey(args: Arguments): Grouping {
  const key = args.call?.args[0]?.value;
  const value = argument(args, 0, 'by') ?? args.named.get('level');
  const keys = is(value, 'list') ? (value.items ?? []) : [value];
  const code = `${key ? textOf(key) : ''} ${keys.filter((item) => typeof item === 'string').join(' ')}`;
  const periods = keys.find((item) => is(item, 'data') && item.calendar === 'periods');
  // Dates in a column, and not in the index, may each stand for many assets.
  if (is(periods, 'data')) return { by: periods.label === undefined ? 'period' : 'period-of-panel' };
  if (/Grouper\(.*freq/.test(code)) return { by: 'period-of-panel' };
  if (namesDate(code)) return { by: 'date' };
  return { by: namesAsset(code) ? 'asset' : 'unknown' };
}

export function grouped(data: Data, name: string, args: Arguments): Data | undefined {
  if (name === 'rolling' || name === 'ewm' || name === 'expanding') return { ...data, grouping: windowOf(name, args) };
  if (name === 'resample') return { ...data, grouping: resamplingOf(args) };
  return name === 'groupby' ? { ...data, grouping: groupingByKey(args) } : undefined;
}

function overWindow(
  run: Run,
  data: Data,
  { peek, lags }: Grouping & { by: 'window' },
  name: string,
  args: Arguments,
): Data {
  const others = args.positional.filter((value) => is(value, 'data') && !value.linear).map((value) => timingOf(value));
  const window = mapTiming(data, (timing) => {
    const past = { ...trailing(combined([timing, ...others])), summed: name === 'sum' };
    return peek ? reaching(past, peek.lead, peek) : past;
  });
  const lag = { positional: [], named: new Map(), at: args.at };
  return lags ? (seriesMethod(run, window, 'shift', lag) as Data) : window;
}

function resampled(data: Data, grouping: Grouping & { by: 'resample' }, name: string, args: Arguments): Data {
  const direction = fillMethodOf(name === 'interpolate' ? 'bfill' : name);
  if (direction === 'forward' || name === 'asfreq')
    return mapTiming(data, (timing) => (timing.resampled ? spreadOverFastRows(timing) : timing));
  if (direction) return mapTiming(data, (timing) => filledBackward({ ...timing, gapped: true }, args.at));
  const [how] = args.positional;
  const keepsMove = /^(?:sum|prod|apply|agg)$/.test(name);
  return mapTiming(data, (timing): Timing => {
    const slow: Timing = { ...inTime(timing), resampled: grouping.weekly ? 'weekend' : 'other' };
    // The first value of a period is known from its start.
    if (name === 'first' || how === 'first') return { ...slow, newest: {}, level: undefined };
    const isLast = name === 'last' || name === 'ohlc' || how === 'last' || is(how, 'dict');
    const summary = isLast ? slow : { ...derived(slow), covers: keepsMove ? timing.covers : undefined };
    // Candles of an unknown length are mostly minutes or hours, which are stamped with their start.
    const isGuess = grouping.stampedAtStart === undefined && (name === 'ohlc' || is(how, 'dict'));
    return grouping.stampedAtStart || isGuess ? stampedAtStart(summary, grouping.at, isGuess) : summary;
  });
}

function transformed(run: Run, data: Data, by: Grouping['by'], name: string, args: Arguments): Value | undefined {
  const [how] = args.positional;
  const isStatistic = name === 'rank' || (typeof how === 'string' && (STATISTICS.has(how) || how === 'last'));
  if (by === 'date' && name !== 'apply') return mapTiming(data, name === 'rank' ? decided : derived);
  if (by.startsWith('period') && typeof how === 'string' && isStatistic)
    return mapTiming(data, (timing) => {
      const peek = { kind: 'slower-timeframe' as const, at: args.at };
      // In a panel, a mean or a sum by day is taken across assets.
      return by === 'period' || /^(?:last|max|min)$/.test(how)
        ? reaching(derived(timing), PERIOD_LEAD, peek)
        : derived(timing);
    });
  if (by === 'asset' && isStatistic && !/sector|market/i.test(textOf(args.at)))
    return mapTiming(data, (timing) => againstWholeSample(run, timing, args.at));
  const followsTime =
    by === 'asset' ||
    (by === 'unknown' && is(how, 'function') && /\.(?:shift|rolling|ewm|pct_change)\(/.test(textOf(how.definition)));
  return followsTime && is(how, 'function')
    ? run.call(how, { positional: [data], named: new Map(), at: args.at })
    : undefined;
}

/** A method of something that `grouped` gave. */
export function aggregated(run: Run, group: Data, grouping: Grouping, name: string, args: Arguments): Value {
  const data = { ...group, grouping: undefined };
  if (grouping.by === 'window') return overWindow(run, data, grouping, name, args);
  if (grouping.by === 'resample') return resampled(data, grouping, name, args);
  const lost = dataOf(timeless(timingOf(data)));
  if (ALONG_TIME.has(name) && !isAcrossColumns(args, Infinity)) return seriesMethod(run, data, name, args) ?? lost;
  if (/^(?:transform|apply|rank)$/.test(name)) return transformed(run, data, grouping.by, name, args) ?? lost;
  if (grouping.by === 'period' && name === 'last')
    return resampled(data, { by: 'resample', at: args.at, stampedAtStart: true, weekly: false }, name, args);
  // The assets' returns of one date, added up, are a portfolio's.
  if (grouping.by === 'date' && /^(?:sum|mean)$/.test(name) && data.timing.covers) return dataOf(data.timing);
  return grouped(data, name, args) ?? lost;
}

/** What `for key, rows in frame.groupby(...)` runs over. */
export function groupsOf(data: Data): Value {
  const rows = data.grouping?.by === 'asset' ? { ...mapTiming(data, (timing) => timing) } : unknown();
  return { type: 'list', element: listOf([unknown(), rows]) };
}
