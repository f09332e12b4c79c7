// Tables that are the parts of one, put one under another.
import { columnOf, enforceSize, missingValues, tableOf, type Column, type Table } from './table';

export interface TablePart {
  table: Table;
  /** Values that all its rows share, and that it does not hold as columns. */
  keys: Record<string, string>;
}

function withKeyColumns({ table, keys }: TablePart): Column[] {
  const lacking = Object.entries(keys).filter(([key]) => !table.columns.some(({ name }) => name === key));
  return [...table.columns, ...lacking.map(([key, value]) => columnOf(key, new Array(table.rows).fill(value)))];
}

function copyInto(whole: Column, { values, times, text, percentSigns }: Column, firstRow: number): void {
  whole.values.set(values, firstRow);
  if (times) (whole.times ??= missingValues(whole.values.length)).set(times, firstRow);
  text?.forEach((cell, row) => ((whole.text ??= [])[firstRow + row] = cell));
  if (percentSigns) whole.percentSigns = (whole.percentSigns ?? 0) + percentSigns;
}

/** Columns are matched by name, and one that a part lacks is missing in its rows. */
export function stackTables(parts: TablePart[]): Table {
  const rows = parts.reduce((sum, { table }) => sum + table.rows, 0);
  const columns = new Map<string, Column>();
  let firstRow = 0;
  for (const part of parts) {
    withKeyColumns(part).forEach((column, place) => {
      // Parts with no header are matched by place.
      const key = column.name || `\0${place}`;
      if (!columns.has(key)) {
        enforceSize(rows, columns.size + 1);
        columns.set(key, { name: column.name, values: missingValues(rows) });
      }
      copyInto(columns.get(key) as Column, column, firstRow);
    });
    firstRow += part.table.rows;
  }
  return tableOf([...columns.values()]);
}
