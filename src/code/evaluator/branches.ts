// Variables, and both sides of a branch whose test the source does not settle.
import { either, TIMELESS } from '../timing/timing';
import type { Flow, Run, Write } from './run';
import { lengthOf, LONGEST_TUPLE } from './sequences';
import { dataOf, dictOf, is, isConstant, listOf, timingOf, unknown, type Data, type Scope, type Value } from './values';

export type Chooser = 'data' | 'option';

const DEEPEST_JOIN = 3;

export function write<Key>(run: Run, store: Map<Key, Value>, key: Key, value: Value): void {
  run.trail?.push({ store, key, before: store.get(key) });
  store.set(key, value);
}

export function lookUp(scope: Scope | undefined, name: string): Value | undefined {
  for (; scope; scope = scope.parent) if (scope.variables.has(name)) return scope.variables.get(name);
  return undefined;
}

export function outermost(scope: Scope): Scope {
  return scope.parent ? outermost(scope.parent) : scope;
}

export function bind(run: Run, scope: Scope, name: string, value: Value): void {
  write(run, (scope.globals?.has(name) ? outermost(scope) : scope).variables, name, value);
}

function joinedMaps<Key>(maps: (Map<Key, Value> | undefined)[], by: Chooser, depth: number): Map<Key, Value> {
  const [first, second] = maps;
  const keys = new Set(maps.flatMap((map) => [...(map?.keys() ?? [])]));
  return new Map([...keys].map((key) => [key, joined(first?.get(key), second?.get(key), by, depth + 1)]));
}

function joinedData(first: Data, second: Data, by: Chooser, depth: number): Data {
  const hasColumns = first.columns ?? second.columns;
  const columns = hasColumns && joinedMaps([first.columns, second.columns], by, depth);
  return {
    ...dataOf(either(first.timing, second.timing, by)),
    columns,
    closed: first.closed && second.closed,
    made: first.made ?? second.made,
    part: first.part ?? second.part,
    statistic: first.statistic ?? second.statistic,
  };
}

/** One value that stands for both. None gives way, since it is how functions say that they have nothing. */
export function joined(first: Value | undefined, second: Value | undefined, by: Chooser, depth = 0): Value {
  if (first === second || first == null || second == null) return first ?? second ?? null;
  if (depth > DEEPEST_JOIN) return unknown();
  if (is(first, 'data') && is(second, 'data')) return joinedData(first, second, by, depth);
  if (isConstant(first) && isConstant(second)) return dataOf(TIMELESS);
  if (isConstant(first) || isConstant(second)) {
    const other = isConstant(first) ? second : first;
    if (!is(other, 'data')) return is(other, 'external') ? unknown() : other;
    return joinedData(other, dataOf(TIMELESS), by, depth);
  }
  if (is(first, 'dict') && is(second, 'dict')) return dictOf(joinedMaps([first.entries, second.entries], by, depth));
  if (is(first, 'list') && is(second, 'list')) {
    const [items, others] = [first.items, second.items];
    if (items && others?.length === items.length && items.length <= LONGEST_TUPLE)
      return listOf(items.map((item, index) => joined(item, others[index], by, depth + 1)));
    if (lengthOf(first) === 0 || lengthOf(second) === 0) return lengthOf(first) === 0 ? second : first;
    return { type: 'list', element: first.element ?? second.element };
  }
  if (is(first, 'instance') && is(second, 'instance') && first.of === second.of) return second;
  return dataOf({ ...unknown().timing, suspicions: timingOf(listOf([first, second])).suspicions });
}

type Writes = Map<Write['store'], Map<unknown, Value | undefined>>;

/** Runs a branch, undoes its writes, and returns them. */
function tried(run: Run, branch: () => Flow): { flow: Flow; writes: Writes } {
  const outer = run.trail;
  const trail: Write[] = (run.trail = []);
  const flow = branch();
  run.trail = outer;
  const writes: Writes = new Map();
  for (const { store, key } of trail) writes.set(store, (writes.get(store) ?? new Map()).set(key, store.get(key)));
  for (const { store, key, before } of trail.reverse()) {
    if (before === undefined) store.delete(key);
    else store.set(key, before);
  }
  return { flow, writes };
}

/** Runs both branches from the same state, and keeps what those that go on have written. */
export function branched(run: Run, by: Chooser, branches: [() => Flow, () => Flow]): [Flow, Flow] {
  const [first, second] = branches.map((branch) => tried(run, branch));
  const goingOn = [first, second].filter(({ flow }) => flow === 'next');
  const kept = goingOn.length ? goingOn : [first, second];
  for (const store of new Set(kept.flatMap(({ writes }) => [...writes.keys()]))) {
    for (const key of new Set(kept.flatMap(({ writes }) => [...(writes.get(store)?.keys() ?? [])]))) {
      const [one, other] = kept.map(({ writes }) =>
        (writes.get(store)?.has(key) ? writes.get(store) : store)?.get(key),
      );
      write(run, store, key, joined(one, other, by));
    }
  }
  return [first.flow, second.flow];
}
