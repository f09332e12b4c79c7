// Lists and dicts that loops fill.
import { timesReached } from '../sizes/iterations';
import type { Place } from '../syntax/tree';
import { confirm } from '../timing/earnings';
import { overwritten, seriesOfRows } from '../timing/rows';
import { joined, write } from './branches';
import { conditioned } from './conditions';
import { exactly, minus, plus, symbol } from './linear';
import { loopsOf, type Run, type Step } from './run';
import { asList, exactSize, MOST_ITEMS, productOfSizes, sizeOf, sumOfSizes } from './sequences';
import { dataOf, is, isConstant, listOf, timingOf, type Dict, type List, type Size, type Value } from './values';

export function newList(run: Run, items: Value[] = []): List {
  return { ...listOf(items), madeWithin: [...run.path] };
}

export function newDict(run: Run): Dict {
  return { type: 'dict', entries: new Map(), rest: newList(run) };
}

function stepsSince(run: Run, { madeWithin }: List): Step[] {
  return run.path.filter((step) => !madeWithin?.includes(step));
}

/** Every item that passes these steps is seen, and no other. */
function isFollowedExactly(steps: Step[]): boolean {
  const loops = loopsOf(steps);
  const hasOpenGuard = steps.some((step) => step.kind === 'guard' && !step.settled);
  return !loops.length || (loops.every(({ unrolled }) => unrolled) && !hasOpenGuard);
}

/** A value that is added at each row of a loop makes a series. Its first row is where the loop starts. */
function asRowOfSeries(run: Run, list: List, value: Value, at: Place): Value {
  const timing = timingOf(value);
  const cursor = run.cursors.find(({ name }) => name === timing.cursor);
  // A list that is made anew at each row holds that row's values.
  if (!cursor || !is(value, 'data') || (list.madeWithin?.length ?? 0) > cursor.depth) return value;
  confirm(run, timing, 'added');
  const { rows } = timing;
  const base = list.growth?.base;
  const start = minus(cursor.start, base ? exactly(base.count) : symbol());
  const laid = rows && { table: rows.table, from: plus(rows.from, start), to: plus(rows.from, cursor.stop) };
  return dataOf({
    ...seriesOfRows(timing, cursor.pass, at, cursor.pass),
    rows: laid,
    positional: true,
    growsWith: cursor.name,
  });
}

function joinedElement(earlier: Value | undefined, value: Value): Value {
  // One value after the loop's rows is one more row.
  if (timingOf(earlier).growsWith && !timingOf(value).rows) return earlier ?? value;
  const areSeries = is(earlier, 'data') && is(value, 'data') && value.timing.positional;
  if (areSeries)
    return dataOf({
      ...overwritten(earlier.timing, value.timing),
      positional: true,
      growsWith: value.timing.growsWith,
    });
  return joined(earlier, isConstant(value) ? dataOf(timingOf(value)) : value, 'data');
}

/** Adds `each` items every time that this place is reached. `items` are they, where they are known. */
export function grow(run: Run, list: List, items: Value[], at: Place, each: Size | undefined): void {
  if (run.counting) return;
  const steps = stepsSince(run, list);
  const loops = loopsOf(steps);
  const growth = (list.growth ??= { base: sizeOf(list), additions: [] });
  let addition = growth.additions.find((known) => known.at === at && known.loop === loops[0]);
  if (!addition) growth.additions.push((addition = { at, loop: loops[0], size: exactSize(0) }));
  const isConditional = !loops.length && steps.some((step) => step.kind === 'guard' && !step.settled);
  list.partial ||= isConditional || loops.some(({ sequence }) => asList(sequence).partial);
  list.grid ??= loops.find(({ sequence }) => asList(sequence).grid)?.at;
  const isExact = isFollowedExactly(steps) && !addition.counted;
  if (isExact) addition.size = sumOfSizes([addition.size, each]);
  if (isExact && list.items && each?.count === items.length && list.items.length < MOST_ITEMS) {
    list.items = [...list.items, ...items];
    return;
  }
  if (!isExact && !addition.counted) {
    addition.size = run.countsTrials ? productOfSizes([timesReached(run, steps), each]) : undefined;
    addition.counted = true;
  }
  const earlier = list.items?.findLast((item) => !isConstant(item) && !run.cursors.length) ?? list.element;
  const added = items.slice(0, 1).map((item) => asRowOfSeries(run, list, conditioned(run, item, at), at));
  list.element = added.length ? joinedElement(earlier, added[0]) : earlier;
  list.size = sumOfSizes([growth.base, ...growth.additions.map(({ size }) => size)]);
  list.items = list.itemAt = list.range = list.zipped = undefined;
}

export function append(run: Run, list: List, item: Value, at: Place): void {
  grow(run, list, [item], at, exactSize(1));
}

export function putEntry(run: Run, dict: Dict, key: Value, value: Value, at: Place): void {
  if (run.counting) return;
  const steps = stepsSince(run, dict.rest);
  const isTemplate = typeof key === 'string' && key.includes('{');
  if (isConstant(key) && !(isTemplate && loopsOf(steps).length)) write(run, dict.entries, key, value);
  else append(run, dict.rest, value, at);
}

/** After a change that is not followed, such as `remove`. */
export function forget(run: Run, list: List): void {
  if (run.counting) return;
  list.items = list.itemAt = list.size = list.range = list.zipped = undefined;
  list.growth = { base: undefined, additions: [] };
}
