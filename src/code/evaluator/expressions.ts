import { attributeOf } from '../library/attributes';
import { isLibraryName } from '../library/index';
import { noteOutput } from '../outputs';
import { noteTrial } from '../sizes/trials';
import { textOf, type Expression, type ExpressionOf } from '../syntax/tree';
import { timingOfChoice } from '../timing/arithmetic';
import { inputNamed } from '../timing/inputs';
import { decided } from '../timing/timing';
import { branched, joined, lookUp, outermost } from './branches';
import { evaluateCall } from './calls';
import { conditioned, under } from './conditions';
import { append, newDict, newList, putEntry } from './growth';
import { runLoop } from './loops';
import { operated, truthOf } from './operators';
import type { Flow, Run } from './run';
import { asList, concatenated } from './sequences';
import { evaluateSubscript } from './subscripts';
import { assign } from './targets';
import { asData, dataOf, is, isConstant, listOf, mapTiming, timingOf, unknown, type Scope, type Value } from './values';

const LONGEST_TEMPLATE = 300;
/** Calls that cost the evaluator next to nothing. */
const LIGHT_CALLS = /\b(?:range|round|int|float|dict|zip|len|abs|min|max|tuple|startswith|endswith|lower)\(/g;

/** A name that nothing has bound is a library's, or data that the code takes from elsewhere. */
function valueOfName(name: string, scope: Scope): Value {
  const bound = lookUp(scope, name);
  if (bound !== undefined) return bound;
  if (isLibraryName(name)) return { type: 'external', path: name };
  const input = inputNamed(name);
  outermost(scope).variables.set(name, input);
  return input;
}

/** An unknown field stays as its code, so that `df[f"sma_{n}"]` is one column wherever it is written. */
function filledTemplate(run: Run, { parts }: ExpressionOf<'template'>, scope: Scope): Value {
  const pieces = parts.map((part) => {
    const value = run.evaluate(part, scope);
    if (run.printing && part.type !== 'constant' && part.type !== 'template')
      noteOutput(run, run.printing, part, value);
    return isConstant(value) ? String(value) : `{${textOf(part)}}`;
  });
  return pieces.join('').slice(0, LONGEST_TEMPLATE);
}

function listFrom(run: Run, { items }: ExpressionOf<'list'>, scope: Scope): Value {
  const values = items.map((item) => run.evaluate(item.type === 'starred' ? item.value : item, scope));
  if (!items.some(({ type }) => type === 'starred')) return newList(run, values);
  return concatenated(
    values.map((value, index) => (items[index].type === 'starred' ? asList(value) : listOf([value]))),
  );
}

function dictFrom(run: Run, expression: ExpressionOf<'dict'>, scope: Scope): Value {
  const dict = newDict(run);
  for (const entry of expression.entries) {
    const key = entry.key ? run.evaluate(entry.key, scope) : undefined;
    const value = run.evaluate(entry.value, scope);
    if (key === undefined && !is(value, 'dict')) dict.rest = { type: 'list' };
    else if (key === undefined && is(value, 'dict'))
      value.entries.forEach((item, name) => dict.entries.set(name, item));
    else if (isConstant(key)) dict.entries.set(key, value);
    else append(run, dict.rest, value, entry.value);
  }
  return dict;
}

function comprehended(run: Run, expression: ExpressionOf<'comprehension'>, outer: Scope): Value {
  const { key, value, clauses } = expression;
  if (run.counting) return unknown();
  const scope: Scope = { variables: new Map(), parent: outer };
  const result = key ? newDict(run) : newList(run);
  const light = !/\w\(/.test(textOf(value).replace(LIGHT_CALLS, ''));
  const from = (index: number): Flow => {
    if (index === clauses.length) {
      const item = run.evaluate(value, scope);
      if (is(result, 'list')) append(run, result, item, value);
      else if (key) putEntry(run, result, run.evaluate(key, scope), item, value);
      return 'next';
    }
    const { target, iterable, conditions } = clauses[index];
    return runLoop(run, { at: expression, target, iterable, body: [], light }, scope, () => {
      for (const test of conditions) {
        const truth = truthOf(run.evaluate(test, scope));
        if (truth === false) return 'continue';
        run.path.push({ kind: 'guard', test, holds: true, scope, settled: truth !== undefined });
      }
      return from(index + 1);
    });
  };
  from(0);
  return result;
}

function chosen(run: Run, expression: ExpressionOf<'conditional'>, scope: Scope): Value {
  const test = run.evaluate(expression.test, scope);
  const truth = truthOf(test);
  if (truth !== undefined) return run.evaluate(truth ? expression.ifTrue : expression.ifFalse, scope);
  const isOrNothing = [expression.ifTrue, expression.ifFalse].some(
    (code) => code.type === 'constant' && code.value === 0,
  );
  if (isOrNothing && timingOf(test).cursor) {
    const [ifTrue, ifFalse] = [expression.ifTrue, expression.ifFalse].map((code) => run.evaluate(code, scope));
    return dataOf(timingOfChoice(run, [test, ifTrue, ifFalse], expression));
  }
  const values: Value[] = [];
  const side = (code: Expression) => (): Flow => {
    values.push(under(run, test, () => conditioned(run, run.evaluate(code, scope), expression)));
    return 'next';
  };
  const by = timingOf(test).cursor ? 'data' : 'option';
  branched(run, by, [side(expression.ifTrue), side(expression.ifFalse)]);
  return joined(values[0], values[1], by);
}

function evaluateBinary(run: Run, expression: ExpressionOf<'binary'>, scope: Scope): Value {
  const { operator } = expression;
  const left = run.evaluate(expression.left, scope);
  const isLogical = operator === 'and' || operator === 'or';
  const truth = isLogical ? truthOf(left) : undefined;
  if (truth === (operator === 'or')) return left;
  const right = run.evaluate(expression.right, scope);
  if (truth !== undefined) return right;
  if (operator === 'and' && right === false) return false;
  if (operator === 'or' && right === true) return true;
  const result = operated(run, operator, left, right, {
    at: expression,
    operands: [expression.left, expression.right],
  });
  if (is(result, 'data') && run.countsTrials) {
    const isEarned = result.timing.covers?.earned && [left, right].some((side) => timingOf(side).stance);
    if (isEarned || result.statistic?.name === 'sharpe') noteTrial(run, expression);
  }
  return result;
}

function evaluateUnary(run: Run, expression: ExpressionOf<'unary'>, scope: Scope): Value {
  const value = run.evaluate(expression.operand, scope);
  if (expression.operator === '+') return value;
  if (expression.operator === '-') {
    const negated = operated(run, '*', value, -1, { at: expression });
    return negated === 0 ? 0 : negated;
  }
  const truth = expression.operator === 'not' ? truthOf(value) : undefined;
  if (truth !== undefined) return !truth;
  return is(value, 'data') ? mapTiming(value, decided) : dataOf(decided(asData(value).timing));
}

export function evaluateExpression(run: Run, expression: Expression, scope: Scope): Value {
  switch (expression.type) {
    case 'constant':
      return expression.value;
    case 'template':
      return filledTemplate(run, expression, scope);
    case 'name':
      return valueOfName(expression.name, scope);
    case 'attribute':
      return attributeOf(run, run.evaluate(expression.owner, scope), expression);
    case 'subscript':
      return evaluateSubscript(run, expression, scope);
    case 'call':
      return evaluateCall(run, expression, scope);
    case 'unary':
      return evaluateUnary(run, expression, scope);
    case 'binary':
      return evaluateBinary(run, expression, scope);
    case 'conditional':
      return chosen(run, expression, scope);
    case 'list':
      return listFrom(run, expression, scope);
    case 'dict':
      return dictFrom(run, expression, scope);
    case 'comprehension':
      return comprehended(run, expression, scope);
    case 'lambda':
      return { type: 'function', definition: expression.definition, scope };
    case 'walrus': {
      const value = run.evaluate(expression.value, scope);
      assign(run, expression.target, value, scope);
      return value;
    }
    default:
      return unknown();
  }
}
