// The HTML tables of pandas, its Styler, and polars.
import { Parser } from 'htmlparser2';
import { namesOf } from '../table/layout';
import { enforceSize } from '../table/table';
import type { Frame } from './frame';

export interface HtmlTable {
  frame: Frame;
  /** Lines above the names of the columns, such as pyfolio's "Start date  2004-01-02". */
  above: string[];
}

interface Row {
  cells: string[];
  /** How many of its cells are `th`, those that span into it from above included. */
  headers: number;
  inHead: boolean;
}

const MOST_COLUMNS_SPANNED = 1000;
const MOST_ROWS_SPANNED = 1e6;

function rowsOfFirstTable(html: string): Row[] {
  const rows: Row[] = [];
  /** For each column, a cell above that still spans rows. */
  const spanning: { text: string; rows: number }[] = [];
  let [inHead, done] = [false, false];
  let row: Row = { cells: [], headers: 0, inHead };
  let cell: { text: string; columns: number; rows: number } | undefined;
  const span = (written: string | undefined, most: number): number => Math.min(most, Number(written) || 1);
  const parser = new Parser({
    onopentag(name, { colspan, rowspan }) {
      if (name === 'thead') inHead = true;
      if (name === 'tr') row = { cells: [], headers: 0, inHead };
      if (name === 'th' || name === 'td')
        cell = { text: '', columns: span(colspan, MOST_COLUMNS_SPANNED), rows: span(rowspan, MOST_ROWS_SPANNED) };
    },
    ontext(text) {
      if (cell) cell.text += text;
    },
    onclosetag(name) {
      if (done) return;
      if (cell && (name === 'th' || name === 'td')) {
        const { cells } = row;
        for (let above; (above = spanning[cells.length])?.rows > 0; above.rows--) cells.push(above.text);
        const text = cell.text.trim().replace(/^"(.*)"$/, '$1');
        for (let copy = 0; copy < cell.columns; copy++) spanning[cells.push(text) - 1] = { text, rows: cell.rows - 1 };
        if (name === 'th') row.headers = cells.length;
        enforceSize(rows.length, cells.length);
        cell = undefined;
      }
      if (name === 'tr') rows.push(row);
      if (name === 'thead') inHead = false;
      if (name === 'table') done = true;
    },
  });
  parser.end(html);
  return rows;
}

export function tableOfHtml(html: string): HtmlTable | undefined {
  const rows = rowsOfFirstTable(html);
  const body = rows.filter(({ inHead }) => !inHead);
  if (!body.length) return undefined;
  const [{ headers: indexes, cells: first }] = body;
  // polars adds a row of types, in plain cells.
  const head = rows.filter(({ inHead, headers }) => inHead && headers > 0);
  const levels = head.filter(({ headers, cells }) => headers === cells.length).map(({ cells }) => cells);
  const above = head
    .filter(({ headers, cells }) => headers < cells.length)
    .map(({ cells }) => `${cells[0]}  ${cells[1]}`);
  // Under the names of the columns, a row that is blank beyond the index names the index.
  const last = levels.at(-1) ?? [];
  const indexNames = levels.length > 1 && !last.slice(indexes).some(Boolean) ? levels.pop() : undefined;
  const names = namesOf(levels, first.length).map((name, at) => (at < indexes ? (indexNames?.[at] ?? '') : name));
  const across = levels.at(-1)?.[indexes - 1] || undefined;
  return { frame: { names, rows: body.map(({ cells }) => cells), indexes, across }, above };
}
