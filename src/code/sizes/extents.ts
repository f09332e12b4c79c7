// How many rows a value has, and whether it is only a part of something.
import { lengthOf } from '../evaluator/sequences';
import { argument, is, type Arguments, type Data, type Part, type Value } from '../evaluator/values';
import { words } from '../evaluator/words';
import type { Expression } from '../syntax/tree';

const HEAD_ROWS = 5;
const TAKES_ROWS = words('head tail nlargest nsmallest sample limit');
const FILTERS = words('query drop_duplicates');
const KEEPS_ROWS = words(`round sort_values sort_index sort reset_index set_index rename rename_axis copy astype assign
  to_frame to_string to_markdown to_html to_numpy to_dict tolist to_list fillna replace abs map applymap apply mul div
  format background_gradient bar hide hide_index highlight_max highlight_min set_caption set_properties set_precision
  set_table_styles transpose iterrows itertuples items select`);
const MAY_DROP_ROWS = words('drop dropna pivot pivot_table unstack merge join');

/** The variable that an expression starts from: `top` for `top[columns].round(2)`. */
export function variableOf(expression: Expression | undefined): string | undefined {
  switch (expression?.type) {
    case 'name':
      return expression.name;
    case 'attribute':
    case 'subscript':
      return variableOf(expression.owner);
    case 'call':
      return expression.callee.type === 'attribute'
        ? variableOf(expression.callee)
        : variableOf(expression.args[0]?.value);
    default:
      return undefined;
  }
}

/** The variable that holds all the rows: `results` for `results.sort_values(...)`, and none for `pf.returns()`. */
function holderOf(code: Expression | undefined): string | undefined {
  if (code?.type === 'name') return code.name;
  if (code?.type === 'subscript') return holderOf(code.owner);
  const method = code?.type === 'call' ? code.callee : undefined;
  return method?.type === 'attribute' && KEEPS_ROWS.has(method.name) ? holderOf(method.owner) : undefined;
}

export function partIn(value: Value | undefined): Part | undefined {
  return is(value, 'data') || is(value, 'list') ? value.part : undefined;
}

/** At most `most` rows of the whole, which `code` names. A part of a part is a part of the first whole. */
export function partOf(whole: Value, code: Expression | undefined, most?: number, filtered?: boolean): Part {
  const earlier = partIn(whole) ?? { of: lengthOf(whole), whole: holderOf(code) };
  const fewest = Math.min(most ?? Infinity, earlier.most ?? Infinity);
  return { ...earlier, most: fewest === Infinity ? undefined : fewest, filtered: filtered || earlier.filtered };
}

export type Extent = Pick<Data, 'length' | 'part'>;

export function extentOf(value: Value | undefined): Extent {
  return { length: lengthOf(value), part: partIn(value) };
}

export function extentOfRows(whole: Value, code: Expression | undefined, most: number | undefined): Extent {
  const all = lengthOf(whole);
  return {
    part: partOf(whole, code, most),
    length: all === undefined || most === undefined ? undefined : Math.min(all, most),
  };
}

export function extentAfter(owner: Data, method: string, args: Arguments): Extent {
  const callee = args.call?.callee;
  const code = callee?.type === 'attribute' ? callee.owner : undefined;
  if (TAKES_ROWS.has(method)) {
    const fallback = method === 'sample' ? undefined : HEAD_ROWS;
    const wanted = argument(args, 0, 'n') ?? fallback;
    return extentOfRows(owner, code, typeof wanted === 'number' && wanted >= 0 ? wanted : undefined);
  }
  if (FILTERS.has(method)) return { part: partOf(owner, code, undefined, true) };
  const dropsColumns = method === 'drop' && (args.named.has('columns') || args.named.get('axis') === 1);
  if (KEEPS_ROWS.has(method) || dropsColumns) return extentOf(owner);
  return MAY_DROP_ROWS.has(method) ? { part: owner.part } : {};
}

/** The rows of `[start:stop]`, where they do not depend on the whole's length. */
export function rowsOfSlice(start: Value | undefined, stop: Value | undefined): number | undefined {
  const [from, to] = [start ?? 0, stop ?? null];
  if (typeof from !== 'number') return undefined;
  if (to === null) return from < 0 ? -from : undefined;
  return typeof to === 'number' && from < 0 === to < 0 ? Math.max(0, to - from) : undefined;
}
