// What people type beside a table: a remark, or a small block of summary figures.
import type { Cell } from '../cells';
import { missingValues, type Column, type Table } from '../table';
import { isFilled } from './cell-types';

/** A column with no name, in a table that has names, is a remark when it fills less than this share of the rows. */
const MOST_SHARE_OF_REMARK = 0.25;
const NOTE = 'Cells that stand beside the table, apart from its columns, are left out.';

/**
 * The columns that tell where a table's header is: those that most rows of data fill, and the ones next to them
 * that a row above the data names. Undefined when that is all of them.
 */
export function ownColumns(sample: Cell[][], dataRows: number[]): number[] | undefined {
  const width = Math.max(...dataRows.map((row) => sample[row].length));
  const isUsed = (column: number): boolean => sample.some((row) => isFilled(row[column]));
  const isSolid = (column: number): boolean =>
    2 * dataRows.filter((row) => isFilled(sample[row][column])).length >= dataRows.length;
  const upper = sample.slice(0, dataRows[0] + 1);
  const columns = Array.from({ length: width }, (_, column) => column);
  let first = columns.findIndex(isSolid);
  let last = columns.findLastIndex(isSolid);
  if (first < 0) return undefined;
  while (first > 0 && isUsed(first - 1)) first--;
  while (last + 1 < width && upper.some((row) => isFilled(row[last + 1]))) last++;
  const own = columns.slice(first, last + 1).filter(isUsed);
  return own.length < width ? own : undefined;
}

/** How many rows a column fills, and how many there are down to its last cell. */
function extentOf({ values, times, text }: Column): { filled: number; height: number } {
  let filled = 0;
  let height = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row]) && Number.isNaN(times?.[row] ?? NaN) && text?.[row] === undefined) continue;
    filled++;
    height = row + 1;
  }
  return { filled, height };
}

/** Remarks become empty columns, so that the others keep their places. Empty columns at the end are dropped. */
export function withoutRemarks(table: Table): Table {
  const { columns, rows } = table;
  if (columns.every(({ name }, place) => name || !place)) return table;
  const extents = columns.map(extentOf);
  const isGap = (place: number): boolean => !columns[place].name && !extents[place].filled;
  // Columns between two gaps are a block.
  const blocks: number[][] = [[]];
  for (const place of columns.keys()) {
    if (isGap(place)) blocks.push([]);
    else blocks[blocks.length - 1].push(place);
  }
  const isShort = (block: number[]): boolean => block.every((place) => extents[place].height < rows / 2);
  const inShortBlocks = new Set(blocks.filter(isShort).flat());
  const hasNames = columns.some(({ name }) => name);
  const isStray = (place: number): boolean =>
    hasNames && place > 0 && !columns[place].name && extents[place].filled < MOST_SHARE_OF_REMARK * rows;
  const isKept = columns.map((_, place) => !isGap(place) && !inShortBlocks.has(place) && !isStray(place));
  if (!isKept.includes(true)) return table;
  const kept = columns
    .slice(0, isKept.lastIndexOf(true) + 1)
    .map((column, place) => (isKept[place] ? column : { name: '', values: missingValues(rows) }));
  const hasRemarks = extents.some(({ filled }, place) => filled && !isKept[place]);
  return { ...table, columns: kept, ...(hasRemarks && { notes: [NOTE] }) };
}
