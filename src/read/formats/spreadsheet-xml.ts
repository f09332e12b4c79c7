// SpreadsheetML, which MetaTrader 5 writes for an optimisation.
import { XMLParser } from 'fast-xml-parser';
import { allText, bytesAt, type Input } from '../input';
import { tablesOfGrid } from '../table/builder';
import type { Table } from '../table/table';
import { dig, listAt } from './json/text';

export function read(input: Input): Table[] {
  if (!bytesAt(input, 0, 4096).includes('urn:schemas-microsoft-com:office:spreadsheet')) return [];
  const text = allText(input);
  if (!/<\/(?:\w+:)?Workbook>\s*$/.test(text.slice(-200))) throw new Error('its end is missing');
  const parser = new XMLParser({
    removeNSPrefix: true,
    parseTagValue: false,
    processEntities: false,
    ignoreAttributes: (name) => !name.endsWith('Index'),
    isArray: (name) => ['Worksheet', 'Row', 'Cell'].includes(name),
  });
  return listAt(parser.parse(text), 'Workbook', 'Worksheet').flatMap((sheet) =>
    tablesOfGrid(listAt(sheet, 'Table', 'Row').map(cellsOf)),
  );
}

/** A cell with an index follows cells that were left out as empty. */
function cellsOf(row: unknown): unknown[] {
  const cells: unknown[] = [];
  for (const cell of listAt(row, 'Cell'))
    cells[Math.min(16_384, Number(dig(cell, '@_Index') ?? cells.length + 1)) - 1] = dig(cell, 'Data');
  return Array.from(cells);
}
