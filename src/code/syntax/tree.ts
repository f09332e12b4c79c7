// Python as the evaluator reads it: a small typed tree, made from Lezer's.

/** A script, or one code cell of a notebook. */
export interface Source {
  text: string;
  /** The cell's number, counted from 1 with Markdown cells included. */
  cell?: number;
}

/** A stretch of a source, by the offsets of its characters. */
export interface Place {
  source: Source;
  from: number;
  to: number;
}

export interface Argument {
  /** The keyword, or the stars of `*items` and `**options`. */
  name?: string;
  value: Expression;
}

export interface Parameter {
  name: string;
  stars: '' | '*' | '**';
  fallback?: Expression;
}

export interface Clause {
  target: Expression;
  iterable: Expression;
  conditions: Expression[];
}

export type Expression = Place &
  (
    | { type: 'constant'; value: number | string | boolean | null }
    | { type: 'template'; parts: Expression[] }
    | { type: 'name'; name: string }
    | { type: 'attribute'; owner: Expression; name: string }
    | { type: 'subscript'; owner: Expression; indices: Expression[] }
    | { type: 'slice'; start?: Expression; stop?: Expression; step?: Expression }
    | { type: 'call'; callee: Expression; args: Argument[] }
    | { type: 'unary'; operator: string; operand: Expression }
    | { type: 'binary'; operator: string; left: Expression; right: Expression }
    | { type: 'conditional'; test: Expression; ifTrue: Expression; ifFalse: Expression }
    | { type: 'list'; items: Expression[] }
    | { type: 'starred'; value: Expression }
    | { type: 'dict'; entries: { key?: Expression; value: Expression }[] }
    | { type: 'comprehension'; key?: Expression; value: Expression; clauses: Clause[] }
    | { type: 'lambda'; definition: Definition }
    | { type: 'walrus'; target: Expression; value: Expression }
    | { type: 'unknown' }
  );

export type Statement = Place &
  (
    | { type: 'expression'; value: Expression }
    | { type: 'assign'; targets: Expression[]; value: Expression }
    | { type: 'if'; test: Expression; body: Statement[]; otherwise: Statement[] }
    | { type: 'for'; target: Expression; iterable: Expression; body: Statement[] }
    | { type: 'while'; test: Expression; body: Statement[] }
    | { type: 'block'; body: Statement[] }
    | { type: 'function'; definition: Definition }
    | { type: 'class'; name: string; bases: Expression[]; body: Statement[] }
    | { type: 'import'; names: { alias: string; path: string }[] }
    | { type: 'global'; names: string[] }
    | { type: 'return'; value?: Expression }
    | { type: 'yield'; value: Expression }
    | { type: 'break' | 'continue' | 'raise' }
    /** Broken or not modelled: whatever it names is unknown from here on. */
    | { type: 'opaque'; names: string[] }
  );

export interface Definition extends Place {
  name: string;
  parameters: Parameter[];
  decorators: string[];
  body: Statement[];
}

export type ExpressionOf<Type extends Expression['type']> = Extract<Expression, { type: Type }>;
export type StatementOf<Type extends Statement['type']> = Statement & { type: Type };

export function textOf({ source, from, to }: Place): string {
  return source.text.slice(from, to);
}

/** The words of a stretch of code that may be variables. A word in a string counts too, as in f"{fast}". */
export function namesIn(place: Place): string[] {
  return textOf(place).match(/(?<![\p{L}\d_.])[\p{L}_][\p{L}\d_]*/gu) ?? [];
}

/** Counted from 1. */
export function lineOf({ source, from }: Place): number {
  let line = 1;
  for (let at = source.text.indexOf('\n'); at >= 0 && at < from; at = source.text.indexOf('\n', at + 1)) line++;
  return line;
}

/** What an expression is called: `signal` for `signal`, `df["signal"]`, `self.signal` and `signal[i].shift()`. */
export function nameOf(expression: Expression): string {
  switch (expression.type) {
    case 'name':
      return expression.name;
    case 'attribute':
      return /^(?:i?loc|i?at|values)$/.test(expression.name) ? nameOf(expression.owner) : expression.name;
    case 'subscript':
      return columnNameOf(expression.indices.at(-1)) ?? nameOf(expression.owner);
    case 'call':
      return expression.callee.type === 'attribute' ? nameOf(expression.callee.owner) : '';
    default:
      return '';
  }
}

function columnNameOf(index: Expression | undefined): string | undefined {
  if (index?.type === 'constant' && typeof index.value === 'string') return index.value;
  return index?.type === 'template' ? textOf(index).slice(1) : undefined;
}
