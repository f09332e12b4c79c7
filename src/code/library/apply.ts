// A function that is applied to a series or a frame: row by row, or to whole columns.
import { overRows } from '../evaluator/cursors';
import { symbol } from '../evaluator/linear';
import type { Run } from '../evaluator/run';
import { dataOf, is, mapTiming, timingOf, type Arguments, type Data, type Value } from '../evaluator/values';
import { textOf } from '../syntax/tree';
import { rowAt, seriesOfRows, timeless } from '../timing/rows';
import { derived } from '../timing/timing';
import { isAcrossColumns } from './axes';

/** `apply` and `map` call a function on each row, as a loop would. */
function appliedByRow(run: Run, data: Data, fn: Value, args: Arguments): Data {
  let result: Value | undefined;
  const { at } = args;
  overRows(run, undefined, (cursor) => {
    if (cursor.pass) return;
    const index = symbol(cursor.name);
    const row = mapTiming(data, (timing) =>
      rowAt({ ...timing, cursor: undefined }, { cursor, index, offset: 0, byLabel: true }, at),
    );
    result = run.call(fn, { positional: [row], named: new Map(), hidden: args.named.has('args'), at });
  });
  const timing = timingOf(result);
  if (!timing.cursor) return dataOf({ ...timeless(timingOf(data)), rows: data.timing.rows });
  return dataOf({
    ...seriesOfRows(timing, 0, at, 0),
    cursor: data.timing.cursor,
    temporal: timingOf(data).temporal,
    positional: undefined,
  });
}

export function applied(run: Run, data: Data, name: string, args: Arguments): Value | undefined {
  const [fn] = args.positional;
  const whole: Arguments = { ...args, positional: [data, ...args.positional.slice(1)], call: undefined };
  if (name === 'pipe' || is(fn, 'external')) return run.call(fn ?? null, whole);
  if (!is(fn, 'function')) return name === 'map' ? mapTiming(data, derived) : undefined;
  // On a frame, `apply` without an axis takes each whole column. A method called on the argument shows that.
  const takesColumns = name !== 'map' && !isAcrossColumns(args, 1) && usesSeriesMethod(textOf(fn.definition));
  return takesColumns ? run.call(fn, { ...whole, named: new Map() }) : appliedByRow(run, data, fn, args);
}

function usesSeriesMethod(code: string): boolean {
  return /\.(?:rolling|ewm|expanding|shift|diff|pct_change|cum\w+|mean|std|min|max|sum|rank|quantile|dropna|iloc)\b/.test(
    code,
  );
}
