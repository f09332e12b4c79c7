// Takes the rows under a header one by one, and knows blank rows, totals, footnotes and where the next table starts.
import { floats, oneThread, type Work } from '../../core/work';
import { cellWriter, writeTime, type Cell } from './cells';
import { cellType, filledCells, findLayout, SAMPLE_ROWS, textOf, type Layout } from './layout';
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

export const MOST_TABLES = 12;
const TOTAL =
  /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|mean|average|avg|median|std|stdev|min|max|count)\b[\s:.]*$/i;

function countingFrom(first: number, length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = first + at;
  return numbers;
}

export function tableBuilder(
  layout: Layout,
  header: Cell[] | undefined,
  capacity: number,
  groups: GroupMarks,
  work: Work,
): TableBuilder {
  const { names, types } = layout;
  enforceSize(capacity, names.length);
  const matrix = floats(work, capacity * names.length);
  const columns: Column[] = names.map((name, column) => ({
    name,
    values: matrix.subarray(column * capacity, (column + 1) * capacity),
  }));
  const writer = cellWriter(groups);
  const slots = new Int32Array(capacity);
  const leftOut: Record<string, number> = {};
  const misshapen: [slot: number, cells: number][] = [];
  const dataColumns = [...types.keys()].filter((column) => types[column] === 'number' || types[column] === 'date');
  let rows = 0;
  let afterBreak = false;
  const skip = (cause: string): true => {
    leftOut[cause] = (leftOut[cause] ?? 0) + 1;
    return true;
  };
  const keep = (slot: number, cells: Cell[], width: number): true => {
    const first = cells[0];
    if (
      typeof first === 'string' &&
      names.length > 1 &&
      TOTAL.test(first) &&
      (types[0] !== 'text' || /total/i.test(first))
    )
      return skip('totals');
    for (let column = 0; column < width; column++) writer.write(columns[column], slot, cells[column]);
    slots[rows++] = slot;
    afterBreak = false;
    return true;
  };
  return {
    matrix,
    addLeading: (slot, cells) => void keep(slot, cells, cells.length),
    addDated(slot, clock) {
      writeTime(columns[0], slot, clock);
      slots[rows++] = slot;
      afterBreak = false;
    },
    add(slot, cells) {
      const filled = filledCells(cells);
      // With one column and no dates, a blank line may be a missing cell; it changes no figure either way.
      if (!filled) return (afterBreak = true);
      const found = dataColumns.map((column) => cellType(cells[column]));
      const wordy = cellType(cells[0]) === 'text' && types[0] !== 'text';
      if (wordy && TOTAL.test(textOf(cells[0]))) return skip('totals');
      if (names.length > 1 && !found.includes('number') && !found.includes('date')) {
        const words = found.filter((type) => type === 'text').length;
        if (filled === 1 && (wordy || cells.length === 1)) return (afterBreak = skip('notes'));
        if (!afterBreak && header?.every((name, column) => textOf(name) === textOf(cells[column])))
          return skip('repeated headers');
        if (words && afterBreak && filled > 1) return false;
      }
      if (cells.length > names.length && filledCells(cells.slice(names.length))) {
        misshapen.push([slot, cells.length]);
        return skip('too many cells');
      }
      return keep(slot, cells, names.length);
    },
    finish(firstLine) {
      writer.finish();
      const kept = slots.subarray(0, rows);
      const problems: Problem[] = [];
      const lines = firstLine === undefined ? undefined : countingFrom(firstLine, capacity);
      for (const [slot, cells] of misshapen) {
        addProblem(
          problems,
          { lines },
          slot,
          `This row has ${cells} cells and the table ${names.length}, so it is left out.`,
        );
      }
      const table: Table = { columns, rows: capacity, lines, leftOut, problems };
      if (rows && kept[rows - 1] !== rows - 1) return takeRows(table, [...kept]);
      if (rows === capacity) return table;
      const cut = columns.map(({ values, times, ...rest }) => ({
        values: values.subarray(0, rows),
        times: times?.subarray(0, rows),
        ...rest,
      }));
      return { ...table, rows, columns: cut, lines: lines?.subarray(0, rows) };
    },
  };
}

/** The tables in a grid of cells, such as a sheet. */
export function tablesOfGrid(grid: Cell[][]): Table[] {
  const tables: Table[] = [];
  for (let rest = grid; tables.length < MOST_TABLES;) {
    const layout = findLayout(rest.slice(0, SAMPLE_ROWS));
    if (!layout) break;
    const body = rest.slice(layout.start);
    const builder = tableBuilder(layout, rest[layout.headerRows[0]], body.length, groupMarksOf(body, ','), oneThread);
    const end = body.findIndex((cells, slot) => !builder.add(slot, cells));
    tables.push(builder.finish());
    rest = end > 0 ? body.slice(end) : [];
  }
  return tables;
}
