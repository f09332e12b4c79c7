// Finds where a table starts among title lines, and which rows are its header.
import { refuse } from '../../core/refusal';
import { isTimeName } from '../meaning/vocabulary';
import type { Cell } from './cells';
import { isDate, plainTimeOfText } from './dates';
import { isMissing, parseNumber } from './numbers';

export type CellType = 'missing' | 'number' | 'date' | 'text';

export interface Layout {
  /** The index of the first row of data. */
  start: number;
  headerRows: number[];
  names: string[];
  /** The usual type of each of the first columns. */
  types: CellType[];
}

export const SAMPLE_ROWS = 40;
const SAMPLE_COLUMNS = 24;

export function cellType(cell: Cell): CellType {
  if (cell instanceof Date) return 'date';
  if (typeof cell === 'number') return 'number';
  const text = textOf(cell);
  if (isMissing(text)) return 'missing';
  if (!Number.isNaN(plainTimeOfText(text))) return 'date';
  if (!Number.isNaN(parseNumber(text))) return 'number';
  return /\d/.test(text) && isDate(text) ? 'date' : 'text';
}

export function textOf(cell: Cell): string {
  if (typeof cell === 'string') return cell.trim();
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '').trim();
}

export function filledCells(row: Cell[]): number {
  return row.reduce<number>((count, cell) => count + +(textOf(cell) !== ''), 0);
}

export function commonest<Value>(values: Value[]): Value | undefined {
  if (values.every((value) => value === values[0])) return values[0];
  const counts = new Map<Value | undefined, number>();
  let best: Value | undefined;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}

const isData = (type: CellType | undefined): boolean => type === 'number' || type === 'date';

/** Null when the sample holds no row of numbers or dates. */
export function findLayout(sample: Cell[][]): Layout | null {
  const typed = sample.map((row) => row.slice(0, SAMPLE_COLUMNS).map(cellType));
  const rows = sample.map((_, row) => row);
  const withData = rows.filter((row) => typed[row].some(isData));
  const width = commonest(withData.map((row) => sample[row].length));
  if (!width) return null;
  const usual = withData.filter((row) => sample[row].length === width);
  const types = typed[usual[0]].map(
    (_, column) => commonest(usual.map((row) => typed[row][column]).filter((type) => type !== 'missing')) ?? 'missing',
  );
  const fits = (row: number): boolean =>
    fitsTypes(typed[row], types) && !numbersItsColumns(sample[row], sample[row + 1]);
  const filled = rows.filter((row) => typed[row].some((type) => type !== 'missing'));
  // A title can hold a date or a number too; it is then followed by the header, which holds none.
  const isTitle = (place: number): boolean =>
    filled
      .slice(place + 1, place + 4)
      .some((row) => !fits(row) && filledCells(sample[row]) > Math.min(width - 1, width / 2)) &&
    (filledCells(sample[filled[place]]) < width || sample[filled[place]].length !== width) &&
    !filled.slice(0, place).some((row) => filledCells(sample[row]) >= width - 1 && filledCells(sample[row]) > 1);
  let start = filled.find((row, place) => fits(row) && !isTitle(place));
  if (start === undefined) return null;
  while (start > 0 && !filled.includes(start - 1) && filledCells(sample[start - 1]) >= Math.max(2, width)) start--;
  const headerRows = findHeader(
    sample,
    filled.filter((row) => row < start),
    width,
  );
  return {
    start,
    headerRows,
    types,
    names: namesOf(
      headerRows.map((row) => sample[row]),
      width,
      sample[start],
    ),
  };
}

function fitsTypes(row: CellType[], types: CellType[]): boolean {
  const dateColumn = types.indexOf('date');
  if (dateColumn >= 0 && row[dateColumn] === 'date') return true;
  if (row[0] === 'text' && isData(types[0])) return false;
  const agreeing = row.filter((type, column) => isData(type) && type === types[column]).length;
  const clashing = row.filter((type, column) => type === 'text' && isData(types[column])).length;
  return agreeing > 0 && agreeing >= clashing && !(dateColumn === 0 && row[0] === 'missing');
}

/** pandas heads unnamed columns with 0, 1, 2… */
function numbersItsColumns(row: Cell[], next: Cell[] | undefined): boolean {
  const names = row.slice(textOf(row[0]) === '' ? 1 : 0);
  if (!names.length || !next || names.some((cell, column) => textOf(cell) !== String(column))) return false;
  return row.length > 1 || parseNumber(textOf(next[0])) > 10;
}

/** `above` lists the rows before the data that are not blank. */
function findHeader(sample: Cell[][], above: number[], width: number): number[] {
  const spans = (row: number | undefined): boolean =>
    row !== undefined &&
    sample[row].length >= width - 1 &&
    filledCells(sample[row]) >= (width - 1) / 2 &&
    (width < 3 || filledCells(sample[row]) > 1 || textOf(sample[row][0]) === '');
  const rest = above.filter((row) => !sample[row].every((cell) => /^[-=:+_\s]*$/.test(textOf(cell))));
  const last = rest.pop();
  if (last === undefined) return [];
  // Under several levels of columns, pandas names the index on a row of its own.
  const named = filledCells(sample[last]);
  const namesIndexOnly =
    named < width &&
    filledCells(sample[last].slice(0, named)) === named &&
    (named === 1 ||
      (rest.at(-1) === last - 1 &&
        !filledCells(sample[last - 1].slice(1, named)) &&
        textOf(sample[last - 1][named]) !== ''));
  const stacked = namesIndexOnly ? sample[last].length === width && spans(rest.at(-1)) : width > 2 && spans(last);
  if (!stacked) return spans(last) ? [last] : [];
  const rows = [last];
  const isLevel = (row: number | undefined): boolean =>
    row === rows[0] - 1 &&
    sample[row].length === width &&
    spans(row) &&
    filledCells(sample[row].slice(1)) > 0 &&
    (namesIndexOnly || (filledCells(sample[row]) >= width - 1 && width > 3));
  while (isLevel(rest.at(-1))) rows.unshift(rest.pop() as number);
  return rows;
}

/** Several header rows are joined by `_`, as in `5_100`. */
export function namesOf(header: Cell[][], width: number, firstRow: Cell[] = []): string[] {
  const levels = header.map((row) => row.map(textOf));
  if (levels[0]?.[0] === '#' && levels[0].length > width) levels[0].shift();
  if (levels.length === 1 && levels[0].length === width - 1 && textOf(firstRow[width - 1]) !== '') {
    if (isTimeName(levels[0][0])) {
      refuse(
        'unreadable',
        `The header has ${width - 1} cells and the rows have ${width}. If numbers have decimal commas or thousands commas, quote them or separate cells by semicolons.`,
      );
    }
    // R leaves the column of row names without a header cell.
    levels[0].unshift('');
  }
  // A merged cell is written once, over its first column.
  for (const level of levels.slice(0, -1))
    for (let column = 2; column < width; column++) level[column] ||= level[column - 1];
  return Array.from({ length: Math.max(width, levels.length === 1 ? levels[0].length : 0) }, (_, column) => {
    const parts = levels
      .map((level) => (level[column] ?? '').replace(/^#\s+(?=\S)/, column ? '$&' : ''))
      .filter(Boolean);
    return column === 0 && levels.length > 1 ? (parts.at(-1) ?? '') : parts.join('_');
  });
}
