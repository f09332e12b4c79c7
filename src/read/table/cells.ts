import { ontoOneClock } from './dates/calendar';
import { parseIsoDate } from './dates/iso';
import { isMissing, parseNumber, type GroupMarks } from './numbers';
import type { Column } from './table';

/** Whatever a container's library gives for a cell. */
export type Cell = unknown;

/** The text of a cell that holds a list or an object. */
export const NESTED = '(nested)';

export interface CellWriter {
  write(column: Column, row: number, cell: Cell): void;
  finish(): void;
}

export function writeTime(column: Column, row: number, clock: number): void {
  column.values[row] = NaN;
  (column.times ??= new Float64Array(column.values.length).fill(NaN))[row] = clock;
}

/** A run's 32 hexadecimal digits can happen to spell a number. */
const isRunId = (text: string): boolean => text.length === 32 && /^[\da-f]+$/.test(text);

/** Sorts cells into a column's numbers, times and text. */
export function cellWriter(groups: GroupMarks): CellWriter {
  const offsets = new Map<Column, Int32Array>();
  const setTime = (column: Column, row: number, clock: number, offset: number): void => {
    writeTime(column, row, clock);
    if (!offset) return;
    const known = offsets.get(column) ?? new Int32Array(column.values.length);
    known[row] = offset;
    offsets.set(column, known);
  };
  const writeText = (column: Column, row: number, text: string): void => {
    if (isMissing(text)) return;
    const stamp = parseIsoDate(text);
    if (stamp) return setTime(column, row, stamp.clock, stamp.offset);
    const value = isRunId(text) ? NaN : parseNumber(text, groups);
    column.values[row] = value;
    if (Number.isNaN(value)) (column.text ??= [])[row] = text;
    else if (value && text.includes('%')) column.percentSigns = (column.percentSigns ?? 0) + 1;
  };
  return {
    write(column, row, cell) {
      column.values[row] = NaN;
      if (typeof cell === 'string') writeText(column, row, cell.trim());
      else if (typeof cell === 'bigint' || Number.isFinite(cell)) column.values[row] = Number(cell);
      else if (cell instanceof Date) setTime(column, row, cell.getTime(), 0);
      else if (cell != null) writeText(column, row, typeof cell === 'object' ? NESTED : String(cell));
    },
    finish() {
      for (const [{ times }, known] of offsets) if (times) ontoOneClock(times, known);
    },
  };
}
