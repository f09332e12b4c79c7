// A workspace's sources, study by study.
import { append } from '../../core/grouping';
import { tally, type Tally } from '../../trials/tally';
import type { Source } from '../../trials/trial';
import type { Workspace } from './workspace';

export interface Studies {
  /** Every source, whether it counts or not. */
  all: Source[];
  /** The studies that have a source that counts. */
  names: string[];
  counted(study: string): Source[];
  /** Worked out when first asked for, and again only once a source of that study has changed. */
  tallyOf(study: string): Tally;
}

/** Format 1 did not store that a source counted only because it was included, so its file is asked. */
function withDoubts(recorded: Source[], seen: Source[]): Source[] {
  const doubts = new Map(seen.map(({ path, part, doubt }) => [`${path}\n${part}`, doubt]));
  return recorded.map((source) => {
    const doubt = source.recorded?.format === 1 ? doubts.get(`${source.path}\n${source.part}`) : undefined;
    return doubt ? { ...source, doubt } : source;
  });
}

export function studiesOf({ scope, caches }: Workspace, seen: Source[], recorded: Source[]): Studies {
  const all = [...seen, ...withDoubts(recorded, seen)];
  const byStudy = new Map<string, Source[]>();
  for (const source of all.filter(scope.counts))
    for (const study of scope.studiesOf(source)) append(byStudy, study, source);
  for (const study of caches.tallies.keys()) if (!byStudy.has(study)) caches.tallies.delete(study);
  const counted = (study: string): Source[] => byStudy.get(study) ?? [];
  return {
    all,
    names: [...byStudy.keys()],
    counted,
    tallyOf(study) {
      const [sources, cached] = [counted(study), caches.tallies.get(study)];
      const isCurrent =
        cached?.sources.length === sources.length && cached.sources.every((source, at) => source === sources[at]);
      if (!isCurrent) caches.tallies.set(study, { sources, tally: tally(sources) });
      return caches.tallies.get(study)!.tally;
    },
  };
}
