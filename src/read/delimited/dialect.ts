import Papa from 'papaparse';
import { cellType, commonest } from '../layout';
import { parseNumber } from '../numbers';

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
  return delimiter && line.includes(delimiter) ? line.split(delimiter) : [line];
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
    if (!tried.some((line) => line.includes(delimiter))) continue;
    const rows = tried
      .filter((line) => line.includes(delimiter))
      .map((line) => splitLine(line, delimiter).slice(0, 24));
    const width = commonest(rows.map(({ length }) => length)) ?? 0;
    const types = rows.filter(({ length }) => length === width).flatMap((cells) => cells.map(cellType));
    const data = types.filter((type) => type === 'number' || type === 'date').length;
    const score =
      width > 1 && data ? (data / types.filter((type) => type !== 'missing').length) * (types.length / width) : 0;
    // Prose and dates hold spaces too, so spaces must win clearly.
    if (score > bestScore * (delimiter === ' ' ? 2 : 1)) [best, bestScore] = [delimiter, score];
  }
  return best;
}
