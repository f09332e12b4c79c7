// Python lists, NumPy arrays and polars Series, as printed or typed.
import { isMissing, parseNumber } from '../table/numbers';
import { columnOf, tableOf, tableOfRows, type Table } from '../table/table';

const POLARS_SERIES = /^shape: \([\d_]+,\)\s+Series: '(.*)' \[\w+\]\s+(\[[^]*)$/;
const INNER_LIST = /\[([^[\]]*)\]/g;

/** `np.float64(0.01)` becomes `0.01`, since its 64 is no data. */
export function unwrapNumbers(text: string): string {
  return text
    .replace(/\b(?:(?:np|numpy)\.(?:float|int)\d+|float|Decimal)\(['"]?([^()'"]*)['"]?\)/g, '$1')
    .replace(/\b(?:np|numpy|math|pd)\.(?:nan|NaN|NA)\b/g, 'nan');
}

export function isListItem(text: string): boolean {
  return isMissing(text) || !Number.isNaN(parseNumber(text));
}

function cellsOf(text: string): string[] | undefined {
  const cells = text.split(/[\s,;]+/).filter(Boolean);
  return cells.every(isListItem) ? cells : undefined;
}

/** What stands between the outer brackets. Without any, one line or lines that end in commas are a list too. */
function contentOf(source: string): string | undefined {
  const [start, end] = [source.indexOf('['), source.lastIndexOf(']')];
  if (start >= 0 && end > start) return source.slice(start + 1, end);
  const wrappedLines = source.trim().split('\n').slice(0, -1);
  if (!wrappedLines.every((line) => line.trimEnd().endsWith(','))) return undefined;
  return source
    .trim()
    .replace(/^(?:\w+\s*(?:=|<-)\s*)?(?:c?\(|\[)?/, '')
    .replace(/[)\]]$/, '');
}

function tableOfMatrix(content: string): Table | undefined {
  const rows = Array.from(content.matchAll(INNER_LIST), ([, row]) => cellsOf(row) ?? []);
  const width = rows[0]?.length;
  const holdsOnlyRows = !/[^\s,]/.test(content.replace(INNER_LIST, ''));
  if (!width || !holdsOnlyRows || rows.some(({ length }) => length !== width)) return undefined;
  return tableOfRows(new Array(width).fill(''), rows);
}

/** Undefined unless the text is one list of numbers, or one list of rows. */
export function tableOfList(printed: string): Table | undefined {
  const text = unwrapNumbers(printed);
  const [, seriesName, seriesValues] = POLARS_SERIES.exec(text) ?? [];
  const source = seriesValues ?? text.replace(/#.*/g, '');
  const content = contentOf(source);
  if (content === undefined) return undefined;
  if (content.includes('[')) return tableOfMatrix(content);
  const name = seriesName ?? /^\s*(\w+)\s*(?:=|<-)/.exec(source)?.[1] ?? '';
  const cells = cellsOf(content);
  return cells && cells.length > 1 ? tableOf([columnOf(name, cells)]) : undefined;
}
