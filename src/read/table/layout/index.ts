// Finds where a table starts among title lines, and which rows are its header.
import type { Cell } from '../cells';
import { namesInDate } from '../dates/written';
import { cellType, commonest, filledCells, isData, isFilled, textOf, TYPED_COLUMNS, type CellType } from './cell-types';
import { findHeader, namesOf } from './header';
import { isNumericHeader } from './numeric-header';
import { ownColumns } from './remarks';

export { commonest } from './cell-types';
export { namesOf } from './header';

export interface Layout {
  /** The index of the first row of data. */
  start: number;
  headerRows: number[];
  names: string[];
  /** The usual type of each of the first columns. */
  types: CellType[];
  /** The table's columns, where the rows also have gaps or remarks. */
  own?: number[];
}

export const SAMPLE_ROWS = 40;
/** A title stands at most this many rows above its header. */
const TITLE_DISTANCE = 3;

/** Of the German months only some are English too, so a column with a date has dates wherever the shape is one. */
function typesOfCells(sample: Cell[][]): CellType[][] {
  const typed = sample.map((row) => row.slice(0, TYPED_COLUMNS).map(cellType));
  const hasDates = (column: number): boolean => typed.some((types) => types[column] === 'date');
  const isForeignDate = (row: number, column: number): boolean =>
    hasDates(column) && namesInDate(textOf(sample[row][column])).length > 0;
  return typed.map((types, row) =>
    types.map((type, column) => (type === 'text' && isForeignDate(row, column) ? 'date' : type)),
  );
}

function rowsWithData(typed: CellType[][]): number[] {
  return [...typed.keys()].filter((row) => typed[row].some(isData));
}

function usualTypes(rows: CellType[][]): CellType[] {
  const typesIn = (column: number): CellType[] => rows.map((row) => row[column]).filter((type) => type !== 'missing');
  return rows[0].map((_, column) => commonest(typesIn(column)) ?? 'missing');
}

function fitsTypes(row: CellType[], types: CellType[]): boolean {
  const dateColumn = types.indexOf('date');
  if (dateColumn >= 0 && row[dateColumn] === 'date') return true;
  if (row[0] === 'text' && isData(types[0])) return false;
  // A word or a gap where the dates belong, as in `,Date,10,20`, is part of a header.
  if (dateColumn >= 0 && row[dateColumn] === 'text') return false;
  if (dateColumn === 0 && row[0] === 'missing') return false;
  const agreeing = row.filter((type, column) => isData(type) && type === types[column]).length;
  const clashing = row.filter((type, column) => type === 'text' && isData(types[column])).length;
  return agreeing > 0 && agreeing >= clashing;
}

/** The first row of data. `filled` lists the rows that hold more than marks for missing cells. */
function findStart(sample: Cell[][], filled: number[], fits: (row: number) => boolean, width: number): number {
  const cellsIn = (row: number): number => filledCells(sample[row]);
  const mayBeHeader = (row: number): boolean => cellsIn(row) > Math.min(width - 1, width / 2) && !fits(row);
  const isFull = (row: number): boolean => cellsIn(row) >= width - 1 && cellsIn(row) > 1;
  // A title can hold a date or a number too. It is then followed by the header, which holds none.
  const isTitle = (row: number, place: number): boolean =>
    (cellsIn(row) < width || sample[row].length !== width) &&
    !filled.slice(0, place).some(isFull) &&
    filled.slice(place + 1, place + 1 + TITLE_DISTANCE).some(mayBeHeader);
  let start = filled.find((row, place) => fits(row) && !isTitle(row, place)) ?? -1;
  // Rows of nothing but `NA` are data too.
  while (start > 0 && !filled.includes(start - 1) && cellsIn(start - 1) >= Math.max(2, width)) start--;
  return start;
}

const startsWithNumber = (cell: Cell): boolean => /^[-+]?\d/.test(textOf(cell));

/** A measured number, or dates that are not a heading for each column. A header's levels hold neither. */
function holdsResults(row: Cell[], typed: CellType[]): boolean {
  const textsOf = (wanted: CellType): string[] => row.filter((_, at) => at > 0 && typed[at] === wanted).map(textOf);
  const dates = textsOf('date');
  const headsColumns = dates.length > 2 && new Set(dates).size === dates.length;
  return (dates.length > 0 && !headsColumns) || textsOf('number').some((text) => /[.,]\d{3}/.test(text));
}

/**
 * Where the data starts, given that rows of other types may stand between a header and the first row that fits:
 * a block of statistics opens with its dates and its duration, and a column of parameters with `baseline`.
 */
function withOddFirstRows(sample: Cell[][], typed: CellType[][], types: CellType[], start: number): number {
  const width = sample[start].length;
  const isFull = (row: Cell[] | undefined): boolean => row?.length === width && filledCells(row) >= width - 1;
  let top = start;
  while (isFull(sample[top - 1])) top--;
  if (types[0] === 'date' || top === start) return start;
  const isHeader = !typed[top].some(isData) || isNumericHeader(sample[top], sample.slice(start), types);
  // A statistic with a unit, such as `5.6%/yr` or `1460 days`, is text, but starts as no heading does.
  const followsStatistic = types[0] === 'text' && sample[start - 1].slice(1).some(startsWithNumber);
  if (!isHeader) return width === 2 && followsStatistic ? top : start;
  const between = sample.slice(top + 1, start);
  const areRows = between.some((row, at) => holdsResults(row, typed[top + 1 + at]));
  return areRows || (followsStatistic && between.every((row) => isFilled(row[0]))) ? top + 1 : start;
}

function layoutOf(sample: Cell[][], typed: CellType[][]): Layout | null {
  const withData = rowsWithData(typed);
  const width = commonest(withData.map((row) => sample[row].length));
  if (!width) return null;
  const types = usualTypes(withData.filter((row) => sample[row].length === width).map((row) => typed[row]));
  const filled = [...typed.keys()].filter((row) => typed[row].some((type) => type !== 'missing'));
  const rowsBelow = (row: number): Cell[][] => sample.slice(row + 1).filter(({ length }) => length >= width);
  // Under a row of names, a first row that stands out is the best of a sorted table. Only a blank corner says otherwise.
  const isUnderNames = (row: number): boolean =>
    row > 0 &&
    filledCells(sample[row - 1].slice(width > 1 ? 1 : 0)) >= Math.max(1, width - 1) &&
    !typed[row - 1].some(isData);
  const headsColumns = (row: number): boolean =>
    !(isUnderNames(row) && isFilled(sample[row][0])) && isNumericHeader(sample[row], rowsBelow(row), types);
  const fits = (row: number): boolean => fitsTypes(typed[row], types) && !headsColumns(row);
  const firstThatFits = findStart(sample, filled, fits, width);
  if (firstThatFits < 0) return null;
  const start = withOddFirstRows(sample, typed, types, firstThatFits);
  const above = filled.filter((row) => row < start);
  const headerRows = findHeader(sample, above, width);
  const header = headerRows.map((row) => sample[row]);
  return { start, headerRows, types, names: namesOf(header, width, sample[start]) };
}

/** Puts a layout of the `own` columns back among the others, which keep any name that they have. */
function amongAllColumns(layout: Layout, own: number[], sample: Cell[][], width: number): Layout {
  const header = sample[layout.headerRows.at(-1) ?? -1] ?? [];
  const names = Array.from({ length: Math.max(width, header.length) }, (_, column) => textOf(header[column]));
  const types = names.slice(0, TYPED_COLUMNS).map((): CellType => 'missing');
  own.forEach((column, place) => {
    names[column] = layout.names[place] ?? '';
    if (column < TYPED_COLUMNS) types[column] = layout.types[place] ?? 'missing';
  });
  return { ...layout, names, types, own };
}

/** Null when the sample holds no row of numbers or dates. */
export function findLayout(sample: Cell[][]): Layout | null {
  const typed = typesOfCells(sample);
  const withData = rowsWithData(typed);
  if (!withData.length) return null;
  const own = ownColumns(sample, withData);
  if (!own) return layoutOf(sample, typed);
  const narrowed = sample.map((row) => own.filter((column) => column < row.length).map((column) => row[column]));
  const layout = layoutOf(narrowed, typesOfCells(narrowed));
  const width = commonest(withData.map((row) => sample[row].length)) ?? 0;
  const ownInWidth = own.slice(0, layout?.names.length);
  return layout && amongAllColumns(layout, ownInWidth, sample, width);
}
