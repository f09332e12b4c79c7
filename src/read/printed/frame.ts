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

/** What is left without the row and the column of dots. */
export function withoutEllipses(frame: Frame): { frame: Frame; lacksRows: boolean } {
  const isGap = (row: string[]): boolean => row.some(isEllipsis) && row.every((cell) => !cell || isEllipsis(cell));
  const isShown = (_: string, column: number): boolean => !isEllipsis(frame.names[column]);
  const rows = frame.rows.filter((row) => !isGap(row)).map((row) => row.filter(isShown));
  const names = frame.names.filter(isShown);
  return { frame: { ...frame, names, rows }, lacksRows: rows.length < frame.rows.length };
}
