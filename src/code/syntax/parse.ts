// Python source to statements. A broken statement becomes an opaque one, and the rest are still read.
import { argumentsOf, expressionOf, expressionsOf, parametersOf } from './expressions';
import { commaSeparated, placeOf, splitAt, tokensOf, type Token } from './tokens';
import { namesIn, textOf, type Expression, type Place, type Source, type Statement } from './tree';

/** Each `elif` nests one level deeper, and has three tokens. */
const MOST_CLAUSE_TOKENS = 300;

export function parse(source: Source): Statement[] {
  return statementsOf(tokensOf(source));
}

function statementsOf(tokens: Token[]): Statement[] {
  return tokens.flatMap((token) => {
    if (token.broken) return [opaque(token)];
    return token.name === 'StatementGroup' ? statementsOf(token.children) : (statementOf(token) ?? []);
  });
}

function opaque(place: Place): Statement {
  return { type: 'opaque', names: namesIn(place), ...placeOf(place) };
}

function bodyOf(token: Token | undefined): Statement[] {
  return statementsOf(token?.children ?? []);
}

function childNamed({ children }: Token, name: string): Token | undefined {
  return children.find((child) => child.name === name);
}

/** `elif` is an `if` inside the `else`. */
function conditionalOf([keyword, test, body, ...rest]: Token[]): Statement[] {
  if (!keyword) return [];
  if (keyword.name === 'else') return bodyOf(test);
  if (!body || test.name === 'Body') return [opaque(test)];
  const otherwise = conditionalOf(rest);
  return [{ type: 'if', test: expressionOf(test), body: bodyOf(body), otherwise, ...placeOf(keyword, body) }];
}

function importOf({ children }: Token, place: Place): Statement {
  const [from, imported] = splitAt(children, 'import');
  const module = from.slice(1).map(textOf).join('');
  const listed = commaSeparated(imported.filter(({ name }) => name !== '(' && name !== ')'));
  const names = listed.map((tokens) => {
    const [path, alias] = splitAt(tokens, 'as').map((parts) => parts.map(textOf).join(''));
    if (module) return { alias: alias ?? path, path: `${module}.${path}` };
    const [top] = path.split('.');
    return alias ? { alias, path } : { alias: top, path: top };
  });
  return { type: 'import', names, ...place };
}

function withOf(token: Token, place: Place): Statement {
  const header = token.children.filter(({ name }) => !/^(?:async|with|Body|\(|\))$/.test(name));
  const opened = commaSeparated(header).map(([value, , target]): Statement => {
    const targets = target ? [expressionOf(target)] : [];
    return { type: 'assign', targets, value: expressionOf(value), ...placeOf(value) };
  });
  return { type: 'block', body: [...opened, ...bodyOf(token.children.at(-1))], ...place };
}

/** The path on which nothing is raised: `try`, `else` and `finally`. */
function tryOf({ children }: Token, place: Place): Statement {
  const bodies = children.filter((_, index) => /^(?:try|else|finally)$/.test(children[index - 1]?.name ?? ''));
  return { type: 'block', body: bodies.flatMap(bodyOf), ...place };
}

function forOf(token: Token, place: Place): Statement {
  const [header] = splitAt(token.children, 'Body');
  const [target, iterable] = splitAt(splitAt(header, 'for')[1], 'in').map(expressionsOf);
  return { type: 'for', target, iterable, body: bodyOf(childNamed(token, 'Body')), ...place };
}

function definitionOf(token: Token, decorators: string[]): Statement {
  const place = placeOf(token);
  const name = textOf(childNamed(token, 'VariableName') ?? token);
  const body = bodyOf(childNamed(token, 'Body'));
  if (token.name === 'ClassDefinition') {
    const bases = childNamed(token, 'ArgList');
    return { type: 'class', name, bases: bases ? argumentsOf(bases).map(({ value }) => value) : [], body, ...place };
  }
  const parameters = parametersOf(childNamed(token, 'ParamList')?.children.slice(1, -1) ?? []);
  return { type: 'function', definition: { name, parameters, decorators, body, ...place }, ...place };
}

function assignmentOf({ children }: Token, place: Place): Statement | undefined {
  const untyped = children.filter(({ name }) => name !== 'TypeDef');
  const sides = splitAt(untyped, 'AssignOp').map(expressionsOf);
  if (sides.length < 2) return undefined;
  return { type: 'assign', targets: sides.slice(0, -1), value: sides[sides.length - 1], ...place };
}

/** `a += b` is `a = a + b`. */
function updateOf({ children }: Token, place: Place): Statement {
  const [left, right] = splitAt(children, 'UpdateOp').map(expressionsOf);
  const operator = textOf(children.find(({ name }) => name === 'UpdateOp') ?? place).slice(0, -1);
  const value: Expression = { type: 'binary', operator, left, right, ...place };
  return { type: 'assign', targets: [left], value, ...place };
}

function statementOf(token: Token): Statement | Statement[] | undefined {
  const { children } = token;
  const place = placeOf(token);
  switch (token.name) {
    case 'ExpressionStatement':
      return { type: 'expression', value: expressionsOf(children), ...place };
    case 'AssignStatement':
      return assignmentOf(token, place);
    case 'UpdateStatement':
      return updateOf(token, place);
    case 'IfStatement':
      return children.length > MOST_CLAUSE_TOKENS ? opaque(token) : conditionalOf(children);
    case 'ForStatement':
      return forOf(token, place);
    case 'WhileStatement':
      return { type: 'while', test: expressionOf(children[1]), body: bodyOf(children[2]), ...place };
    case 'WithStatement':
      return withOf(token, place);
    case 'TryStatement':
      return tryOf(token, place);
    case 'FunctionDefinition':
    case 'ClassDefinition':
      return definitionOf(token, []);
    case 'DecoratedStatement':
      return definitionOf(children[children.length - 1], children.slice(0, -1).flatMap(namesIn));
    case 'ImportStatement':
      return importOf(token, place);
    case 'ScopeStatement':
      return { type: 'global', names: namesIn(token).slice(1), ...place };
    case 'ReturnStatement':
      return { type: 'return', value: children[1] && expressionsOf(children.slice(1)), ...place };
    case 'YieldStatement':
      return children[1].name === 'from'
        ? undefined
        : { type: 'yield', value: expressionsOf(children.slice(1)), ...place };
    case 'BreakStatement':
      return { type: 'break', ...place };
    case 'ContinueStatement':
      return { type: 'continue', ...place };
    case 'RaiseStatement':
      return { type: 'raise', ...place };
    case 'MatchStatement':
      return opaque(token);
    default:
      return undefined;
  }
}
