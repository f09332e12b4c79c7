import { parquetMetadataAsync, parquetSchema, type FileMetaData, type SchemaElement } from 'hyparquet';
import { enforceLimit, enforceUnpacked } from '../../../core/limits';
import type { Work } from '../../../core/work';
import { bytesAt, sizeOnDisk, type Input } from '../../input';
import { enforceSize, tableOf, timeColumn, type Column, type Table } from '../../table/table';
import { blameFile, parsedAs } from '../damage';
import { dig } from '../json/text';
import { HEAD_ROWS } from '../reader';
import { describedColumns, pandasColumns } from './pandas';
import { FORMAT, readColumns } from './parquet-columns';
import { inZone } from './zones';

const MOST_COLUMNS_OF_SHORT_HEAD = 64;

function readMetadata(input: Input): Promise<FileMetaData> {
  const file = {
    byteLength: input.size,
    slice: (start: number, end = input.size): ArrayBuffer => bytesAt(input, start, end - start).buffer,
  };
  return parquetMetadataAsync(file).catch((error) => blameFile(FORMAT, error));
}

function keptUnder(key: string, metadata: FileMetaData): string | undefined {
  return metadata.key_value_metadata?.find((pair) => pair.key === key)?.value;
}

function isTime({ type, converted_type, logical_type }: SchemaElement): boolean {
  return type === 'INT96' || logical_type?.type === 'TIMESTAMP' || /^(?:DATE|TIMESTAMP)/.test(converted_type ?? '');
}

function isZoned({ logical_type }: SchemaElement): boolean {
  return logical_type?.type === 'TIMESTAMP' && logical_type.isAdjustedToUTC;
}

/** pandas states a column's zone in its own metadata, and polars and pyarrow in the Arrow schema. */
async function zoneOf(field: SchemaElement, metadata: FileMetaData, described: unknown): Promise<string | undefined> {
  const stated = dig(described, 'metadata', 'timezone');
  if (typeof stated === 'string') return stated;
  const schema = keptUnder('ARROW:schema', metadata);
  if (!schema || !isZoned(field)) return undefined;
  const { zonesOfSchema } = await import('./arrow-schema');
  return zonesOfSchema(schema).get(field.name);
}

async function readRows(input: Input, metadata: FileMetaData, rows: number, work: Work): Promise<Table> {
  const schema = parsedAs(FORMAT, () => parquetSchema(metadata));
  // A page is decoded whole even for a head, and can hold all the rows of its group.
  enforceSize(Number(metadata.row_groups[0]?.num_rows ?? 0), 1, sizeOnDisk(input));
  enforceSize(rows, schema.children.length, sizeOnDisk(input));
  const described = describedColumns(keptUnder('pandas', metadata));
  const columns: Column[] = readColumns(input, schema, metadata.row_groups, rows, work);
  for (const [place, { element }] of schema.children.entries()) {
    if (!isTime(element)) continue;
    const { name, values } = columns[place];
    const zone = await zoneOf(element, metadata, described.get(name));
    columns[place] = timeColumn(name, zone ? inZone(values, zone) : values);
  }
  return tableOf(pandasColumns(columns, described));
}

export async function read(input: Input, work: Work): Promise<Table[]> {
  enforceLimit('unpackedBytes', input.size);
  const metadata = await readMetadata(input);
  const unpacked = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  enforceUnpacked(unpacked, sizeOnDisk(input));
  return [await readRows(input, metadata, Number(metadata.num_rows), work)];
}

export async function readHead(input: Input, work: Work): Promise<Table[]> {
  const metadata = await readMetadata(input);
  const rows = Number(metadata.num_rows);
  // The head of a sweep, which is short and wide, would cost as much as all of it.
  if (rows < 2 * HEAD_ROWS && metadata.schema.length > MOST_COLUMNS_OF_SHORT_HEAD) return [];
  return [await readRows(input, metadata, Math.min(rows, HEAD_ROWS), work)];
}
