// Whether the code works a value out as a Sharpe ratio: a mean over a deviation, or something so named.
import {
  is,
  partsOf,
  type Arguments,
  type Data,
  type SharpeUnit,
  type Statistic,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import { textOf, type Place } from '../syntax/tree';
import { isSeries } from '../timing/timing';
import { namesSharpe } from '../timing/vocabulary';

const KEEPS_UNIT = words(`round sort_values sort_index head tail nlargest nsmallest sample to_frame to_string rename
  copy astype dropna fillna unstack stack transpose item float to_dict tolist to_numpy format background_gradient
  to_markdown squeeze array Series DataFrame sorted list dict str`);
const SUMMARIES = words('max min mean median nanmax nanmean');
const PERCENT = 100;

/** A list or a dict is one kind of statistic when all that it holds are. */
export function statisticIn(value: Value | undefined): Statistic | undefined {
  if (is(value, 'data')) return value.statistic;
  const [first, ...others] = partsOf(value).map((part) => (is(part, 'data') ? part.statistic : undefined));
  return others.every((other) => other?.name === first?.name) ? first : undefined;
}

export function isSharpe(value: Value | undefined): boolean {
  return statisticIn(value)?.name === 'sharpe';
}

/** A name says that it is a Sharpe ratio, where the code has not. */
export function withName(value: Value, name: string, unit: SharpeUnit = 'unknown'): Value {
  if (!is(value, 'data') || isSharpe(value) || value.columns?.size || !namesSharpe(name)) return value;
  return { ...value, statistic: { name: 'sharpe', unit } };
}

/** After a method of `input`, or a library's function of it. */
export function statisticAfter(input: Value | undefined, name: string, args: Arguments): Statistic | undefined {
  const before = statisticIn(input);
  if (namesSharpe(name)) return { name: 'sharpe', unit: 'annual' };
  if (KEEPS_UNIT.has(name) || (isSharpe(input) && SUMMARIES.has(name))) return before;
  if (name === 'pivot' || name === 'pivot_table') return pivoted(input, args);
  if (/^(?:nan)?mean$/.test(name)) return { name: 'mean', unit: 'per-period' };
  // The deviation of the losses alone makes a Sortino ratio.
  const isOfSome = is(input, 'data') && input.part?.filtered;
  return /^(?:nanstd|std|p?stdev)$/.test(name) && !isOfSome ? { name: 'deviation', unit: 'per-period' } : undefined;
}

function pivoted(frame: Value | undefined, { named, positional }: Arguments): Statistic | undefined {
  const column = named.get('values') ?? positional.find((name) => typeof name === 'string' && namesSharpe(name));
  if (typeof column !== 'string' || !is(frame, 'data')) return undefined;
  const known = statisticIn(frame.columns?.get(column));
  return known ?? (namesSharpe(column) ? { name: 'sharpe', unit: 'unknown' } : undefined);
}

function scaled(statistic: Statistic, factor: Value, at: Place): Statistic {
  if (factor === PERCENT || factor === 1 || factor === -1 || statistic.unit === 'annual') return statistic;
  const isYearly = typeof factor === 'number' ? factor > 1 : /sqrt|\*\* *0?\.5/.test(textOf(at));
  return { ...statistic, unit: isYearly ? 'annual' : 'unknown' };
}

function ratioOf(numerator: Value, deviation: Statistic): Statistic | undefined {
  const mean = statisticIn(numerator);
  const units = [mean?.unit, deviation.unit];
  if (mean?.name === 'mean')
    return {
      name: 'sharpe',
      unit: (['annual', 'unknown'] as const).find((unit) => units.includes(unit)) ?? 'per-period',
    };
  // A compound yearly return over a yearly volatility.
  const isFigure = is(numerator, 'data') && !mean && !isSeries(numerator.timing);
  return isFigure && deviation.unit === 'annual' ? { name: 'sharpe', unit: 'annual' } : undefined;
}

export function statisticOfOperation(operator: string, left: Value, right: Value, at: Place): Data['statistic'] {
  const [first, second] = [statisticIn(left), statisticIn(right)];
  if (operator === '/' && second?.name === 'deviation') return ratioOf(left, second);
  if (operator === '-' || operator === '+') return !second || first?.name === 'mean' ? first : undefined;
  if (first && second) return undefined;
  if (operator === '*' && second) return scaled(second, left, at);
  if (operator === '*' && first) return scaled(first, right, at);
  return operator === '/' && first ? { ...first, unit: 'unknown' } : undefined;
}
