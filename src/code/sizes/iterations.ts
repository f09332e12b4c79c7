// How often a place within nested loops is reached. Where a filter or an inner range depends on a loop's variable,
// the items are enumerated, as for `if fast >= slow: continue`. Otherwise sizes are multiplied.
import { truthOf } from '../evaluator/operators';
import type { LoopStep, Run, Step } from '../evaluator/run';
import { asList, exactSize, hasKnownItems, itemAt, productOfSizes, sizeOf, sumOfSizes } from '../evaluator/sequences';
import { is, unknown, type Scope, type Size, type Value } from '../evaluator/values';
import { namesIn, type Expression } from '../syntax/tree';

const MOST_ENUMERATED = 200_000;
const NEVER = exactSize(0);

function codeOf(step: Step): Expression {
  if (step.kind === 'loop') return step.iterable;
  return step.kind === 'guard' ? step.test : step.value;
}

interface Plan {
  step: Step;
  /** A later step reads what this one binds. */
  needed: boolean;
  /** It reads what an earlier step binds. */
  dependent: boolean;
}

/** Leaves out the assignments that no filter or range reads. */
function planOf(path: Step[]): Plan[] {
  const read = new Set<string>();
  const plans: Plan[] = [];
  for (const step of path.toReversed()) {
    const needed = step.kind !== 'guard' && namesIn(step.target).some((name) => read.has(name));
    if (step.kind === 'assign' && !needed) continue;
    plans.unshift({ step, needed, dependent: false });
    for (const name of namesIn(codeOf(step))) read.add(name);
  }
  const bound = new Set<string>();
  for (const plan of plans) {
    plan.dependent = namesIn(codeOf(plan.step)).some((name) => bound.has(name));
    if (plan.step.kind !== 'guard') for (const name of namesIn(plan.step.target)) bound.add(name);
  }
  return plans;
}

function unpack(scope: Scope, target: Expression, value: Value | undefined): void {
  if (target.type === 'name') scope.variables.set(target.name, value === undefined ? unknown() : value);
  if (target.type !== 'list') return;
  target.items.forEach((item, index) => unpack(scope, item, is(value, 'list') ? itemAt(value, index) : undefined));
}

/** `counts` says which loops multiply the count. The others, such as one over rows, are passed once. */
export function timesReached(
  run: Run,
  path: Step[],
  counts: (loop: LoopStep) => boolean = () => true,
): Size | undefined {
  const plans = planOf(path);
  const overlays = new Map<Scope, Scope>();
  const overlayOf = (scope: Scope): Scope => {
    if (!overlays.has(scope)) overlays.set(scope, { variables: new Map(), parent: scope });
    return overlays.get(scope) ?? scope;
  };

  function throughLoop(step: LoopStep, { needed, dependent }: Plan, next: number): Size | undefined {
    const scope = overlayOf(step.scope);
    const list = asList(dependent ? run.evaluate(step.iterable, scope) : step.sequence);
    const size = counts(step) ? sizeOf(list) : exactSize(1);
    const enumerable = needed && counts(step) && hasKnownItems(list) && run.countingStepsLeft > 0;
    if (!size || !enumerable || size.count > MOST_ENUMERATED) {
      unpack(scope, step.target, undefined);
      return productOfSizes([size, from(next)]);
    }
    const sizes = Array.from({ length: size.count }, (_, index) => {
      unpack(scope, step.target, itemAt(list, index));
      return from(next);
    });
    return productOfSizes([sumOfSizes(sizes), { count: 1, bound: size.bound }]);
  }

  function from(index: number): Size | undefined {
    if (index === plans.length) return exactSize(1);
    const plan = plans[index];
    const { step } = plan;
    if (step.kind === 'loop') return throughLoop(step, plan, index + 1);
    const scope = overlayOf(step.scope);
    if (step.kind === 'assign') {
      unpack(scope, step.target, run.evaluate(step.value, scope));
      return from(index + 1);
    }
    const truth = step.settled && !plan.dependent ? step.holds : truthOf(run.evaluate(step.test, scope));
    if (truth === undefined) return productOfSizes([from(index + 1), { count: 1, bound: true }]);
    return truth === step.holds ? from(index + 1) : NEVER;
  }

  const wasCounting = run.counting;
  run.counting = true;
  const size = from(0);
  run.counting = wasCounting;
  const mayStopEarly = path.some((step) => step.kind === 'loop' && counts(step) && step.breaks);
  return size && { count: size.count, bound: size.bound || mayStopEarly };
}
