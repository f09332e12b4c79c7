// The size of the searches that a Python source spells out.
import { LIMITS } from '../core/limits';
import { readProgram } from './program';
import { searchesOf, type Search } from './sizes/trials';

export interface PlannedSize {
  /** Where the loop or the call starts in the source. */
  offset: number;
  trials: number;
  /** A filter that the source does not settle may leave fewer. */
  bound: boolean;
}

export function isCountable({ size: { count } }: Search): boolean {
  return Number.isInteger(count) && count > 1 && count <= LIMITS.trials.most;
}

/** In a notebook, `before` and `after` are the other code cells, which may define the constants or make the call. */
export function plannedSizes(source: string, before: string[] = [], after: string[] = []): PlannedSize[] {
  const sources = [...before, source, ...after].map((text, index) => ({ text, cell: index + 1 }));
  const searches = searchesOf(readProgram(sources, { countsTrials: true, readsUncalled: true }));
  const here = searches.filter((search) => search.at.source.cell === before.length + 1 && isCountable(search));
  // A function that is called with several grids shows the largest.
  const bySize = here.toSorted((first, second) => first.size.count - second.size.count);
  const byOffset = new Map(
    bySize.map(({ at, size }) => [at.from, { offset: at.from, trials: size.count, bound: size.bound }]),
  );
  return [...byOffset.values()].sort((first, second) => first.offset - second.offset);
}
