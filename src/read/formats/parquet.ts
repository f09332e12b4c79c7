import { parquetMetadata, parquetRead, parquetSchema, type ColumnData } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { enforceLimit } from '../../stats/limits';
import { allBytes, type Input } from '../input';
import { columnOf, enforceSize, tableOf, type Table } from '../table';
import { pandasColumns } from '../tools/pandas';

export async function read(input: Input): Promise<Table[]> {
  const file = allBytes(input).buffer;
  const metadata = parquetMetadata(file);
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
