// Puts the rows of held-out files after the backtest's.
import type { Reading } from '../../../read/meaning/reading';
import { takeValues } from '../../../read/table/table';
import { rowsAt, type Clock } from '../../../trials/join';
import type { AuditInputs } from '../inputs';
import type { LaterRun } from './files';

/** The rows that follow the backtest's, and which row of each held-out run falls on them. */
export interface LaterRows {
  count: number;
  times: Float64Array | null;
  /** -1 where the run has none. */
  rowsOf(run: LaterRun): Int32Array;
}

/** One run's own rows, in their order: trades may share a time, and undated rows have none. */
function endToEnd(later: LaterRun[][], last: number): LaterRows {
  const placed = new Map<LaterRun, { start: number; rows: number[] }>();
  const times: number[] = [];
  let count = 0;
  for (const runs of later) {
    let [start, after] = [0, last];
    for (const run of runs) {
      const own = run.clock.times;
      const rows = [...run.series.returns.keys()].filter((row) => !own || own[row] > after);
      if (own) rows.forEach((row, at) => (times[start + at] = after = own[row]));
      placed.set(run, { start, rows });
      start += rows.length;
    }
    count = Math.max(count, start);
  }
  const rowsOf = (run: LaterRun): Int32Array => {
    const { start, rows } = placed.get(run)!;
    const all = new Int32Array(count).fill(-1);
    all.set(rows, start);
    return all;
  };
  return { count, times: times.length ? Float64Array.from(times) : null, rowsOf };
}

export function laterRows(later: LaterRun[][], { times: own }: Clock): LaterRows {
  const last = own ? own[own.length - 1] : -Infinity;
  if (!own || later.length === 1) return endToEnd(later, last);
  const dates = new Set(later.flat().flatMap(({ clock }) => [...(clock.times ?? [])].filter((time) => time > last)));
  const times = Float64Array.from(dates).sort();
  return { count: times.length, times, rowsOf: (run) => rowsAt(run.clock, times) };
}

/** `head` on the backtest's rows, and then the first value that one of the runs has for each later row. */
export function extended(
  head: Float64Array,
  runs: LaterRun[],
  rows: LaterRows,
  valuesOf: (run: LaterRun) => Float64Array | undefined,
): Float64Array {
  const all = new Float64Array(head.length + rows.count).fill(NaN);
  all.set(head);
  for (const run of runs.toReversed()) {
    const values = valuesOf(run);
    if (!values) continue;
    takeValues(values, rows.rowsOf(run)).forEach((value, row) => {
      if (!Number.isNaN(value)) all[head.length + row] = value;
    });
  }
  return all;
}

/** The columns beside a run's returns, on the backtest's rows and then on the later ones. */
function extendedReading(own: Reading, runs: LaterRun[], rows: LaterRows, backtest: Clock): Reading {
  const ownRows = backtest.times && backtest.times !== own.times ? rowsAt(own, backtest.times) : null;
  const extend = (values: Float64Array, inRun: (reading: Reading) => Float64Array | undefined): Float64Array =>
    extended(ownRows ? takeValues(values, ownRows) : values, runs, rows, ({ reading }) => inRun(reading));
  const benchmarks = own.benchmarks.map((benchmark) => ({
    ...benchmark,
    returns: extend(
      benchmark.returns,
      (later) => later.benchmarks.find(({ name }) => name === benchmark.name)?.returns,
    ),
  }));
  const positions = own.positions.map((position) => ({
    ...position,
    values: extend(position.values, () => undefined),
  }));
  const rateIn = ({ rate, series }: Reading): Float64Array =>
    rate?.values ?? new Float64Array(series[0].returns.length);
  return { ...own, benchmarks, positions, rate: own.rate && { ...own.rate, values: extend(own.rate.values, rateIn) } };
}

/** The inputs with the later rows added to all that an audit reads row by row. */
export function withLaterRows(inputs: AuditInputs, later: LaterRun[][], rows: LaterRows): AuditInputs {
  const { series, origins, clock } = inputs;
  const times = clock.times && rows.times && Float64Array.from([...clock.times, ...rows.times]);
  const readings = new Map<Reading | undefined, Reading>();
  origins.forEach(({ reading }, at) => {
    if (readings.has(reading)) return;
    const runs = later.slice(at).find((own, after) => own.length && origins[at + after].reading === reading) ?? [];
    readings.set(reading, { ...extendedReading(reading, runs, rows, clock), times });
  });
  return {
    ...inputs,
    clock: { ...clock, times },
    reading: readings.get(inputs.reading),
    origins: origins.map((origin) => ({ ...origin, reading: readings.get(origin.reading) ?? origin.reading })),
    series: series.map((each, at) => ({
      ...each,
      returns: extended(each.returns, later[at], rows, (run) => run.series.returns),
    })),
  };
}
