// The methods of a series or an array, which a frame applies to each column. Each gives undefined for other names.
import { operated } from '../evaluator/operators';
import type { Run } from '../evaluator/run';
import {
  argument,
  asData,
  dataOf,
  mapTiming,
  timingOf,
  type Arguments,
  type Data,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import { timingOfChoice } from '../timing/arithmetic';
import { confirm, isTradable } from '../timing/earnings';
import { againstWholeSample, statisticOf, timeless } from '../timing/rows';
import { changed, shifted, trailing } from '../timing/shifts';
import { aligned, combined, decided, derived, pooled, TIMELESS, type Timing } from '../timing/timing';
import { applied } from './apply';
import { isAcrossColumns, isAxisUnknown } from './axes';
import { filled, filledWith, withoutMissing } from './fills';

const UNCHANGED =
  words(`copy astype round squeeze flatten ravel reshape rename_axis infer_objects convert_dtypes replace
  tz_localize tz_convert item float int float64 float32 bool nan_to_num to_numeric view to_series deepcopy ifft irfft`);
const ROW_BY_ROW = words(
  'abs absolute fabs sqrt square power pow tanh arctan sin cos expit reciprocal between isin cut digitize',
);
const RUNNING = words('cumsum cumprod cummax cummin nancumsum nancumprod accumulate');
const MISSING_TESTS = words('isna isnull notna notnull isnan isfinite isinf');
export const STATISTICS = words(`mean std var min max median sum prod product quantile percentile cov corr corrwith skew
  kurt kurtosis sem mad idxmax idxmin argmax argmin average amax amin ptp nanmean nanstd nanvar nanmin nanmax nanmedian
  nansum nanpercentile nanquantile corrcoef stdev norm any all`);
const KEEPS_RETURN = words('sum mean average nansum nanmean');
const OPERATORS: Record<string, string> = {
  add: '+',
  sub: '-',
  subtract: '-',
  mul: '*',
  multiply: '*',
  div: '/',
  divide: '/',
  truediv: '/',
  true_divide: '/',
  dot: '@',
  matmul: '@',
  gt: '>',
  ge: '>=',
  lt: '<',
  le: '<=',
  eq: '==',
  ne: '!=',
  greater: '>',
  less: '<',
  logical_and: '&',
  logical_or: '|',
};

function acrossColumns(data: Data, name: string): Data {
  const timing = timingOf(data);
  const covers = KEEPS_RETURN.has(name) ? timing.covers : undefined;
  const suspicions = timing.suspicions.map((each) => (each.unlessAlone ? { ...each, unlessAlone: false } : each));
  return dataOf({ ...derived(timing), covers, suspicions, judgesReturn: undefined, mixed: undefined });
}

function statistic(run: Run, data: Data, name: string, args: Arguments): Data {
  const axisAt = /quantile|percentile/.test(name) ? 1 : 0;
  if (isAcrossColumns(args, axisAt)) return acrossColumns(data, name);
  const timing = timingOf(data);
  if (isAxisUnknown(args) || name === 'any' || name === 'all')
    return dataOf(timing.cursor ? decided(timing) : timeless(timing));
  if (/prod|std/.test(name)) confirm(run, timing, 'compounded');
  if (data.columns?.size && !/^co[vr]/.test(name))
    return mapTiming(data, (column) => statisticOf(run, column, args.at));
  // One row of a panel, added up over its assets, is still that row's return.
  const covers = timing.cursor && timing.covers?.earned && KEEPS_RETURN.has(name) ? timing.covers : undefined;
  return dataOf({ ...statisticOf(run, timing, args.at), covers });
}

function arithmetic(run: Run, data: Data, operator: string, args: Arguments, isReversed: boolean): Value {
  const other = argument(args, 0, 'other') ?? null;
  const { callee, args: given } = args.call ?? {};
  const isMethod = callee?.type === 'attribute' && given?.length === args.positional.length + args.named.size;
  const operands = isMethod && !isReversed ? ([callee.owner, given[0]?.value] as const) : undefined;
  const [left, right] = isReversed ? [other, data] : [data, other];
  return operated(run, operator, left, right, { at: args.at, operands: operands && [...operands] });
}

function masked(run: Run, data: Data, name: string, args: Arguments): Data {
  const [condition = null, other = null] = [argument(args, 0, 'cond'), argument(args, 1, 'other')];
  const { level, stance, cursor } = data.timing;
  // pandas cuts a longer mask down to the window.
  if (cursor && !timingOf(condition).cursor) return mapTiming(data, derived);
  const choice = timingOfChoice(run, name === 'where' ? [condition, data, other] : [condition, other, data], args.at);
  const isPrice = level !== undefined && other === null;
  return dataOf(isPrice ? { ...choice, level, stance, gapped: true } : { ...choice, gapped: other === null });
}

function bounded(data: Data, args: Arguments): Data {
  const bounds = [...args.positional, ...args.named.values()].map((bound) => timingOf(bound));
  return mapTiming(data, (timing) => {
    const all = pooled(...aligned(timing, combined(bounds)));
    const isOneSided = bounds.length === 1 || args.positional.includes(0) || args.positional.includes(null);
    // A return within limits is still a return. Its gains alone are an indicator's.
    if (isTradable(timing.covers) && !isOneSided) return { ...all, covers: timing.covers };
    return { ...decided(all), judgesReturn: isTradable(timing.covers) };
  });
}

function logarithm(timing: Timing, gross: boolean): Timing {
  return { ...timing, covers: timing.covers && { ...timing.covers, gross } };
}

export function seriesMethod(run: Run, data: Data, name: string, args: Arguments): Value | undefined {
  const { at } = args;
  const each = (change: (timing: Timing) => Timing): Data => mapTiming(data, change);
  if (UNCHANGED.has(name)) return { ...each((timing) => timing), calendar: data.calendar, label: data.label };
  if (STATISTICS.has(name)) return statistic(run, data, name, args);
  if (MISSING_TESTS.has(name))
    return each((timing) => ({ ...TIMELESS, rows: timing.rows, stance: timing.cursor ? undefined : 'decided' }));
  if (ROW_BY_ROW.has(name))
    return each((timing) => ({ ...derived(timing), judgesReturn: timing.judgesReturn || isTradable(timing.covers) }));
  if (RUNNING.has(name)) {
    confirm(run, timingOf(data), name.endsWith('prod') ? 'compounded' : 'added');
    return each((timing) => ({ ...trailing(timing), summed: name.endsWith('sum') }));
  }
  const isReversed = name.startsWith('r') && Object.hasOwn(OPERATORS, name.slice(1));
  if (isReversed || Object.hasOwn(OPERATORS, name))
    return arithmetic(run, data, OPERATORS[isReversed ? name.slice(1) : name], args, isReversed);
  const periods = argument(args, 0, 'periods') ?? 1;
  switch (name) {
    case 'shift':
    case 'fshift':
    case 'bshift': {
      if (isAcrossColumns(args, 2)) return each(derived);
      const lag = name === 'bshift' ? operated(run, '*', periods, -1, { at }) : periods;
      return filledWith(
        each((timing) => shifted(run, timing, lag, at)),
        args.named.get('fill_value'),
      );
    }
    case 'diff':
    case 'pct_change':
      return isAcrossColumns(args, Infinity) ? each(derived) : each((timing) => changed(timing, periods, at));
    case 'log':
    case 'log1p':
    case 'log10':
    case 'expm1':
      return each((timing) => logarithm(timing, false));
    case 'exp':
      return each((timing) => logarithm(timing, true));
    case 'sign':
      return each(decided);
    case 'clip':
      return bounded(data, args);
    case 'where':
    case 'mask':
      return masked(run, data, name, args);
    case 'fillna':
    case 'ffill':
    case 'pad':
    case 'bfill':
    case 'backfill':
    case 'interpolate':
      return filled(data, name, args);
    case 'dropna':
      return isAcrossColumns(args) ? each((timing) => timing) : withoutMissing(data);
    case 'rank':
    case 'zscore':
    case 'qcut':
    case 'argsort':
      if (isAcrossColumns(args, name === 'qcut' ? Infinity : 0) || isAxisUnknown(args)) return each(decided);
      return each((timing) => againstWholeSample(run, timing, at));
    case 'apply':
    case 'map':
    case 'applymap':
    case 'pipe':
    case 'transform':
      return applied(run, asData(data), name, args);
    default:
      return undefined;
  }
}
