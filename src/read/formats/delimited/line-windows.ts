import { enforceLimit, LIMITS } from '../../../core/limits';
import { refuse } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import { allBytes, inputOf, type Input } from '../../input';

/** Whole lines of a file. The bytes are overwritten by the next window. */
export interface LineWindow {
  bytes: Buffer;
  position: number;
  /** It ends the file, whose last line had no break and has been given one. */
  openEnded: boolean;
  /** Where each line starts, and where the last one ends. */
  starts: number[];
}

/** A file that can be walked in windows, from any position. */
export interface Lines {
  input: Input;
  work: Work;
  bytes: Buffer;
  lineBreak?: number;
  /** The window that reaches the end of the file, so that a small file is read and split only once. */
  last?: LineWindow;
}

const LINE_FEED = 10;
const RETURN = 13;
/** For a last line break, and for reading four digits at a time. */
const SPARE_BYTES = 8;
const BYTES_CHECKED_FOR_NUL = 8192;

/** The byte that ends lines: a carriage return only where there is no line feed. */
function lineBreakOf(head: Buffer): number {
  if (head.subarray(0, BYTES_CHECKED_FOR_NUL).includes(0))
    refuse(
      'unreadable',
      'This is not UTF-8 text: it is binary, UTF-32, or UTF-16 with no byte order mark. Save it as UTF-8.',
    );
  return head.includes(LINE_FEED) || !head.includes(RETURN) ? LINE_FEED : RETURN;
}

function lineStarts(filled: Buffer, lineBreak: number): number[] {
  const starts = [0];
  for (let at = filled.indexOf(lineBreak); at >= 0; at = filled.indexOf(lineBreak, at + 1)) starts.push(at + 1);
  return starts;
}

export function linesOf(input: Input, work: Work): Lines {
  const bytes = Buffer.from(work.memory(Math.min(input.size, LIMITS.lineBytes.most + 1) + SPARE_BYTES));
  return { input, work, bytes };
}

/** The rest of the window that ends the file, where `from` is the start of one of its lines. */
function restOfLastWindow({ last }: Lines, from: number): LineWindow | undefined {
  const first = last?.starts.indexOf(from - last.position) ?? -1;
  return last && first >= 0 ? { ...last, starts: last.starts.slice(first) } : undefined;
}

export function* windowsFrom(lines: Lines, from: number): Generator<LineWindow> {
  const { input, work, bytes } = lines;
  const rest = restOfLastWindow(lines, from);
  if (rest) {
    if (rest.starts.length > 1) yield rest;
    return;
  }
  let position = from;
  while (position < input.size) {
    work.step('Reading');
    const wanted = Math.min(bytes.length - SPARE_BYTES, input.size - position);
    let length = input.read(bytes.subarray(0, wanted), position);
    if (!length) return;
    lines.lineBreak ??= lineBreakOf(bytes.subarray(0, length));
    const isLast = position + length === input.size;
    const lastByte = bytes[length - 1];
    if (isLast && lastByte !== lines.lineBreak) bytes[length++] = lines.lineBreak;
    const starts = lineStarts(bytes.subarray(0, length), lines.lineBreak);
    if (starts.length === 1) return enforceLimit('lineBytes', length);
    const openEnded = isLast && lastByte !== LINE_FEED && lastByte !== RETURN;
    const window = { bytes, position, starts, openEnded };
    lines.last = isLast ? window : undefined;
    yield window;
    position += starts[starts.length - 1];
  }
}

/** The start of a text, without the line that it stops in. */
export function wholeLines(start: Input): Input {
  const bytes = allBytes(start);
  const end = Math.max(bytes.lastIndexOf(LINE_FEED), bytes.lastIndexOf(RETURN)) + 1;
  return inputOf(start.name, bytes.subarray(0, end));
}

export function lineAt({ bytes, starts }: LineWindow, line: number): string {
  const start = starts[line];
  const end = starts[line + 1] - 1;
  return bytes.toString('utf8', start, end > start && bytes[end - 1] === RETURN ? end - 1 : end);
}
