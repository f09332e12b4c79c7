import { enforceLimit, LIMITS } from '../../../core/limits';
import { refuse } from '../../../core/refusal';
import { integers, type Work } from '../../../core/work';
import type { Input } from '../../input';
import { MOST_TABLES, tableBuilder } from '../../table/builder';
import { plainTime } from '../../table/dates';
import { findLayout, SAMPLE_ROWS, type Layout } from '../../table/layout';
import { groupMarksOf, type GroupMarks } from '../../table/numbers';
import { cutOffAt, enforceSize, type Table } from '../../table/table';
import { endsInsideQuotes, findDelimiter, hasOddQuotes, splitLine } from './dialect';
import { lineAt, linesOf, wholeLines, windowsFrom, type Lines, type LineWindow } from './line-windows';
import { numberRowsLoop } from './number-rows';

/** A place in the file; lines count from 1. */
interface Place {
  position: number;
  line: number;
}

interface Head {
  layout: Layout;
  header: string[] | undefined;
  headerLine: number | undefined;
  delimiter: string;
  groups: GroupMarks;
  body: Place;
  /** The mean length of the first lines of the body. */
  lineBytes: number;
}

interface Body {
  table: Table;
  next?: Place;
}

const SAMPLE_BYTES = 400_000;
const COUNTED_BYTES = 2 ** 20;
const BYTES_A_PART = 250_000;

export function read(input: Input, work: Work): Table[] {
  enforceLimit('textBytes', input.size);
  const file = linesOf(input, work);
  const tables: Table[] = [];
  let place: Place | undefined = { position: 0, line: 1 };
  while (place && tables.length < MOST_TABLES) {
    const head = findHead(file, place);
    if (!head) break;
    // Room for an estimate of the lines spares reading a large file twice, and room that is not used costs no memory.
    const { position } = head.body;
    const estimate = Math.ceil((1.2 * (input.size - position)) / head.lineBytes);
    const guess = input.size > COUNTED_BYTES && estimate * head.layout.names.length < LIMITS.cells.most;
    const body: Body | undefined =
      (guess ? readBody(file, head, estimate, work) : undefined) ??
      readBody(file, head, countLines(file, position), work);
    if (!body) refuse('unreadable', 'The file grew while it was read. Try again once it is written.');
    tables.push(body.table);
    place = body.next;
  }
  return tables;
}

export function readHead(start: Input, work: Work): Table[] {
  return read(wholeLines(start), work);
}

/** Joins the lines of a record whose quoted cell holds line breaks. Gives undefined until the record is whole. */
function recordJoiner(delimiter: string): { join(line: string): string | undefined; open(): boolean } {
  let pending: string | undefined;
  return {
    open: () => pending !== undefined,
    join(line) {
      const whole = pending === undefined ? !endsInsideQuotes(line, delimiter) : hasOddQuotes(line);
      const record = pending === undefined ? line : `${pending}\n${line}`;
      enforceLimit('lineBytes', record.length);
      pending = whole ? undefined : record;
      return whole ? record : undefined;
    },
  };
}

function* rowsFrom(window: LineWindow, first: number, delimiter: string): Generator<string[]> {
  const { starts } = window;
  for (let line = first; line + 1 < starts.length && starts[line] - starts[0] < 10 * SAMPLE_BYTES; line++)
    yield splitLine(lineAt(window, line), delimiter);
}

function findHead(file: Lines, from: Place): Head | null {
  const [window] = windowsFrom(file, from.position);
  if (!window) return null;
  const { starts } = window;
  const lines: string[] = [];
  // Long preambles and blank lines use up no sample: it is full once enough lines hold digits.
  for (let numeric = 0; lines.length < Math.min(starts.length - 1, 1000) && numeric < SAMPLE_ROWS;) {
    if (numeric > 8 && starts[lines.length] - starts[0] > SAMPLE_BYTES) break;
    lines.push(lineAt(window, lines.length));
    numeric += +/^[^#].*\d|^\d/.test(lines[lines.length - 1]);
  }
  const delimiter = findDelimiter(lines.filter((line, at) => /\d/.test(line) || at === 0));
  const joiner = recordJoiner(delimiter);
  const records: { cells: string[]; line: number }[] = [];
  let opening = 0;
  lines.forEach((text, line) => {
    if (!joiner.open()) opening = line;
    const record = joiner.join(text);
    if (record !== undefined) records.push({ cells: splitLine(record, delimiter), line: opening });
  });
  const layout = findLayout(records.map(({ cells }) => cells));
  if (!layout) return joiner.open() ? unclosedQuote(from.line + opening) : null;
  const first = records[layout.start].line;
  const header = records[layout.headerRows[0]];
  return {
    layout,
    delimiter,
    header: header?.cells,
    headerLine: header && from.line + header.line,
    groups: groupMarksOf(rowsFrom(window, first, delimiter), delimiter === ';' ? ',.' : ','),
    lineBytes: (starts[starts.length - 1] - starts[first]) / (starts.length - 1 - first),
    body: { position: window.position + starts[first], line: from.line + first },
  };
}

function unclosedQuote(line: number): never {
  return refuse(
    'unreadable',
    `The quote that opens on line ${line} never closes. Close it, or save the file again if it is cut off.`,
  );
}

function countLines(file: Lines, from: number): number {
  let lines = 0;
  for (const { starts } of windowsFrom(file, from)) lines += starts.length - 1;
  return lines;
}

/** Undefined when the body has more lines than `capacity`. */
function readBody(file: Lines, head: Head, capacity: number, work: Work): Body | undefined {
  const { layout, delimiter, groups, body } = head;
  enforceSize(capacity, layout.names.length, file.input.size);
  const builder = tableBuilder(layout, head.header, capacity, groups, work);
  const width = layout.names.length;
  const leading = layout.types.findLastIndex((type) => type === 'date' || type === 'text') + 1;
  const joiner = recordJoiner(delimiter);
  let openEnded = false;
  const finish = (next?: Place): Body => {
    const header =
      head.headerLine === undefined ? undefined : { line: head.headerLine, rows: layout.headerRows.length };
    return { table: { header, delimiter, openEnded: openEnded && !next, ...builder.finish(body.line) }, next };
  };
  let [slot, opening] = [0, 0];
  for (const window of windowsFrom(file, body.position)) {
    const lines = window.starts.length - 1;
    if (slot + lines > capacity) return undefined;
    openEnded = window.openEnded;
    const [starts, leadingEnds] = [integers(work, window.starts.length), integers(work, lines)];
    starts.set(window.starts);
    const linesAPart = Math.ceil((BYTES_A_PART * lines) / starts[lines]);
    const decimalMark =
      groups === ',.' || (delimiter === ',' && groups === '.') ? -1 : (groups === ',' ? '.' : ',').charCodeAt(0);
    const job = {
      bytes: window.bytes,
      starts,
      linesAPart,
      delimiter: delimiter.charCodeAt(0) || -1,
      decimalMark,
      leading,
      width,
      matrix: builder.matrix,
      capacity,
      firstSlot: slot,
      leadingEnds,
    };
    work.spread(numberRowsLoop, job, Math.ceil(lines / linesAPart));
    for (let line = 0; line < lines; line++, slot++) {
      if (slot % 50_000 === 49_999) work.step('Reading');
      if (!joiner.open()) opening = slot;
      if (leadingEnds[line] >= 0 && !joiner.open()) {
        const clock = leading === 1 ? plainTime(window.bytes, starts[line], leadingEnds[line]) : NaN;
        if (!Number.isNaN(clock)) {
          builder.addDated(slot, clock);
          continue;
        }
        const text = leading ? window.bytes.toString('utf8', starts[line], leadingEnds[line]) : '';
        const cells = leading ? splitLine(text, delimiter) : [];
        if (cells.length === leading && !hasOddQuotes(text)) {
          builder.addLeading(slot, cells);
          continue;
        }
      }
      const record = joiner.join(lineAt(window, line));
      if (record === undefined) continue;
      const cells = splitLine(record, delimiter);
      if (openEnded && line === lines - 1 && slot > 0 && cells.length < width && /^"?[-\d]/.test(record)) {
        return { table: cutOffAt(finish().table, body.line + slot) };
      }
      if (!builder.add(opening, cells))
        return finish({ position: window.position + starts[line], line: body.line + slot });
    }
  }
  return joiner.open() ? unclosedQuote(body.line + opening) : finish();
}
