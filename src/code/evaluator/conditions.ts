// A value that is set under an `if` on a row knows what the test does.
import type { Place } from '../syntax/tree';
import { earned } from '../timing/earnings';
import { aligned, combined, decided, isSeries, pooled, type Timing } from '../timing/timing';
import type { Run } from './run';
import { asData, is, isConstant, timingOf, type Value } from './values';

/** Runs a branch with its test in force, if the test is of a row. */
export function under<Result>(run: Run, test: Value, branch: () => Result): Result {
  const timing = timingOf(test);
  if (!timing.cursor) return branch();
  run.conditions.push(timing);
  const result = branch();
  run.conditions.pop();
  return result;
}

function conditionedTiming(run: Run, own: Timing, at: Place): Timing {
  // `if position[i] == 1: profit += change[i]` is a position times a return.
  const held = run.conditions.findLast(({ stance }) => stance === 'named' || stance === 'weights');
  if (own.covers && held && !own.covers.earned) return earned(run, ...aligned(held, own), at);
  if (own.covers) return own;
  return decided(pooled(...aligned(own, { ...combined(run.conditions), stance: undefined })));
}

export function conditioned(run: Run, value: Value, at: Place): Value {
  if (!run.conditions.length || value === null || !(isConstant(value) || is(value, 'data'))) return value;
  const data = asData(value);
  if (isSeries(data.timing) || data.columns || data.made) return value;
  return { ...data, timing: conditionedTiming(run, data.timing, at) };
}
