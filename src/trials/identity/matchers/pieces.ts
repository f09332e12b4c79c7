// One run saved in consecutive files, such as an account by quarters: their paths differ only in numbers, and each takes
// up where the one before left off.
import { append } from '../../../core/grouping';
import { DAY } from '../../../read/table/dates';
import { isOnDisk, type SeriesTrial } from '../../trial';
import type { Fingerprint } from '../fingerprint';
import { isSeries, newestFirst, placeOf, type Link, type Sighting } from '../links';

type Seen = Sighting<SeriesTrial>;

/** The versions of one file, from the newest, each with its series. */
type Piece = Seen[][];

/** A long holiday, or three rows: equity has no return in its first row. */
const LONGEST_BREAK = 10 * DAY;
const MOST_MISSING_ROWS = 3;

const leadOf = (piece: Piece): Fingerprint => piece[0][0].trial.series;
const link = (a: Sighting, b: Sighting): Link => ({ a, b, rule: 'pieces', chance: null });

/** `ma_5_2020.csv` belongs with `ma_#_#.csv`, and if those overlap, with `ma_#_2020.csv` or `ma_5_#.csv`. */
function stemsOf(path: string): string[] {
  const numbers = [...path.matchAll(/\d+(?:[-_]?(?:0[1-9]|1[0-2]|[Qq][1-4])(?:[-_]?[0-3]\d)?(?!\d))?/g)];
  const each = numbers.map(({ 0: digits, index }) => `${path.slice(0, index)}#${path.slice(index + digits.length)}`);
  return numbers.length ? [...new Set([path.replace(/\d+/g, '#'), ...each])] : [];
}

function linkNamesakes(earlier: Seen[], later: Seen[]): Link[] {
  const byName = new Map(earlier.map((sighting) => [sighting.trial.name, sighting]));
  return later.flatMap((b) => (byName.has(b.trial.name) ? [link(byName.get(b.trial.name)!, b)] : []));
}

/** A file and its record are one version. */
function versionsOf(piece: Piece): Piece {
  const seen = new Set<unknown>();
  return piece.filter(([first]) => !seen.has(first.cluster ?? first) && seen.add(first.cluster ?? first));
}

/** None if any two overlap: they are then runs side by side. */
function byDates(pieces: Piece[]): Link[] {
  const dated = pieces.filter((piece) => leadOf(piece).period);
  const periods = dated
    .sort((a, b) => leadOf(a).period!.from - leadOf(b).period!.from)
    .map((piece) => leadOf(piece).period!);
  if (periods.some(({ from }, at) => at > 0 && from < periods[at - 1].to)) return [];
  return dated.slice(1).flatMap((later, at) => {
    const { from, to } = periods[at];
    const spacing = (to - from) / leadOf(dated[at]).observations;
    if (periods[at + 1].from - to > Math.max(LONGEST_BREAK, MOST_MISSING_ROWS * spacing)) return [];
    const laterVersions = versionsOf(later);
    return versionsOf(dated[at]).flatMap((version, age) => linkNamesakes(version, laterVersions[age] ?? []));
  });
}

/** Without dates, an account goes on from the balance at which it stopped. A balance that several start from is seed money. */
function byBalance(pieces: Piece[]): Link[] {
  const accounts = pieces
    .flatMap(versionsOf)
    .map(([first]) => first)
    .filter(({ trial }) => trial.series.levels && !trial.series.period);
  const byOpening = new Map<number, Seen[]>();
  for (const account of accounts) append(byOpening, account.trial.series.levels!.first, account);
  return accounts.flatMap((earlier) => {
    const later = byOpening.get(earlier.trial.series.levels!.last);
    return later?.length === 1 && later[0] !== earlier ? [link(earlier, later[0])] : [];
  });
}

/** In each link, `a` comes before `b`. */
export function pieceLinks(bySource: Sighting[][]): Link[] {
  const byFile = new Map<string, Piece>();
  for (const sightings of bySource.toSorted(([a], [b]) => newestFirst(a, b))) {
    const { path, part = '' } = placeOf(sightings[0].source);
    if (isSeries(sightings[0]) && /\d/.test(path)) append(byFile, `${path}\n${part}`, sightings.filter(isSeries));
  }
  const byStem = new Map<string, Piece[]>();
  for (const piece of byFile.values()) {
    const { path, part } = placeOf(piece[0][0].source);
    for (const stem of stemsOf(path)) append(byStem, `${stem}\n${part}`, piece);
  }
  return [...byStem.values()].flatMap((pieces) =>
    pieces.length > 1 ? [...byDates(pieces), ...byBalance(pieces)] : [],
  );
}

/** For each piece on disk, all the pieces of its run, in their order. */
export function piecesByRun(links: Link[]): Map<Sighting, Sighting[]> {
  const onDisk = links.filter(({ rule, a, b }) => rule === 'pieces' && isOnDisk(a.source) && isOnDisk(b.source));
  const next = new Map(onDisk.map(({ a, b }) => [a, b]));
  const followers = new Set(next.values());
  const runs = new Map<Sighting, Sighting[]>();
  for (const first of [...next.keys()].filter((piece) => !followers.has(piece))) {
    const run: Sighting[] = [];
    for (let piece: Sighting | undefined = first; piece; piece = next.get(piece)) {
      run.push(piece);
      runs.set(piece, run);
    }
  }
  return runs;
}
