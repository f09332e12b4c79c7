// What the first lines of a table settle: its delimiter, its header, how numbers are written, and where its body is.
import { findLayout, SAMPLE_ROWS, type Layout } from '../../table/layout';
import { groupMarksOf, type GroupMarks } from '../../table/numbers';
import { findDelimiter, splitLine } from './dialect';
import { lineAt, windowsFrom, type Lines, type LineWindow } from './line-windows';
import { recordJoiner, refuseUnclosedQuote } from './records';

/** A place in the file; lines count from 1. */
export interface Place {
  position: number;
  line: number;
}

export interface TableTop {
  layout: Layout;
  header: string[] | undefined;
  headerLine: number | undefined;
  delimiter: string;
  groups: GroupMarks;
  body: Place;
  /** The mean length of the first lines of the body. */
  lineBytes: number;
}

interface Sample {
  /** `line` is where the record starts in its window. */
  records: { text: string; line: number }[];
  /** Where a record starts whose quote is still open at the end of the window. */
  unclosed?: number;
}

const MOST_SAMPLE_RECORDS = 1000;
/** A wide table's sample stops at this size, once it has a few rows of data. */
const SAMPLE_BYTES = 400_000;
const FEWEST_SAMPLE_ROWS = 16;
const BYTES_FOR_GROUP_MARKS = 4_000_000;

/** Long preambles and blank lines use up no sample: it is full once enough records hold digits. */
function sampleOf(window: LineWindow, delimiter?: string): Sample {
  const { starts } = window;
  const joiner = recordJoiner(delimiter);
  const records: Sample['records'] = [];
  let withDigits = 0;
  let opening = 0;
  for (let line = 0; line + 1 < starts.length; line++) {
    if (!joiner.isOpen()) opening = line;
    const text = joiner.join(lineAt(window, line));
    if (text === undefined) continue;
    records.push({ text, line: opening });
    if (!text.startsWith('#') && /\d/.test(text)) withDigits++;
    const isLarge = withDigits >= FEWEST_SAMPLE_ROWS && starts[line + 1] - starts[0] > SAMPLE_BYTES;
    if (isLarge || withDigits === SAMPLE_ROWS || records.length === MOST_SAMPLE_RECORDS) break;
  }
  return { records, unclosed: joiner.isOpen() ? opening : undefined };
}

function* rowsFrom(window: LineWindow, first: number, delimiter: string): Generator<string[]> {
  const { starts } = window;
  const joiner = recordJoiner(delimiter);
  for (let line = first; line + 1 < starts.length && starts[line] - starts[0] < BYTES_FOR_GROUP_MARKS; line++) {
    const record = joiner.join(lineAt(window, line));
    if (record !== undefined) yield splitLine(record, delimiter);
  }
}

/** Null when no table starts at or after `from`. */
export function findTop(file: Lines, from: Place): TableTop | null {
  const [window] = windowsFrom(file, from.position);
  if (!window) return null;
  const { starts } = window;
  const texts = sampleOf(window).records.map(({ text }) => text);
  const delimiter = findDelimiter(texts.filter((text, at) => /\d/.test(text) || at === 0));
  const { records, unclosed } = sampleOf(window, delimiter);
  const rows = records.map(({ text }) => splitLine(text, delimiter));
  const layout = findLayout(rows);
  if (!layout) return unclosed === undefined ? null : refuseUnclosedQuote(from.line + unclosed);
  const first = records[layout.start].line;
  const [headerRow] = layout.headerRows;
  const lastLine = starts.length - 1;
  return {
    layout,
    delimiter,
    header: rows[headerRow],
    headerLine: headerRow === undefined ? undefined : from.line + records[headerRow].line,
    groups: groupMarksOf(rowsFrom(window, first, delimiter), delimiter === ';' ? ',.' : ','),
    lineBytes: (starts[lastLine] - starts[first]) / (lastLine - first),
    body: { position: window.position + starts[first], line: from.line + first },
  };
}
