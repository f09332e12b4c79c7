// The values that a program shows or saves.
import { loopsOf, type Output, type Run } from './evaluator/run';
import { timingOf, type Value } from './evaluator/values';
import { partIn } from './sizes/extents';
import type { Expression } from './syntax/tree';
import { confirm } from './timing/earnings';

export function noteOutput(run: Run, by: Output['by'], expression: Expression, value: Value, path?: string): void {
  if (run.counting) return;
  confirm(run, timingOf(value), 'added');
  const within = loopsOf(run.path)
    .map(({ sequence }) => partIn(sequence))
    .find(Boolean);
  run.notes.outputs.push({ by, expression, value, path, within, reachedFrom: run.statement });
}
