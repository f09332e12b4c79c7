// The count's working: what each file adds, what was merged and why, and what is gone from disk.
import { append } from '../../core/grouping';
import type { SourceCount, Version } from '../../present/trials';
import type { Link, Merged } from '../../trials/identity';
import type { RecordedSource } from '../../trials/ledger/records';
import type { Scope } from '../../trials/scope';
import { hasDatedReturns, sizeOf, type Tally } from '../../trials/tally';
import { isOnDisk, sizeOfSource, type Source } from '../../trials/trial';
import type { Scan } from '../scan/scan';

const MOST_NAMED = 3;
const EXCLUDED = 'It is excluded in .hurdle/config.json.';
const LIVE_RECORD = 'It is a live record that starts after the backtests end, and so no further trial.';

type Row = (source: Source, status?: SourceCount['status'], why?: string) => SourceCount;

function versionOf(source: RecordedSource): Version {
  const { id, struck } = source.recorded;
  return { id, at: source.at ?? 0, part: source.part ?? null, trials: sizeOfSource(source), struck: struck ?? null };
}

/** A trial is added by the source that shows it best, and is found in all that show it. */
function addTrial(rowOf: Row, sightings: Merged): void {
  const size = sizeOf(sightings);
  const onDisk = sightings.length === 1 ? undefined : sightings.filter(({ source }) => isOnDisk(source));
  const { source: home } = onDisk?.find(hasDatedReturns) ?? onDisk?.[0] ?? sightings[0];
  const owner = rowOf(home);
  owner.added += size;
  owner.found += size + (sightings[0].listed ?? 0);
  if (home.path && !isOnDisk(home)) owner.gone += size;
  if (!onDisk || onDisk.length < 2) return;
  for (const other of new Set(onDisk.map(({ source }) => rowOf(source)))) {
    if (other === owner) continue;
    other.found += size;
    if (other.mergedWith.length < MOST_NAMED && !other.mergedWith.includes(owner.path))
      other.mergedWith.push(owner.path);
  }
}

/** Told on the row whose trial is counted in the other. A file that merely agrees with its own record is no news. */
function addLink(rowOf: Row, { a, b, rule, chance }: Link): void {
  const isWithRecord = a.source.path === b.source.path && isOnDisk(a.source) !== isOnDisk(b.source);
  if (rule === 'unchanged' || (isWithRecord && (rule === 'same-returns' || rule === 'run-id'))) return;
  const [first, second] = [rowOf(a.source), rowOf(b.source)];
  const isCountedInSecond = first.mergedWith.includes(second.path) || (!first.added && second.added > 0);
  const [row, other] = isCountedInSecond ? [first, second] : [second, first];
  const known = row.links.find((each) => each.path === other.path && each.rule === rule);
  if (known) {
    known.trials++;
    known.chance = chance === null ? null : Math.max(known.chance ?? 0, chance);
  } else if (row.links.length < MOST_NAMED) row.links.push({ path: other.path, rule, trials: 1, chance });
}

export function sourceCounts(
  scope: Scope,
  studies: Map<string, Tally>,
  sources: Source[],
  unread: Scan['unread'],
): SourceCount[] {
  const counts = new Map<string, SourceCount>();
  const pathsOnDisk = new Set([...sources.filter(isOnDisk), ...unread].map(({ path }) => path));
  function rowsIn(study: string): Row {
    const bySource = new Map<Source, SourceCount>();
    return (source, status = 'counted', why = source.why) => {
      const known = bySource.get(source);
      if (known) return known;
      const { path, recorded } = source;
      const key = `${study}\0${path || recorded?.id}`;
      const logged = !path && recorded ? versionOf({ ...source, recorded }) : undefined;
      const empty = { found: 0, added: 0, mergedWith: [], links: [], gone: 0 };
      const row = counts.get(key) ?? { path, study, status, why, ...empty, onDisk: pathsOnDisk.has(path), logged };
      counts.set(key, row);
      bySource.set(source, row);
      return row;
    };
  }
  for (const [study, { merged, links, liveRecords }] of studies) {
    const rowOf = rowsIn(study);
    for (const sightings of merged) addTrial(rowOf, sightings);
    for (const { source } of liveRecords) rowOf(source, 'excluded', LIVE_RECORD);
    for (const link of links) if (![link.a, link.b].some(({ source }) => source.recorded?.struck)) addLink(rowOf, link);
  }
  for (const source of sources) {
    const { path, doubt, recorded } = source;
    const why = scope.isExcluded(path) ? EXCLUDED : doubt;
    const isCounted = scope.counts(source);
    if (isCounted && !recorded?.struck) continue;
    const rowOf = rowsIn(scope.studiesOf(source)[0]);
    const row = isCounted ? rowOf(source) : rowOf(source, why === EXCLUDED ? 'excluded' : 'doubtful', why);
    // Its file and its records show the same trials.
    if (row.status !== 'counted' && isOnDisk(source) === row.onDisk) row.found += sizeOfSource(source);
  }
  for (const { path, reason } of unread) {
    const row = rowsIn(scope.studyOf(path))(
      { path, why: '', trials: [] },
      reason ? 'unread' : 'excluded',
      reason || EXCLUDED,
    );
    if (reason && row.status !== 'unread') row.unread = reason;
  }
  return [...counts.values()].sort((a, b) => b.added - a.added || (a.path < b.path ? -1 : 1));
}

/** Adds what the ledger holds of each file, from the newest. */
export function withVersions(counts: SourceCount[], recorded: RecordedSource[]): SourceCount[] {
  const byPath = new Map<string, Version[]>();
  for (const source of recorded.toReversed()) if (source.path) append(byPath, source.path, versionOf(source));
  return counts.map((count) => ({ ...count, versions: byPath.get(count.path) ?? [] }));
}
