// Text with a row a line: CSV and its relatives. A file may hold several tables, one after another.
import { enforceLimit, LIMITS } from '../../../core/limits';
import { refuse } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import type { Input } from '../../input';
import { MOST_TABLES } from '../../table/builder';
import type { Table } from '../../table/table';
import { readBody, type Body } from './body';
import { linesOf, wholeLines, windowsFrom, type Lines } from './line-windows';
import { findTop, type Place, type TableTop } from './top';

/** The lines of a smaller file are counted, and those of a larger one estimated, with this much to spare. */
const COUNTED_BYTES = 2 ** 20;
const SPARE_LINES = 1.2;

function countLines(file: Lines, from: number): number {
  let lines = 0;
  for (const { starts } of windowsFrom(file, from)) lines += starts.length - 1;
  return lines;
}

/** Room for an estimate of the lines spares reading a large file twice, and room that is not used costs no memory. */
function readTable(file: Lines, top: TableTop, work: Work): Body {
  const { size } = file.input;
  const estimate = Math.ceil((SPARE_LINES * (size - top.body.position)) / top.lineBytes);
  const mayEstimate = size > COUNTED_BYTES && estimate * top.layout.names.length < LIMITS.cells.most;
  return (
    (mayEstimate ? readBody(file, top, estimate, work) : undefined) ??
    readBody(file, top, countLines(file, top.body.position), work) ??
    refuse('unreadable', 'The file grew while it was read. Try again once it is written.')
  );
}

export function read(input: Input, work: Work): Table[] {
  enforceLimit('textBytes', input.size);
  const file = linesOf(input, work);
  const tables: Table[] = [];
  let place: Place | undefined = { position: 0, line: 1 };
  while (place && tables.length < MOST_TABLES) {
    const top = findTop(file, place);
    if (!top) break;
    const { table, next } = readTable(file, top, work);
    tables.push(table);
    place = next;
  }
  return tables;
}

export function readHead(start: Input, work: Work): Table[] {
  return read(wholeLines(start), work);
}
