// Grids of parameters, and the libraries' calls that search them.
import { truthOf } from '../evaluator/operators';
import type { Run } from '../evaluator/run';
import {
  asList,
  concatenated,
  exactSize,
  generated,
  hasKnownItems,
  itemAt,
  itemsOf,
  lengthOf,
  MOST_ITEMS,
  productOfSizes,
  sizeOf,
  sumOfSizes,
} from '../evaluator/sequences';
import {
  argument,
  dictOf,
  is,
  isConstant,
  listOf,
  type Arguments,
  type Class,
  type Constant,
  type List,
  type Size,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import { noteGrid, noteSearch } from '../sizes/trials';

const MOST_FACTORS = 64;
const MOST_CONSTRAINED = 200_000;
/** The libraries' own defaults. */
const RANDOM_SEARCH_DRAWS = 10;
const BAYES_SEARCH_DRAWS = 50;
const MODEL_BASED_TRIES = 200;
const OPTIMIZE_OPTIONS = words('maximize method max_tries constraint return_heatmap return_optimization random_state');

function productOf(lists: List[], row: (values: Value[]) => Value = listOf): List {
  const size = lists.length ? productOfSizes(lists.map(sizeOf)) : undefined;
  const counts = lists.map((list) => sizeOf(list)?.count ?? 1);
  const rowAt = (index: number): Value => {
    const values: Value[] = [];
    for (let axis = lists.length - 1, rest = index; axis >= 0; rest = Math.floor(rest / counts[axis--]))
      values[axis] = itemAt(lists[axis], rest % counts[axis]);
    return row(values);
  };
  return size && !size.bound ? generated(size.count, rowAt) : { type: 'list', size, element: rowAt(0) };
}

function choose(total: number, taken: number): number {
  let ways = 1;
  for (let step = 1; step <= taken; step++) ways = (ways * (total - taken + step)) / step;
  return Math.max(0, Math.round(ways));
}

/** The `index`th way to take `taken` of `total` positions, in itertools' order. */
function combinationAt(total: number, taken: number, index: number): number[] {
  const positions: number[] = [];
  for (let next = 0, rest = index; positions.length < taken && next < total; next++) {
    const withNext = choose(total - next - 1, taken - positions.length - 1);
    if (rest < withNext) positions.push(next);
    else rest -= withNext;
  }
  return positions;
}

function selections(name: string, args: Arguments): List {
  const list = asList(args.positional[0]);
  const size = sizeOf(list);
  const taken = argument(args, 1, 'r') ?? size?.count;
  if (!size || typeof taken !== 'number' || taken > MOST_FACTORS) return { type: 'list' };
  const repeats = name === 'combinations_with_replacement';
  const total = repeats ? size.count + taken - 1 : size.count;
  let count = choose(total, taken);
  if (name === 'permutations') for (let factor = 2; factor <= taken; factor++) count *= factor;
  if (name === 'permutations' || !hasKnownItems(list) || size.count > MOST_ITEMS)
    return { type: 'list', size: { count, bound: size.bound } };
  return generated(count, (index) =>
    listOf(combinationAt(total, taken, index).map((position, order) => itemAt(list, position - (repeats ? order : 0)))),
  );
}

function itertoolsProduct({ positional, named, hidden }: Arguments): List {
  const repeat = named.get('repeat') ?? 1;
  if (hidden || typeof repeat !== 'number' || repeat > MOST_FACTORS) return { type: 'list' };
  return productOf(Array.from({ length: repeat }, () => positional.map(asList)).flat());
}

/** A dict of lists, or a list of such dicts. */
function parameterGrid(grid: Value | undefined): List {
  if (is(grid, 'dict')) {
    const names = [...grid.entries.keys()];
    if (lengthOf(grid.rest) !== 0) return { type: 'list' };
    return productOf([...grid.entries.values()].map(asList), (values) =>
      dictOf(names.map((name, at) => [name, values[at]])),
    );
  }
  const parts = itemsOf(grid)?.map((part) => (is(part, 'dict') ? parameterGrid(part) : asList(undefined)));
  return parts ? concatenated(parts) : { type: 'list' };
}

function gridOf(path: string, name: string, args: Arguments): List | undefined {
  if (name === 'ParameterGrid') return parameterGrid(argument(args, 0, 'param_grid'));
  if (name === 'from_product') return productOf((itemsOf(args.positional[0]) ?? []).map(asList));
  if (!/^(?:(?:itertools|it)\.)?\w+$/.test(path)) return undefined;
  if (name === 'product') return itertoolsProduct(args);
  return /^(?:combinations(?:_with_replacement)?|permutations)$/.test(name) ? selections(name, args) : undefined;
}

export function gridCall(run: Run, path: string, name: string, args: Arguments): List | undefined {
  if (path === 'itertools.chain') return concatenated(args.positional.map(asList));
  const grid = gridOf(path, name, args);
  // Pairs of tickers or of columns are seldom a search, so their loop must show that it is one.
  if (!grid || !/^(?:product|ParameterGrid)$/.test(name)) return grid;
  noteGrid(run, args.at, sizeOf(grid));
  return { ...grid, grid: args.at };
}

function countOf(value: Value | undefined): Size | undefined {
  return typeof value === 'number' ? exactSize(value) : undefined;
}

function smaller(limit: Size | undefined, grid: Size | undefined): Size | undefined {
  return limit && grid && grid.count < limit.count ? grid : limit;
}

/** Keywords that are each one value or a list of them. */
function keywordGrid(named: [string, Value][], row: (entries: [Constant, Value][]) => Value = dictOf): List {
  const lists = named.map(([, value]) => (isConstant(value) ? listOf([value]) : asList(value)));
  return productOf(lists, (values) => row(named.map(([name], at) => [name, values[at]])));
}

/** backtesting.py drops what a constraint rejects, so the constraint is worked out for each point. */
function constrained(run: Run, grid: List, constraint: Value, { at }: Arguments): Size | undefined {
  const size = sizeOf(grid);
  if (!size || size.count > MOST_CONSTRAINED || !is(constraint, 'function')) return size && { ...size, bound: true };
  run.counting = true;
  const verdicts = Array.from({ length: size.count }, (_, index) =>
    truthOf(run.call(constraint, { positional: [itemAt(grid, index)], named: new Map(), at })),
  );
  run.counting = false;
  return sumOfSizes(verdicts.map((kept) => ({ count: Number(kept !== false), bound: kept === undefined })));
}

function backtestingSize(run: Run, args: Arguments): Size | undefined {
  const { named } = args;
  const parameters: Class = { type: 'class', name: '', bases: [], members: new Map() };
  const grid = keywordGrid(
    [...named].filter(([name]) => !OPTIMIZE_OPTIONS.has(name)),
    (entries) => ({ type: 'instance', of: parameters, members: new Map(entries as [string, Value][]) }),
  );
  const constraint = named.get('constraint') ?? null;
  const size = constraint === null ? sizeOf(grid) : constrained(run, grid, constraint, args);
  const isModelBased = (named.get('method') ?? 'grid') !== 'grid';
  const tries = named.get('max_tries') ?? (isModelBased ? MODEL_BASED_TRIES : null);
  if (tries === null) return size;
  if (typeof tries !== 'number') return size && { ...size, bound: true };
  if (tries <= 1) return size && { ...size, count: Math.round(tries * size.count) };
  // A model-based search draws between each list's ends, and may stop early.
  return isModelBased ? { count: tries, bound: true } : size && smaller(exactSize(tries), size);
}

function optimizeSize(run: Run, args: Arguments): Size | undefined {
  if (!args.positional.length && !args.named.has('n_trials'))
    return args.hidden ? undefined : backtestingSize(run, args);
  const size = countOf(argument(args, 1, 'n_trials'));
  return size && { ...size, bound: (args.named.get('timeout') ?? null) !== null };
}

const SEARCH_SIZES: Record<string, (args: Arguments, run: Run) => Size | undefined> = {
  GridSearchCV: (args) => sizeOf(parameterGrid(argument(args, 1, 'param_grid'))),
  HalvingGridSearchCV: (args) => sizeOf(parameterGrid(argument(args, 1, 'param_grid'))),
  RandomizedSearchCV: (args) =>
    smaller(
      countOf(args.named.get('n_iter') ?? RANDOM_SEARCH_DRAWS),
      sizeOf(parameterGrid(argument(args, 1, 'param_distributions'))),
    ),
  BayesSearchCV: ({ named }) => countOf(named.get('n_iter') ?? BAYES_SEARCH_DRAWS),
  gp_minimize: ({ named }) => countOf(named.get('n_calls')),
  fmin: ({ named }) => countOf(named.get('max_evals')),
  optimize: (args, run) => optimizeSize(run, args),
  optstrategy: ({ named, hidden }) => (hidden ? undefined : sizeOf(keywordGrid([...named]))),
  run_combs: (args) => {
    const lists = [
      ...args.positional.slice(1),
      ...[...args.named].filter(([name]) => name !== 'short_names').map(([, value]) => value),
    ];
    const windows = lists.filter((value) => is(value, 'list'));
    const size = args.named.get('param_product') === true ? productOfSizes(windows.map(sizeOf)) : sizeOf(windows[0]);
    const taken = args.named.get('r') ?? 2;
    return size && typeof taken === 'number' && taken <= MOST_FACTORS
      ? { ...size, count: choose(size.count, taken) }
      : undefined;
  },
  run: ({ positional, named }) => {
    const lists = [...positional.slice(1), ...named.values()].filter((value) => is(value, 'list'));
    return named.get('param_product') === true ? productOfSizes(lists.map(sizeOf)) : undefined;
  },
};

/** Notes the search that a library's function or method runs, if it runs one. */
export function noteLibrarySearch(run: Run, name: string, args: Arguments): void {
  if (!run.countsTrials || run.counting || !Object.hasOwn(SEARCH_SIZES, name)) return;
  const size = SEARCH_SIZES[name](args, run);
  if (size) noteSearch(run, args.at, size);
}
