import type { ParsedCell } from '../read/printed/notebook';
import { trialOfCount } from './new-trial';
import type { Source } from './trial';

/** Searches of which a notebook shows only the size. The same size shown twice, as in and out of sample, is one search. */
export function sourcesOfSearches(path: string, cells: ParsedCell[]): Source[] {
  const bySize = new Map<number, Source>();
  for (const { number, searches } of cells) {
    for (const { count, what, evidence } of searches) {
      if (bySize.has(count) || !(count >= 1 && count <= 1e8)) continue;
      bySize.set(count, {
        path,
        part: `cell ${number}`,
        why: what,
        trials: [trialOfCount(what, count, `${count} ${evidence}`)],
      });
    }
  }
  return [...bySize.values()];
}
