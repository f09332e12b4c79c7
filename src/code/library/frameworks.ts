// The backtesters' own timing. Each fills an order after the bar that placed it, so a signal may know its own bar,
// and none later. vectorbt alone fills within the bar, at the price that it is given.
import { ancestorsOf, instanceOf, memberOf } from '../evaluator/classes';
import { overRows } from '../evaluator/cursors';
import { symbol, typicalOf } from '../evaluator/linear';
import type { Run } from '../evaluator/run';
import {
  argument,
  asData,
  dataOf,
  is,
  linearOf,
  listOf,
  mapTiming,
  timingOf,
  unknown,
  type Arguments,
  type Class,
  type Data,
  type Instance,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import type { Place } from '../syntax/tree';
import { leakOf, peeksAfter, report, tainted } from '../timing/earnings';
import { lagFix } from '../timing/fixes';
import { rowAt } from '../timing/rows';
import { inTime, stampedAtStart } from '../timing/shifts';
import { advancedAt, combined, newestOf, PRICES, unaligned, type Leak, type Timing } from '../timing/timing';

const ORDERS = words(
  'buy sell close order_target_percent order_target_size order_target_value buy_bracket sell_bracket',
);
const FREQTRADE_STEPS = words(
  'populate_indicators populate_entry_trend populate_buy_trend populate_exit_trend populate_sell_trend',
);
const FREQTRADE_SIGNALS = words('enter_long enter_short exit_long exit_short buy sell');
const VECTORBT_SIGNALS = ['entries', 'exits', 'short_entries', 'short_exits'];

export function frameworkOf(strategy: Class): Run['framework'] {
  const classes = ancestorsOf(strategy);
  const has = (name: string): boolean => classes.some(({ members }) => members.has(name));
  const bases = classes
    .flatMap((each) => each.bases.flatMap((base) => (is(base, 'external') ? base.path : [])))
    .join(' ');
  if (has('populate_indicators')) return 'freqtrade';
  if (/\b(?:backtrader|bt)\..*(?:Strategy|Indicator)\b/.test(bases) && has('next')) return 'backtrader';
  return /Strategy\b/.test(bases) && has('init') && has('next') ? 'backtesting' : undefined;
}

function reportSignal(run: Run, timing: Timing, at: Place): Leak | undefined {
  const peeks = peeksAfter({ ...timing, temporal: true }, 0);
  const leak = peeks.length ? leakOf(peeks, 'signal', at) : undefined;
  if (leak) report(run, leak);
  return leak;
}

/** backtrader counts from the current bar: `[0]` is now, `[-1]` the bar before, and `[1]` the next. */
export function lineAt(line: Timing, ago: Value, at: Place): Timing {
  const linear = linearOf(ago);
  const bars = linear && typicalOf(linear);
  // An unknown index is most often a loop's, over the bars before.
  return bars === undefined || (typeof ago !== 'number' && bars > 0)
    ? unaligned(line)
    : advancedAt(line, bars, 'later-row', at);
}

function callStep(run: Run, instance: Instance, name: string, positional: Value[], at: Place): Value | undefined {
  const method = memberOf(instance, name);
  return is(method, 'function') ? run.call(method, { positional, named: new Map(), at }) : undefined;
}

function runFreqtrade(run: Run, instance: Instance, at: Place): void {
  let frame: Value = dataOf(inTime(unknown().timing));
  for (const step of FREQTRADE_STEPS) frame = callStep(run, instance, step, [frame, unknown()], at) ?? frame;
  for (const name of FREQTRADE_SIGNALS) {
    const signal = timingOf(asData(frame).columns?.get(name));
    reportSignal(run, signal, signal.decidedAt ?? at);
  }
}

/** In `next`, the data and every indicator end at the current bar. */
function runBarByBar(run: Run, instance: Instance, bars: Data, at: Place): void {
  overRows(run, undefined, (cursor) => {
    if (cursor.pass) return;
    const row = { cursor, index: symbol(cursor.name), offset: 0, byLabel: true };
    const current = (data: Data): Data => mapTiming(data, (timing) => rowAt(timing, row, at));
    if (run.framework === 'backtrader') {
      instance.members.set('data', current(bars)).set('datas', { type: 'list', element: current(bars) });
      callStep(run, instance, '__init__', [], at);
    } else {
      instance.members.set('data', bars);
      callStep(run, instance, 'init', [], at);
      for (const [name, member] of instance.members)
        if (is(member, 'data') && (member === bars || member.label === 'indicator'))
          instance.members.set(name, current(member));
    }
    callStep(run, instance, 'next', [], at);
  });
}

/** Reads a strategy's methods in the order in which its framework calls them. */
export function runStrategy(run: Run, strategy: Class, bars: Value | undefined, at: Place): void {
  const outer = run.framework;
  run.framework = frameworkOf(strategy);
  const instance = instanceOf(strategy);
  if (run.framework === 'freqtrade') runFreqtrade(run, instance, at);
  else if (run.framework) runBarByBar(run, instance, mapTiming(is(bars, 'data') ? bars : unknown(), inTime), at);
  run.framework = outer;
}

/** A method that a strategy inherits from its framework. */
export function strategyMethod(run: Run, name: string, args: Arguments): Value | undefined {
  if (run.framework && ORDERS.has(name)) {
    reportSignal(run, combined([...run.conditions, timingOf(listOf([...args.named.values()]))]), args.at);
    return unknown();
  }
  if (name !== 'I' || run.framework !== 'backtesting') return undefined;
  const [indicator = null, ...positional] = args.positional;
  const named = new Map([...args.named].filter(([key]) => !/^(?:name|plot|overlay|color|scatter)$/.test(key)));
  return { ...asData(run.call(indicator, { positional, named, at: args.at })), label: 'indicator' };
}

function vectorbtPortfolio(run: Run, name: string, args: Arguments): Data {
  const names = name === 'from_signals' ? VECTORBT_SIGNALS : ['size'];
  const fill = timingOf(args.named.get('price') ?? argument(args, 0, 'close')).level;
  const leaks = names.flatMap((keyword, index): Leak[] => {
    const timing = timingOf(argument(args, index + 1, keyword));
    const ahead = reportSignal(run, timing, args.at);
    if (ahead || fill === undefined || fill >= 0 || newestOf(timing, [PRICES]) <= fill) return ahead ? [ahead] : [];
    const code = (args.call?.args.find((given) => given.name === keyword) ?? args.call?.args[index + 1])?.value;
    const fixes = code && name !== 'from_signals' && !timing.positional ? [lagFix(code)] : [];
    const leak: Leak = { kind: 'same-bar', at: args.at, use: 'fill', origins: [], sure: true, fixes };
    report(run, leak);
    return [leak];
  });
  run.notes.backtests = true;
  return dataOf(leaks.reduce(tainted, unknown().timing));
}

export function frameworkFunction(run: Run, name: string, args: Arguments): Value | undefined {
  if (name === 'from_signals' || name === 'from_orders') return vectorbtPortfolio(run, name, args);
  // freqtrade's helpers move the slower bars to their ends before they merge them.
  if (name === 'merge_informative_pair' || name === 'resampled_merge') return args.positional[0];
  if (name === 'get_pair_dataframe' && run.framework === 'freqtrade') {
    const timeframe = args.call?.args.at(-1)?.value;
    const isSlower = timeframe && /inf|\d[hdw]['"]/i.test(timeframe.source.text.slice(timeframe.from, timeframe.to));
    return isSlower ? dataOf(stampedAtStart({ ...inTime(unknown().timing), resampled: 'other' }, args.at)) : undefined;
  }
  const strategy = argument(args, 1, 'strategy');
  if (name !== 'Backtest' || !is(strategy, 'class') || run.counting) return undefined;
  const before = new Set(run.notes.leaks);
  runStrategy(run, strategy, argument(args, 0, 'data'), args.at);
  return dataOf([...run.notes.leaks].filter((leak) => !before.has(leak)).reduce(tainted, unknown().timing));
}
