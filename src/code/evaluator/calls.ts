// Calls: the program's own functions and classes are followed, and the rest go to the library's models.
import { callLibrary, callMethod } from '../library/index';
import { noteOutput } from '../outputs';
import { withName } from '../sizes/sharpe';
import { noteCall } from '../sizes/trials';
import type { ExpressionOf } from '../syntax/tree';
import { inputNamed } from '../timing/inputs';
import { named, noteResult } from '../timing/uses';
import { namesIndicator } from '../timing/vocabulary';
import { joined, lookUp } from './branches';
import { ancestorsOf, instanceOf, memberOf } from './classes';
import { newList } from './growth';
import type { Call, Run } from './run';
import { itemsOf, lengthOf } from './sequences';
import { storeInPlace } from './targets';
import {
  dictOf,
  is,
  isConstant,
  listOf,
  unknown,
  type Arguments,
  type Class,
  type Closure,
  type Scope,
  type Value,
} from './values';

const DEEPEST_CALL = 12;

function evaluateArguments(run: Run, call: ExpressionOf<'call'>, scope: Scope): Arguments {
  const args: Arguments = { positional: [], named: new Map(), at: call, call };
  for (const { name, value: code } of call.args) {
    const value = run.evaluate(code, scope);
    const isLiteral = code.type === 'constant' || code.type === 'template';
    if (run.printing && !name && !isLiteral && typeof value !== 'string') noteOutput(run, run.printing, code, value);
    if (name === '*') {
      const items = lengthOf(value) === undefined ? undefined : itemsOf(value);
      args.positional.push(...(items ?? []));
      args.hidden ||= !items;
    } else if (name === '**') {
      if (is(value, 'dict')) value.entries.forEach((item, key) => args.named.set(String(key), item));
      args.hidden ||= !is(value, 'dict') || lengthOf(value.rest) !== 0;
    } else if (name) args.named.set(name, value);
    else args.positional.push(value);
  }
  return args;
}

function parametersBound(run: Run, { definition, scope, self, fixed }: Closure, args: Arguments): Scope {
  const positional = [...(self === undefined ? [] : [self]), ...(fixed?.positional ?? []), ...args.positional];
  const keywords = new Map([...(fixed?.named ?? []), ...args.named]);
  const variables = new Map<string, Value>();
  for (const { name, stars, fallback } of definition.parameters) {
    let value: Value | undefined;
    if (stars === '*') value = args.hidden ? unknown() : listOf(positional.splice(0));
    else if (stars === '**') value = args.hidden ? unknown() : dictOf(keywords);
    else value = positional.length ? positional.shift() : keywords.get(name);
    keywords.delete(name);
    if (value === undefined && fallback && !args.hidden) value = run.evaluate(fallback, scope);
    // An argument's name says what it is for as a variable's does, but passing it is no new use of it.
    const isUsed = is(value, 'data') && !value.timing.stance && !value.timing.covers;
    if (value !== undefined && isUsed) value = named(run, value, name, args.at);
    variables.set(name, value === undefined ? inputNamed(name) : value);
  }
  return { variables, parent: scope };
}

/** A function that returns nothing may have added columns to its argument, or to its object's frame. */
function noteChangedFrames(run: Run, call: Call, scope: Scope): void {
  const { definition, self } = call;
  if (!namesIndicator(definition.name)) return;
  const given = definition.parameters.map(({ name }) => scope.variables.get(name));
  const frames = [...given, ...(is(self, 'instance') ? self.members.values() : [])];
  const heading = { ...definition, to: definition.source.text.indexOf('(', definition.from) };
  for (const frame of frames) if (is(frame, 'data') && frame.columns) noteResult(run, call, frame, heading);
}

function callClosure(run: Run, closure: Closure, args: Arguments): Value {
  const { definition, self } = closure;
  const isOpen = run.calls.some((call) => call.definition === definition);
  if (isOpen || run.calls.length >= DEEPEST_CALL) return unknown();
  if (!run.counting) run.called.add(definition);
  const scope = parametersBound(run, closure, args);
  const call: Call = { definition, at: args.at, returned: [], yielded: newList(run), self };
  const { conditions, printing, path } = run;
  const depth = path.length;
  run.calls.push(call);
  Object.assign(run, { conditions: [], printing: undefined });
  run.execute(definition.body, scope);
  if (!call.returned.length) noteChangedFrames(run, call, scope);
  Object.assign(run, { conditions, printing });
  run.calls.pop();
  path.length = depth;
  if (call.yielded.growth) return call.yielded;
  // A function that was not read to its end may give anything.
  if (!call.returned.length) return unknown();
  const by = run.cursors.length ? 'data' : 'option';
  const result = call.returned.reduce((all, value) => joined(all, value, by));
  return withName(result, definition.name);
}

function instantiate(run: Run, of: Class, args: Arguments): Value {
  const instance = instanceOf(of);
  const initialise = memberOf(instance, '__init__');
  if (initialise !== undefined) {
    run.call(initialise, args);
    return instance;
  }
  // A dataclass: arguments that are not named may replace any default.
  if (args.positional.length || args.hidden)
    for (const [name, member] of of.members) if (isConstant(member)) instance.members.set(name, unknown());
  args.named.forEach((value, name) => instance.members.set(name, value));
  return instance;
}

export function callValue(run: Run, callee: Value, args: Arguments): Value {
  if (is(callee, 'function')) return callClosure(run, callee, args);
  if (is(callee, 'class')) return instantiate(run, callee, args);
  return callLibrary(run, is(callee, 'external') ? callee.path : '', args);
}

function inheritedMethod(run: Run, name: string): Value | undefined {
  const call = run.calls.at(-1);
  if (!is(call?.self, 'instance')) return undefined;
  const classes = ancestorsOf(call.self.of);
  const defines = ({ members }: Class): boolean =>
    [...members.values()].some((member) => is(member, 'function') && member.definition === call.definition);
  return memberOf(call.self, name, classes.slice(classes.findIndex(defines) + 1));
}

function dispatch(run: Run, call: ExpressionOf<'call'>, scope: Scope): Value {
  const { callee } = call;
  const outer = run.printing;
  const argumentsShown = (printing: Run['printing']): Arguments => {
    run.printing = printing;
    const args = evaluateArguments(run, call, scope);
    run.printing = undefined;
    return args;
  };
  run.printing = undefined;
  if (callee.type === 'name') {
    const target = lookUp(scope, callee.name) ?? { type: 'external', path: callee.name };
    const shows = /^(?:p?print|display)$/.test(callee.name) && !is(target, 'function');
    const by = callee.name === 'display' ? 'display' : 'print';
    return run.call(target, argumentsShown(shows ? by : undefined));
  }
  if (callee.type !== 'attribute') return run.call(run.evaluate(callee, scope), argumentsShown(undefined));
  const isSuper =
    callee.owner.type === 'call' && callee.owner.callee.type === 'name' && callee.owner.callee.name === 'super';
  if (isSuper) return run.call(inheritedMethod(run, callee.name) ?? unknown(), argumentsShown(undefined));
  const owner = run.evaluate(callee.owner, scope);
  const args = argumentsShown(typeof owner === 'string' && callee.name === 'format' ? outer : undefined);
  if (is(owner, 'external')) return callLibrary(run, `${owner.path}.${callee.name}`, args);
  const member = is(owner, 'instance') || is(owner, 'class') ? memberOf(owner, callee.name) : undefined;
  if (member !== undefined) return run.call(member, args);
  const result = callMethod(run, owner, callee.name, args);
  if (args.named.get('inplace') === true) storeInPlace(run, callee.owner, owner, result, scope);
  return result;
}

export function evaluateCall(run: Run, call: ExpressionOf<'call'>, scope: Scope): Value {
  const { printing } = run;
  noteCall(run, call);
  const result = dispatch(run, call, scope);
  run.printing = printing;
  return result;
}
