// A sheet's filled cells, gathered without the empty space between them: a stray cell at XFD1048576 costs one cell.
import { tablesOfGrid } from '../../table/builder';
import type { Cell } from '../../table/cells';
import { enforceSize, type Table } from '../../table/table';

export interface Sheet {
  /** The filled cells by row, in the file's order, and the column of each. */
  rows: Map<number, { cells: Cell[]; columns: number[] }>;
  usedColumns: Set<number>;
}

export function emptySheet(): Sheet {
  return { rows: new Map(), usedColumns: new Set() };
}

export function addCell({ rows, usedColumns }: Sheet, row: number, column: number, cell: Cell): void {
  if (cell === undefined || cell === '') return;
  let filled = rows.get(row);
  if (!filled) rows.set(row, (filled = { cells: [], columns: [] }));
  filled.cells.push(cell);
  filled.columns.push(column);
  usedColumns.add(column);
}

/** New places for the used rows or columns. Each run of empty ones shrinks to one, which still parts two tables. */
function closeUp(used: Iterable<number>): { places: Map<number, number>; length: number } {
  const sorted = [...used].sort((a, b) => a - b);
  const places = new Map<number, number>();
  let length = 0;
  sorted.forEach((index, at) => {
    if (at > 0 && index > sorted[at - 1] + 1) length++;
    places.set(index, length++);
  });
  return { places, length };
}

/** `sizeOnDisk` is the size of the file that holds the sheet. */
export function tablesOfSheet(sheet: Sheet, sizeOnDisk: number): Table[] {
  const rows = closeUp(sheet.rows.keys());
  const columns = closeUp(sheet.usedColumns);
  enforceSize(rows.length, columns.length, sizeOnDisk);
  const grid = Array.from({ length: rows.length }, (): Cell[] => new Array(columns.length).fill(null));
  for (const [row, filled] of sheet.rows) {
    const cells = grid[rows.places.get(row) as number];
    filled.columns.forEach((column, at) => (cells[columns.places.get(column) as number] = filled.cells[at]));
  }
  return tablesOfGrid(grid);
}
