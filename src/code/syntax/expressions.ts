// Lezer's expression tokens to our tree. Only unbroken tokens arrive here.
import { commaSeparated, placeOf, splitAt, type Token } from './tokens';
import { textOf, type Argument, type Clause, type Expression, type Parameter, type Place } from './tree';

const QUOTES = /^[a-z]*("""|'''|"|')/i;

function isStar(token: Token): boolean {
  return token.name === '*' || token.name === '**';
}

function constant(place: Place, value: number | string | boolean | null): Expression {
  return { type: 'constant', value, ...placeOf(place) };
}

/** One expression, or a tuple without brackets such as `a, b`. */
export function expressionsOf(tokens: Token[]): Expression {
  if (!tokens.some(({ name }) => name === ',')) return itemOf(tokens);
  return { type: 'list', items: commaSeparated(tokens).map(itemOf), ...placeOf(tokens[0], tokens.at(-1)) };
}

function itemOf([first, second]: Token[]): Expression {
  return isStar(first)
    ? { type: 'starred', value: expressionOf(second), ...placeOf(first, second) }
    : expressionOf(first);
}

export function parametersOf(tokens: Token[]): Parameter[] {
  return commaSeparated(tokens).flatMap((parts): Parameter[] => {
    const name = parts.find((part) => part.name === 'VariableName');
    if (!name) return [];
    const stars = isStar(parts[0]) ? (parts[0].name as '*' | '**') : '';
    const fallback = splitAt(parts, 'AssignOp')[1];
    return [{ name: textOf(name), stars, fallback: fallback && expressionOf(fallback[0]) }];
  });
}

export function argumentsOf(list: Token): Argument[] {
  const tokens = list.children.slice(1, -1);
  if (tokens[1]?.name === 'for') return [{ value: comprehensionOf(tokens, list) }];
  return commaSeparated(tokens).map(([first, second, third]) => {
    if (isStar(first)) return { name: first.name, value: expressionOf(second) };
    if (second?.name === 'AssignOp') return { name: textOf(first), value: expressionOf(third) };
    return { value: expressionOf(first) };
  });
}

function comprehensionOf(tokens: Token[], place: Place): Expression {
  const [head, ...loops] = splitAt(
    tokens.filter(({ name }) => name !== 'async'),
    'for',
  );
  const clauses = loops.map((loop): Clause => {
    const [target, rest] = splitAt(loop, 'in');
    const [iterable, ...conditions] = splitAt(rest, 'if').map(itemOf);
    return { target: expressionsOf(target), iterable, conditions };
  });
  const [value, key] = splitAt(head, ':').map(itemOf).reverse();
  return { type: 'comprehension', key, value, clauses, ...placeOf(place) };
}

function templateOf(token: Token): Expression {
  const [opening, quotes] = QUOTES.exec(textOf(token)) ?? ['', ''];
  const literal = (from: number, to: number): Expression => constant(token, token.source.text.slice(from, to));
  const parts: Expression[] = [];
  let at = token.from + opening.length;
  for (const field of token.children.filter(({ name }) => name === 'FormatReplacement')) {
    parts.push(literal(at, field.from), expressionOf(field.children[1]));
    at = field.to;
  }
  parts.push(literal(at, token.to - quotes.length));
  return parts.length === 1 ? parts[0] : { type: 'template', parts, ...placeOf(token) };
}

/** The grammar reads `not a and b` as `not (a and b)`, so the `not` is moved down to the first operand. */
function negationOf(operand: Expression, place: Place): Expression {
  const binds = operand.type === 'binary' && /^(?:and|or)$/.test(operand.operator) && operand.to === place.to;
  if (!binds) return { type: 'unary', operator: 'not', operand, ...place };
  return { ...operand, left: negationOf(operand.left, placeOf(place, operand.left)), ...place };
}

function binaryOf({ children }: Token, place: Place): Expression {
  const operator = children.slice(1, -1).map(textOf).join(' ');
  const [left, right] = [expressionOf(children[0]), expressionOf(children[children.length - 1])];
  const isComparison = (token: Token): boolean => token.children[1]?.name === 'CompareOp';
  if (left.type !== 'binary' || children[1].name !== 'CompareOp' || !isComparison(children[0]))
    return { type: 'binary', operator, left, right, ...place };
  // `a < b < c` is `a < b and b < c`.
  const second: Expression = { type: 'binary', operator, left: left.right, right, ...place };
  return { type: 'binary', operator: 'and', left, right: second, ...place };
}

function memberOf({ children: [first, second, third] }: Token, place: Place): Expression {
  const owner = expressionOf(first);
  if (second.name !== 'Subscript') return { type: 'attribute', owner, name: textOf(third), ...place };
  return { type: 'subscript', owner, indices: commaSeparated(second.children.slice(1, -1)).map(itemOf), ...place };
}

function lambdaOf({ children }: Token, place: Place): Expression {
  const parameters = parametersOf(children.find(({ name }) => name === 'ParamList')?.children ?? []);
  const value = expressionOf(children[children.length - 1]);
  const body = [{ type: 'return' as const, value, ...place }];
  return { type: 'lambda', definition: { name: '', parameters, decorators: [], body, ...place }, ...place };
}

export function expressionOf(token: Token): Expression {
  const { children } = token;
  const place = placeOf(token);
  const inner = (): Token[] => children.slice(1, -1);
  const child = (index: number): Expression => expressionOf(children[index]);
  switch (token.name) {
    case 'VariableName':
      return { type: 'name', name: textOf(token), ...place };
    case 'Number':
      return constant(place, Number(textOf(token).replaceAll('_', '')));
    case 'Boolean':
      return constant(place, textOf(token) === 'True');
    case 'None':
      return constant(place, null);
    case 'String':
    case 'FormatString':
      return templateOf(token);
    case 'ContinuedString':
      return { type: 'template', parts: children.map(expressionOf), ...place };
    case 'MemberExpression':
      return memberOf(token, place);
    case 'Slice': {
      const [start, stop, step] = splitAt(children, ':').map(([part]) => part && expressionOf(part));
      return { type: 'slice', start, stop, step, ...place };
    }
    case 'CallExpression':
      return { type: 'call', callee: child(0), args: argumentsOf(children[1]), ...place };
    case 'BinaryExpression':
      return binaryOf(token, place);
    case 'UnaryExpression':
      if (children[0].name === 'not') return negationOf(child(1), place);
      return { type: 'unary', operator: textOf(children[0]), operand: child(1), ...place };
    case 'ConditionalExpression':
      return { type: 'conditional', ifTrue: child(0), test: child(2), ifFalse: child(4), ...place };
    case 'ParenthesizedExpression':
      return itemOf(inner());
    case 'AwaitExpression':
      return child(1);
    case 'NamedExpression':
      return { type: 'walrus', target: child(0), value: child(2), ...place };
    case 'TupleExpression':
    case 'ArrayExpression':
    case 'SetExpression':
      return { type: 'list', items: commaSeparated(inner()).map(itemOf), ...place };
    case 'DictionaryExpression': {
      const entries = commaSeparated(inner()).map(([first, second, third]) =>
        isStar(first) ? { value: expressionOf(second) } : { key: expressionOf(first), value: expressionOf(third) },
      );
      return { type: 'dict', entries, ...place };
    }
    case 'ComprehensionExpression':
    case 'ArrayComprehensionExpression':
    case 'SetComprehensionExpression':
    case 'DictionaryComprehensionExpression':
      return comprehensionOf(inner(), place);
    case 'LambdaExpression':
      return lambdaOf(token, place);
    default:
      return { type: 'unknown', ...place };
  }
}
