// The audited series, with the columns that stand beside it in its own file.
import type { Evidence, NamedReturns } from '../../../audit/evidence';
import type { Work } from '../../../core/work';
import type { Rate } from '../../../read/meaning/rate';
import type { Reading } from '../../../read/meaning/reading';
import type { Series } from '../../../read/meaning/series';
import { takeValues } from '../../../read/table/table';
import { rowsAt } from '../../../trials/join';
import type { AuditInputs } from '../inputs';

/** Every series here is on the audit's rows. */
export interface Subject {
  inputs: AuditInputs;
  work: Work;
  audited: Series;
  reading: Reading;
  benchmarks: NamedReturns[];
  positions: Evidence['positions'];
  rate: Rate | undefined;
  /** Takes a column of `reading` to the audit's rows. */
  onRows(values: Float64Array): Float64Array;
}

export function subjectOf(inputs: AuditInputs, audited: Series, work: Work): Subject {
  const { reading } = inputs.origins[inputs.series.indexOf(audited)];
  const { times } = inputs.clock;
  const rows = times && times !== reading.times ? rowsAt(reading, times) : null;
  const onRows = (values: Float64Array): Float64Array => (rows ? takeValues(values, rows) : values);
  return {
    inputs,
    work,
    audited,
    reading,
    benchmarks: reading.benchmarks.map(({ name, returns }) => ({ name, returns: onRows(returns) })),
    positions: reading.positions.map(({ name, values }) => ({ name, values: onRows(values) })),
    rate: reading.rate && { ...reading.rate, values: onRows(reading.rate.values) },
    onRows,
  };
}

/** A rate column has come off the audited returns, so it comes off whatever they are set against. */
export function inExcess(returns: Float64Array, { rate }: Subject): Float64Array {
  return rate ? returns.map((value, row) => value - rate.values[row]) : returns;
}
