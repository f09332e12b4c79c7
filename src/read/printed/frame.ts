// A printed or displayed table, while its cells are still text.
import { columnOf, enforceSize, tableOf, type Table } from '../table/table';

export interface Frame {
  names: string[];
  rows: string[][];
  /** How many of the first columns are its index. */
  indexes: number;
  /** What the names of the other columns are values of, as in a pivot. */
  across?: string;
}

const isEllipsis = (cell: string | undefined): boolean => /^(?:\.{2,3}|…)$/.test(cell ?? '');

export function tableOfFrame({ names, rows }: Frame): Table {
  enforceSize(rows.length, names.length);
  const columns = names.map((name, column) =>
    columnOf(
      name,
      rows.map((row) => row[column]),
    ),
  );
  return tableOf(columns);
}

/** What is left without the row and the column of dots, and which of the two there were. */
export function withoutEllipses(frame: Frame): { frame: Frame; lacksRows: boolean; lacksColumns: boolean } {
  const rows = frame.rows.filter((row) => !row.every((cell) => !cell || isEllipsis(cell)));
  const shown = (_: string, column: number): boolean => !isEllipsis(frame.names[column]);
  const names = frame.names.filter(shown);
  return {
    frame: { ...frame, names, rows: rows.map((row) => row.filter(shown)) },
    lacksRows: rows.length < frame.rows.length,
    lacksColumns: names.length < frame.names.length,
  };
}
