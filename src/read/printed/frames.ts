// Series and DataFrames as pandas and polars print them.
import { columnOf, enforceSize, tableOf, type Column, type Table } from '../table/table';

const SERIES_FOOTER = /^(?:Freq: [^,]+, )?(?:Name: (.*?), )?(?:Length: \d+, )?dtype: \S+$/;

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

function seriesTable(lines: string[], name: string): Table {
  const hasIndexNames = !/\s(?:[-+]?[\d.]+(?:e[-+]\d+)?|NaN|-?inf)$/.test(lines[0]);
  const rows = lines.slice(+hasIndexNames);
  const values = rows.map((row) => row.slice(row.lastIndexOf(' ') + 1));
  const labels = rows.map((row) => row.slice(0, Math.max(0, row.lastIndexOf(' '))).trimEnd());
  const levels = hasIndexNames ? Array.from(lines[0].matchAll(/\S+(?: \S+)*/g)) : [];
  const index =
    levels.length > 1
      ? levels.map((level, at) =>
          columnOf(level[0], filledDown(cut(labels, [level.index, levels[at + 1]?.index ?? Infinity]))),
        )
      : [columnOf(levels[0]?.[0] ?? 'index', labels)];
  return tableOf([...index, columnOf(name, values)]);
}

/** One block of a frame that may be wrapped over several. Its index comes first, under a blank header. */
function frameBlock(block: string): { index: Column[]; columns: Column[] } {
  const [header, ...rest] = block.split('\n').map((line) => line.replace(/\s*\\$/, '').trimEnd());
  const namesIndex = rest.length > 0 && rest[0].length < header.length / 1.2 && rest[0].length < (rest[1]?.length ?? 0);
  const rows = rest.slice(+namesIndex);
  const [index, columns]: Column[][] = [[], []];
  let start: number | undefined;
  for (const field of fieldsOf([header, ...rows])) {
    // A header with spaces in it can be wider than its values.
    start ??= field[0];
    const cells = cut(rows, field);
    if (!cells.some(Boolean)) continue;
    const name = header.slice(start, field[1]).trim();
    if (!columns.length && (!name || start === 0))
      index.push(columnOf((namesIndex && rest[0].slice(start, field[1]).trim()) || 'index', filledDown(cells)));
    else columns.push(columnOf(name, cells));
    start = undefined;
  }
  return { index, columns };
}

function polarsTable(lines: string[]): Table {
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
  return tableOf(
    (header[0] ?? []).map((_, column) =>
      columnOf(
        nameOf(column),
        rows.map((row) => row[column]),
      ),
    ),
  );
}

/** Undefined unless the text is a printed Series or DataFrame. */
export function tableOfFrame(printed: string): Table | undefined {
  const text = printed
    .replace(/\r/g, '')
    .replace(/^\n+/, '')
    .replace(/\n+\[\d+ rows x \d+ columns\]\s*$/, '')
    .trimEnd();
  const lines = text.split('\n');
  if (lines.length < 2) return undefined;
  if (lines.some((line) => line.startsWith('╞'))) return polarsTable(lines);
  const footer = SERIES_FOOTER.exec(lines[lines.length - 1]);
  if (footer) return seriesTable(lines.slice(0, -1), footer[1] ?? '');
  if (!/^ {2,}[^\s\d-]/.test(lines[0]) || /[,;\t]/.test(lines[1])) return undefined;
  const blocks = text.split(/\n{2,}/).map(frameBlock);
  const columns = [...blocks[0].index, ...blocks.flatMap((block) => block.columns)];
  return columns.length && columns.every(({ values }) => values.length === columns[0].values.length)
    ? tableOf(columns)
    : undefined;
}
