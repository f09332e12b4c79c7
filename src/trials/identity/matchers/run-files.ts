// A run is often saved as its returns, its trades and its statistics, or in and out of sample. These share no figure:
// only their paths tie them.
import { append } from '../../../core/grouping';
import type { LinkRule } from '../../../core/link-rules';
import { SAMPLE_WORDS } from '../../../read/meaning/vocabulary';
import { parentOf } from '../../readings';
import type { Trial } from '../../trial';
import { mayJoin } from '../clusters';
import { areVersions, MOST_CANDIDATES, newestFirst, placeOf, type Link, type Sighting } from '../links';
import { runKey, sampled } from '../run-name';

/** A sighting, and which of a run's files it is: an aspect or a sample. */
interface Filed {
  sighting: Sighting;
  slot: string;
}

interface RunFiles {
  sighting: Sighting;
  slots: Set<string>;
}

/** A run has one result for each slot, so the slot that was overwritten most often sets the count. */
function pairUp(files: Filed[], rule: LinkRule): Link[] {
  const runs = new Map<unknown, RunFiles>();
  for (const { sighting, slot } of files.sort((a, b) => newestFirst(a.sighting, b.sighting))) {
    const trial = sighting.cluster ?? sighting;
    const run = runs.get(trial) ?? { sighting, slots: new Set() };
    // Of a trial's sightings here, the recorded one speaks for it.
    if (sighting.source.recorded && !run.sighting.source.recorded) run.sighting = sighting;
    runs.set(trial, run);
    run.slots.add(slot);
  }
  const everySlot = new Set(files.map(({ slot }) => slot)).size;
  const open: RunFiles[] = [];
  const links: Link[] = [];
  for (const run of runs.values()) {
    const linkTo = (other: RunFiles): Link => ({ a: other.sighting, b: run.sighting, rule, chance: null });
    const completes = (other: RunFiles): boolean =>
      [...run.slots].every((slot) => !other.slots.has(slot)) &&
      !areVersions(other.sighting, run.sighting) &&
      mayJoin(linkTo(other));
    const partner = open.find(completes);
    if (partner) {
      links.push(linkTo(partner));
      for (const slot of run.slots) partner.slots.add(slot);
      if (partner.slots.size === everySlot) open.splice(open.indexOf(partner), 1);
    } else if (run.slots.size < everySlot && open.length < MOST_CANDIDATES) open.push(run);
  }
  return links;
}

export function runFileLinks(bySource: Sighting[][]): Link[] {
  const alone = bySource.map(([first]) => first).filter(({ trial }) => trial.aspect);
  if (alone.every(({ trial }) => trial.aspect === alone[0].trial.aspect)) return [];
  const byRun = new Map<string, Filed[]>();
  for (const sighting of alone) {
    const { path, part } = placeOf(sighting.source);
    append(byRun, runKey(path, part), { sighting, slot: sighting.trial.aspect! });
  }
  return [...byRun.values()].flatMap((files) => (files.length > 1 ? pairUp(files, 'run-files') : []));
}

/** A variant on its training data, with the variant on the test data for which `variantOf` gives the same. */
function linksAcrossSamples(bySource: Sighting[][], variantOf: (trial: Trial) => string | undefined): Link[] {
  const samples = bySource.map(([{ source }]) => sampled(placeOf(source)));
  if (new Set(samples.flatMap((each) => each?.sample ?? [])).size < 2) return [];
  const byVariant = new Map<string, Filed[]>();
  samples.forEach((place, at) => {
    for (const sighting of place ? bySource[at] : []) {
      const variant = variantOf(sighting.trial)?.replaceAll('_', ' ').replace(SAMPLE_WORDS, '*');
      if (variant) append(byVariant, `${place!.key}|${variant}`, { sighting, slot: place!.sample });
    }
  });
  return [...byVariant.values()].flatMap((files) => pairUp(files, 'samples'));
}

export function sampleLinks(bySource: Sighting[][]): Link[] {
  return linksAcrossSamples(bySource, ({ kind, params, name }) => (kind === 'count' ? undefined : (params ?? name)));
}

/** For rows whose other columns differ between the samples, since some of them are results that no name shows as such. */
export function namedSampleLinks(bySource: Sighting[][]): Link[] {
  return linksAcrossSamples(bySource, ({ kind, name }) => (kind === 'row' ? name : undefined));
}

/** A strategy's rows by regime or by cost level, with its row in another table of the same folder or notebook. */
export function breakdownLinks(bySource: Sighting[][]): Link[] {
  const isBrokenDown = ({ trial }: Sighting): boolean => trial.kind === 'row' && trial.brokenDown === true;
  const folderOf = ([{ source }]: Sighting[]): string => parentOf(placeOf(source).path);
  const folders = new Set(bySource.filter((sightings) => sightings.some(isBrokenDown)).map(folderOf));
  const byName = new Map<string, Filed[]>();
  for (const sightings of folders.size ? bySource.filter((each) => folders.has(folderOf(each))) : []) {
    const { path, part } = placeOf(sightings[0].source);
    for (const sighting of sightings.filter(({ trial }) => trial.kind !== 'count')) {
      // All whole results share one slot, so that no two of them are joined.
      const slot = isBrokenDown(sighting) ? `${path}\n${part}` : '';
      append(byName, `${parentOf(path)}\n${sighting.trial.name.toLowerCase()}`, { sighting, slot });
    }
  }
  return [...byName.values()].flatMap((files) => pairUp(files, 'breakdown'));
}
