// What stands between the brackets of a subscript.
import { textOf, type Expression, type ExpressionOf } from '../syntax/tree';
import { rowIndexOf, type RowIndex } from '../timing/rows';
import { exactly, minus } from './linear';
import type { Run } from './run';
import { is, linearOf, type Scope, type Value } from './values';

/** A bound that is undefined was left out. */
export interface Slice {
  code: Expression;
  start?: Value;
  stop?: Value;
  step?: Value;
}

export type Index = Slice | { code: Expression; value: Value };

export interface Subscript {
  /** The code of what is subscripted: `df` in `df.loc[...]`. */
  base: Expression;
  accessor: 'label' | 'position' | 'plain';
  indices: Index[];
}

const ACCESSORS: Record<string, Subscript['accessor']> = {
  loc: 'label',
  at: 'label',
  iloc: 'position',
  iat: 'position',
};

export function subscriptOf(run: Run, { owner, indices }: ExpressionOf<'subscript'>, scope: Scope): Subscript {
  const bound = (code: Expression | undefined): Value | undefined => (code && run.evaluate(code, scope)) ?? undefined;
  const indexOf = (code: Expression): Index =>
    code.type === 'slice'
      ? { code, start: bound(code.start), stop: bound(code.stop), step: bound(code.step) }
      : { code, value: run.evaluate(code, scope) };
  const hasAccessor = owner.type === 'attribute' && Object.hasOwn(ACCESSORS, owner.name);
  if (!hasAccessor) return { base: owner, accessor: 'plain', indices: indices.map(indexOf) };
  return { base: owner.owner, accessor: ACCESSORS[owner.name], indices: indices.map(indexOf) };
}

export function isSlice(index: Index): index is Slice {
  return !('value' in index);
}

export function isEverything(index: Index): boolean {
  return isSlice(index) && index.start === undefined && index.stop === undefined && index.step === undefined;
}

export function isDate(value: Value | undefined): boolean {
  if (typeof value === 'string') return /^\d{4}(?:[-/]\d|$)/.test(value);
  return is(value, 'data') && value.calendar !== undefined;
}

/** The loop's row that an index names. A slice names its last row: one by position stops before its bound. */
export function rowOf(run: Run, index: Index, accessor: Subscript['accessor']): RowIndex | undefined {
  const value = isSlice(index) ? index.stop : index.value;
  const byLabel = accessor === 'label' || (isDate(value) && accessor !== 'position');
  const linear = is(value, 'data') ? value.linear : undefined;
  return rowIndexOf(run, linear && isSlice(index) && !byLabel ? minus(linear, exactly(1)) : linear, byLabel);
}

/** The column that a plain index names. An unknown name stands as its code, as `{col}`. */
export function columnKeyOf(index: Index): string | undefined {
  if (isSlice(index)) return undefined;
  const { value, code } = index;
  if (typeof value === 'string') return isDate(value) ? undefined : value;
  const isUnknownName = is(value, 'data') ? value.timing.rows?.assumed && !value.timing.stance : is(value, 'external');
  const isArithmetic = is(value, 'data') && value.linear !== undefined;
  return isUnknownName && !isArithmetic && linearOf(value) && !isDate(value) ? `{${textOf(code)}}` : undefined;
}
