// As much of a Python expression's value as its source settles.
import type { SyntaxNode } from '@lezer/common';

/** A sequence may be known by its length alone. Undefined is unknown. */
export type Value = number | Value[] | Map<string, Value> | { length: number } | undefined;
type Evaluate = (node: SyntaxNode | undefined) => Value;

const MOST_STEPS = 20_000;
const DEEPEST = 64;

export function children(node: SyntaxNode): SyntaxNode[] {
  const all: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) if (child.name !== 'Comment') all.push(child);
  return all;
}

/** The comma-separated items between a node's brackets. */
function itemsOf(node: SyntaxNode): SyntaxNode[][] {
  const items: SyntaxNode[][] = [[]];
  for (const child of children(node).slice(1, -1)) {
    if (child.name === ',') items.push([]);
    else items[items.length - 1].push(child);
  }
  return items.filter(({ length }) => length);
}

export function lengthOf(value: Value): number | undefined {
  return typeof value !== 'object' ? undefined : value instanceof Map ? value.size : value.length;
}

export function calleeOf(call: SyntaxNode, text: string): string {
  return text.slice(call.from, call.firstChild?.to);
}

/** Undefined when unpacking hides what the arguments are. */
export function argumentsOf(
  call: SyntaxNode,
  text: string,
  evaluate: Evaluate,
): { positional: Value[]; named: Map<string, Value> } | undefined {
  const positional: Value[] = [];
  const named = new Map<string, Value>();
  for (const item of itemsOf(call.lastChild ?? call)) {
    const [first, second] = item.map(({ from, to }) => text.slice(from, to));
    const unpacked = first === '*' || first === '**' ? evaluate(item[1]) : null;
    if (first === '*' && Array.isArray(unpacked)) positional.push(...unpacked);
    else if (first === '**' && unpacked instanceof Map) unpacked.forEach((value, name) => named.set(name, value));
    else if (unpacked !== null) return undefined;
    else if (second === '=') named.set(first, evaluate(item[2]));
    else positional.push(item.length === 1 ? evaluate(item[0]) : undefined);
  }
  return { positional, named };
}

function callValue(callee: string, positional: Value[], named: Map<string, Value>): Value {
  const name = callee.replace(/^(?:np|numpy)\./, '');
  if (name === 'range' || name === 'arange') {
    const bounds = positional.length === 1 ? [0, ...positional] : positional;
    const [start, stop, step] = [
      bounds[0],
      bounds[1],
      named.has('step') ? named.get('step') : bounds.length > 2 ? bounds[2] : 1,
    ];
    if (typeof start !== 'number' || typeof stop !== 'number' || typeof step !== 'number' || !step) return undefined;
    return { length: Math.max(0, Math.ceil((stop - start) / step)) };
  }
  if (['linspace', 'logspace', 'geomspace'].includes(name)) {
    const length = named.has('num') ? named.get('num') : positional.length > 2 ? positional[2] : 50;
    return typeof length === 'number' ? { length } : undefined;
  }
  if (name === 'dict') return positional.length ? undefined : named;
  return ['list', 'tuple', 'sorted', 'array', 'round'].includes(name) && typeof positional[0] === 'object'
    ? positional[0]
    : undefined;
}

function arithmetic(left: Value, operator: string, right: Value): Value {
  if (typeof left === 'number' && typeof right === 'number') {
    return { '+': left + right, '-': left - right, '*': left * right, '/': left / right, '**': left ** right }[
      operator
    ];
  }
  if (Array.isArray(left) && Array.isArray(right) && operator === '+') return { length: left.length + right.length };
  return typeof left === 'object' && !Array.isArray(left) && typeof right === 'number' ? left : undefined;
}

/** The expression that a name was last given, provided that nothing since could have changed it. */
function boundTo(use: SyntaxNode, text: string): SyntaxNode | undefined {
  const name = text.slice(use.from, use.to).replace(/\W/g, '.');
  const whole = `(?<![\\w.])${name}\\b`;
  const changes = new RegExp(
    `^[ \\t]*(?:[\\w, ]*,\\s*)?${whole}[\\w, ]*(?:\\[.*\\])?\\s*(?:[-+*|]|:[^=\\n]*)?=(?!=)|${whole}\\.(?:append|extend|update|pop|remove|insert|clear|setdefault)\\b|\\b(?:for|as|del|import|global)\\b[\\w, (]*?(?<!\\bin )${whole}`,
    'm',
  );
  for (let node: SyntaxNode | null = use; node; node = node.parent) {
    const { parent } = node;
    const header =
      parent &&
      ['FunctionDefinition', 'ForStatement', 'WithStatement', 'LambdaExpression'].includes(parent.name) &&
      text.slice(parent.from, node.from);
    if (header && node.name === 'Body' && new RegExp(whole).test(header.replace(/\bin\b[^]*/, ''))) return undefined;
    if (parent?.name !== 'Body' && parent?.name !== 'Script') continue;
    for (let earlier = node.prevSibling; earlier; earlier = earlier.prevSibling) {
      if (
        ['FunctionDefinition', 'ClassDefinition', 'Comment'].includes(earlier.name) ||
        !changes.test(text.slice(earlier.from, earlier.to))
      )
        continue;
      const parts = children(earlier).filter((part) => part.name !== 'TypeDef');
      const plain = earlier.name === 'AssignStatement' && parts.length === 3 && parts[0].name === 'VariableName';
      if (!plain) return undefined;
      if (text.slice(parts[0].from, parts[0].to) === text.slice(use.from, use.to)) return parts[2];
    }
  }
  return undefined;
}

export function evaluator(text: string): Evaluate {
  let [steps, depth] = [0, 0];
  const source = (node: SyntaxNode): string => text.slice(node.from, node.to);
  const evaluate: Evaluate = (node) => {
    if (!node || ++steps > MOST_STEPS || depth > DEEPEST) return undefined;
    depth++;
    const value = valueOf(node);
    depth--;
    return value;
  };
  const valueOf = (node: SyntaxNode): Value => {
    const parts = children(node);
    switch (node.name) {
      case 'Number':
        return Number(source(node).replaceAll('_', ''));
      case 'VariableName':
        return evaluate(boundTo(node, text));
      case 'ParenthesizedExpression':
        return evaluate(parts[1]);
      case 'UnaryExpression':
        return arithmetic(0, source(parts[0]), evaluate(parts[1]));
      case 'BinaryExpression':
        return arithmetic(evaluate(parts[0]), source(parts[1]), evaluate(parts[2]));
      case 'ArrayExpression':
      case 'TupleExpression':
        return itemsOf(node).every(({ length }) => length === 1)
          ? itemsOf(node).map(([item]) => evaluate(item))
          : undefined;
      case 'ArrayComprehensionExpression':
        // Only `[x for name in items]`: a condition or a second loop changes the length.
        return parts.length === 7 ? { length: lengthOf(evaluate(parts[5])) ?? NaN } : undefined;
      case 'DictionaryExpression':
        if (itemsOf(node).some(({ length }) => length !== 3)) return undefined;
        return new Map(itemsOf(node).map(([key, , value]) => [source(key).replace(/['"]/g, ''), evaluate(value)]));
      case 'MemberExpression': {
        const owner = evaluate(parts[0]);
        return owner instanceof Map && parts[1].name === '['
          ? owner.get(source(parts[2]).replace(/['"]/g, ''))
          : undefined;
      }
      case 'CallExpression': {
        const callee = calleeOf(node, text);
        if (/\.(?:values|tolist)$/.test(callee)) {
          const owner = evaluate(parts[0].firstChild ?? undefined);
          return owner instanceof Map ? [...owner.values()] : owner;
        }
        const given = argumentsOf(node, text, evaluate);
        return given && callValue(callee, given.positional, given.named);
      }
      default:
        return undefined;
    }
  };
  return evaluate;
}
