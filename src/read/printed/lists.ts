// Python lists, NumPy arrays and polars Series, as printed or typed.
import { isMissing, parseNumber } from '../table/numbers';
import { columnOf, enforceSize, tableOf, type Table } from '../table/table';

function cellsOf(text: string): string[] | undefined {
  const cells = text.split(/[\s,;]+/).filter(Boolean);
  return cells.every((cell) => isMissing(cell) || !Number.isNaN(parseNumber(cell))) ? cells : undefined;
}

/** Undefined unless the text is one list of numbers, or one list of rows. */
export function tableOfList(printed: string): Table | undefined {
  const text = printed
    .replace(/\b(?:np|numpy)\.(?:float|int)\d+\(([^()]*)\)/g, '$1')
    .replace(/\b(?:np|math)\.nan\b/g, 'nan');
  const [, seriesName, polars] = /^shape: \([\d_]+,\)\s+Series: '(.*)' \[\w+\]\s+(\[[^]*)$/.exec(text) ?? [];
  const source = polars ?? text.replace(/#.*/g, '');
  const [start, end] = [source.indexOf('['), source.lastIndexOf(']')];
  const bracketed = start >= 0 && end > start;
  // Without brackets, one line of numbers or lines that end in commas are a list; other lines are rows.
  const lines = source.trim().split('\n');
  if (!bracketed && lines.length > 1 && !lines.slice(0, -1).every((line) => /,\s*$/.test(line))) return undefined;
  const name = seriesName ?? /^\s*(\w+)\s*=/.exec(source)?.[1] ?? '';
  const inner = bracketed ? source.slice(start + 1, end) : source.replace(/^\s*(?:\w+\s*=\s*)?[([]?|[)\]]\s*$/g, '');
  if (!inner.includes('[')) {
    const cells = cellsOf(inner);
    return cells && cells.length > 1 ? tableOf([columnOf(name, cells)]) : undefined;
  }
  const rows = Array.from(inner.matchAll(/\[([^[\]]*)\]/g), ([, row]) => cellsOf(row));
  const width = rows[0]?.length;
  if (!width || rows.some((row) => row?.length !== width) || /[^\s,]/.test(inner.replace(/\[[^[\]]*\]/g, '')))
    return undefined;
  enforceSize(rows.length, width);
  return tableOf(
    Array.from({ length: width }, (_, column) =>
      columnOf(
        '',
        rows.map((row) => row?.[column]),
      ),
    ),
  );
}
