// The benchmark and the regimes, from a column of the audited table or from another file.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Evidence } from '../../audit/evidence';
import { isAdditive } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { possibleKinds } from '../../read/meaning/guess-kind';
import { toReturns } from '../../read/meaning/kinds';
import { interpret, type Reading } from '../../read/meaning/reading';
import { describe } from '../../read/meaning/roles';
import { wordsOf } from '../../read/meaning/vocabulary';
import { withDates } from '../../read/table/date-column';
import { inTimeOrder } from '../../read/table/row-order';
import {
  isNumeric,
  keepRows,
  labelAt,
  quoted,
  requireWhole,
  takeValues,
  type Column,
  type Table,
} from '../../read/table/table';
import { labelRegimes, lastKnownBefore, vixRegimes } from '../../stats/series/regimes';
import { rowsAt, type Clock } from '../../trials/join';
import { parseFile } from '../files/parsed-file';
import { staysInside } from '../files/paths';

/** A name from the config must stay inside the workspace. One that the user has just given is an absolute path. */
export interface Reference {
  name: string;
  root: string;
  trusted: boolean;
}

const MOST_LABELS = 50;

async function tableAt({ name, root, trusted }: Reference, role: string, work: Work): Promise<Table> {
  const path = resolve(root, name);
  if (!trusted && !staysInside(root, path))
    refuse(
      'bad-option',
      `The ${role} ${quoted(name)} in .hurdle/config.json lies outside the workspace. Copy the file into it.`,
    );
  if (!existsSync(path)) refuse('bad-option', `The ${role} ${quoted(name)} is neither a column here nor a file.`);
  const [table] = (await parseFile(path, work)).tables;
  if (!table) refuse('bad-option', `The ${role} file ${quoted(basename(path))} holds no table.`);
  requireWhole(table);
  return table;
}

function needDates(times: Float64Array | null | undefined, name: string): Float64Array {
  return (
    times ??
    refuse(
      'bad-option',
      `${quoted(basename(name))} is joined by date, so both it and the returns need a column of dates.`,
    )
  );
}

export async function benchmarkOf(
  input: Reference,
  reading: Reading | undefined,
  clock: Clock,
  work: Work,
): Promise<{ name: string; returns: Float64Array; additive?: boolean }> {
  const { name } = input;
  const own = [...(reading?.benchmarks ?? []), ...(reading?.series ?? [])].find((series) => series.name === name);
  if (own) return { name, returns: own.returns, additive: isAdditive(own.kind) };
  const column = reading?.table.columns.find((each) => each.name === name && isNumeric(each));
  if (column) {
    const [kind] = possibleKinds(describe(column));
    return { name, returns: toReturns(column.values, kind), additive: isAdditive(kind) };
  }
  const other = interpret(await tableAt(input, 'benchmark', work));
  if (other.series.length > 1 || isAdditive(other.series[0].kind)) {
    refuse('bad-option', `The benchmark file ${quoted(basename(name))} must hold one series of returns or prices.`);
  }
  const [times, theirs] = [needDates(clock.times, name), needDates(other.times, name)];
  const { returns } = other.series[0];
  if (other.periodsPerYear === clock.periodsPerYear)
    return { name: basename(name), returns: takeValues(returns, rowsAt(other, times)) };
  if (
    (other.periodsPerYear ?? 0) < (clock.periodsPerYear ?? 0) &&
    !(other.periodsPerYear === 252 && clock.periodsPerYear === 365)
  ) {
    refuse(
      'bad-option',
      `The benchmark has ${other.periodsPerYear} rows a year and the returns ${clock.periodsPerYear}. It needs to be at least as frequent.`,
    );
  }
  return { name: basename(name), returns: compoundedTo(times, theirs, returns) };
}

/** The benchmark's growth from each row's time to the next. Rows are taken to be stamped at the end of their period. */
function compoundedTo(times: Float64Array, theirs: Float64Array, returns: Float64Array): Float64Array {
  let at = 0;
  return times.map((time, row) => {
    let growth = 1;
    for (; at < theirs.length && theirs[at] <= time; at++) growth *= 1 + (returns[at] || 0);
    return row && times[row - 1] >= theirs[0] && time <= theirs[theirs.length - 1] ? growth - 1 : NaN;
  });
}

/** Columns that hold VIX, or labels that are named as regimes. */
export function regimeColumns(table: Table): string[] {
  return table.columns
    .slice(0, 200)
    .filter(({ name }) => /^(?:vix\w*|(?:market )?regimes?)\b/.test(wordsOf(name)))
    .map(({ name }) => name);
}

/** `rows` says which row of the column was the last one known before each audited row. */
function regimesIn(column: Column, rows: Int32Array, source: string): NonNullable<Evidence['regimes']> {
  const codes = column.values.every((value) => !(value % 1) && !(value > 9));
  if (isNumeric(column) && !codes) return { ...vixRegimes(takeValues(column.values, rows)), source: `VIX (${source})` };
  const regimes = labelRegimes(Array.from(rows, (row) => (row < 0 ? undefined : labelAt(column, row))));
  if (regimes.names.length > MOST_LABELS)
    refuse(
      'bad-option',
      `${quoted(source)} has ${regimes.names.length} different labels. Regimes can have up to ${MOST_LABELS}.`,
    );
  return { ...regimes, source: `labels (${source})` };
}

export async function regimesOf(
  input: Reference,
  reading: Reading | undefined,
  clock: Clock,
  work: Work,
): Promise<Evidence['regimes']> {
  const own = reading?.table.columns.find(({ name }) => name === input.name);
  if (own) {
    let known = -1;
    const rows = Int32Array.from(own.values, (_, row) =>
      row && labelAt(own, row - 1) !== undefined ? (known = row - 1) : known,
    );
    return regimesIn(own, rows, own.name);
  }
  const dated = withDates(await tableAt(input, 'regimes', work));
  needDates(dated?.columns[0].times, input.name);
  const ordered = inTimeOrder(dated as Table);
  const place = [/^(?:vix|regime)/, /\bclose\b/, /\bprice|value|label|state/, /^/]
    .map((pattern) => ordered.columns.findIndex(({ name }, at) => at && pattern.test(wordsOf(name))))
    .find((at) => at > 0);
  if (!place)
    return refuse(
      'bad-option',
      `The regimes file ${quoted(basename(input.name))} needs a column of VIX levels or labels beside its dates.`,
    );
  const { columns } = keepRows(ordered, 'missing', (row) => labelAt(ordered.columns[place], row) !== undefined);
  const rows = lastKnownBefore(needDates(clock.times, input.name), needDates(columns[0].times, input.name));
  return regimesIn(columns[place], rows, basename(input.name));
}
