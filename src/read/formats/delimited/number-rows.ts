// Reads rows of plain numbers straight from bytes, since making a string of each cell is most of the cost of a matrix.
// A row with anything else in it is handed back, to be split as text.
import type { ParallelLoop } from '../../../core/work';

export interface NumberRowsJob {
  /** Ends with a line break, and four spare bytes after it. */
  bytes: Uint8Array;
  /** Where each line starts, and where the last one ends. */
  starts: Int32Array;
  linesAPart: number;
  delimiter: number;
  decimalMark: number;
  /** How many of the first columns hold dates or text. */
  leading: number;
  width: number;
  matrix: Float64Array;
  capacity: number;
  firstSlot: number;
  /** For each line, where its leading cells end, or -1 when it is handed back. */
  leadingEnds: Int32Array;
}

const RETURN = 13;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const ZERO = 48;
const SMALL_E = 101;
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const SPLITTER = 2 ** 27 + 1;

/** (whole + fraction) / power, rounded as Number() rounds: Dekker's product recovers what the division dropped. */
function divide(whole: number, fraction: number, power: number): number {
  const quotient = whole / power;
  const a = SPLITTER * quotient - (SPLITTER * quotient - quotient);
  const b = SPLITTER * power - (SPLITTER * power - power);
  const product = quotient * power;
  const error = a * b - product + a * (power - b) + (quotient - a) * b + (quotient - a) * (power - b);
  return quotient + (whole - product - error + fraction) / power;
}

function readRow(job: NumberRowsJob, view: DataView, line: number): number {
  const { bytes, delimiter, decimalMark, leading, width, matrix, capacity } = job;
  let at = job.starts[line];
  let end = job.starts[line + 1] - 1;
  if (end > at && bytes[end - 1] === RETURN) end--;
  for (let column = 0; column < leading; column++, at++) {
    while (at < end && bytes[at] !== delimiter) at++;
  }
  const leadingEnd = leading ? at - 1 : at;
  let numbers = 0;
  for (
    let column = leading, slot = leading * capacity + job.firstSlot + line;
    column < width;
    column++, at++, slot += capacity
  ) {
    if (at > end) return -1;
    if (at === end || bytes[at] === delimiter) {
      if (delimiter === SPACE) return -1;
      matrix[slot] = NaN;
      continue;
    }
    while (bytes[at] === SPACE) at++;
    const negative = +(bytes[at] === MINUS);
    at += negative;
    const first = at;
    // `whole` takes as many digits as a double holds exactly, and `tail` the rest.
    let whole = 0;
    let tail = 0;
    let tailScale = 1;
    let places = 0;
    let digit: number;
    for (; (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++) whole = whole * 10 + digit;
    if (at === first || whole > 9e15) return -1;
    if (bytes[at] === decimalMark) {
      const point = ++at;
      for (; whole < 9e11; at += 4) {
        const four = (view.getInt32(at, true) - 0x30303030) | 0;
        if ((four | (four + 0x76767676)) & 0x80808080) break;
        const pairs = (Math.imul(four, 10) + (four >>> 8)) & 0x00ff00ff;
        whole = whole * 10_000 + ((Math.imul(pairs, 100) + (pairs >>> 16)) & 0xffff);
      }
      for (; whole < 9e14 && (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++) whole = whole * 10 + digit;
      places = at - point;
      for (; (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++, tailScale *= 10) tail = tail * 10 + digit;
    }
    if ((bytes[at] | SPACE) === SMALL_E) {
      const sign = bytes[at + 1];
      const tens = bytes[at + 2] - ZERO;
      const ones = bytes[at + 3] - ZERO;
      if ((sign !== MINUS && sign !== PLUS) || !(tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9)) return -1;
      places += (sign === MINUS ? 1 : -1) * (10 * tens + ones);
      at += 4;
    }
    if (places < 0 || places > 22 || tailScale > 1e15 || (at !== end && bytes[at] !== delimiter)) return -1;
    matrix[slot] =
      (1 - 2 * negative) * (tail ? divide(whole, tail / tailScale, POWERS[places]) : whole / POWERS[places]);
    numbers++;
  }
  return numbers && at === end + 1 ? leadingEnd : -1;
}

export const numberRowsLoop: ParallelLoop<NumberRowsJob> = {
  name: 'number-rows',
  run(job, part) {
    const { bytes, linesAPart, leadingEnds } = job;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const last = Math.min(leadingEnds.length, (part + 1) * linesAPart);
    for (let line = part * linesAPart; line < last; line++) leadingEnds[line] = readRow(job, view, line);
  },
};
