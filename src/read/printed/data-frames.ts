// Series and DataFrames as pandas and polars print them.
import { enforceSize } from '../table/table';
import type { Frame } from './frame';

export const SERIES_FOOTER = /^(?:Freq: [^,]+, )?(?:Name: (.*?), )?(?:Length: \d+, )?dtype: \S+$/;
export const ENDS_IN_NUMBER = /\s(?:[-+]?[\d.]+(?:e[-+]\d+)?|NaN|-?inf)\s*$/;

interface TextColumn {
  name: string;
  cells: string[];
}

function frameOf(index: TextColumn[], values: TextColumn[], across?: string): Frame {
  const columns = [...index, ...values];
  return {
    names: columns.map(({ name }) => name),
    rows: (columns[0]?.cells ?? []).map((_, row) => columns.map(({ cells }) => cells[row])),
    indexes: index.length,
    across,
  };
}

/** pandas prints a repeated label of an index only once. */
function filledDown(labels: string[]): string[] {
  let last = '';
  return labels.map((label) => (last = label || last));
}

/** The stretches of characters that are set off by a blank running through every line. */
function fieldsOf(lines: string[]): [start: number, end: number][] {
  const width = lines.reduce((most, { length }) => Math.max(most, length), 0);
  enforceSize(lines.length, Math.ceil(width / 8));
  const inked = Array.from({ length: width }, (_, at) =>
    lines.some((line) => at < line.length && line[at] !== ' ') ? '#' : ' ',
  );
  return Array.from(inked.join('').matchAll(/#+/g), ({ index, 0: run }) => [index, index + run.length]);
}

function cut(lines: string[], [start, end]: [number, number]): string[] {
  return lines.map((line) => line.slice(start, end).trim());
}

/** `lines` stops before the footer. */
export function frameOfSeries(lines: string[], name: string): Frame {
  const hasIndexNames = !ENDS_IN_NUMBER.test(lines[0]);
  const rows = lines.slice(+hasIndexNames).map((row) => row.trimEnd());
  const values = rows.map((row) => row.slice(row.lastIndexOf(' ') + 1));
  const labels = rows.map((row) => row.slice(0, Math.max(0, row.lastIndexOf(' '))).trimEnd());
  const levels = hasIndexNames ? Array.from(lines[0].matchAll(/\S+(?: \S+)*/g)) : [];
  const index = levels.map((level, at) => ({
    name: level[0],
    cells: filledDown(cut(labels, [level.index, levels[at + 1]?.index ?? Infinity])),
  }));
  const frame = frameOf(levels.length > 1 ? index : [{ name: levels[0]?.[0] ?? 'index', cells: labels }], [
    { name, cells: values },
  ]);
  return { ...frame, rows: frame.rows.map((row) => (/^\.{2,3}$/.test(row[row.length - 1]) ? ['...'] : row)) };
}

/** One block of a frame that may be wrapped over several. Its index comes first, under a blank header. */
function frameBlock(block: string): { index: TextColumn[]; columns: TextColumn[]; across?: string } {
  const [header, ...rest] = block.split('\n').map((line) => line.replace(/\s*\\$/, '').trimEnd());
  const namesIndex = rest.length > 0 && rest[0].length < header.length / 1.2 && rest[0].length < (rest[1]?.length ?? 0);
  const rows = rest.slice(+namesIndex);
  const [index, columns]: TextColumn[][] = [[], []];
  let start: number | undefined;
  let across: string | undefined;
  for (const field of fieldsOf([header, ...rows])) {
    // A header with spaces in it can be wider than its values.
    start ??= field[0];
    const cells = cut(rows, field);
    if (!cells.some(Boolean)) continue;
    const name = header.slice(start, field[1]).trim();
    const indexName = namesIndex ? (/^\S+(?: \S+)*/.exec(rest[0].slice(start))?.[0] ?? '') : '';
    // Without its index, as to_string(index=False) prints it, a frame starts with a named column.
    if (!columns.length && (!name || (start === 0 && namesIndex))) {
      index.push({ name: indexName || 'index', cells: filledDown(cells) });
      across ??= name || undefined;
    } else columns.push({ name, cells });
    start = undefined;
  }
  return { index: namesIndex || index.length < 2 ? index : [joinedLabels(index, rows)], columns, across };
}

/** Labels such as "MA 5/20" can leave a blank running through an index that has a single level. */
function joinedLabels(index: TextColumn[], rows: string[]): TextColumn {
  const labelOf = (row: number): string => {
    const words = index.map(({ cells }) => cells[row]);
    const isIndented = rows[row].startsWith(' ');
    return words.filter((word) => isIndented || rows[row].includes(word)).join(' ');
  };
  return { name: 'index', cells: rows.map((_, row) => labelOf(row)) };
}

/** Blocks are set off by blank lines. */
export function frameOfBlocks(text: string): Frame | undefined {
  const blocks = text.split(/\n{2,}/).map(frameBlock);
  const [{ index, across }] = blocks;
  const columns = blocks.flatMap((block) => block.columns);
  const all = [...index, ...columns];
  const isWhole = all.length > 0 && all.every(({ cells }) => cells.length === all[0].cells.length);
  return isWhole ? frameOf(index, columns, across) : undefined;
}

function frameOfPolars(lines: string[]): Frame {
  const cells = (line: string): string[] =>
    line
      .slice(1, -1)
      .split('┆')
      .map((cell) => cell.trim());
  const rule = lines.findIndex((line) => line.startsWith('╞'));
  const [header, rows] = [lines.slice(0, rule), lines.slice(rule)].map((part) =>
    part.filter((line) => line.startsWith('│')).map(cells),
  );
  const nameOf = (column: number): string =>
    header
      .map((row) => row[column])
      .join('')
      .split('---')[0];
  return { names: (header[0] ?? []).map((_, column) => nameOf(column)), rows, indexes: 0 };
}

/** Undefined unless the whole text is a printed Series or DataFrame. */
export function frameOfText(printed: string): Frame | undefined {
  const text = printed
    .replace(/\r/g, '')
    .replace(/^\n+/, '')
    .replace(/\n+\[\d+ rows x \d+ columns\]\s*$/, '')
    .trimEnd();
  const lines = text.split('\n');
  if (lines.length < 2) return undefined;
  if (lines.some((line) => line.startsWith('╞')) && text.includes('---')) return frameOfPolars(lines);
  const footer = SERIES_FOOTER.exec(lines[lines.length - 1]);
  if (footer) return frameOfSeries(lines.slice(0, -1), footer[1] ?? '');
  const isPivot = /^\w+ {2,}\S/.test(lines[0]) && /^\w+ {2,}$/.test(lines[1]);
  if (!isPivot && (!/^ {2,}[^\s\d-]/.test(lines[0]) || /[,;\t]/.test(lines[1]))) return undefined;
  return frameOfBlocks(text);
}
