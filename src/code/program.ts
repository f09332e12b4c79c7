// One pass over a script or a notebook's cells. The code is parsed and never run, and the pass is bounded.
import { callValue } from './evaluator/calls';
import { instanceOf, memberOf } from './evaluator/classes';
import { evaluateExpression } from './evaluator/expressions';
import type { Flow, Run } from './evaluator/run';
import { forgetNames, runStatement } from './evaluator/statements';
import { is, unknown, type Class, type Closure, type Value } from './evaluator/values';
import { frameworkOf, runStrategy } from './library/frameworks';
import { parse } from './syntax/parse';
import { namesIn, textOf, type Place, type Source, type Statement } from './syntax/tree';

/** A step is one expression or statement. These keep a pass over any code within about a second. */
const STEPS_IN_ALL = 600_000;
const STEPS_FOR_ONE_START = 40_000;
const COUNTING_STEPS = 2_000_000;

function takeStep(run: Run): boolean {
  return run.counting ? run.countingStepsLeft-- > 0 : run.stepsLeft-- > 0;
}

function newRun(countsTrials: boolean): Run {
  const run: Run = {
    evaluate: (expression, scope) => (takeStep(run) ? evaluateExpression(run, expression, scope) : unknown()),
    execute(statements, scope) {
      let flow: Flow = 'next';
      for (const statement of statements) {
        if (flow !== 'next' || !takeStep(run)) break;
        flow = runStatement(run, statement, scope);
      }
      return flow;
    },
    call: (callee, args) => callValue(run, callee, args),
    countsTrials,
    counting: false,
    stepsLeft: 0,
    countingStepsLeft: COUNTING_STEPS,
    globals: { variables: new Map() },
    calls: [],
    called: new Set(),
    path: [],
    cursors: [],
    conditions: [],
    notes: {
      trials: [],
      loopedGrids: new Set(),
      outputs: [],
      leaks: new Set(),
      doubts: [],
      excused: new Set(),
      plotted: new Set(),
      backtests: false,
    },
  };
  return run;
}

/** The statements under `if __name__ == "__main__":` are the program's own. */
function topLevel(statements: Statement[]): Statement[] {
  return statements.flatMap((statement) =>
    statement.type === 'if' && /^__name__\s*==/.test(textOf(statement.test)) ? statement.body : [statement],
  );
}

type Start = (read: () => void) => void;

function callUnasked(run: Run, closure: Value | undefined): void {
  if (!is(closure, 'function')) return;
  run.call(closure, { positional: [], named: new Map(), at: closure.definition });
}

/** Those that nothing mentions go first, so that a helper is read with its caller's arguments. */
function callersFirst(closures: Closure[], mentions: Map<string, number>): Closure[] {
  const isMentioned = ({ definition }: Closure): number => Number((mentions.get(definition.name) ?? 0) > 1);
  return closures.toSorted((first, second) => isMentioned(first) - isMentioned(second));
}

function readClass(run: Run, of: Class, start: Start, mentions: Map<string, number>): void {
  const own = [...of.members.values()].filter((member) => is(member, 'function'));
  const isUnread = ({ definition }: Closure): boolean => !run.called.has(definition);
  if (!own.some(isUnread)) return;
  const at: Place = own[0].definition;
  const instance = instanceOf(of);
  if (frameworkOf(of)) start(() => runStrategy(run, of, undefined, at));
  else start(() => callUnasked(run, memberOf(instance, '__init__')));
  for (const method of callersFirst(own, mentions))
    if (isUnread(method)) start(() => callUnasked(run, memberOf(instance, method.definition.name)));
}

function mentionsIn(sources: Source[]): Map<string, number> {
  const mentions = new Map<string, number>();
  for (const { text } of sources)
    for (const [, name] of text.matchAll(/\b(\w+)\(/g)) mentions.set(name, (mentions.get(name) ?? 0) + 1);
  return mentions;
}

export interface Purpose {
  countsTrials: boolean;
  /** Also read the functions that the program never calls, with their defaults or unknown arguments. */
  readsUncalled: boolean;
}

export function readProgram(sources: Source[], { countsTrials, readsUncalled }: Purpose): Run {
  const run = newRun(countsTrials);
  const scope = run.globals;
  let stepsLeft = STEPS_IN_ALL;
  const start: Start = (read) => {
    const allowed = (run.stepsLeft = Math.min(STEPS_FOR_ONE_START, stepsLeft));
    try {
      read();
    } catch (error) {
      // Code that the evaluator cannot take must not stop the audit of its notebook. What follows is left unread.
      run.fault = error;
      stepsLeft = 0;
    }
    stepsLeft -= allowed - Math.max(0, run.stepsLeft);
    run.path.length = 0;
  };
  for (const statement of sources.flatMap((source) => topLevel(parse(source)))) {
    run.statement = statement;
    start(() => run.execute([statement], scope));
    // A statement that was not read to its end may have changed whatever it names.
    if (run.stepsLeft <= 0) forgetNames(run, namesIn(statement), scope);
  }
  run.statement = undefined;
  if (!readsUncalled) return run;
  const mentions = mentionsIn(sources);
  const defined = [...scope.variables.values()];
  for (const of of defined.filter((value) => is(value, 'class'))) readClass(run, of, start, mentions);
  for (const closure of callersFirst(
    defined.filter((value) => is(value, 'function')),
    mentions,
  ))
    if (!run.called.has(closure.definition)) start(() => callUnasked(run, closure));
  return run;
}
