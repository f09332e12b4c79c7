import { plannedLines } from '../../audit/plan';
import { speaksOfTrading } from '../../code/trading';
import { leaksInSources, leaksUnder } from './leaks';

interface SearchRequest {
  source: string;
  /** A notebook's other code cells. */
  before: string[];
  after: string[];
  /** The workspace uses Hurdle, so its code need not speak of trading. */
  usesHurdle: boolean;
  years: number;
  luckThreshold?: number;
}

export const CODE_JOBS = {
  leaksInSources,
  leaksUnder,
  async plannedSearches({ source, before, after, usesHurdle, years, luckThreshold }: SearchRequest) {
    if (!usesHurdle && ![source, ...before, ...after].some(speaksOfTrading)) return [];
    const sizes = (await import('../../code/searches')).plannedSizes(source, before, after);
    return sizes.map((size) => ({ ...size, ...plannedLines(size.trials, years, luckThreshold) }));
  },
};
