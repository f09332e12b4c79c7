// A loop is read item by item when it is short, and otherwise once, with a value that stands for any item.
import { groupsOf } from '../library/groups';
import { noteGridLoop } from '../sizes/trials';
import { nameOf, namesIn, textOf, type Expression, type Place, type Statement, type StatementOf } from '../syntax/tree';
import { rowAt } from '../timing/rows';
import { isSeries, TIMELESS } from '../timing/timing';
import { namesDate } from '../timing/vocabulary';
import { bind } from './branches';
import { overRows, type Extent } from './cursors';
import { END, exactly, minus, plus, symbol, typicalOf, type Linear } from './linear';
import { loopsOf, type Cursor, type Flow, type LoopStep, type Run } from './run';
import { anyItemOf, asList, itemsOf, MOST_ITEMS, sizeOf } from './sequences';
import { assign } from './targets';
import { dataOf, is, linearOf, listOf, mapTiming, numberOf, unknown, type Scope, type Value } from './values';

/** Nested loops are read item by item up to this many items in all. */
const MOST_UNROLLED = 24;
const ROW_INDEX = /^(?:i|t|ii|idx|index|day|bar|row)$/;

export interface Loop {
  at: Place;
  target: Expression;
  iterable: Expression;
  /** Its statements. A comprehension has none. */
  body: Statement[];
  /** Its body is so quick to read that many items can be. */
  light?: boolean;
}

function nestedStatements(statements: Statement[]): Statement[] {
  return statements.flatMap((statement) => {
    if (statement.type === 'if') return nestedStatements([...statement.body, ...statement.otherwise]);
    const nests = statement.type === 'for' || statement.type === 'while' || statement.type === 'block';
    return nests ? nestedStatements(statement.body) : [statement];
  });
}

function hasBreak(statements: Statement[]): boolean {
  return statements.some((statement) => {
    if (statement.type === 'if') return hasBreak(statement.body) || hasBreak(statement.otherwise);
    return statement.type === 'block' ? hasBreak(statement.body) : statement.type === 'break';
  });
}

/** A counter or a flag that the body sets may have any value when the body starts. */
function forgetCounters(run: Run, body: Statement[], scope: Scope): void {
  const targets = nestedStatements(body).flatMap((statement) => (statement.type === 'assign' ? statement.targets : []));
  for (const target of targets) {
    if (target.type !== 'name' && target.type !== 'list') continue;
    for (const name of namesIn(target)) {
      const value = scope.variables.get(name);
      if (value !== null && value !== undefined && typeof value !== 'object') bind(run, scope, name, dataOf(TIMELESS));
    }
  }
}

/** The positions that a loop runs over, if it runs over a table's rows. */
function rowsLoopedOver(run: Run, sequence: Value, name: string): Extent | undefined {
  if (is(sequence, 'data')) {
    const { rows } = sequence.timing;
    const hasRows = isSeries(sequence.timing) || sequence.calendar || namesDate(name);
    return rows && hasRows ? { start: exactly(0), stop: minus(rows.to, rows.from) } : undefined;
  }
  if (!is(sequence, 'list')) return undefined;
  if (sequence.zipped) return sequence.zipped.map((part) => rowsLoopedOver(run, part, name)).find(Boolean);
  const { range } = sequence;
  if (!range) return undefined;
  const startsAtRow = run.cursors.some((cursor) => range.start.terms[cursor.name] || range.stop.terms[cursor.name]);
  const isUnsized = !sizeOf(sequence) && ROW_INDEX.test(name) && !run.cursors.length;
  return !startsAtRow && (END in range.stop.terms || isUnsized) ? range : undefined;
}

function itemAtRow(sequence: Value, cursor: Cursor, at: Place): Value {
  const index = plus(symbol(cursor.name), exactly(cursor.pass));
  if (is(sequence, 'data')) {
    if (sequence.calendar || !isSeries(sequence.timing)) return { ...numberOf(index), calendar: 'dates' };
    return mapTiming(sequence, (timing) => rowAt(timing, { cursor, index, offset: cursor.pass, byLabel: false }, at));
  }
  if (!is(sequence, 'list')) return unknown();
  if (sequence.zipped) return listOf(sequence.zipped.map((part) => itemAtRow(part, cursor, at)));
  if (!sequence.range) return anyItemOf(sequence);
  const isOwnRange = sequence.range.start === cursor.start;
  return numberOf(isOwnRange ? index : plus(index, minus(sequence.range.start, cursor.start)));
}

/** In `for j in range(i - n, i + n + 1)`, the last item is the one that knows most. */
function anyItem(run: Run, sequence: Value): Value {
  const list = asList(sequence);
  const stop = list.range?.stop;
  const endsAtRow = stop && run.cursors.some(({ name }) => stop.terms[name]);
  return endsAtRow ? numberOf(minus(stop, exactly(1))) : anyItemOf(list);
}

function itemsToUnroll(run: Run, sequence: Value, light: boolean | undefined): Value[] | undefined {
  const open = loopsOf(run.path).filter(({ unrolled }) => unrolled);
  const already = open.reduce((all, loop) => all * (sizeOf(loop.sequence)?.count ?? 1), 1);
  const items = itemsOf(sequence, Math.max(1, (light ? MOST_ITEMS : MOST_UNROLLED) / already));
  return items?.length ? items : undefined;
}

export function runLoop(run: Run, loop: Loop, scope: Scope, body: () => Flow): Flow {
  const { at, target, iterable } = loop;
  const value = run.evaluate(iterable, scope);
  const sequence = is(value, 'data') && value.grouping ? groupsOf(value) : value;
  const items = itemsToUnroll(run, sequence, loop.light);
  const step: LoopStep = {
    kind: 'loop',
    at,
    target,
    iterable,
    sequence,
    scope,
    unrolled: items !== undefined,
    breaks: hasBreak(loop.body),
    depth: run.calls.length,
  };
  const once = (item: Value): Flow => {
    const depth = run.path.length;
    assign(run, target, item, scope);
    run.path.push(step);
    const flow = body();
    if (flow === 'next') noteGridLoop(run, step);
    run.path.length = depth;
    return flow;
  };
  if (items) {
    for (const item of items) {
      const flow = once(item);
      if (flow === 'break') break;
      if (flow === 'return' || flow === 'raise') return flow;
    }
    return 'next';
  }
  forgetCounters(run, loop.body, scope);
  const extent = rowsLoopedOver(run, sequence, nameOf(target) || textOf(target));
  if (extent) overRows(run, extent, (cursor) => once(itemAtRow(sequence, cursor, iterable)));
  else once(anyItem(run, sequence));
  return 'next';
}

/** `while i < len(prices)` runs over rows too. */
function rowsOfWhile(run: Run, test: Expression, scope: Scope): (Extent & { index: string }) | undefined {
  if (test.type !== 'binary' || !/^<=?$/.test(test.operator) || test.left.type !== 'name') return undefined;
  const [start, stop] = [test.left, test.right].map((side): Linear | undefined => linearOf(run.evaluate(side, scope)));
  const isRows = start && stop && END in stop.terms && typicalOf(start) !== undefined && !run.cursors.length;
  return isRows ? { start, stop, index: test.left.name } : undefined;
}

export function runWhile(run: Run, statement: StatementOf<'while'>, scope: Scope): Flow {
  const { test, body } = statement;
  const extent = rowsOfWhile(run, test, scope);
  const nothing: Expression = { type: 'unknown', source: test.source, from: test.from, to: test.from };
  const step: LoopStep = {
    kind: 'loop',
    at: statement,
    target: nothing,
    iterable: nothing,
    sequence: unknown(),
    scope,
    unrolled: false,
    breaks: true,
    depth: run.calls.length,
  };
  const once = (): void => {
    const depth = run.path.length;
    run.path.push(step);
    run.execute(body, scope);
    run.path.length = depth;
  };
  forgetCounters(run, body, scope);
  if (!extent) once();
  else {
    overRows(run, extent, ({ name, pass }) => {
      bind(run, scope, extent.index, numberOf(plus(symbol(name), exactly(pass))));
      once();
    });
  }
  return 'next';
}
