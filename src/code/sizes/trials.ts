// Which loops try variants, and how many trials they make.
import { loopsOf, type LoopStep, type Run, type TrialCount } from '../evaluator/run';
import { anyItemOf, asList, exactSize, productOfSizes, sizeOf, sumOfSizes } from '../evaluator/sequences';
import { is, partsOf, type Size, type Value } from '../evaluator/values';
import { namesIn, textOf, type ExpressionOf, type Place } from '../syntax/tree';
import { isSeries } from '../timing/timing';
import { namesAsset, namesDate, namesRepetition, namesTrial } from '../timing/vocabulary';
import { timesReached } from './iterations';

const DRAWS_SUBPLOTS = /subplot|\baxe?s?\s*\[|\baxe?s\.(?:flat|ravel)/;
const LOADS_DATA = /\b(?:read_\w+|download|fetch\w*|load\w*|get_data\w*|history|DataReader|open)\(/;
const DRAWS_PARAMETERS = /\b(?:random|rng|rs)\.(?:randint|integers|choice|uniform|random|rand|dirichlet|randrange)\(/;
const RESAMPLES_DATA = /\b(?:shuffle|permutation|normal|standard_normal|randn)\(|replace\s*=\s*True|boot|len\(\w*ret/i;
const TICKER = /^[A-Z0-9^][A-Z0-9.=/^-]{1,11}$/;
const INDICATOR = /^(?:[SEWH]?MA|[DT]EMA|RSI|MACD|BB|ATR|ADX|CCI|OBV|MOM|ROC)$/;

type Role = NonNullable<LoopStep['role']>;

/** A series or a figure is an earlier result, and no parameter. */
function holdsResults(value: Value, depth = 0): boolean {
  if (is(value, 'data') && (isSeries(value.timing) || value.statistic || value.timing.peeks.length)) return !value.made;
  return depth < 3 && partsOf(value).some((part) => holdsResults(part, depth + 1));
}

function roleOf({ at, target, iterable, sequence }: LoopStep): Role {
  const code = textOf(at);
  const list = asList(sequence);
  const names = namesIn(target).filter((name) => name !== '_');
  const first = list.items?.[0] ?? anyItemOf(list);
  if (iterable.type === 'unknown' || DRAWS_SUBPLOTS.test(code) || holdsResults(first)) return 'other';
  if (is(sequence, 'dict') && holdsResults(sequence)) return 'other';
  const isOverRows =
    (is(sequence, 'data') && sequence.length === undefined) || /\blen\(|\.shape\b/.test(textOf(iterable));
  if (isOverRows && !sizeOf(sequence))
    return is(sequence, 'data') && !isSeries(sequence.timing) ? roleOfNames(names) : 'other';
  if (list.range && DRAWS_PARAMETERS.test(code) && !RESAMPLES_DATA.test(code)) return 'variants';
  const words = namesIn(at);
  const isUsed = (name: string): boolean => words.filter((word) => word === name).length > 1;
  if (!list.grid && !names.some(isUsed)) return 'other';
  if (list.range && RESAMPLES_DATA.test(code)) return 'other';
  const isCounter = list.range && names.every((name) => /^[it]$/.test(name));
  if (
    isCounter &&
    new RegExp(`\\[\\s*${names[0]}\\b[^\\]]*\\](?!\\s*=[^=])`).test(code) &&
    !/\blen\(/.test(textOf(iterable))
  )
    return 'other';
  if (typeof first === 'string' && TICKER.test(first) && !INDICATOR.test(first)) return 'assets';
  return roleOfNames(names);
}

function roleOfNames(names: string[]): Role {
  const told = names.filter((name) => !/^[ijk]$|^idx$/.test(name));
  const isAll = (test: (name: string) => boolean): boolean => told.length > 0 && told.every(test);
  if (isAll(namesAsset)) return 'assets';
  const isCalendar = (name: string): boolean =>
    /^[a-z]+$|date|start|end/i.test(name) && (namesDate(name) || /^(?:start|end)$/.test(name));
  return isAll((name) => namesRepetition(name) || isCalendar(name)) ? 'other' : 'variants';
}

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
