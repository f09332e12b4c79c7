// The pieces of one run, put end to end.
import type { Reading } from '../read/meaning/reading';
import type { Series } from '../read/meaning/series';
import { commonest } from '../read/table/layout';

export interface Piece {
  reading: Reading;
  series: Series;
}

/** For each piece, its rows that hold a return. A date that two pieces share is taken from the first. */
function rowsToKeep(pieces: Piece[]): number[][] {
  let latest = -Infinity;
  return pieces.map(({ reading: { times }, series: { returns } }) => {
    const rows = [...returns.keys()].filter((row) => !Number.isNaN(returns[row]) && !(times && times[row] <= latest));
    if (times && rows.length) latest = times[rows[rows.length - 1]];
    return rows;
  });
}

/** The whole run as one reading, with the benchmarks that every piece has. Its other columns are left behind. */
export function concatenate(pieces: Piece[]): Piece {
  const rows = rowsToKeep(pieces);
  const joined = (columns: Float64Array[]): Float64Array =>
    Float64Array.from(columns.flatMap((column, at) => rows[at].map((row) => column[row])));
  const whole = (parts: Series[]): Series => ({
    ...parts[0],
    returns: joined(parts.map(({ returns }) => returns)),
    written: joined(parts.map(({ written }) => written)),
    reported: undefined,
    costLevels: undefined,
  });
  const readings = pieces.map(({ reading }) => reading);
  const [{ table, benchmarks, market, rate }] = readings;
  const series = whole(pieces.map((piece) => piece.series));
  const reading: Reading = {
    series: [series],
    benchmarks: benchmarks.flatMap(({ name }) => {
      const parts = readings.flatMap((each) => each.benchmarks.find((benchmark) => benchmark.name === name) ?? []);
      return parts.length === pieces.length ? [whole(parts)] : [];
    }),
    times: readings.every(({ times }) => times) ? joined(readings.map(({ times }) => times!)) : null,
    periodsPerYear: commonest(readings.map(({ periodsPerYear }) => periodsPerYear)) ?? null,
    positions: [],
    rate,
    market,
    passedOver: [],
    notes: [],
    problems: [],
    table: { ...table, columns: [], rows: series.returns.length },
  };
  return { reading, series };
}
