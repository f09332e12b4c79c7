// Decodes a Parquet file a column at a time. hyparquet's own loop over columns takes time that grows with the
// square of their number, and a sweep has thousands.
import type { ColumnMetaData, Compressors, DecodedArray, RowGroup, SchemaTree } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { parquetHeader, readColumn } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { enforceUnpacked } from '../../../core/limits';
import type { Work } from '../../../core/work';
import { bytesAt, sizeOnDisk, type Input } from '../../input';
import type { Cell } from '../../table/cells';
import { DAY } from '../../table/dates';
import { columnOf, nestedColumn, type Column } from '../../table/table';
import { parsedAs, refuseDamaged } from '../damage';

export const FORMAT = 'Parquet';

/** Times as milliseconds, which spares making a Date for each row. */
const PARSERS = {
  ...DEFAULT_PARSERS,
  dateFromDays: (days: number) => days * DAY,
  timestampFromMilliseconds: (time: bigint) => Number(time),
  timestampFromMicroseconds: (time: bigint) => Number(time / 1000n),
  timestampFromNanoseconds: (time: bigint) => Number(time / 1_000_000n),
};

/** The sizes in a file's footer need not be true, so each page is counted before it is unpacked. */
function countingCompressors(input: Input): Compressors {
  let unpacked = 0;
  const counting = Object.entries(compressors).map(([codec, decompress]) => [
    codec,
    (packed: Uint8Array, size: number): Uint8Array => {
      unpacked += size;
      enforceUnpacked(unpacked, sizeOnDisk(input));
      return decompress(packed, size);
    },
  ]);
  return Object.fromEntries(counting);
}

function leavesOf({ children }: SchemaTree): number {
  return children.length ? children.reduce((sum, child) => sum + leavesOf(child), 0) : 1;
}

function bytesOfChunk(input: Input, chunk: ColumnMetaData): DataView {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  if (!(start >= 0 && chunk.total_compressed_size >= 0)) refuseDamaged(FORMAT, 'a column lies outside it');
  return new DataView(bytesAt(input, start, Number(chunk.total_compressed_size)).buffer);
}

/** hyparquet makes room for as many values as a page claims, so the claims are checked first. */
function checkPages(view: DataView, groupRows: number): void {
  const reader = { view, offset: 0 };
  let values = 0;
  while (values < groupRows && reader.offset < view.byteLength - 1) {
    const header = parsedAs(FORMAT, () => parquetHeader(reader));
    const { data_page_header, data_page_header_v2, dictionary_page_header, compressed_page_size } = header;
    values += (data_page_header ?? data_page_header_v2)?.num_values ?? 0;
    const entries = dictionary_page_header?.num_values ?? 0;
    const isPossible = values >= 0 && values <= groupRows && entries <= header.uncompressed_page_size;
    if (!isPossible || !(compressed_page_size >= 0)) refuseDamaged(FORMAT, 'a page claims more than its column has');
    reader.offset += compressed_page_size;
  }
}

/** The first `rows` cells of the pages. */
function joinPages(pages: DecodedArray[], rows: number): Cell[] {
  const cells: Cell[] = new Array(rows);
  let row = 0;
  for (const page of pages) for (let at = 0; at < page.length && row < rows; at++) cells[row++] = page[at];
  return cells;
}

/** The same for pages of numbers and nulls, in a loop of its own that V8 can keep to unboxed numbers. */
function joinNumberPages(pages: DecodedArray[], rows: number): Float64Array {
  const values = new Float64Array(rows);
  let row = 0;
  for (const page of pages) {
    const numbers = page as ArrayLike<number | null>;
    if (page instanceof Float64Array) values.set(page.subarray(0, Math.max(0, rows - row)), Math.min(row, rows));
    else for (let at = 0; at < page.length && row + at < rows; at++) values[row + at] = numbers[at] ?? NaN;
    row += page.length;
  }
  return values;
}

/** The first `rows` rows of each field. Lists and structures are not decoded. */
export function readColumns(input: Input, schema: SchemaTree, groups: RowGroup[], rows: number, work: Work): Column[] {
  const options = { parsers: PARSERS, compressors: countingCompressors(input) };

  function readField(field: SchemaTree, leaf: number): Column {
    const { element, path } = field;
    const pages: DecodedArray[] = [];
    let rowsRead = 0;
    for (const group of groups) {
      const groupRows = Math.min(Number(group.num_rows), rows - rowsRead);
      const chunk = group.columns[leaf]?.meta_data;
      if (groupRows <= 0 || !chunk) continue;
      const { type, codec } = chunk;
      const reader = { view: bytesOfChunk(input, chunk), offset: 0 };
      checkPages(reader.view, Number(group.num_rows));
      const selection = { groupStart: 0, groupRows, selectStart: 0, selectEnd: groupRows };
      const decoder = { ...options, type, codec, element, pathInSchema: path, schemaPath: [schema, field] };
      for (const page of parsedAs(FORMAT, () => readColumn(reader, selection, decoder)).data) {
        pages.push(page);
        rowsRead += page.length;
      }
    }
    if (!(rowsRead >= rows && rows >= 0)) refuseDamaged(FORMAT, `column ${element.name} lacks rows`);
    const isFloats = element.type === 'DOUBLE' && !element.converted_type && !element.logical_type;
    return columnOf(element.name, isFloats ? joinNumberPages(pages, rows) : joinPages(pages, rows));
  }

  let nextLeaf = 0;
  return schema.children.map((field) => {
    work.step('Reading');
    const leaf = nextLeaf;
    nextLeaf += leavesOf(field);
    const isNested = field.children.length > 0 || field.element.repetition_type === 'REPEATED';
    return isNested ? nestedColumn(field.element.name, rows) : readField(field, leaf);
  });
}
