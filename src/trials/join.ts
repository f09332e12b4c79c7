// Runs saved a file each, joined by date into one matrix.
import { isAdditive } from '../core/kinds';
import type { Reading } from '../read/meaning/reading';
import type { Series } from '../read/meaning/series';
import { DAY } from '../read/table/dates';
import { commonest } from '../read/table/layout';
import { enforceSize, takeValues } from '../read/table/table';
import { sharpeOf } from '../stats/series/moments';

export type Clock = Pick<Reading, 'times' | 'periodsPerYear'>;

export interface Run {
  series: Series;
  clock: Clock;
}

export interface Joined<Each extends Run> extends Clock {
  /** The runs that fit, in their order, each on the joined rows. */
  runs: Each[];
  series: Series[];
  leftOut: { name: string; reason: string }[];
}

/** The period that a time falls in, since files stamp the same day or month differently. */
function periodOf(periodsPerYear: number | null): (time: number) => number {
  if (!periodsPerYear || periodsPerYear > 366) return (time) => time;
  if (![12, 4, 1].includes(periodsPerYear)) return (time) => Math.floor(time / DAY);
  return (time) =>
    Math.floor(((new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth()) * periodsPerYear) / 12);
}

/** Why a run's rows cannot be matched with those of `base`, if they cannot. */
export function misfit(run: Run, base: Run): string | undefined {
  if (run.clock === base.clock) return undefined;
  if (run.series.kind === 'trades' || base.series.kind === 'trades') return 'lists of trades share no rows';
  if (!run.clock.times !== !base.clock.times)
    return run.clock.times ? 'it has dates, and the others have none' : 'it has no dates';
  if (!run.clock.times)
    return run.series.returns.length === base.series.returns.length ? undefined : 'it has no dates, and another length';
  if (run.clock.periodsPerYear !== base.clock.periodsPerYear) return 'it has another frequency';
  if (isAdditive(run.series.kind) !== isAdditive(base.series.kind)) return 'money and returns do not mix';
  const [own, other] = [run.clock.times, base.clock.times ?? run.clock.times];
  return own[0] > other[other.length - 1] || other[0] > own[own.length - 1] ? 'its dates do not overlap' : undefined;
}

/** For each of `times`, the row of `clock` in the same period, or -1. */
export function rowsAt(clock: Clock, times: Float64Array): Int32Array {
  const period = periodOf(clock.periodsPerYear);
  const own = clock.times ?? new Float64Array();
  const rows = new Int32Array(times.length);
  for (let at = 0, row = 0; at < times.length; at++) {
    const wanted = period(times[at]);
    while (row < own.length && period(own[row]) < wanted) row++;
    rows[at] = row < own.length && period(own[row]) === wanted ? row++ : -1;
  }
  return rows;
}

/** The longest run of the commonest kind. Lists of trades are not joined, so of them it is the best. */
function leadOf(all: Run[]): Run {
  const kindOf = ({ clock, series }: Run): string =>
    series.kind === 'trades'
      ? 'trades'
      : `${clock.periodsPerYear} ${isAdditive(series.kind)} ${clock.times ? '' : series.returns.length}`;
  const usual = commonest(all.map(kindOf));
  const worth = ({ clock, series }: Run): number =>
    usual === 'trades' ? sharpeOf(series.returns) * Math.sqrt(clock.periodsPerYear ?? 1) : series.returns.length;
  return all.filter((run) => kindOf(run) === usual).reduce((a, b) => (worth(b) > worth(a) ? b : a));
}

/** With `base`, onto that run's own rows; otherwise onto every date of the runs of the commonest frequency. */
export function joinRuns<Each extends Run>(all: Each[], base?: Run): Joined<Each> {
  const lead = base ?? leadOf(all);
  const reasons = all.map((run) => misfit(run, lead));
  const runs = all.filter((_, index) => !reasons[index]);
  const leftOut = all.flatMap(({ series }, index) =>
    reasons[index] ? [{ name: series.name, reason: reasons[index] }] : [],
  );
  const { periodsPerYear } = lead.clock;
  const clocks = [...new Set(runs.map(({ clock }) => clock))];
  if (!lead.clock.times || clocks.length === 1)
    return { times: lead.clock.times, periodsPerYear, runs, leftOut, series: runs.map(({ series }) => series) };
  const period = periodOf(periodsPerYear);
  const dates = new Map<number, number>();
  for (const { times } of base ? [] : clocks) for (const time of times ?? []) dates.set(period(time), time);
  const times = base ? lead.clock.times : Float64Array.from(dates.values()).sort();
  enforceSize(times.length, runs.length);
  const rows = new Map(clocks.map((clock) => [clock, rowsAt(clock, times)]));
  const series = runs.map((run) => ({
    ...run.series,
    returns: takeValues(run.series.returns, rows.get(run.clock) ?? []),
  }));
  return { times, periodsPerYear, runs, series, leftOut };
}

/** Runs of one sweep sit in one folder, or at the same place in folders that differ in one name. */
export function areSiblings(a: string, b: string): boolean {
  const [first, second] = [a.split('/'), b.split('/')];
  return first.length === second.length && first.filter((name, depth) => name !== second[depth]).length === 1;
}

/** Names paths by the parts in which they differ. */
export function shortNames(paths: string[]): string[] {
  const split = paths.map((path) => path.replace(/\.[^./]+(?:\.gz)?$/, '').split('/'));
  const shared = (name: string, depth: number): boolean => split.every((parts) => parts[depth] === name);
  const isShared = split[0]?.map(shared) ?? [];
  return split.map((parts) => parts.filter((_, depth) => !isShared[depth]).join('/') || parts[parts.length - 1]);
}
