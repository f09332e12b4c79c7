// Links that need no statistics: a tool's own run id, and a file that has not changed since it was recorded.
import { append } from '../../../core/grouping';
import type { RowTrial } from '../../trial';
import { isRecorded, type Link, type Sighting } from '../links';

export function runIdLinks(sightings: Sighting[]): Link[] {
  const first = new Map<string, Sighting>();
  const links: Link[] = [];
  for (const b of sightings) {
    const { runId } = b.trial;
    if (runId === undefined) continue;
    const a = first.get(runId);
    if (a) links.push({ a, b, rule: 'run-id', chance: 0 });
    else first.set(runId, b);
  }
  return links;
}

export function haveOtherNames(a: RowTrial, b: RowTrial): boolean {
  return a.namedParams !== undefined && b.namedParams !== undefined && a.namedParams !== b.namedParams;
}

/** Runs that have no score yet share little but a first parameter, so their tool's ids keep them apart. */
export function areOtherUnscoredRuns(a: RowTrial, b: RowTrial): boolean {
  return !a.score?.value && a.runId !== undefined && b.runId !== undefined && a.runId !== b.runId;
}

/** What a version of a file must have again for a trial to be compared with it at all. */
function slotOf({ trial }: Sighting): string | number | undefined {
  if (trial.kind !== 'row') return trial.kind === 'series' ? trial.checksum : undefined;
  return trial.params ?? (trial.score ? '' : trial.name);
}

function isSame({ trial: a }: Sighting, { trial: b }: Sighting): boolean {
  if (a.kind !== 'row' || b.kind !== 'row') return a.kind === b.kind && a.name === b.name;
  const sameFigures = a.score?.value === b.score?.value && (!a.total || !b.total || a.total.value === b.total.value);
  return sameFigures && a.repeat === b.repeat && !haveOtherNames(a, b) && !areOtherUnscoredRuns(a, b);
}

/** A slot that many rows share, as in a log without parameters, is looked up by the score too. */
function indexOf(version: Sighting[]): { slots: Set<unknown>; find(sighting: Sighting): Sighting | undefined } {
  const keyOf = (sighting: Sighting): unknown => (sighting.trial as RowTrial).score?.value ?? slotOf(sighting);
  const byKey = new Map<unknown, Sighting[]>();
  for (const sighting of version) append(byKey, keyOf(sighting), sighting);
  return {
    slots: new Set(version.map(slotOf)),
    find: (wanted) => byKey.get(keyOf(wanted))?.find((each) => slotOf(each) === slotOf(wanted) && isSame(each, wanted)),
  };
}

/** None where any row has another score than before: the search was run again, and equal rows may be coincidences. */
function linksToVersion(index: ReturnType<typeof indexOf>, recorded: Sighting[]): Link[] {
  const links: Link[] = [];
  for (const b of recorded) {
    const slot = slotOf(b);
    if (slot === undefined || !index.slots.has(slot)) continue;
    const a = index.find(b);
    if (a) links.push({ a, b, rule: 'unchanged', chance: 0 });
    else if (b.trial.kind === 'row' && b.trial.score && !b.trial.runId) return [];
  }
  return links;
}

/** In each link, `b` is the recorded sighting. Two records are compared only if two writers made them of one saving. */
export function unchangedLinks(bySource: Sighting[][]): Link[] {
  const byPath = new Map<string, Sighting[][]>();
  for (const sightings of bySource) append(byPath, sightings[0].source.path, sightings);
  return [...byPath.values()].flatMap((versions) => {
    if (versions.length < 2) return [];
    const recorded = versions.filter(([first]) => isRecorded(first));
    const bySaving = new Map<string, Sighting[][]>();
    for (const version of recorded) append(bySaving, `${version[0].source.at} ${version[0].source.part}`, version);
    const compare = (version: Sighting[], others: Sighting[][]): Link[] => {
      const index = others.length ? indexOf(version) : undefined;
      return index ? others.flatMap((other) => linksToVersion(index, other)) : [];
    };
    return [
      ...versions.flatMap((version) => (isRecorded(version[0]) ? [] : compare(version, recorded))),
      ...[...bySaving.values()].flatMap(([first, ...rest]) => compare(first, rest)),
    ];
  });
}
