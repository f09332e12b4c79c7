import {
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type AsyncBuffer,
  type ColumnData,
  type FileMetaData,
  type SchemaTree,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { enforceLimit } from '../../core/limits';
import type { Work } from '../../core/work';
import { bytesAt, type Input } from '../input';
import { columnOf, enforceSize, tableOf, type Column, type Table } from '../table/table';
import { pandasColumns } from '../tools/pandas';

const FIELDS_A_BAND = 32;

function nodesOf(field: SchemaTree): SchemaTree[] {
  return [field, ...field.children.flatMap(nodesOf)];
}

/** The file as several narrow ones, since hyparquet's time grows with the square of the columns that a schema has. */
function* bandsOf(metadata: FileMetaData): Generator<FileMetaData> {
  const { element: root, children } = parquetSchema(metadata);
  for (let first = 0, leaf = 0; first < children.length; first += FIELDS_A_BAND) {
    const fields = children.slice(first, first + FIELDS_A_BAND);
    const nodes = fields.flatMap(nodesOf);
    const start = leaf;
    leaf += nodes.filter((node) => !node.children.length).length;
    yield {
      ...metadata,
      schema: [{ ...root, num_children: fields.length }, ...nodes.map(({ element }) => element)],
      row_groups: metadata.row_groups.map((group) => ({ ...group, columns: group.columns.slice(start, leaf) })),
    };
  }
}

async function readColumns(file: AsyncBuffer, metadata: FileMetaData): Promise<Column[]> {
  const chunks = new Map<string, ColumnData[]>(
    parquetSchema(metadata).children.map(({ element }) => [element.name, []]),
  );
  await parquetRead({ file, metadata, compressors, onChunk: (chunk) => chunks.get(chunk.columnName)?.push(chunk) });
  return [...chunks].map(([name, pieces]) => {
    const parts = pieces.sort((a, b) => a.rowStart - b.rowStart).map(({ columnData }) => columnData);
    const cells = parts.length === 1 ? parts[0] : parts.flatMap((part) => Array.from<unknown>(part));
    if (cells.length !== Number(metadata.num_rows)) throw new Error(`column ${name} lacks rows`);
    return columnOf(name, cells);
  });
}

export async function read(input: Input, work: Work): Promise<Table[]> {
  enforceLimit('unpackedBytes', input.size);
  const file = {
    byteLength: input.size,
    slice: (start: number, end = input.size): ArrayBuffer => bytesAt(input, start, end - start).buffer,
  };
  const metadata = await parquetMetadataAsync(file);
  enforceSize(Number(metadata.num_rows), metadata.schema[0].num_children ?? 0);
  enforceLimit(
    'unpackedBytes',
    metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0),
  );
  const columns: Column[] = [];
  for (const band of bandsOf(metadata)) {
    work.step('Reading');
    columns.push(...(await readColumns(file, band)));
  }
  return [tableOf(pandasColumns(columns, metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value))];
}
