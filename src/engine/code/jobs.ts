import { plannedHurdle } from '../../audit/plan';

export const CODE_JOBS = {
  async plannedSearches({ source, before, years }: { source: string; before: string; years: number }) {
    const sizes = (await import('../../code/searches')).plannedSizes(source, before);
    return sizes.map((size) => ({ ...size, hurdle: plannedHurdle(size.trials, years) }));
  },
};
