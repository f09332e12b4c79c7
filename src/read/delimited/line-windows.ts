import { enforceLimit, LIMITS } from '../../stats/limits';
import type { Work } from '../../stats/work';
import type { Input } from '../input';

/** Whole lines of a file. The bytes are overwritten by the next window. */
export interface LineWindow {
  bytes: Buffer;
  position: number;
  last: boolean;
  /** Where each line starts, and where the last one ends. */
  starts: number[];
}

const SPARE_BYTES = 8;

/** Returns a function that walks the file from any position. A last line with no break is given one. */
export function lineWindows(input: Input, lineBreak: number, work: Work): (from: number) => Generator<LineWindow> {
  const size = Math.min(input.size, LIMITS.lineBytes.most + 1);
  const bytes = Buffer.from(work.memory(size + SPARE_BYTES));
  return function* (from) {
    for (let position = from; position < input.size;) {
      work.step('Reading');
      let length = input.read(bytes.subarray(0, Math.min(size, input.size - position)), position);
      if (!length) return;
      if (position + length === input.size && bytes[length - 1] !== lineBreak) bytes[length++] = lineBreak;
      const filled = bytes.subarray(0, length);
      const starts = [0];
      for (let at = filled.indexOf(lineBreak); at >= 0; at = filled.indexOf(lineBreak, at + 1)) starts.push(at + 1);
      if (starts.length === 1) return enforceLimit('lineBytes', length);
      yield { bytes, position, starts, last: position + length >= input.size };
      position += starts[starts.length - 1];
    }
  };
}

export function lineAt({ bytes, starts }: LineWindow, line: number): string {
  const end = starts[line + 1] - 1;
  return bytes.toString('utf8', starts[line], end > starts[line] && bytes[end - 1] === 13 ? end - 1 : end);
}
