// The parts of an .xlsx workbook that its sheets refer to.
import { visitXml } from './xml';

/** What a sheet needs to turn its cells into values. */
export interface CellLookups {
  sharedStrings: string[];
  /** By the index of a cell's style. */
  showsDate: boolean[];
  /** Days count from 1904, as on old Macs. */
  from1904: boolean;
}

/** Ranges of the built-in number formats that show dates or times, East Asian and Thai ones included. */
const DATE_FORMAT_IDS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
];
/** Quoted text, escaped and padding characters, colours and locales: their letters are no date codes. */
const LITERALS = /"[^"]*"|[\\_*].|\[[^[\]]*\]/g;

/** `y` is no date code in `0.0 "years"`, and `d` none in `[Red]0.00` or `0.00 USD`. */
function isDateFormat(code: string): boolean {
  const codes = code.replace(LITERALS, '').replace(/\.0+/, '');
  return /[dmyhs]/i.test(codes) && !/[0#?]|General|Standard/i.test(codes);
}

export function dateStyles(stylesXml: string): boolean[] {
  const custom = new Map<number, string>();
  const formatIds: number[] = [];
  visitXml(stylesXml, {
    open(name, { numFmtId, formatCode = '' }, parent) {
      if (name === 'numFmt' && parent === 'numFmts') custom.set(Number(numFmtId), formatCode);
      if (name === 'xf' && parent === 'cellXfs') formatIds.push(Number(numFmtId));
    },
  });
  return formatIds.map((id) => {
    const code = custom.get(id);
    return code === undefined ? DATE_FORMAT_IDS.some(([first, last]) => id >= first && id <= last) : isDateFormat(code);
  });
}

/** The text of each element named `item`. Formatted text comes in runs, and `rPh` holds a pronunciation. */
export function stringItems(xml: string, item: 'si' | 'is'): string[] {
  const strings: string[] = [];
  visitXml(xml, {
    open: (name) => void (name === item && strings.push('')),
    text(text, path) {
      if (strings.length && path.at(-1) === 't' && !path.includes('rPh')) strings[strings.length - 1] += text;
    },
  });
  return strings;
}

/** The paths in the zip of the parts that the workbook refers to, by their id and by their type, such as `styles`. */
export function partPaths(relationshipsXml: string): Map<string, string> {
  const paths = new Map<string, string>();
  visitXml(relationshipsXml, {
    open(_, { Id, Type, Target }) {
      if (!Id || !Type || !Target) return;
      const path = Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`;
      paths.set(Id, path).set(Type.slice(Type.lastIndexOf('/') + 1), path);
    },
  });
  return paths;
}

export function describeWorkbook(workbookXml: string): { sheets: { name: string; id: string }[]; from1904: boolean } {
  const sheets: { name: string; id: string }[] = [];
  let from1904 = false;
  visitXml(workbookXml, {
    open(element, { name = '', id = '', date1904 }) {
      if (element === 'sheet') sheets.push({ name, id });
      if (element === 'workbookPr' && (date1904 === '1' || date1904 === 'true')) from1904 = true;
    },
  });
  return { sheets, from1904 };
}
