// The count's working: what each file adds, what was merged, and what is gone from disk.
import type { SourceCount } from '../../present/trials';
import type { Scope } from '../../trials/scope';
import { hasDatedReturns, sizeOf, type Tally } from '../../trials/tally';
import type { Source } from '../../trials/trial';
import type { Scan } from '../scan/scan';

export function sourceCounts(
  scope: Scope,
  studies: Map<string, Tally>,
  sources: Source[],
  unread: Scan['unread'],
): SourceCount[] {
  const counts = new Map<string, SourceCount>();
  const countOf = (source: Pick<Source, 'path' | 'study' | 'why'>, status: SourceCount['status']): SourceCount => {
    const key = source.path || `\0${source.study}\0${source.why}`;
    const known = counts.get(key);
    if (known) return known;
    const count = {
      path: source.path,
      study: scope.studyOf(source),
      status,
      why: source.why,
      found: 0,
      added: 0,
      mergedWith: [],
      gone: 0,
    };
    counts.set(key, count);
    return count;
  };
  for (const { merged } of studies.values()) {
    for (const sightings of merged) {
      const size = sizeOf(sightings);
      const live = sightings.filter(({ source }) => !source.recorded && !source.past);
      const { source: home } = live.find(hasDatedReturns) ?? live[0] ?? sightings[0];
      const owner = countOf(home, 'counted');
      owner.added += size;
      owner.found += size;
      if (!live.length && home.path) owner.gone += size;
      if (live.length < 2) continue;
      for (const other of new Set(live.map(({ source }) => countOf(source, 'counted')))) {
        if (other === owner) continue;
        other.found += size;
        if (other.mergedWith.length < 3 && !other.mergedWith.includes(owner.path)) other.mergedWith.push(owner.path);
      }
    }
  }
  const excluded = 'It is excluded in .hurdle/config.json.';
  for (const source of sources.filter((each) => !scope.counts(each))) {
    const count = scope.isExcluded(source.path)
      ? countOf({ ...source, why: excluded }, 'excluded')
      : countOf({ ...source, why: source.doubt ?? '' }, 'doubtful');
    if (count.status !== 'counted') count.found += source.trials.length;
  }
  for (const { path, reason } of unread) countOf({ path, why: reason || excluded }, reason ? 'unread' : 'excluded');
  return [...counts.values()].sort((a, b) => b.added - a.added || (a.path < b.path ? -1 : 1));
}
