// Reading `owner.name`.
import { memberOf } from '../evaluator/classes';
import type { Run } from '../evaluator/run';
import {
  asData,
  dataOf,
  is,
  listOf,
  mapTiming,
  timingOf,
  unknown,
  type Data,
  type Instance,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import { withName } from '../sizes/sharpe';
import type { ExpressionOf, Place } from '../syntax/tree';
import { inputNamed } from '../timing/inputs';
import { timeless } from '../timing/rows';
import { asSeries, TIMELESS } from '../timing/timing';
import { lengthValue } from './builtins';
import { columnOf } from './columns';

const SAME_DATA = words('dt vbt signals style ta s df real lines l');
const CALENDAR_PERIODS = words('date year month quarter week day dayofweek weekday dayofyear hour minute');

export function asArray(data: Data): Data {
  const array = mapTiming(data, (timing) => ({ ...asSeries(timing), positional: true }));
  return { ...array, length: data.length, part: data.part, statistic: data.statistic, calendar: data.calendar };
}

function attributeOfData(data: Data, name: string): Value {
  const { timing, made } = data;
  if (made?.fitted) return name === 'best_estimator_' ? data : dataOf(made.fitted);
  if (SAME_DATA.has(name) && !data.columns?.has(name)) return data;
  if (data.calendar && CALENDAR_PERIODS.has(name)) return { ...dataOf(timing), calendar: 'periods', label: data.label };
  switch (name) {
    case 'values':
      return asArray(data);
    case 'T':
      // Columns become rows, so the rows are no longer times.
      return { ...dataOf(timing.rows ? timeless(timingOf(data)) : timing), part: data.part, statistic: data.statistic };
    case 'index':
      // The assets that a statistic or a row picked.
      if (timing.rows ? timing.cursor && timing.chosen : timing.peeks.length) return dataOf(timing);
      return {
        ...dataOf({ ...timeless(timing), rows: asSeries(timing).rows, resampled: timing.resampled }),
        calendar: 'dates',
      };
    case 'columns':
      return { ...listOf([...(data.columns?.keys() ?? [])]), partial: !data.closed };
    case 'shape':
      return {
        type: 'list',
        itemAt: (axis) => (axis ? unknown() : lengthValue(data)),
        size: { count: 2, bound: false },
      };
    case 'size':
      return data.columns?.has(name) ? columnOf(data, name) : lengthValue(data);
    default:
      // The parts of a fit's result, such as `params` or `x`, know what the fit does.
      return !timing.rows && !data.columns ? withName(dataOf(timing), name) : columnOf(data, name);
  }
}

function attributeOfInstance(run: Run, instance: Instance, name: string, at: Place): Value {
  const member = memberOf(instance, name);
  const isProperty = is(member, 'function') && member.definition.decorators.some((word) => word.endsWith('property'));
  if (isProperty) return run.call(member, { positional: [], named: new Map(), at });
  if (member !== undefined) return member;
  const input = inputNamed(name.replace(/^_+/, ''));
  instance.members.set(name, input);
  return input;
}

export function attributeOf(run: Run, owner: Value, expression: ExpressionOf<'attribute'>): Value {
  const { name } = expression;
  if (is(owner, 'external'))
    return /^(?:nan|NaN|inf|NA)$/.test(name) ? dataOf(TIMELESS) : { type: 'external', path: `${owner.path}.${name}` };
  if (is(owner, 'instance')) return attributeOfInstance(run, owner, name, expression);
  if (is(owner, 'class')) return memberOf(owner, name) ?? unknown();
  if (is(owner, 'list') && name === 'values') return owner;
  return is(owner, 'data') || is(owner, 'list') ? attributeOfData(asData(owner), name) : unknown();
}
