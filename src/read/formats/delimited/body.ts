// The rows of a table. Rows of plain numbers are read from bytes, on all threads; the others are split as text.
import { integers, type Work } from '../../../core/work';
import { tableBuilder, type TableBuilder } from '../../table/builder';
import { plainTime } from '../../table/dates';
import { cutOffAt, enforceSize, type Table } from '../../table/table';
import { hasOddQuotes, splitLine } from './dialect';
import { lineAt, windowsFrom, type Lines, type LineWindow } from './line-windows';
import { numberRowsLoop, type NumberRowsJob } from './number-rows';
import { recordJoiner, refuseUnclosedQuote } from './records';
import type { Place, TableTop } from './top';

export interface Body {
  table: Table;
  /** Where another table follows. */
  next?: Place;
}

type RowShape = Pick<NumberRowsJob, 'delimiter' | 'decimalMark' | 'leading' | 'width' | 'matrix' | 'capacity'>;

const BYTES_A_PART = 250_000;
const ROWS_BETWEEN_STEPS = 50_000;
/** Matches no byte. */
const NO_MARK = -1;

/** Where either mark may group thousands, or the comma is taken, numbers with a mark are left to be read as text. */
function decimalMarkOf({ groups, delimiter }: TableTop): number {
  if (groups === ',') return '.'.charCodeAt(0);
  return groups === '.' && delimiter !== ',' ? ','.charCodeAt(0) : NO_MARK;
}

/** Fills the matrix with the window's plain rows, and gives for each line where its leading cells end, or -1. */
function readNumberRows(window: LineWindow, shape: RowShape, firstSlot: number, work: Work): Int32Array {
  const lines = window.starts.length - 1;
  const starts = integers(work, lines + 1);
  starts.set(window.starts);
  const leadingEnds = integers(work, lines);
  const linesAPart = Math.ceil((BYTES_A_PART * lines) / starts[lines]);
  const job = { ...shape, bytes: window.bytes, starts, linesAPart, firstSlot, leadingEnds };
  work.spread(numberRowsLoop, job, Math.ceil(lines / linesAPart));
  return leadingEnds;
}

/** Adds the dates and names before a row's numbers. False when a quote makes them other cells than was assumed. */
function leadingCellsAdder(
  builder: TableBuilder,
  leading: number,
  delimiter: string,
): (slot: number, bytes: Buffer, start: number, end: number) => boolean {
  return (slot, bytes, start, end) => {
    const clock = leading === 1 ? plainTime(bytes, start, end) : NaN;
    if (!Number.isNaN(clock)) {
      builder.addDated(slot, clock);
      return true;
    }
    const text = leading ? bytes.toString('utf8', start, end) : '';
    const cells = leading ? splitLine(text, delimiter) : [];
    if (cells.length !== leading || hasOddQuotes(text)) return false;
    builder.addLeading(slot, cells);
    return true;
  };
}

/** Undefined when the body has more lines than `capacity`. */
export function readBody(file: Lines, top: TableTop, capacity: number, work: Work): Body | undefined {
  const { layout, delimiter, body, headerLine } = top;
  const width = layout.names.length;
  enforceSize(capacity, width, file.input.size);
  const builder = tableBuilder(layout, top.header, capacity, top.groups, work);
  const leading = layout.types.findLastIndex((type) => type === 'date' || type === 'text') + 1;
  const marks = { delimiter: delimiter.charCodeAt(0) || NO_MARK, decimalMark: decimalMarkOf(top) };
  const shape: RowShape = { ...marks, leading, width, capacity, matrix: builder.matrix };
  const addLeadingCells = leadingCellsAdder(builder, leading, delimiter);
  const header = headerLine === undefined ? undefined : { line: headerLine, rows: layout.headerRows.length };
  const finish = (openEnded: boolean): Table => ({ header, delimiter, openEnded, ...builder.finish(body.line) });
  const joiner = recordJoiner(delimiter);
  let openEnded = false;
  let slot = 0;
  /** The slot of the line on which the record in hand starts. */
  let opening = 0;
  for (const window of windowsFrom(file, body.position)) {
    const { bytes, starts } = window;
    const lines = starts.length - 1;
    if (slot + lines > capacity) return undefined;
    openEnded = window.openEnded;
    const leadingEnds = readNumberRows(window, shape, slot, work);
    for (let line = 0; line < lines; line++, slot++) {
      if ((slot + 1) % ROWS_BETWEEN_STEPS === 0) work.step('Reading');
      if (!joiner.isOpen()) {
        opening = slot;
        if (leadingEnds[line] >= 0 && addLeadingCells(slot, bytes, starts[line], leadingEnds[line])) continue;
      }
      const record = joiner.join(lineAt(window, line));
      if (record === undefined) continue;
      const cells = splitLine(record, delimiter);
      const stopsShort = openEnded && line === lines - 1 && slot > 0 && cells.length < width;
      // A short last line that starts with words is a footnote.
      if (stopsShort && /^"?[-\d]/.test(record)) return { table: cutOffAt(finish(false), body.line + slot) };
      if (!builder.add(opening, cells))
        return { table: finish(false), next: { position: window.position + starts[line], line: body.line + slot } };
    }
  }
  return joiner.isOpen() ? refuseUnclosedQuote(body.line + opening) : { table: finish(openEnded) };
}
