import { parquetMetadataAsync, parquetRead, parquetSchema, type ColumnData } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { enforceLimit } from '../../stats/limits';
import { bytesAt, type Input } from '../input';
import { columnOf, enforceSize, tableOf, type Table } from '../table';
import { pandasColumns } from '../tools/pandas';

export async function read(input: Input): Promise<Table[]> {
  enforceLimit('unpackedBytes', input.size);
  const file = {
    byteLength: input.size,
    slice: (start: number, end = input.size): ArrayBuffer => bytesAt(input, start, end - start).buffer,
  };
  const metadata = await parquetMetadataAsync(file);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  enforceSize(Number(metadata.num_rows), names.length);
  enforceLimit(
    'unpackedBytes',
    metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0),
  );
  const chunks = new Map<string, ColumnData[]>(names.map((name) => [name, []]));
  await parquetRead({ file, metadata, compressors, onChunk: (chunk) => chunks.get(chunk.columnName)?.push(chunk) });
  const columns = [...chunks].map(([name, pieces]) => {
    const parts = pieces.sort((a, b) => a.rowStart - b.rowStart).map(({ columnData }) => columnData);
    const cells = parts.length === 1 ? parts[0] : parts.flatMap((part) => Array.from<unknown>(part));
    if (cells.length !== Number(metadata.num_rows)) throw new Error(`column ${name} lacks rows`);
    return columnOf(name, cells);
  });
  return [tableOf(pandasColumns(columns, metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value))];
}
