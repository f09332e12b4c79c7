import Papa from 'papaparse';
import { cellType, commonest, TYPED_COLUMNS } from '../../table/layout/cell-types';
import { parseNumber } from '../../table/numbers';

/** A space stands for any run of blanks; an empty delimiter means one cell a line. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
const LINES_TRIED = 10;
const CHARACTERS_TRIED = 1000;
/** A longer quoted cell is no number or date, and could fill all the characters that are tried. */
const LONGEST_QUOTED = 66;
/** Prose and dates hold spaces too, so spaces must win by this factor. */
const MARGIN_FOR_SPACES = 2;

function parse(line: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(line, { delimiter: delimiter || '\x1f', newline: '\r' });
}

function splitQuoted(line: string, delimiter: string): string[] {
  if (delimiter === ' ') return (parse(line.trim(), delimiter).data[0] ?? []).filter(Boolean);
  // Papa Parse takes a quote after a space as part of the cell.
  return parse(line.replaceAll(`${delimiter} "`, `${delimiter}"`), delimiter).data[0] ?? [];
}

export function splitLine(line: string, delimiter: string): string[] {
  if (line.includes('"')) return splitQuoted(line, delimiter);
  if (delimiter === ' ') return line.trim().split(/\s+/);
  // On short lines, three times as fast as split().
  const cells: string[] = [];
  let start = 0;
  for (let end; delimiter && (end = line.indexOf(delimiter, start)) >= 0; start = end + 1)
    cells.push(line.slice(start, end));
  cells.push(line.slice(start));
  return cells;
}

/** Where each cell of a line starts and ends, its quotes included. */
export function cellExtents(line: string, delimiter: string): { start: number; end: number }[] {
  if (!delimiter) return [{ start: 0, end: line.length }];
  const cell =
    delimiter === ' ' ? /"[^"]*"|\S+/g : new RegExp(`(?<=^|[${delimiter}])(?: ?(?:"[^"]*")+)?[^${delimiter}]*`, 'g');
  return Array.from(line.matchAll(cell), ({ 0: text, index }) => ({ start: index, end: index + text.length }));
}

/** The index of the cell that holds a character of the line. */
export function cellIndexAt(line: string, character: number, delimiter: string): number {
  const cells = cellExtents(line, delimiter);
  const index = cells.findIndex(({ end }) => end >= character);
  return index < 0 ? cells.length - 1 : index;
}

export function hasOddQuotes(line: string): boolean {
  return line.includes('"') && line.split('"').length % 2 === 0;
}

/** Whether a quoted cell runs on past the end of this line. */
export function endsInsideQuotes(line: string, delimiter: string): boolean {
  return hasOddQuotes(line) && parse(line, delimiter).errors.some(({ code }) => code === 'MissingQuotes');
}

/** The lines of the commonest width, times the share of their cells that are numbers or dates. */
function scoreOf(delimiter: string, lines: string[]): number {
  const parted = lines.filter((line) => line.includes(delimiter));
  const rows = parted.map((line) => splitLine(line, delimiter).slice(0, TYPED_COLUMNS));
  const width = commonest(rows.map(({ length }) => length)) ?? 0;
  const usual = rows.filter(({ length }) => length === width);
  const found = { missing: 0, number: 0, date: 0, text: 0 };
  for (const cells of usual) for (const cell of cells) found[cellType(cell)]++;
  const data = found.number + found.date;
  return width > 1 && data ? (data / (data + found.text)) * usual.length : 0;
}

function startOf(record: string): string {
  const shortened = record.replace(/"[^"]*"/g, (cell) => (cell.length > LONGEST_QUOTED ? '"text"' : cell));
  return shortened.slice(0, CHARACTERS_TRIED);
}

/**
 * `0,12` is one number with a decimal comma, unless the header above it has a comma too, as pandas' `,0` does,
 * or another row is plainly two numbers, as `20,9997.6` is.
 */
function isOneColumn(tried: string[], records: string[]): boolean {
  const isNumber = (line: string): boolean =>
    !Number.isNaN(parseNumber(line.trim())) && !line.includes('\t') && !line.startsWith(',');
  const isTwoNumbers = (line: string): boolean => /^\d+,-?\d+\.\d+$/.test(line) && !isNumber(line);
  const header = records[records.findIndex(isNumber) - 1];
  return tried.filter(isNumber).length > tried.length / 2 && !header?.includes(',') && !records.some(isTwoNumbers);
}

/** The delimiter that makes the most cells numbers or dates, in rows of one width. */
export function findDelimiter(records: string[]): string {
  const filled = records.filter((record) => record.trim());
  const step = Math.ceil(filled.length / LINES_TRIED);
  const tried = filled.filter((_, index) => index % step === 0).map(startOf);
  if (isOneColumn(tried, filled)) return '';
  let best = { delimiter: '', score: 0 };
  for (const delimiter of DELIMITERS) {
    const score = scoreOf(delimiter, tried);
    if (score > best.score * (delimiter === ' ' ? MARGIN_FOR_SPACES : 1)) best = { delimiter, score };
  }
  return best.delimiter;
}
