import { enforceLimit, LIMITS } from '../../stats/limits';
import { refuse } from '../../stats/refusal';
import { integers, type Work } from '../../stats/work';
import { endsInsideQuotes, findDelimiter, hasOddQuotes, splitLine } from '../delimited/dialect';
import { lineAt, lineWindows, textAt, type LineWindow } from '../delimited/line-windows';
import { lineBreakOf, numberRowsKernel } from '../delimited/number-rows';
import { bytesAt, type Input } from '../input';
import { findLayout, SAMPLE_ROWS, type Layout } from '../layout';
import { groupMarksOf, type GroupMarks } from '../numbers';
import type { Table } from '../table';
import { MOST_TABLES, tableBuilder } from '../table-builder';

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

type Windows = (from: number) => Generator<LineWindow>;

const SAMPLE_BYTES = 400_000;
const COUNTED_BYTES = 2 ** 20;
const BYTES_A_PART = 250_000;

export function read(input: Input, work: Work): Table[] {
  enforceLimit('textBytes', input.size);
  const start = bytesAt(input, 0, 2 ** 20);
  if (start.subarray(0, 8192).includes(0)) {
    refuse('unreadable', 'This is not UTF-8 text: it is binary, or saved as UTF-16. Save it as a UTF-8 CSV.');
  }
  const lineBreak = lineBreakOf(start);
  const windows = lineWindows(input, lineBreak, work);
  const openEnded = ![10, 13].includes(bytesAt(input, Math.max(0, input.size - 1), 1)[0]);
  const tables: Table[] = [];
  let place: Place | undefined = { position: start.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0, line: 1 };
  while (place && tables.length < MOST_TABLES) {
    const head = readHead(windows, place);
    if (!head) break;
    // Room for an estimate of the lines spares reading a large file twice, and room that is not used costs no memory.
    const { position } = head.body;
    const estimate = Math.ceil((1.2 * (input.size - position)) / head.lineBytes);
    const guess = input.size > COUNTED_BYTES && estimate * head.layout.names.length < LIMITS.cells.most;
    const body: Body | undefined =
      (guess ? readBody(windows, head, estimate, openEnded, work) : undefined) ??
      readBody(windows, head, countLines(windows, position), openEnded, work);
    if (!body) refuse('unreadable', 'The file grew while it was read. Try again once it is written.');
    tables.push(body.table);
    place = body.next;
  }
  return tables;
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

function readHead(windows: Windows, from: Place): Head | null {
  const [window] = windows(from.position);
  if (!window) return null;
  const { starts } = window;
  const lines: string[] = [];
  // Long preambles and blank lines use up no sample: it is full once enough lines hold digits.
  for (let numeric = 0; lines.length < Math.min(starts.length - 1, 1000) && numeric < SAMPLE_ROWS;) {
    if (numeric > 8 && starts[lines.length] - starts[0] > SAMPLE_BYTES) break;
    lines.push(lineAt(window, lines.length));
    numeric += +/^[^#].*\d|^\d/.test(lines[lines.length - 1]);
  }
  const delimiter = findDelimiter(lines.filter((line) => /\d/.test(line) || line === lines[0]));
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
  function* rows(): Generator<string[]> {
    for (let line = first; line + 1 < starts.length && starts[line] - starts[0] < 10 * SAMPLE_BYTES; line++) {
      yield splitLine(lineAt(window, line), delimiter);
    }
  }
  const header = records[layout.headerRows[0]];
  return {
    layout,
    delimiter,
    header: header?.cells,
    headerLine: header && from.line + header.line,
    groups: groupMarksOf(rows(), delimiter === ';' ? ',.' : ','),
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

function countLines(windows: Windows, from: number): number {
  let lines = 0;
  for (const { starts } of windows(from)) lines += starts.length - 1;
  return lines;
}

/** Undefined when the body has more lines than `capacity`. */
function readBody(windows: Windows, head: Head, capacity: number, openEnded: boolean, work: Work): Body | undefined {
  const { layout, delimiter, groups, body } = head;
  const builder = tableBuilder(layout, head.header, capacity, groups, work);
  const width = layout.names.length;
  const leading = layout.types.findLastIndex((type) => type === 'date' || type === 'text') + 1;
  const joiner = recordJoiner(delimiter);
  const finish = (next?: Place): Body => {
    const header =
      head.headerLine === undefined ? undefined : { line: head.headerLine, rows: layout.headerRows.length };
    return { table: { ...builder.finish(body.line), header, delimiter, openEnded: openEnded && !next }, next };
  };
  let [slot, opening] = [0, 0];
  for (const window of windows(body.position)) {
    const lines = window.starts.length - 1;
    if (slot + lines > capacity) return undefined;
    const [starts, leadingEnds] = [integers(work, window.starts.length), integers(work, lines)];
    starts.set(window.starts);
    const linesAPart = Math.ceil((BYTES_A_PART * lines) / starts[lines]);
    const decimalMark =
      groups === ',.' || (delimiter === ',' && groups === '.') ? -1 : (groups === ',' ? '.' : ',').charCodeAt(0);
    const job = { bytes: window.bytes, starts, linesAPart, decimalMark, leading, width, capacity, leadingEnds };
    work.spread(
      numberRowsKernel,
      { ...job, delimiter: delimiter.charCodeAt(0) || -1, matrix: builder.matrix, firstSlot: slot },
      Math.ceil(lines / linesAPart),
    );
    for (let line = 0; line < lines; line++, slot++) {
      if (slot % 50_000 === 49_999) work.step('Reading');
      if (!joiner.open()) opening = slot;
      if (leadingEnds[line] >= 0 && !joiner.open()) {
        const text = leading ? textAt(window, starts[line], leadingEnds[line]) : '';
        const cells = leading ? splitLine(text, delimiter) : [];
        if (cells.length === leading && !hasOddQuotes(text)) {
          builder.addLeading(slot, cells);
          continue;
        }
      }
      const record = joiner.join(lineAt(window, line));
      if (record === undefined) continue;
      const cells = splitLine(record, delimiter);
      if (
        openEnded &&
        window.last &&
        line === lines - 1 &&
        slot > 0 &&
        cells.length < width &&
        /^"?[-\d]/.test(record)
      ) {
        refuse(
          'truncated',
          `The file ends in the middle of line ${body.line + slot}: it is cut off, or still being written.`,
        );
      }
      if (!builder.add(opening, cells))
        return finish({ position: window.position + starts[line], line: body.line + slot });
    }
  }
  return joiner.open() ? unclosedQuote(body.line + opening) : finish();
}
