import { noteOutput } from '../outputs';
import type { Statement, StatementOf } from '../syntax/tree';
import { noteResult } from '../timing/uses';
import { bind, branched } from './branches';
import { conditioned, under } from './conditions';
import { append } from './growth';
import { runLoop, runWhile } from './loops';
import { truthOf } from './operators';
import type { Flow, Run, Step } from './run';
import { assign } from './targets';
import { is, timingOf, unknown, type Class, type Scope } from './values';

function runIf(run: Run, { test, body, otherwise }: StatementOf<'if'>, scope: Scope): Flow {
  const value = run.evaluate(test, scope);
  const truth = truthOf(value);
  const guard = (holds: boolean): Step => ({ kind: 'guard', test, holds, scope, settled: truth !== undefined });
  const branch = (holds: boolean) => (): Flow => {
    const depth = run.path.length;
    run.path.push(guard(holds));
    const flow = under(run, value, () => run.execute(holds ? body : otherwise, scope));
    run.path.length = depth;
    return flow;
  };
  const skips = (statements: Statement[]): boolean => /^(?:continue|break)$/.test(statements.at(-1)?.type ?? '');
  // What follows `if ...: continue` is reached only when the test fails.
  const guardRest = (): void => {
    if (skips(body) !== skips(otherwise)) run.path.push(guard(skips(otherwise)));
  };
  if (truth !== undefined) {
    const flow = branch(truth)();
    guardRest();
    return flow;
  }
  const chosenBy = timingOf(value).cursor || run.cursors.length ? 'data' : 'option';
  const flows = branched(run, chosenBy, [branch(true), branch(false)]);
  guardRest();
  return flows.find((flow) => flow === 'next') ?? flows.find((flow) => flow === 'continue') ?? flows[0];
}

function defineClass(run: Run, { name, bases, body }: StatementOf<'class'>, scope: Scope): Class {
  const inner: Scope = { variables: new Map(), parent: scope };
  run.execute(body, inner);
  // A method does not see the class's names.
  for (const member of inner.variables.values())
    if (is(member, 'function') && member.scope === inner) member.scope = scope;
  return { type: 'class', name, bases: bases.map((base) => run.evaluate(base, scope)), members: inner.variables };
}

function runReturn(run: Run, statement: StatementOf<'return'>, scope: Scope): Flow {
  const call = run.calls.at(-1);
  const value = statement.value ? conditioned(run, run.evaluate(statement.value, scope), statement) : null;
  call?.returned.push(value);
  if (call) noteResult(run, call, value, statement);
  return 'return';
}

function runAssignment(run: Run, statement: StatementOf<'assign'>, scope: Scope): void {
  const value = run.evaluate(statement.value, scope);
  for (const target of statement.targets) {
    assign(run, target, conditioned(run, value, statement), scope);
    const bindsNames = target.type === 'name' || target.type === 'list';
    if (bindsNames && run.path.length) run.path.push({ kind: 'assign', target, value: statement.value, scope });
  }
}

export function runStatement(run: Run, statement: Statement, scope: Scope): Flow {
  switch (statement.type) {
    case 'expression': {
      const value = run.evaluate(statement.value, scope);
      if (statement === run.statement) noteOutput(run, 'result', statement.value, value);
      return 'next';
    }
    case 'assign':
      runAssignment(run, statement, scope);
      return 'next';
    case 'if':
      return runIf(run, statement, scope);
    case 'for':
      return runLoop(run, { ...statement, at: statement }, scope, () => run.execute(statement.body, scope));
    case 'while':
      return runWhile(run, statement, scope);
    case 'block':
      return run.execute(statement.body, scope);
    case 'function':
      bind(run, scope, statement.definition.name, { type: 'function', definition: statement.definition, scope });
      return 'next';
    case 'class':
      bind(run, scope, statement.name, defineClass(run, statement, scope));
      return 'next';
    case 'import':
      for (const { alias, path } of statement.names) bind(run, scope, alias, { type: 'external', path });
      return 'next';
    case 'global':
      scope.globals = new Set([...(scope.globals ?? []), ...statement.names]);
      return 'next';
    case 'return':
      return runReturn(run, statement, scope);
    case 'yield': {
      const call = run.calls.at(-1);
      if (call) append(run, call.yielded, run.evaluate(statement.value, scope), statement);
      return 'next';
    }
    case 'opaque':
      forgetNames(run, statement.names, scope);
      return 'next';
    default:
      return statement.type;
  }
}

export function forgetNames(run: Run, names: string[], scope: Scope): void {
  for (const name of names) {
    const value = scope.variables.get(name);
    const isCode = is(value, 'external') || is(value, 'function') || is(value, 'class');
    if (value !== undefined && !isCode) bind(run, scope, name, unknown());
  }
}
