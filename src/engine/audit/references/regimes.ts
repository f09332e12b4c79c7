// The regimes, from a column of the audited table or from another file.
import { basename } from 'node:path';
import type { Evidence } from '../../../audit/evidence';
import { refuse } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import { wordsOf } from '../../../read/meaning/vocabulary';
import { withDates } from '../../../read/table/date-column';
import { inTimeOrder } from '../../../read/table/row-order';
import { isNumeric, keepRows, labelAt, takeValues, type Column, type Table } from '../../../read/table/table';
import { labelRegimes, lastKnownBefore, vixRegimes } from '../../../stats/series/regimes';
import type { AuditInputs } from '../inputs';
import { needDates, openReference, type Reference } from './file';

const MOST_LABELS = 50;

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
    refuse('bad-option', `It has ${regimes.names.length} different labels. Regimes can have up to ${MOST_LABELS}.`);
  return { ...regimes, source: `labels (${source})` };
}

export async function regimesOf(
  input: Reference,
  { reading, clock }: AuditInputs,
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
  const { table, corrections } = await openReference(input, work);
  const dated = withDates(table, corrections.dateOrder);
  needDates(dated?.columns[0].times);
  const ordered = inTimeOrder(dated as Table);
  const place = [/^(?:vix|regime)/, /\bclose\b/, /\bprice|value|label|state/, /^/]
    .map((pattern) => ordered.columns.findIndex(({ name }, at) => at && pattern.test(wordsOf(name))))
    .find((at) => at > 0);
  if (!place) return refuse('bad-option', 'It needs a column of VIX levels or labels beside its dates.');
  const { columns } = keepRows(ordered, 'missing', (row) => labelAt(ordered.columns[place], row) !== undefined);
  const rows = lastKnownBefore(needDates(clock.times), needDates(columns[0].times));
  return regimesIn(columns[place], rows, basename(input.name));
}
