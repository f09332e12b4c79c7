// The size of the searches that a Python source spells out. The code is parsed, never run.
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { LIMITS } from '../core/limits';
import { argumentsOf, calleeOf, children, evaluator, lengthOf, type Value } from './values';

export interface PlannedSize {
  /** Where the call starts in the source. */
  offset: number;
  trials: number;
}

function product(lengths: (number | undefined)[]): number | undefined {
  return lengths.length && !lengths.includes(undefined)
    ? lengths.reduce<number>((all, length) => all * (length ?? 0), 1)
    : undefined;
}

/** A dict of lists, or a list of such dicts. */
function gridSize(grid: Value): number | undefined {
  if (grid instanceof Map) return product([...grid.values()].map(lengthOf));
  const sizes = Array.isArray(grid) ? grid.map(gridSize) : [undefined];
  return sizes.includes(undefined) ? undefined : sizes.reduce<number>((all, size) => all + (size ?? 0), 0);
}

const OPTIMIZE_OPTIONS = [
  'maximize',
  'method',
  'max_tries',
  'constraint',
  'return_heatmap',
  'return_optimization',
  'random_state',
];

function optimizeSize(positional: Value[], named: Map<string, Value>): number | undefined {
  const asNumber = (value: Value): number | undefined => (typeof value === 'number' ? value : undefined);
  if (named.has('n_trials') || positional.length) return asNumber(named.get('n_trials') ?? positional[1]);
  // backtesting.py drops what a constraint rejects, and that only running it can tell.
  if (named.has('constraint') || (named.has('method') && !named.has('max_tries'))) return undefined;
  const lists = [...named].filter(([name]) => !OPTIMIZE_OPTIONS.includes(name));
  const grid = product(lists.map(([, value]) => (typeof value === 'number' ? 1 : lengthOf(value))));
  const tries = named.has('max_tries') ? asNumber(named.get('max_tries')) : Infinity;
  return grid && tries && (tries <= 1 ? Math.round(tries * grid) : Math.min(tries, grid));
}

function sizeOf(callee: string, positional: Value[], named: Map<string, Value>): number | undefined {
  switch (callee.replace(/.*\./, '')) {
    case 'GridSearchCV':
      return gridSize(named.get('param_grid') ?? positional[1]);
    case 'ParameterGrid':
      return gridSize(named.get('param_grid') ?? positional[0]);
    case 'RandomizedSearchCV': {
      const draws = named.has('n_iter') ? named.get('n_iter') : 10;
      return typeof draws === 'number'
        ? Math.min(draws, gridSize(named.get('param_distributions') ?? positional[1]) ?? draws)
        : undefined;
    }
    case 'product': {
      const [once, repeat] = [product(positional.map(lengthOf)), named.has('repeat') ? named.get('repeat') : 1];
      return /^(?:itertools\.|it\.)?product$/.test(callee) && once && typeof repeat === 'number'
        ? once ** repeat
        : undefined;
    }
    default:
      return optimizeSize(positional, named);
  }
}

/** `before` is code that has run earlier, such as a notebook's cells above this one. */
export function plannedSizes(source: string, before = ''): PlannedSize[] {
  const text = `${before}\n${source}`;
  const tree = parser.parse(text);
  const evaluate = evaluator(text);
  const found: PlannedSize[] = [];
  for (const { index, 0: word } of source.matchAll(
    /\b(?:GridSearchCV|RandomizedSearchCV|ParameterGrid|product|optimize)\s*\(/g,
  )) {
    const list: SyntaxNode | null = tree.resolveInner(before.length + index + word.length, 1).parent;
    const call = list?.name === 'ArgList' ? list.parent : null;
    if (!call || !list || children(list).some(({ type }) => type.isError)) continue;
    const given = argumentsOf(call, text, evaluate);
    const trials = given && sizeOf(calleeOf(call, text), given.positional, given.named);
    if (trials && Number.isInteger(trials) && trials > 1 && trials <= LIMITS.trials.most)
      found.push({ offset: index, trials });
  }
  return found;
}
