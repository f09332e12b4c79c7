// SpreadsheetML, which MetaTrader 5 writes for an optimisation.
import { allText, bytesAt, sizeOnDisk, type Input } from '../../input';
import type { Table } from '../../table/table';
import { refuseDamaged } from '../damage';
import { addCell, emptySheet, tablesOfSheet } from './sheet';
import { visitXml } from './xml';

const NAMESPACE = 'urn:schemas-microsoft-com:office:spreadsheet';

export function read(input: Input): Table[] {
  if (!bytesAt(input, 0, 4096).includes(NAMESPACE)) return [];
  const xml = allText(input);
  if (!/<\/(?:\w+:)?Workbook>\s*$/.test(xml.slice(-200))) refuseDamaged('XML', 'its end is missing');
  const tables: Table[] = [];
  let sheet = emptySheet();
  let row = 0;
  let column = 0;
  let cell = '';
  visitXml(xml, {
    // A row or a cell states its index only after ones that were left out as empty.
    open(name, { Index }) {
      if (name === 'Row') {
        row = Number(Index) || row + 1;
        column = 0;
      } else if (name === 'Cell') {
        column = Number(Index) || column + 1;
        cell = '';
      }
    },
    text(text, path) {
      if (path.includes('Data') && !path.includes('Comment')) cell += text;
    },
    close(name) {
      if (name === 'Cell') addCell(sheet, row, column, cell);
      if (name !== 'Worksheet') return;
      tables.push(...tablesOfSheet(sheet, sizeOnDisk(input)));
      sheet = emptySheet();
    },
  });
  return tables;
}
