import Papa from 'papaparse';
import { cellType, commonest } from '../../table/layout';
import { parseNumber } from '../../table/numbers';

/** A space stands for any run of blanks; an empty delimiter means one cell a line. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
const LINES_TRIED = 10;

function parse(line: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(line, { delimiter: delimiter || '\x1f', newline: '\r' });
}

export function splitLine(line: string, delimiter: string): string[] {
  if (line.includes('"')) {
    const cells =
      parse(delimiter === ' ' ? line.trim() : line.replaceAll(`${delimiter} "`, `${delimiter}"`), delimiter).data[0] ??
      [];
    return delimiter === ' ' ? cells.filter(Boolean) : cells;
  }
  if (delimiter === ' ') return line.trim().split(/\s+/);
  // On short lines, three times as fast as split().
  const cells: string[] = [];
  let start = 0;
  for (let end; delimiter && (end = line.indexOf(delimiter, start)) >= 0; start = end + 1)
    cells.push(line.slice(start, end));
  cells.push(line.slice(start));
  return cells;
}

/** The index of the cell that holds a character of the line. */
export function cellIndexAt(line: string, character: number, delimiter: string): number {
  return splitLine(`${line.slice(0, character)}_`, delimiter).length - 1;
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
  const rows = lines.filter((line) => line.includes(delimiter)).map((line) => splitLine(line, delimiter).slice(0, 24));
  const width = commonest(rows.map(({ length }) => length)) ?? 0;
  const usual = rows.filter(({ length }) => length === width);
  const found = { missing: 0, number: 0, date: 0, text: 0 };
  for (const cells of usual) for (const cell of cells) found[cellType(cell)]++;
  const data = found.number + found.date;
  return width > 1 && data ? (data / (data + found.text)) * usual.length : 0;
}

/** The delimiter that makes the most cells numbers or dates, in rows of one width. */
export function findDelimiter(lines: string[]): string {
  const filled = lines.filter((line) => line.trim());
  const step = Math.ceil(filled.length / LINES_TRIED);
  const tried = filled.filter((_, index) => index % step === 0).map((line) => line.slice(0, 1000));
  const isNumber = (line: string): boolean => !Number.isNaN(parseNumber(line.trim())) && !line.includes('\t');
  const words = tried.filter((line) => !isNumber(line));
  if (words.length < tried.length / 2 && !filled[filled.findIndex(isNumber) - 1]?.includes(',')) return '';
  let [best, bestScore] = ['', 0];
  for (const delimiter of DELIMITERS) {
    const score = scoreOf(delimiter, tried);
    // Prose and dates hold spaces too, so spaces must win clearly.
    if (score > bestScore * (delimiter === ' ' ? 2 : 1)) [best, bestScore] = [delimiter, score];
  }
  return best;
}
