// Which of the rows above a table's data are its header, and the names that they give.
import { refuse } from '../../../core/refusal';
import { isTimeName } from '../../meaning/vocabulary';
import type { Cell } from '../cells';
import { cellType, filledCells, isFilled, textOf } from './cell-types';

const RULE = /^[-=:+_\s]*$/;

/** Whether a row reaches across the table, as a header does and a title does not. */
function spans(row: Cell[] | undefined, width: number): boolean {
  if (!row || row.length < width - 1) return false;
  const filled = filledCells(row);
  const isLoneTitle = width >= 3 && filled === 1 && isFilled(row[0]);
  return filled >= (width - 1) / 2 && !isLoneTitle;
}

/** Under several levels of columns, pandas names the index on a row of its own, as in `Date,,,`. */
function namesOnlyTheIndex(row: Cell[], above: Cell[] | undefined, width: number): boolean {
  const named = filledCells(row);
  if (named >= width || filledCells(row.slice(0, named)) < named) return false;
  // Over an index of several levels, the row above is blank after its first cell.
  return named === 1 || (above !== undefined && !filledCells(above.slice(1, named)) && isFilled(above[named]));
}

/** `above` lists the rows before the data that are not blank. */
export function findHeader(sample: Cell[][], above: number[], width: number): number[] {
  const candidates = above.filter((row) => !sample[row].every((cell) => RULE.test(textOf(cell))));
  const last = candidates.at(-1);
  if (last === undefined) return [];
  const justAbove = (row: number): Cell[] | undefined => (candidates.includes(row - 1) ? sample[row - 1] : undefined);
  const endsInIndexRow = namesOnlyTheIndex(sample[last], justAbove(last), width);
  const mayHaveLevels = endsInIndexRow
    ? sample[last].length === width && spans(sample[candidates.at(-2) ?? -1], width)
    : width > 2 && spans(sample[last], width);
  if (!mayHaveLevels) return spans(sample[last], width) ? [last] : [];
  const isLevel = (row: Cell[] | undefined): boolean => {
    if (row?.length !== width || !spans(row, width) || !filledCells(row.slice(1))) return false;
    return endsInIndexRow || (width > 3 && filledCells(row) >= width - 1);
  };
  const rows = [last];
  while (isLevel(justAbove(rows[0]))) rows.unshift(rows[0] - 1);
  return rows;
}

/** R leaves the column of row names without a header cell. A header that starts with a time is not R's. */
function withRowNames(names: string[], width: number): string[] {
  if (!isTimeName(names[0])) return ['', ...names];
  return refuse(
    'unreadable',
    `The header has ${width - 1} cells and the rows have ${width}. ` +
      'If numbers have decimal commas or thousands commas, quote them or separate cells by semicolons.',
  );
}

/** Several header rows are joined by `_`, as in `5_100`. */
export function namesOf(header: Cell[][], width: number, firstRow: Cell[] = []): string[] {
  const levels = header.map((row) => row.map(textOf));
  // NumPy writes its header as a comment.
  if (levels[0]?.[0] === '#' && levels[0].length > width) levels[0].shift();
  for (const level of levels) level[0] = (level[0] ?? '').replace(/^#\s+(?=\S)/, '');
  if (levels.length === 1) {
    const isShort = levels[0].length === width - 1 && isFilled(firstRow[width - 1]);
    const names = isShort ? withRowNames(levels[0], width) : levels[0];
    return Array.from({ length: Math.max(width, names.length) }, (_, column) => names[column] ?? '');
  }
  // A merged cell is written once, over its first column.
  for (const level of levels.slice(0, -1))
    for (let column = 2; column < width; column++) level[column] ||= level[column - 1];
  return Array.from({ length: width }, (_, column) => {
    const parts = levels.map((level) => level[column]).filter(Boolean);
    // Over an index stand the names of the levels, and last its own.
    const isIndex = column === 0 && !parts.every((part) => cellType(part) === 'number');
    return isIndex ? (parts.at(-1) ?? '') : parts.join('_');
  });
}
