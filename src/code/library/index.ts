// What the libraries' functions and methods do to a value. Anything not modelled gives an unknown value.
import type { Run } from '../evaluator/run';
import {
  argument,
  asData,
  dataOf,
  is,
  isConstant,
  listOf,
  timingOf,
  unknown,
  type Arguments,
  type Data,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import { noteOutput } from '../outputs';
import { extentAfter, extentOf } from '../sizes/extents';
import { statisticAfter } from '../sizes/sharpe';
import { confirm } from '../timing/earnings';
import { decided, isSeries, TIMELESS } from '../timing/timing';
import { notePlot } from '../timing/uses';
import { namesAverage, namesSharpe, namesValidation } from '../timing/vocabulary';
import { arrayFunction, causalIndicator } from './arrays';
import { BUILTINS } from './builtins';
import { columnOf } from './columns';
import { dictMethod, listMethod, stringMethod } from './containers';
import { concatenatedFrames, constructed, frameMethod } from './frames';
import { frameworkFunction, lineAt, strategyMethod } from './frameworks';
import { gridCall, noteLibrarySearch } from './grids';
import { aggregated, grouped } from './groups';
import { made, modelFunction, modelMethod } from './models';
import { seriesMethod } from './series';

/** Notebooks often use these without an import in sight. */
const USUAL_MODULES = words(
  'np numpy pd pandas plt sns os math itertools it yf ta talib vbt bt sm stats qtpylib int float str bool',
);
const NUMERIC_MODULE = /^(?:np|numpy|pd|pandas|scipy|stats|math|statistics|statsmodels|sm|pypfopt|copy)\.|^\w+$/;
const INDICATOR_LIBRARY =
  /^(?:talib|ta|pandas_ta|finta|qtpylib|tulipy|technical)\.|\.qtpylib\.|^(?:vbt|vectorbt)\.[A-Z]+\.run|(?:^|\.)cross(?:over|ed_above|ed_below)?$|^(?:bt|backtrader)\.ind/;
const PLOTS = words('plot scatter bar hist fill_between axhline lineplot Scatter line make_addplot step');
const SAVES = words('to_csv to_parquet to_json to_excel to_feather to_pickle write_csv write_parquet');
const ARRAY_SAVES = words('save savez savetxt');

export function isLibraryName(name: string): boolean {
  return USUAL_MODULES.has(name) || /^[A-Z][a-z]+(?:[A-Z][a-z]*)*$|^[A-Z]+[a-z]/.test(name);
}

/** An unknown value, which still carries the leaks that went into it. */
function unknownFrom(inputs: Value[]): Data {
  const result = unknown();
  const { suspicions } = timingOf(listOf(inputs));
  return suspicions.length ? { ...result, timing: { ...result.timing, suspicions } } : result;
}

/** A function from another module. Its name may say enough of what it does. */
function unreadCall(name: string, args: Arguments, owner?: Value): Value {
  const [first] = args.positional;
  const takesSeries = is(first, 'data') && isSeries(first.timing);
  if (takesSeries && (namesValidation(name) || name === 'v_series')) return first;
  if (takesSeries && namesAverage(name)) return causalIndicator(args);
  return unknownFrom([owner ?? null, ...allArguments(args)]);
}

function allArguments({ positional, named }: Arguments): Value[] {
  return [...positional, ...named.values()];
}

function noteSaved(run: Run, value: Value | undefined, path: Value | undefined, { call }: Arguments): void {
  if (!call || value === undefined) return;
  noteOutput(run, 'save', call, value, typeof path === 'string' ? path : undefined);
}

function dataMethod(run: Run, data: Data, name: string, args: Arguments): Value | undefined {
  if (/^(?:describe|groupby|resample|plot|hist|agg)$/.test(name)) confirm(run, timingOf(data), 'added');
  if (data.grouping) return aggregated(run, data, data.grouping, name, args);
  if (data.calendar && /^(?:to_period|normalize|floor|strftime)$/.test(name)) return { ...data, calendar: 'periods' };
  if (/^(?:ma_|close_|rsi_)?(?:crossed_)?(?:above|below)$|_crossed_/.test(name))
    return causalIndicator({ ...args, positional: [data, ...args.positional] });
  const ranksRow = data.timing.cursor && /^(?:nlargest|nsmallest|idxmax|idxmin|sort_values)$/.test(name);
  if (ranksRow && !data.columns?.size) return dataOf({ ...decided(data.timing), judgesReturn: undefined });
  const isModel = data.made ?? /^(?:fit|predict)/.test(name);
  if (isModel) return modelMethod(run, data, (data.made ??= { className: '', args }), name, args) ?? keptByFit(data);
  return (
    grouped(data, name, args) ??
    frameMethod(run, data, name, args) ??
    seriesMethod(run, data, name, args) ??
    keptByFit(data)
  );
}

/** Whatever is asked of a statistic or a fit knows what that does. */
function keptByFit({ timing }: Data): Data | undefined {
  return !timing.rows && timing.peeks.length ? dataOf(timing) : undefined;
}

/** Adds what the result's size is, and whether it is a Sharpe ratio. */
function described(result: Value, input: Value | undefined, name: string, args: Arguments): Value {
  if (!is(result, 'data') || result.made || (is(input, 'data') && input.grouping)) return result;
  const statistic = statisticAfter(input, name, args);
  const extent = is(input, 'data') ? extentAfter(input, name, args) : {};
  return {
    ...result,
    statistic: statistic ?? result.statistic,
    length: extent.length ?? result.length,
    part: extent.part ?? result.part,
  };
}

export function callMethod(run: Run, owner: Value, name: string, args: Arguments): Value {
  if (typeof owner === 'string') return stringMethod(owner, name, args);
  if (is(owner, 'dict')) return dictMethod(run, owner, name, args);
  const ofList = is(owner, 'list') ? listMethod(run, owner, name, args) : undefined;
  if (ofList !== undefined) return ofList;
  // backtrader's `data.close(-1)` is a line, delayed.
  const isLine = run.framework === 'backtrader' && /^(?:open|high|low|close|volume)$/.test(name) && is(owner, 'data');
  if (isLine && args.positional.length === 1)
    return dataOf(lineAt(columnOf(owner, name).timing, args.positional[0], args.at));
  noteLibrarySearch(run, name, args);
  if (PLOTS.has(name)) notePlot(run, [owner, ...allArguments(args)]);
  if (SAVES.has(name))
    noteSaved(run, owner, args.positional[0] ?? args.named.get('path_or_buf') ?? args.named.get('path'), args);
  const isGenerator = /^(?:integers|randint|uniform|choice)$/.test(name);
  const result =
    (isGenerator ? BUILTINS[name](args) : undefined) ??
    (is(owner, 'instance') || name === 'close' ? strategyMethod(run, name, args) : undefined) ??
    frameworkFunction(run, name, args) ??
    (is(owner, 'data') || is(owner, 'list') ? dataMethod(run, asData(owner), name, args) : undefined);
  return described(result === undefined ? unreadCall(name, args, owner) : result, owner, name, args);
}

/** `np.mean(x)` is `x.mean()`. */
function asMethod(run: Run, name: string, args: Arguments): Value | undefined {
  const [first, ...positional] = args.positional;
  if (!is(first, 'data') && !is(first, 'list'))
    return isConstant(first) && name === 'float' ? dataOf(TIMELESS) : undefined;
  const data = asData(first);
  const rest = { ...args, positional };
  return frameMethod(run, data, name, rest) ?? seriesMethod(run, data, name, rest);
}

function numericFunction(run: Run, name: string, args: Arguments): Value | undefined {
  const exact = Object.hasOwn(BUILTINS, name) ? BUILTINS[name](args) : undefined;
  if (exact !== undefined) return exact;
  if (name === 'DataFrame' || name === 'Series' || name === 'from_records') return constructed(run, name, args);
  if (name === 'concat') return concatenatedFrames(run, args);
  if (name === 'to_datetime' || name === 'Timestamp')
    return {
      ...dataOf({ ...TIMELESS, rows: timingOf(args.positional[0]).rows }),
      linear: asData(args.positional[0]).linear,
      calendar: 'dates',
    };
  if (ARRAY_SAVES.has(name)) noteSaved(run, argument(args, 1, 'arr'), args.positional[0], args);
  return arrayFunction(run, name, args) ?? asMethod(run, name, args);
}

/** `path` is the function's dotted name, such as `numpy.where`. */
export function callLibrary(run: Run, path: string, args: Arguments): Value {
  const name = path.slice(path.lastIndexOf('.') + 1);
  const [first] = args.positional;
  if (/^(?:p?print|display)$/.test(name)) return null;
  if (name === 'partial' && is(first, 'function') && !args.hidden && !first.fixed)
    return { ...first, fixed: { positional: args.positional.slice(1), named: args.named } };
  noteLibrarySearch(run, name, args);
  if (PLOTS.has(name)) notePlot(run, allArguments(args));
  if (namesSharpe(name) || /^(?:quantstats|qs|pyfolio|empyrical)\./.test(path))
    confirm(run, timingOf(first), 'compounded');
  if (path === 'os.path.join' || name === 'Path')
    return args.positional.map((part) => (typeof part === 'string' ? part : '{}')).join('/');
  const isNumeric = NUMERIC_MODULE.test(path) || /tqdm|delayed|prange|OrderedDict|^reduce$/.test(name);
  const result =
    gridCall(run, path, name, args) ??
    frameworkFunction(run, name, args) ??
    modelFunction(run, name, args) ??
    (INDICATOR_LIBRARY.test(path) ? causalIndicator(args) : undefined) ??
    (isNumeric ? numericFunction(run, name, args) : undefined) ??
    (/^[A-Z]|^make_pipeline$/.test(name) ? made(name, args) : unreadCall(name, args));
  const keepsExtent = is(result, 'data') && /^(?:round|tabulate|HTML|Markdown)$/.test(name);
  return described(keepsExtent ? { ...result, ...extentOf(first), made: undefined } : result, first, name, args);
}
