// Which loops try variants, and how many trials they make.
import { loopsOf, type LoopStep, type Run, type TrialCount } from '../evaluator/run';
import { asList, exactSize, productOfSizes, sizeOf, sumOfSizes } from '../evaluator/sequences';
import type { Size } from '../evaluator/values';
import { textOf, type ExpressionOf, type Place } from '../syntax/tree';
import { namesTrial } from '../timing/vocabulary';
import { timesReached } from './iterations';
import { roleOf } from './loop-roles';

const LOADS_DATA = /\b(?:read_\w+|download|fetch\w*|load\w*|get_data\w*|history|DataReader|open)\(/;

/** A loop over assets multiplies a search, unless it lies within the backtest, where it makes one portfolio. */
function axesOf(run: Run): LoopStep[] {
  const loops = loopsOf(run.path);
  const roles = loops.map((loop) => (loop.role ??= roleOf(loop)));
  const variants = loops.filter((_, index) => roles[index] === 'variants');
  const multiplies = (loop: LoopStep): boolean =>
    sizeOf(loop.sequence) !== undefined && loop.depth <= variants[0].depth;
  if (!variants.length) return [];
  return loops.filter((loop, index) => roles[index] === 'variants' || (roles[index] === 'assets' && multiplies(loop)));
}

function note(run: Run, at: Place, each: Size | undefined, planned: boolean, isSearch: boolean): void {
  if (!run.countsTrials || run.counting) return;
  const axes = axesOf(run);
  const { trials } = run.notes;
  const isKnown = (known: TrialCount): boolean =>
    known.at === at && known.axes[0] === axes[0] && known.reachedFrom === run.statement;
  if ((!axes.length && !isSearch) || trials.some(isKnown)) return;
  const path = axes.length ? run.path.slice(run.path.indexOf(axes[0])) : [];
  const size = productOfSizes([timesReached(run, path, (loop) => axes.includes(loop)), each]);
  trials.push({ at, axes, size, planned, reachedFrom: run.statement });
}

/** A backtest is run here. It is a trial if loops around it try variants. */
export function noteTrial(run: Run, at: Place): void {
  note(run, at, exactSize(1), false, false);
}

/** A library's call that runs a search of its own. */
export function noteSearch(run: Run, at: Place, size: Size | undefined): void {
  note(run, at, size, false, true);
}

/** A grid such as `product(fast, slow)`, which stands for a search until a loop runs over it. */
export function noteGrid(run: Run, at: Place, size: Size | undefined): void {
  if (!loopsOf(run.path).length) note(run, at, size, true, true);
}

export function noteCall(run: Run, call: ExpressionOf<'call'>): void {
  const { callee } = call;
  if (!run.countsTrials || !run.path.length) return;
  if ((callee.type === 'name' || callee.type === 'attribute') && namesTrial(callee.name)) noteTrial(run, call);
}

/** A loop over a grid is a search even where the code does not show what it runs. */
export function noteGridLoop(run: Run, loop: LoopStep): void {
  const { grid } = asList(loop.sequence);
  if (!grid || !run.countsTrials) return;
  run.notes.loopedGrids.add(grid);
  if (!LOADS_DATA.test(textOf(loop.at))) note(run, loop.at, exactSize(1), true, false);
}

export interface Search {
  at: Place;
  size: Size;
  /** Nothing shows that a backtest is run on it. */
  planned: boolean;
  reachedFrom: Place | undefined;
}

/** Of the counts within one outermost loop: the largest in each innermost loop, added up over such loops. */
function sizeOfNest(counts: TrialCount[]): Size | undefined {
  const innermost = ({ axes }: TrialCount): Place | undefined => axes.at(-1)?.target;
  const isOuter = (count: TrialCount): boolean =>
    counts.some((other) => other.axes.slice(0, -1).some(({ target }) => target === innermost(count)));
  const largest = new Map<Place | undefined, Size | undefined>();
  for (const count of counts.filter((each) => !isOuter(each))) {
    const known = largest.has(innermost(count)) ? largest.get(innermost(count)) : exactSize(0);
    const isLarger =
      known && (!count.size || count.size.count > known.count || (count.size.count === known.count && known.bound));
    largest.set(innermost(count), isLarger ? count.size : known);
  }
  return sumOfSizes([...largest.values()]);
}

/** The searches of a finished pass: one for each outermost loop or call, and statement that led to it. */
export function searchesOf({ notes }: Run): Search[] {
  const nests: TrialCount[][] = [];
  const placeOf = ({ axes, at }: TrialCount): Place => axes[0]?.at ?? at;
  for (const count of notes.trials) {
    const nest = nests.find(([first]) => placeOf(first) === placeOf(count) && first.reachedFrom === count.reachedFrom);
    if (nest) nest.push(count);
    else nests.push([count]);
  }
  return nests.flatMap((counts) => {
    const run = counts.filter(({ planned }) => !planned);
    const [at, size] = [placeOf(counts[0]), sizeOfNest(run.length ? run : counts)];
    const planned = !run.length;
    return size && !(planned && notes.loopedGrids.has(at))
      ? [{ at, size, planned, reachedFrom: counts[0].reachedFrom }]
      : [];
  });
}
