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
  whole?: LineWindow;
}

const LINE_FEED = 10;
const RETURN = 13;
const SPARE_BYTES = 8;

/** The byte that ends lines: a carriage return only where there is no line feed. */
function lineBreakOf(head: Buffer): number {
  if (head.subarray(0, 8192).includes(0))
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

export function* windowsFrom(lines: Lines, from: number): Generator<LineWindow> {
  const { input, work, bytes, whole } = lines;
  const first = whole?.starts.indexOf(from - whole.position) ?? -1;
  if (whole && first >= 0)
    return first + 1 < whole.starts.length ? yield { ...whole, starts: whole.starts.slice(first) } : undefined;
  for (let position = from; position < input.size;) {
    work.step('Reading');
    let length = input.read(bytes.subarray(0, Math.min(bytes.length - SPARE_BYTES, input.size - position)), position);
    if (!length) return;
    const lineBreak = (lines.lineBreak ??= lineBreakOf(bytes.subarray(0, length)));
    const [isLast, ending] = [position + length === input.size, bytes[length - 1]];
    if (isLast && ending !== lineBreak) bytes[length++] = lineBreak;
    const starts = lineStarts(bytes.subarray(0, length), lineBreak);
    if (starts.length === 1) return enforceLimit('lineBytes', length);
    const window = { bytes, position, starts, openEnded: isLast && ending !== LINE_FEED && ending !== RETURN };
    lines.whole = isLast ? window : undefined;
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
