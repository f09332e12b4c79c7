// The cells of an .xlsx sheet. They are matched by patterns, which is several times as fast as an XML parser.
import type { Cell } from '../../table/cells';
import { DAY, EXCEL_DAY_OF_1970 } from '../../table/dates';
import { addCell, emptySheet, type Sheet } from './sheet';
import { stringItems, type CellLookups } from './workbook';
import { visitXml } from './xml';

/** A cell as nearly all are written: `<c r="B2" s="1" t="n"><v>0.5</v></c>`. It is tried right where the last ended. */
const PLAIN_CELL = /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?><v>([^<&]*)<\/v><\/c>/y;
const ROW_OR_CELL = /<(\w+:)?(row|c)(?=[\s/>])([^<>]*)>/g;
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

function cellOf(stored: string, type: string | undefined, style: string | undefined, lookups: CellLookups): Cell {
  if (stored === '') return undefined;
  if (type === 's') return lookups.sharedStrings[Number(stored)];
  if (type === 'b') return stored === '1';
  if (type && type !== 'n') return stored;
  const number = Number(stored);
  if (Number.isNaN(number)) return stored;
  return lookups.showsDate[Number(style ?? 0)] ? dateOf(number, lookups.from1904) : number;
}

/** The XML may stop anywhere: a cell that is cut off is left out. */
export function readWorksheet(xml: string, lookups: CellLookups): Sheet {
  const sheet = emptySheet();
  const [plainCell, rowOrCell] = [PLAIN_CELL, ROW_OR_CELL].map((pattern) => new RegExp(pattern));
  let row = 0;
  let column = 0;
  for (let at = 0; ;) {
    plainCell.lastIndex = at;
    const plain = plainCell.exec(xml);
    if (plain) {
      at = plainCell.lastIndex;
      column = columnNumber(plain[1]);
      addCell(sheet, row, column, cellOf(plain[4], plain[3], plain[2], lookups));
      continue;
    }
    rowOrCell.lastIndex = at;
    const [, prefix = '', tag, attributes] = rowOrCell.exec(xml) ?? [];
    if (attributes === undefined) return sheet;
    at = rowOrCell.lastIndex;
    // A row or a cell with no address follows the one before.
    const address = ADDRESS.exec(attributes);
    if (tag === 'row') {
      row = Number(address?.[2]) || row + 1;
      column = 0;
      continue;
    }
    column = address ? columnNumber(address[1]) : column + 1;
    if (attributes.endsWith('/')) continue;
    const end = xml.indexOf(`</${prefix}c>`, at);
    if (end < 0) return sheet;
    const type = TYPE.exec(attributes)?.[1];
    const stored = storedValue(xml.slice(at, end), type);
    addCell(sheet, row, column, cellOf(stored, type, STYLE.exec(attributes)?.[1], lookups));
    at = xml.indexOf('>', end) + 1;
  }
}
