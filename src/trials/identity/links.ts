// What matchers work on, and what they emit.
import type { LinkRule } from '../../core/link-rules';
import type { RowTrial, SeriesTrial, Source, Trial } from '../trial';

/** One trial as one source shows it. */
export interface Sighting<Shown extends Trial = Trial> {
  source: Source;
  trial: Shown;
  /** Every sighting of the same trial, shared by them all. Absent while it is the only one. */
  cluster?: Sighting[];
  /** Shared by the sightings that strong links alone tie together. */
  twins?: Sighting[];
  /** Of a search that is known by its size, how many trials another source lists. */
  listed?: number;
}

/** A reason to take two sightings for one trial. */
export interface Link {
  a: Sighting;
  b: Sighting;
  rule: LinkRule;
  /** That they agree by coincidence, given how many were compared. Null where only the files' names or dates speak. */
  chance: number | null;
}

/** Above this chance of a coincidence, a matcher emits no link. */
export const MOST_CHANCE = 0.05;
/** Only a link as sure as this may keep a sighting off the ledger. */
export const MOST_STRONG_CHANCE = 1e-3;

/** These bound the work where thousands of trials look alike. Such trials still join up, each through a few others. */
export const MOST_CANDIDATES = 2000;
export const MOST_LINKS_EACH = 16;

export function isStrong({ chance }: Link): boolean {
  return chance !== null && chance <= MOST_STRONG_CHANCE;
}

export function isSeries(sighting: Sighting): sighting is Sighting<SeriesTrial> {
  return sighting.trial.kind === 'series';
}

export function isRow(sighting: Sighting): sighting is Sighting<RowTrial> {
  return sighting.trial.kind === 'row';
}

export function isRecorded({ source }: Sighting): boolean {
  return source.recorded !== undefined;
}

export function areVersions({ source: a }: Sighting, { source: b }: Sighting): boolean {
  return a.path === b.path && a.part === b.part;
}

/** Where it was when it was recorded. Rules that go by names use this, so that moving a file joins no two trials. */
export function placeOf({ path, part, recorded }: Source): Pick<Source, 'path' | 'part'> {
  return { path: recorded?.path ?? path, part };
}

/** Files on disk first, then earlier versions from the newest. */
export function newestFirst({ source: a }: Sighting, { source: b }: Sighting): number {
  return +Boolean(a.recorded ?? a.past) - +Boolean(b.recorded ?? b.past) || (b.at ?? 0) - (a.at ?? 0);
}
