// The cells of an .xlsx sheet. They are matched by one pattern, which is several times as fast as an XML parser.
import type { Cell } from '../../table/cells';
import { DAY, EXCEL_DAY_OF_1970 } from '../../table/dates';
import { addCell, emptySheet, type Sheet } from './sheet';
import { stringItems, type CellLookups } from './workbook';
import { visitXml } from './xml';

/** A row's or a cell's opening tag, and the cell's value where nothing else is in it, as in `<c r="B2"><v>1</v></c>`. */
const ROW_OR_CELL = /<(\w+:)?(row|c)(?=[\s/>])([^<>]*)>(?:<v>([^<&]*)<\/v><\/c>)?/g;
const ADDRESS = /\sr=["']([A-Z]*)(\d*)/;
const TYPE = /\st=["'](\w+)/;
const STYLE = /\ss=["'](\d+)/;
const PLAIN_INLINE_STRING = /^<is><t>([^<&]*)<\/t><\/is>$/;
const DAYS_FROM_1900_TO_1904 = 1462;

/** A is 1, and AA is 27. */
function columnNumber(letters: string): number {
  let number = 0;
  for (let at = 0; at < letters.length; at++) number = 26 * number + letters.charCodeAt(at) - 64;
  return number;
}

/** A time of day with no date becomes text, as it is in a CSV. */
function dateOf(serial: number, from1904: boolean): Cell {
  if (serial >= 0 && serial < 1) return new Date(Math.round(serial * DAY)).toISOString().slice(11, 19);
  const days = serial + (from1904 ? DAYS_FROM_1900_TO_1904 : 0) - EXCEL_DAY_OF_1970;
  const date = new Date(Math.round(days * DAY));
  return Number.isNaN(date.getTime()) ? serial : date;
}

/** The stored value of a cell with more in it, such as a formula or a string of its own. */
function storedValue(content: string, type: string | undefined): string {
  if (type === 'inlineStr') return PLAIN_INLINE_STRING.exec(content)?.[1] ?? stringItems(content, 'is').join('');
  const plain = /<v>([^<&]*)<\/v>/.exec(content)?.[1];
  if (plain !== undefined) return plain;
  let value = '';
  visitXml(content, { text: (text, path) => void (path.at(-1) === 'v' && (value += text)) });
  return value;
}

function cellOf(stored: string, type: string | undefined, attributes: string, lookups: CellLookups): Cell {
  if (stored === '') return undefined;
  if (type === 's') return lookups.sharedStrings[Number(stored)];
  if (type === 'b') return stored === '1';
  if (type && type !== 'n') return stored;
  const number = Number(stored);
  if (Number.isNaN(number)) return stored;
  const style = Number(STYLE.exec(attributes)?.[1] ?? 0);
  return lookups.showsDate[style] ? dateOf(number, lookups.from1904) : number;
}

/** The XML may stop anywhere: a cell that is cut off is left out. */
export function readWorksheet(xml: string, lookups: CellLookups): Sheet {
  const sheet = emptySheet();
  const tags = new RegExp(ROW_OR_CELL);
  let row = 0;
  let column = 0;
  for (let match; (match = tags.exec(xml));) {
    const [, prefix = '', tag, attributes, plainValue] = match;
    // A row or a cell with no address follows the one before.
    const address = ADDRESS.exec(attributes);
    if (tag === 'row') {
      row = Number(address?.[2]) || row + 1;
      column = 0;
      continue;
    }
    column = address ? columnNumber(address[1]) : column + 1;
    if (attributes.endsWith('/')) continue;
    const type = TYPE.exec(attributes)?.[1];
    let stored = plainValue;
    if (stored === undefined) {
      const end = xml.indexOf(`</${prefix}c>`, tags.lastIndex);
      if (end < 0) break;
      stored = storedValue(xml.slice(tags.lastIndex, end), type);
      tags.lastIndex = end;
    }
    addCell(sheet, row, column, cellOf(stored, type, attributes, lookups));
  }
  return sheet;
}
