// Finds the tables of Sharpe ratios that stand among other printed lines.
import { isMissing, parseNumber } from '../table/numbers';
import { cellsOfLine, isRule } from './aligned';
import { ENDS_IN_NUMBER, frameOfBlocks, frameOfSeries, frameOfText, SERIES_FOOTER } from './data-frames';
import type { Frame } from './frame';
import { SHARPE_WORD } from './sharpe/labels';

export interface Block {
  frame: Frame;
  /** Its first line, and the one after its last. */
  start: number;
  end: number;
}

const isDots = (line: string): boolean => /^[\s|│]*(?:(?:\.{2,3}|…)[\s|│]*)+$/.test(line);
const isFigure = (cell = ''): boolean =>
  isMissing(cell) || /^(?:-?inf|\.{2,3})$/.test(cell) || !Number.isNaN(parseNumber(cell));

const mayBeHeader = (line: string): boolean => !/\d\.\d/.test(line) && SHARPE_WORD.test(line);

function hasSharpeColumn({ names, rows }: Frame): boolean {
  return names.some(
    (name, column) =>
      SHARPE_WORD.test(name) &&
      rows.every((row) => isFigure(row[column])) &&
      rows.some((row) => /\d/.test(row[column] ?? '')),
  );
}

function endOf(lines: string[], from: number, belongs: (line: string) => boolean): number {
  let end = from;
  while (end < lines.length && belongs(lines[end])) end++;
  return end;
}

/** pandas pads every line of a frame to one length. A frame that is too wide goes on below, after a backslash. */
function pandasBlock(lines: string[], start: number): Block | undefined {
  const widthOf = (line: string): number => line.replace(/\\$/, '').trimEnd().length;
  const isRowUnder = (header: string) => (line: string) =>
    (line.length === header.length || widthOf(line) === widthOf(header)) &&
    line.trim() !== '' &&
    !mayBeHeader(line) &&
    !line.endsWith('\\');
  let header: number;
  let end = start;
  do {
    header = end === start ? start : end + 1;
    end = endOf(lines, header + 1, isRowUnder(lines[header] ?? ''));
  } while (lines[header]?.endsWith('\\') && lines[end] === '' && end > header + 1);
  const text = lines.slice(start, end);
  const frame = end > header + 1 && !isRule(text[1]) ? frameOfBlocks(text.join('\n')) : undefined;
  return frame && { frame, start, end };
}

/** Rows that split into as many cells as the header, or into one more where the labels have no name. */
function splitBlock(lines: string[], start: number, split: (line: string) => string[]): Block | undefined {
  const header = split(lines[start]);
  const first = endOf(lines, start + 1, (line) => isRule(line) && line.trim() !== '');
  const { length: width } = split(lines[first] ?? '');
  if (header.length < 2 || ![0, 1].includes(width - header.length)) return undefined;
  const names = width > header.length ? ['index', ...header] : header;
  const scored = names.findIndex((name) => SHARPE_WORD.test(name));
  const isRow = (line: string): boolean =>
    split(line).length === width && isFigure(split(line)[scored]) && !mayBeHeader(line);
  const end = endOf(lines, first, (line) => line.trim() !== '' && (isRule(line) || isDots(line) || isRow(line)));
  const rows = lines.slice(first, end).filter((line) => !isRule(line));
  return { frame: { names, rows: rows.map(split), indexes: +/^(?:index)?$/.test(names[0]) }, start, end };
}

/** One space sets cells apart, except in a first cell of words, as in "Buy and hold 0.12 0.8". */
function wordsAndFigures(line: string): string[] {
  const words = line.trim().split(/\s+/);
  const labelled = words.findLastIndex((word) => !isFigure(word)) + 1;
  const isRow = labelled > 1 && labelled < words.length;
  return isRow ? [words.slice(0, labelled).join(' '), ...words.slice(labelled)] : words;
}

function blockUnder(lines: string[], header: number): Block | undefined {
  const candidates = [
    pandasBlock(lines, header),
    splitBlock(lines, header, cellsOfLine),
    splitBlock(lines, header, wordsAndFigures),
  ].filter((block): block is Block => block !== undefined && hasSharpeColumn(block.frame));
  return candidates.sort((a, b) => b.frame.rows.length - a.frame.rows.length)[0];
}

/** The Series that ends in the footer on line `footer`, and starts no earlier than `from`. */
function seriesAbove(lines: string[], footer: number, from = 0): Block | undefined {
  const name = SERIES_FOOTER.exec(lines[footer]);
  const { length } = lines[footer - 1] ?? '';
  const isRow = (line: string): boolean => isDots(line) || (line.length === length && ENDS_IN_NUMBER.test(line));
  let start = footer;
  while (start > from && isRow(lines[start - 1])) start--;
  if (!name || start === footer) return undefined;
  if (start > from && /^\w+(?: {2,}\w+)*\s*$/.test(lines[start - 1])) start--;
  return { frame: frameOfSeries(lines.slice(start, footer), name[1] ?? ''), start, end: footer + 1 };
}

function polarsBlock(lines: string[], start: number): Block | undefined {
  const end = endOf(lines, start + 1, (line) => /^[│╞├└]/.test(line));
  const frame = frameOfText(lines.slice(start, end).join('\n'));
  return frame && { frame, start, end };
}

function blockAt(lines: string[], at: number, from: number): Block | undefined {
  const line = lines[at];
  if (line.startsWith('┌') && line.includes('┬')) return polarsBlock(lines, at);
  if (line.endsWith('  \\')) return pandasBlock(lines, at);
  if (!mayBeHeader(line)) return undefined;
  return SERIES_FOOTER.test(line) ? seriesAbove(lines, at, from) : blockUnder(lines, at);
}

export function sharpeBlocks(lines: string[]): Block[] {
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at++) {
    const block = blockAt(lines, at, blocks.at(-1)?.end ?? 0);
    if (!block || !hasSharpeColumn(block.frame)) continue;
    blocks.push(block);
    at = block.end - 1;
  }
  return blocks;
}
