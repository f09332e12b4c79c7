// The selected rows and columns of a table. They keep their header and their dates, which say what the numbers
// are and which way time runs.
import { refuse } from '../../core/refusal';
import { cellExtents } from '../formats/delimited/dialect';
import { wordsOf } from '../meaning/vocabulary';
import { withDates } from '../table/date-column';
import { isNumeric, takeRows, type Column, type Table } from '../table/table';
import { overlapOf, takes, type Extent } from './ranges';

/** What is selected on one line: the places of the columns, and whether that is the whole line. */
interface LinePick {
  places: number[];
  isWhole: boolean;
}

/** Cells differ in width, so a box strays into a neighbour on some lines. A second column needs nearly all of them. */
const LEAST_SHARE_OF_LINES = 0.9;

/** The places of the columns of numbers that are not the rows' dates or their index. */
function valuePlaces(table: Table): Set<number> {
  const dates = withDates(table, 'day-first')?.columns[0];
  const labelsRows = ({ name, values }: Column, place: number): boolean =>
    values === dates?.values ||
    /^(?:year|month|day)$/.test(wordsOf(name)) ||
    (place === 0 && !name && table.columns.length > 1 && values[1] - values[0] === 1);
  const places = table.columns.flatMap((column, place) =>
    isNumeric(column) && !labelsRows(column, place) ? place : [],
  );
  return new Set(places);
}

/** `placeOf` gives a cell's column, or undefined for one that holds no values. */
function pickOnLine(
  line: string,
  extents: Extent[],
  delimiter: string,
  placeOf: (cell: number, text: string) => number | undefined,
): LinePick {
  const cells = cellExtents(line, delimiter).flatMap((extent, cell) => {
    const place = placeOf(cell, line.slice(extent.start, extent.end));
    return place === undefined ? [] : [{ ...extent, place }];
  });
  const picked = extents.flatMap((selected) => {
    const taken = cells.filter((cell) => takes(selected, cell));
    if (taken.length) return taken;
    // A narrow box holds half of no cell, and means the one that it holds most of.
    const touched = cells.filter((cell) => overlapOf(selected, cell) > 0);
    return touched.sort((a, b) => overlapOf(selected, b) - overlapOf(selected, a)).slice(0, 1);
  });
  const isWhole = extents.some(({ start, end }) => start === 0 && end === line.length);
  return { places: [...new Set(picked.map(({ place }) => place))], isWhole };
}

/** The columns that a box or a column of cursors means. */
function columnsOfBox(picks: LinePick[]): Set<number> {
  const votes = new Map<number, number>();
  for (const place of picks.flatMap(({ places }) => places)) votes.set(place, (votes.get(place) ?? 0) + 1);
  const most = Math.max(...votes.values());
  const voters = picks.filter(({ places }) => places.length).length;
  if (2 * most <= voters) {
    refuse(
      'ambiguous',
      'The selection falls in different columns from line to line. Select the column’s name in the header instead.',
    );
  }
  const least = Math.min(most, LEAST_SHARE_OF_LINES * voters);
  return new Set([...votes.keys()].filter((place) => (votes.get(place) ?? 0) >= least));
}

/** `mark` says that the user chose these columns, and did not merely take them along with whole rows. */
function withColumns(table: Table, values: Set<number>, chosen: Set<number>, mark: boolean): Table {
  const columns = table.columns.flatMap((column, place) => {
    if (!values.has(place)) return [column];
    if (!chosen.has(place)) return [];
    return [mark || values.size === 1 ? { ...column, selected: true } : column];
  });
  return { ...table, columns, header: undefined };
}

/** A range over several lines can start and end in the middle of one, and leaves out the rest of those rows. */
function withoutUnpicked(table: Table, values: Set<number>, picks: Map<number, LinePick>): Table {
  const partial = [...picks].filter(([, { isWhole }]) => !isWhole);
  const columns = table.columns.map((column, place) => {
    const unpicked = partial.filter(([, { places }]) => values.has(place) && !places.includes(place));
    if (!unpicked.length) return column;
    const masked = column.values.slice();
    for (const [row] of unpicked) masked[row] = NaN;
    return { ...column, values: masked };
  });
  return { ...table, columns };
}

function partOfRows(table: Table, values: Set<number>, picks: Map<number, LinePick>, spansLines: boolean): Table {
  const all = [...picks.values()];
  const isRows = spansLines || all.every(({ isWhole }) => isWhole);
  const part = isRows
    ? withColumns(withoutUnpicked(table, values, picks), values, values, false)
    : withColumns(table, values, columnsOfBox(all), true);
  const rows = [...picks].filter(([, { places }]) => !isRows || places.length).map(([row]) => row);
  const lines = new Set(rows.map((row) => table.lines?.[row]));
  const problems = table.problems?.filter(({ line }) => lines.has(line ?? 0));
  return takeRows({ ...part, problems, leftOut: {} }, rows);
}

/** R's header is a cell short and NumPy's a cell long, so a name that is not in its own place is looked for. */
function placeOfHeading({ columns, header }: Table, cell: number, text: string): number {
  const name = text.trim().replace(/^"(.*)"$/, '$1');
  if (header?.rows !== 1 || columns[cell]?.name === name) return cell;
  const found = columns.findIndex((column) => column.name === name);
  return found < 0 ? cell : found;
}

/**
 * Names that are selected in the header mean their whole columns. `spansLines` says that a range runs from one line
 * to another, as a block of rows does. Undefined when the selection holds neither a name nor two rows of this table.
 */
export function partOfTable(
  table: Table,
  lines: string[],
  extents: Map<number, Extent[]>,
  spansLines: boolean,
): Table | undefined {
  const { header, delimiter = ',' } = table;
  const values = valuePlaces(table);
  const ifValues = (place: number): number | undefined => (values.has(place) ? place : undefined);
  const picks = new Map<number, LinePick>();
  table.lines?.forEach((line, row) => {
    const selected = extents.get(line - 1);
    if (selected) picks.set(row, pickOnLine(lines[line - 1], selected, delimiter, ifValues));
  });
  if (picks.size > 1) {
    const hasValues = [...picks.values()].some(({ places }) => places.length);
    if (!hasValues && !spansLines) refuse('no-returns', 'The selection holds only dates or names. Select numbers.');
    // The numbers of a row whose quoted cell has line breaks stand on a later line.
    if (!hasValues) return undefined;
    return partOfRows(table, values, picks, spansLines);
  }
  if (picks.size || !header) return undefined;
  const headings = Array.from({ length: header.rows }, (_, level) => header.line - 1 + level).flatMap((line) => {
    const selected = extents.get(line);
    const placeOf = (cell: number, text: string): number | undefined => ifValues(placeOfHeading(table, cell, text));
    return selected ? [pickOnLine(lines[line], selected, delimiter, placeOf)] : [];
  });
  const chosen = new Set(headings.flatMap(({ places }) => places));
  const isWholeHeader = headings.some(({ isWhole }) => isWhole);
  return chosen.size ? withColumns(table, values, chosen, !isWholeHeader) : undefined;
}
