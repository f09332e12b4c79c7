// Text is UTF-8, or UTF-16 where a byte order mark says so. No other encoding is guessed.
import { refuse } from '../../core/refusal';
import { allBytes, bytesAt, inputOf, type Input } from '../input';
import { quoted, type Table } from '../table/table';

const MARKED_ENCODINGS: Record<string, string | undefined> = { fffe: 'utf-16le', feff: 'utf-16be' };
/** What bytes that are not UTF-8 are decoded to. */
const REPLACEMENT = '\uFFFD';
const BYTES_CHECKED = 2 ** 23;

export function asUtf8(input: Input): Input {
  const encoding = MARKED_ENCODINGS[bytesAt(input, 0, 2).toString('hex')];
  return encoding ? inputOf(input.name, new TextDecoder(encoding).decode(allBytes(input))) : input;
}

function isUtf8(input: Input): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytesAt(input, 0, BYTES_CHECKED), { stream: true });
    return true;
  } catch {
    return false;
  }
}

/** A column's name says what it holds, and a cell with digits may be a number or a date, as £1,200 is. */
function garbledText({ columns }: Table): string | undefined {
  for (const { name, text } of columns) {
    if (name.includes(REPLACEMENT)) return name;
    const cell = text?.find((each) => each?.includes(REPLACEMENT) && /\d/.test(each));
    if (cell) return cell;
  }
  return undefined;
}

/** Other bytes in a title or a remark change no figure, so they pass. */
export function refuseGarbled(input: Input, tables: Table[]): void {
  const garbled = tables.map(garbledText).find(Boolean);
  if (!garbled || isUtf8(input)) return;
  refuse(
    'unreadable',
    `This file's encoding is not UTF-8, so ${quoted(garbled)} cannot be read. It may be in a code page such as ` +
      'Windows-1252 or GBK: save it as UTF-8 (in Excel, "CSV UTF-8").',
  );
}
