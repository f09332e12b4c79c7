// Takes the rows under a header one by one, and knows blank rows, totals, footnotes and where the next table starts.
import { floats, oneThread, type Work } from '../../core/work';
import { cellWriter, writeTime, type Cell } from './cells';
import { findLayout, SAMPLE_ROWS, type Layout } from './layout';
import { cellType, filledCells, isData, textOf } from './layout/cell-types';
import { withoutRemarks } from './layout/remarks';
import { groupMarksOf, type GroupMarks } from './numbers';
import { addProblem, enforceSize, takeRows, type Column, type Problem, type Table } from './table';

export interface TableBuilder {
  /** Every column's numbers, one column after another, `capacity` slots each. */
  matrix: Float64Array;
  /** False when the row belongs to the next table. */
  add(slot: number, cells: Cell[]): boolean;
  /** For a row whose other numbers are already in the matrix. */
  addLeading(slot: number, cells: Cell[]): void;
  /** The same, where the only leading cell is a time. */
  addDated(slot: number, clock: number): void;
  /** `firstLine` is the line of slot 0 in a text file. */
  finish(firstLine?: number): Table;
}

/** The last four are the causes under which rows are left out. */
type RowKind = 'data' | 'blank' | 'next table' | 'totals' | 'notes' | 'repeated headers' | 'too many cells';

export const MOST_TABLES = 12;
const TOTAL =
  /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|mean|average|avg|median|std|stdev|min|max|count)\b[\s:.]*$/i;

/** In a column of names, `mean` or `max` may name a variant. */
function isTotal({ names, types, own }: Layout, cells: Cell[]): boolean {
  const first = own?.[0] ?? 0;
  const label = cells[first];
  if (typeof label !== 'string' || !TOTAL.test(label.trim())) return false;
  return types[first] !== 'text' || (names.length > 1 && /total/i.test(label));
}

/** `afterBreak` says that a blank row or a note came just before. */
function rowClassifier(layout: Layout, header: Cell[] | undefined): (cells: Cell[], afterBreak: boolean) => RowKind {
  const { names, types, own } = layout;
  const first = own?.[0] ?? 0;
  const dataColumns = [...types.keys()].filter((column) => isData(types[column]));
  const ownOrNamed = own && [...new Set([...own, ...[...names.keys()].filter((column) => names[column])])];
  return (cells, afterBreak) => {
    const filled = filledCells(ownOrNamed?.map((column) => cells[column]) ?? cells);
    // With one column and no dates, a blank line may be a missing cell; it changes no figure either way.
    if (!filled) return 'blank';
    if (isTotal(layout, cells)) return 'totals';
    const found = dataColumns.map((column) => cellType(cells[column]));
    if (names.length > 1 && !found.some(isData)) {
      const startsWithWords = cellType(cells[first]) === 'text' && types[first] !== 'text';
      if (filled === 1 && (startsWithWords || cells.length === 1)) return 'notes';
      const repeatsHeader = header?.every((name, column) => textOf(name) === textOf(cells[column]));
      if (repeatsHeader && !afterBreak) return 'repeated headers';
      if (afterBreak && filled > 1 && found.includes('text')) return 'next table';
    }
    // Words after the last column are a remark. A number there shows that a stray delimiter has shifted the cells.
    const extra = cells.slice(names.length);
    const isShifted = extra.map(cellType).some(isData) || (filledCells(extra) > 0 && found.includes('text'));
    return isShifted ? 'too many cells' : 'data';
  };
}

function countingFrom(first: number, length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = first + at;
  return numbers;
}

/** Where no slot was passed over, the columns are cut short in place. */
function takeSlots(table: Table, slots: Int32Array): Table {
  const rows = slots.length;
  if (rows && slots[rows - 1] !== rows - 1) return takeRows(table, [...slots]);
  if (rows === table.rows) return table;
  const columns = table.columns.map(({ values, times, ...rest }) => ({
    values: values.subarray(0, rows),
    times: times?.subarray(0, rows),
    ...rest,
  }));
  return { ...table, rows, columns, lines: table.lines?.subarray(0, rows) };
}

export function tableBuilder(
  layout: Layout,
  header: Cell[] | undefined,
  capacity: number,
  groups: GroupMarks,
  work: Work,
): TableBuilder {
  const { names } = layout;
  enforceSize(capacity, names.length);
  const matrix = floats(work, capacity * names.length);
  const columns: Column[] = names.map((name, column) => ({
    name,
    values: matrix.subarray(column * capacity, (column + 1) * capacity),
  }));
  const writer = cellWriter(groups);
  const kindOf = rowClassifier(layout, header);
  const slots = new Int32Array(capacity);
  const leftOut: Record<string, number> = {};
  const misshapen: [slot: number, cells: number][] = [];
  let rows = 0;
  let afterBreak = false;

  function leaveOut(cause: RowKind): void {
    leftOut[cause] = (leftOut[cause] ?? 0) + 1;
  }

  function keep(slot: number, cells: Cell[], width: number): void {
    for (let column = 0; column < width; column++) writer.write(columns[column], slot, cells[column]);
    slots[rows++] = slot;
    afterBreak = false;
  }

  return {
    matrix,
    addLeading(slot, cells) {
      if (isTotal(layout, cells)) leaveOut('totals');
      else keep(slot, cells, cells.length);
    },
    addDated(slot, clock) {
      writeTime(columns[0], slot, clock);
      slots[rows++] = slot;
      afterBreak = false;
    },
    add(slot, cells) {
      const kind = kindOf(cells, afterBreak);
      if (kind === 'next table') return false;
      if (kind === 'data') keep(slot, cells, names.length);
      else if (kind !== 'blank') leaveOut(kind);
      if (kind === 'blank' || kind === 'notes') afterBreak = true;
      if (kind === 'too many cells') misshapen.push([slot, cells.length]);
      return true;
    },
    finish(firstLine) {
      writer.finish();
      const problems: Problem[] = [];
      const lines = firstLine === undefined ? undefined : countingFrom(firstLine, capacity);
      for (const [slot, cells] of misshapen) {
        const message = `This row has ${cells} cells and the table ${names.length}, so it is left out.`;
        addProblem(problems, { lines }, slot, message);
      }
      const table: Table = { columns, rows: capacity, lines, leftOut, problems };
      return withoutRemarks(takeSlots(table, slots.subarray(0, rows)));
    },
  };
}

/** The tables in a grid of cells, such as a sheet. `sourceBytes` is as for `enforceSize`. */
export function tablesOfGrid(grid: Cell[][], sourceBytes?: number): Table[] {
  const tables: Table[] = [];
  let rest = grid;
  while (tables.length < MOST_TABLES) {
    const layout = findLayout(rest.slice(0, SAMPLE_ROWS));
    if (!layout) break;
    const body = rest.slice(layout.start);
    enforceSize(body.length, layout.names.length, sourceBytes);
    const builder = tableBuilder(layout, rest[layout.headerRows[0]], body.length, groupMarksOf(body, ','), oneThread);
    const end = body.findIndex((cells, slot) => !builder.add(slot, cells));
    tables.push(builder.finish());
    rest = end > 0 ? body.slice(end) : [];
  }
  return tables;
}
