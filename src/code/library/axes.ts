// Whether a method works down the rows or across the columns.
import { argument, type Arguments } from '../evaluator/values';

export function isAcrossColumns(args: Arguments, position = 0): boolean {
  const axis = argument(args, position, 'axis');
  return axis === 1 || axis === -1 || axis === 'columns';
}

/** An axis that the source does not settle may be either. */
export function isAxisUnknown({ named, hidden }: Arguments): boolean {
  return Boolean(hidden) || typeof (named.get('axis') ?? 0) === 'object';
}
