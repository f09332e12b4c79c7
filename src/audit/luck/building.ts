// Winners that were built, not picked. The bootstrap bounds the best of N, and a blend of the good ones goes past it.
import { findBlend, replayBlend, type Blend } from '../../stats/built/blend';
import { mixtureRank } from '../../stats/built/mixture';
import { shapesOf } from '../../stats/built/shapes';
import { isStacked, stackingTail } from '../../stats/built/stacking';
import { hotellingTail } from '../../stats/distributions';
import { bootstrapTail } from '../../stats/resampling/bootstrap';
import { quantile } from '../../stats/series/moments';
import type { Declarations, Sample } from '../evidence';
import type { Built } from '../report';
import { requireWhole, type Settings } from '../settings';
import type { LuckTest } from './luck-test';

export type Recipe =
  | { kind: 'blend'; ingredients: number; blend: Blend; candidates: number[] }
  | { kind: Exclude<Built['kind'], 'blend'>; ingredients: number };

/** What a recipe is tested on: the trials' own returns, or what is left of them after the benchmark. */
export interface Tested {
  /** None for a claim. */
  columns: Float64Array[];
  audited: number;
  blocks: number;
  /** Of the audited trial, per period, with its standard error. */
  sharpe: number;
  error: number;
  freedom: number;
  slope: number;
}

export interface BuildingTest extends LuckTest {
  recipe: Recipe;
}

const MOST_BLOCKS = 400;
/** The most trials that one matrix of correlations takes. */
const MOST_IN_POOL = 160;
const MOST_IN_ORDER = 80;
/** On the other rows a timing rule trades, and pays a cost of its own. */
const LEAST_MATCHED = 0.95;

/** Leaves out the first rows while trials are still warming up, unless that is over half of them. */
function afterWarmUp(columns: Float64Array[]): Float64Array[] {
  const starts = columns.map((values) => values.findIndex((value) => !Number.isNaN(value)));
  const start = starts.reduce((latest, row) => (row <= columns[0].length / 2 ? Math.max(latest, row) : latest), 0);
  return columns.map((values) => values.subarray(start));
}

/**
 * Timing rules on one asset are linearly dependent too. But such a rule earns exactly what its neighbour
 * does on most rows, and what some trial does on nearly all. Their average earns fractions of that.
 */
function isTimingRule(columns: Float64Array[], audited: number): boolean {
  const own = columns[audited];
  const active = Int32Array.from(own.keys()).filter((row) => Math.abs(own[row]) > 0);
  const isMatched = new Uint8Array(active.length);
  let mostEqual = 0;
  for (const other of columns.filter((values) => values !== own)) {
    let equal = 0;
    for (let at = 0; at < active.length; at++) {
      if (other[active[at]] !== own[active[at]]) continue;
      isMatched[at] = 1;
      equal++;
    }
    mostEqual = Math.max(mostEqual, equal);
  }
  const matched = isMatched.reduce((count, flag) => count + flag, 0);
  return mostEqual > active.length / 2 && matched >= LEAST_MATCHED * active.length;
}

function evenlySpaced<Item>(items: Item[], most: number): Item[] {
  const count = Math.min(items.length, most);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

/** The ways of building the audited trial that the returns show. */
export function recipesIn({ columns: all, described, audited }: Sample): Recipe[] {
  if (all.length < 3) return [];
  const columns = afterWarmUp(all);
  const blocks = Math.min(columns[0].length, MOST_BLOCKS);
  const shapes = shapesOf(columns, blocks);
  const varying = [...columns.keys()].filter((trial) => shapes[trial].size > 0);
  if (!varying.includes(audited)) return [];
  const recipes: Recipe[] = [];
  const first = varying.slice(0, MOST_IN_ORDER);
  const inOrder = first.map((trial) => shapes[trial]);
  const sharpes = first.map((trial) => described[trial].sharpe);
  if (isStacked(inOrder, sharpes, shapes[audited])) recipes.push({ kind: 'stacked', ingredients: varying.length });

  const poolSize = Math.min(MOST_IN_POOL, Math.floor(blocks / 2));
  const ranked = varying.filter((trial) => trial !== audited).sort((a, b) => described[b].sharpe - described[a].sharpe);
  const blend = findBlend(shapes, audited, ranked, poolSize);
  const rank = blend?.even ? null : mixtureRank(evenlySpaced(varying, poolSize).map((trial) => shapes[trial]));
  if ((!blend && !rank) || isTimingRule(columns, audited)) return recipes;
  // No way of choosing among mixtures does better than the best mixture.
  if (rank) return [{ kind: 'mixture', ingredients: rank }];
  if (!blend) return recipes;
  const candidates = ranked.filter((trial) => !blend.rivals.includes(trial));
  // An average of all trials involves no choice.
  const isFree = blend.even && !blend.signed && blend.size >= candidates.length && !blend.rivals.length;
  return isFree ? recipes : [...recipes, { kind: 'blend', ingredients: blend.size, blend, candidates }];
}

/** With only the winner at hand its building cannot be seen, so the user declares it. */
export function declaredRecipes({ combined }: Declarations): Recipe[] {
  requireWhole('combined', combined, 1);
  return combined && combined > 1 ? [{ kind: 'declared', ingredients: combined }] : [];
}

/** The t statistic at which a falling `tail` reaches `threshold`, by bisection. */
function criticalT(tail: (t: number) => number, threshold: number): number {
  let [low, high] = [0, 1000];
  while (high - low > 1e-4) {
    const middle = (low + high) / 2;
    if (tail(middle) > threshold) low = middle;
    else high = middle;
  }
  return high;
}

export function testOfRecipe(recipe: Recipe, on: Tested, settings: Settings): BuildingTest {
  const common = { source: 'building', recipe, statistic: on.sharpe, slope: on.slope } as const;
  if (recipe.kind === 'blend') {
    const trials = [on.audited, ...recipe.candidates].map((trial) => on.columns[trial]);
    const [own, ...candidates] = shapesOf(trials, on.blocks);
    const replayed = replayBlend(candidates, recipe.blend, settings.seed);
    const tPerSharpe = own.t / on.sharpe > 0 ? own.t / on.sharpe : 1 / on.error;
    return {
      ...common,
      tail: (_, sharpe) => bootstrapTail(replayed, sharpe * tPerSharpe),
      critical: () => quantile(replayed, 1 - settings.luckThreshold) / tPerSharpe,
    };
  }
  const tailOf = recipe.kind === 'mixture' ? hotellingTail : stackingTail;
  const tails = new Map<number, number>();
  const tail = (t: number): number => {
    const chance = tails.get(t) ?? tailOf(t, recipe.ingredients, on.freedom);
    tails.set(t, chance);
    return chance;
  };
  const critical = criticalT(tail, settings.luckThreshold) * on.error;
  return { ...common, tail: (_, sharpe) => tail(sharpe / on.error), critical: () => critical };
}
