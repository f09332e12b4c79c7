// The HTML tables of pandas and polars.
import { Parser } from 'htmlparser2';
import { namesOf } from '../table/layout';
import { columnOf, enforceSize, tableOf, type Table } from '../table/table';

export function tableOfHtml(html: string): Table | undefined {
  const [header, body]: string[][][] = [[], []];
  /** For each column, a cell above that still spans rows. */
  const spanning: { text: string; rows: number }[] = [];
  let [inHeader, done, namesInRow] = [false, false, 0];
  let row: string[] = [];
  let cell: { text: string; columns: number; rows: number } | undefined;
  const takeSpanning = (): void => {
    for (let above; (above = spanning[row.length])?.rows > 0; above.rows--) row.push(above.text);
  };
  const span = (written: string | undefined, most: number): number => Math.min(most, Number(written) || 1);
  const parser = new Parser({
    onopentag(name, attributes) {
      if (name === 'thead') inHeader = true;
      if (name === 'tr') [row, namesInRow] = [[], 0];
      if (name === 'th') namesInRow++;
      if (name === 'th' || name === 'td')
        cell = { text: '', columns: span(attributes.colspan, 1000), rows: span(attributes.rowspan, 1e6) };
    },
    ontext(text) {
      if (cell) cell.text += text;
    },
    onclosetag(name) {
      if (done) return;
      if (cell && (name === 'th' || name === 'td')) {
        takeSpanning();
        const text = cell.text.trim().replace(/^"(.*)"$/, '$1');
        for (let copy = 0; copy < cell.columns; copy++) spanning[row.push(text) - 1] = { text, rows: cell.rows - 1 };
        enforceSize(body.length, row.length);
        cell = undefined;
      }
      // polars adds a header row of types, in plain cells.
      if (name === 'tr' && (namesInRow || !inHeader)) (inHeader ? header : body).push(row);
      if (name === 'thead') inHeader = false;
      if (name === 'table') done = true;
    },
  });
  parser.end(html);
  if (!body.length) return undefined;
  return tableOf(
    namesOf(header, body[0].length).map((name, column) =>
      columnOf(
        name,
        body.map((cells) => cells[column]),
      ),
    ),
  );
}
