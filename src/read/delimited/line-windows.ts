import { enforceLimit, LIMITS } from '../../stats/limits';
import type { Work } from '../../stats/work';
import type { Input } from '../input';

/** Whole lines of a file. The bytes are overwritten by the next window. */
export interface LineWindow {
  bytes: Buffer;
  /** The same as text, where lines are short and each byte is a character: slicing it is faster than decoding each line. */
  ascii?: string;
  position: number;
  last: boolean;
  /** Where each line starts, and where the last one ends. */
  starts: number[];
}

const SPARE_BYTES = 8;
const SHORT_LINE_BYTES = 200;

/** Returns a function that walks the file from any position. A last line with no break is given one. */
export function lineWindows(input: Input, lineBreak: number, work: Work): (from: number) => Generator<LineWindow> {
  const size = Math.min(input.size, LIMITS.lineBytes.most + 1);
  const bytes = Buffer.from(work.memory(size + SPARE_BYTES));
  /** The window that reaches the end of the file, so that a small file is read and split only once. */
  let whole: LineWindow | undefined;
  return function* (from) {
    const first = whole?.starts.indexOf(from - whole.position) ?? -1;
    if (whole && first >= 0)
      return first + 1 < whole.starts.length ? yield { ...whole, starts: whole.starts.slice(first) } : undefined;
    for (let position = from; position < input.size;) {
      work.step('Reading');
      let length = input.read(bytes.subarray(0, Math.min(size, input.size - position)), position);
      if (!length) return;
      if (position + length === input.size && bytes[length - 1] !== lineBreak) bytes[length++] = lineBreak;
      const filled = bytes.subarray(0, length);
      const starts = [0];
      for (let at = filled.indexOf(lineBreak); at >= 0; at = filled.indexOf(lineBreak, at + 1)) starts.push(at + 1);
      if (starts.length === 1) return enforceLimit('lineBytes', length);
      const text = length < SHORT_LINE_BYTES * starts.length ? filled.toString() : '';
      const window = {
        bytes,
        ascii: text.length === length ? text : undefined,
        position,
        starts,
        last: position + length >= input.size,
      };
      whole = window.last ? window : undefined;
      yield window;
      position += starts[starts.length - 1];
    }
  };
}

export function textAt({ bytes, ascii }: LineWindow, start: number, end: number): string {
  return ascii?.slice(start, end) ?? bytes.toString('utf8', start, end);
}

export function lineAt(window: LineWindow, line: number): string {
  const [start, end] = [window.starts[line], window.starts[line + 1] - 1];
  return textAt(window, start, end > start && window.bytes[end - 1] === 13 ? end - 1 : end);
}
