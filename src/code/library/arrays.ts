// The functions of NumPy, SciPy, statsmodels and the indicator libraries that are no method under another name.
import { exactly, minus, plus, symbol } from '../evaluator/linear';
import { operated } from '../evaluator/operators';
import type { Run } from '../evaluator/run';
import { concatenated, itemsOf, lengthOf } from '../evaluator/sequences';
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
  type Arguments,
  type Data,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import { textOf } from '../syntax/tree';
import { timingOfChoice } from '../timing/arithmetic';
import { BLANK_ARRAY, slicedRows, statisticOf, timeless, withEndsMoved } from '../timing/rows';
import { changed, reaching, shifted, trailing } from '../timing/shifts';
import { combined, decided, isSeries, TIMELESS, type Timing } from '../timing/timing';
import { asArray } from './attributes';
import { frameOf } from './columns';

const BLANKS = words('zeros ones full empty zeros_like ones_like full_like empty_like');
/** Each row of their result is worked out from rows on both sides. */
const TWO_SIDED = words(`savgol_filter filtfilt sosfiltfilt gaussian_filter gaussian_filter1d uniform_filter1d medfilt
  median_filter maximum_filter1d minimum_filter1d hpfilter lowess seasonal_decompose detrend hilbert gradient fft rfft`);
const TURNING_POINTS = words('argrelextrema argrelmax argrelmin find_peaks');
const FITS = words(`polyfit linregress lstsq solve inv pinv eig eigh cholesky diag cov mean_historical_return sample_cov
  EfficientFrontier`);
const ROW_BY_ROW = words('maximum minimum fmax fmin max min select polyval add_constant isclose');
const SMOOTHER_LEAD = 2;

function allTimings({ positional, named }: Arguments): Timing[] {
  return [...positional, ...named.values()].filter((value) => !is(value, 'external')).map((value) => timingOf(value));
}

/** Constants before or after a series move its ends: `np.append(0, returns)`. */
function endToEnd(parts: Value[]): Value {
  if (parts.every((part) => is(part, 'list') && !timingOf(part).rows))
    return concatenated(parts.filter((part) => is(part, 'list')));
  const at = parts.findIndex((part) => isSeries(timingOf(part)));
  const count = (some: Value[]): number =>
    some.reduce<number>(
      (all, part) =>
        all +
        (typeof part === 'object' && part
          ? (lengthOf(part) ?? (is(part, 'data') && part.timing.positional ? NaN : 1))
          : 1),
      0,
    );
  const [before, after] = [count(parts.slice(0, at)), count(parts.slice(at + 1))];
  if (at < 0 || parts.filter((part) => isSeries(timingOf(part))).length > 1)
    return dataOf(timeless(timingOf(listOf(parts))));
  const start = Number.isNaN(before) ? minus(exactly(0), symbol()) : -before;
  if (Number.isNaN(after)) return dataOf(timeless(timingOf(parts[at])));
  return dataOf({ ...withEndsMoved(timingOf(parts[at]), start, after), positional: true });
}

function padded(data: Data, width: Value | undefined): Data {
  const [before, after] = itemsOf(width) ?? [width, width];
  const start = linearOf(before);
  if (!start || typeof after !== 'number') return dataOf(timeless(data.timing));
  return dataOf(withEndsMoved(asArray(data).timing, minus(exactly(0), start), after));
}

function differenced(data: Data, args: Arguments): Data {
  const isPadded = args.named.has('prepend');
  const after = args.named.has('append') ? 1 : 0;
  if (args.named.has('axis') && args.named.get('axis') !== 0) return dataOf(timeless(timingOf(data)));
  return mapTiming(asArray(data), (timing) => withEndsMoved(changed(timing, 1, args.at), isPadded ? 0 : 1, after));
}

function convolved(data: Data, args: Arguments): Data {
  const mode = argument(args, 2, 'mode') ?? 'full';
  const past = trailing(asArray(data).timing);
  if (mode === 'same') return dataOf(reaching(past, SMOOTHER_LEAD, { kind: 'centred-window', at: args.at }));
  const taps = linearOf(lengthOf(args.positional[1])) ?? symbol();
  if (mode === 'valid') return dataOf(slicedRows(past, plus(taps, exactly(-1)), undefined));
  return dataOf(past.rows ? { ...past, rows: { ...past.rows, to: plus(past.rows.to, taps) } } : past);
}

/** A fit to all of its arguments' rows. An optimiser knows what its objective does. */
function fitted(run: Run, name: string, args: Arguments): Data {
  const [first, ...rest] = args.positional;
  const extra = itemsOf(args.named.get('args')) ?? [];
  const objective =
    name === 'minimize'
      ? [run.call(first ?? null, { positional: [dataOf(TIMELESS), ...extra], named: new Map(), at: args.at })]
      : [first, ...rest];
  const timing = combined(objective.filter((value) => !is(value, 'external')).map((value) => timingOf(value)));
  return dataOf({
    ...statisticOf(run, timing, args.at),
    suspicions: [],
  });
}

function choice(run: Run, args: Arguments): Data {
  const [condition = null, ifTrue = null, ifFalse = null] = args.positional;
  const [, first, second] = (args.call?.args ?? []).map(({ value }) => textOf(value).replace(/\s/g, ''));
  const isOpposite = `-${first}` === second || `-${second}` === first;
  return dataOf({ ...timingOfChoice(run, [condition, ifTrue, ifFalse], args.at, isOpposite), positional: true });
}

/** An indicator from TA-Lib or its like, which look only backwards. */
export function causalIndicator(args: Arguments): Data {
  const inputs = [...args.positional, ...args.named.values()].filter((value) => is(value, 'data') && !value.linear);
  // Given a frame, it reads the bars and none of the other columns.
  const timings = inputs.map((value) => (asData(value).closed ? timingOf(value) : asData(value).timing));
  return dataOf(trailing(combined(timings)));
}

export function arrayFunction(run: Run, name: string, args: Arguments): Value | undefined {
  const { positional, at } = args;
  const data = asData(name.endsWith('filtfilt') ? positional.at(-1) : positional[0]);
  const centred = (): Data =>
    mapTiming(data, (timing) =>
      reaching(trailing(timing), name === 'gradient' ? 1 : SMOOTHER_LEAD, { kind: 'centred-window', at }),
    );
  if (BLANKS.has(name)) return dataOf(BLANK_ARRAY);
  if (name === 'seasonal_decompose' && args.named.get('two_sided') === false) return undefined;
  if (TWO_SIDED.has(name)) return args.named.has('origin') ? undefined : centred();
  if (TURNING_POINTS.has(name)) return listOf([centred(), dataOf(TIMELESS)]);
  if (FITS.has(name) || name === 'minimize') return fitted(run, name, args);
  if (ROW_BY_ROW.has(name) && (positional.length > 1 || name === 'add_constant')) {
    const timing = combined(allTimings(args));
    const judgesReturn = timing.judgesReturn || allTimings(args).some(({ covers }) => covers);
    return name === 'add_constant' ? data : dataOf({ ...(name === 'select' ? decided(timing) : timing), judgesReturn });
  }
  switch (name) {
    case 'where':
      return positional.length === 3 ? choice(run, args) : listOf([data]);
    case 'reduce':
      return dataOf(decided(timingOf(positional.at(-1))));
    case 'diff':
      return differenced(data, args);
    case 'roll':
      return mapTiming(asArray(data), (timing) => shifted(run, timing, argument(args, 1, 'shift') ?? null, at));
    case 'convolve':
      return convolved(data, args);
    case 'append':
      return endToEnd(positional.slice(0, 2));
    case 'insert':
      return positional[1] === 0 ? endToEnd([positional[2], positional[0]]) : undefined;
    case 'concatenate':
    case 'hstack':
      return args.named.has('axis') ? undefined : endToEnd(itemsOf(positional[0]) ?? [null]);
    case 'pad':
      return padded(data, positional[1]);
    case 'einsum':
      return positional.length === 3 ? operated(run, '@', positional[1], positional[2], { at }) : undefined;
    case 'r_':
      return endToEnd(positional);
    case 'column_stack':
    case 'c_':
      return asArray(
        frameOf((name === 'c_' ? positional : partsOf(positional[0])).map((column, index) => [`${index}`, column])),
      );
    default:
      return undefined;
  }
}
