// Arrow's IPC files and streams, of which Feather is one.
import { CompressionType, setCompressionCodec, tableFromIPC, Type, type Table as ArrowTable } from '@uwdata/flechette';
import { decompress as decompressZstd } from 'fzstd';
import { enforceUnpacked } from '../../../core/limits';
import { allBytes, bytesAt, sizeOnDisk, type Input } from '../../input';
import { columnOf, enforceSize, nestedColumn, tableOf, timeColumn, type Column, type Table } from '../../table/table';
import { freqtradeWallet } from '../../tools/freqtrade-wallet';
import { parsedAs, refuseDamaged } from '../damage';
import { HEAD_ROWS } from '../reader';
import { firstBatch } from './arrow-head';
import { checkMetadata, MAGIC } from './arrow-messages';
import { decompressLz4Frame } from './lz4-frame';
import { describedColumns, pandasColumns } from './pandas';
import { inZone } from './zones';

const FORMAT = 'Arrow';
const END_OF_STREAM = 'ffffffff00000000';

function isWhole(input: Input): boolean {
  const end = bytesAt(input, Math.max(0, input.size - 8), 8);
  const isFile = bytesAt(input, 0, MAGIC.length).toString('latin1') === MAGIC;
  return isFile ? end.toString('latin1').endsWith(MAGIC) : end.toString('hex') === END_OF_STREAM;
}

/** The codecs count what they unpack, so they are set anew for each file. */
function setCodecs(input: Input): void {
  let unpacked = 0;
  const set = (type: 0 | 1, decompress: (packed: Uint8Array, size: number) => Uint8Array): void =>
    setCompressionCodec(type, {
      encode: (plain) => plain,
      decode(packed, size) {
        unpacked += size;
        enforceUnpacked(unpacked, sizeOnDisk(input));
        return decompress(packed, size);
      },
    });
  set(CompressionType.LZ4_FRAME, decompressLz4Frame);
  set(CompressionType.ZSTD, (packed, size) => decompressZstd(packed, new Uint8Array(size)));
}

function columnAt(table: ArrowTable, place: number, rows: number): Column {
  const { name, type } = table.schema.fields[place];
  if ('children' in type && type.typeId !== Type.RunEndEncoded) return nestedColumn(name, rows);
  const child = table.getChildAt(place);
  if (child.length !== table.numRows) refuseDamaged(FORMAT, `column ${name} lacks rows`);
  const cells = parsedAs(FORMAT, () =>
    rows === child.length ? child.toArray() : Array.from({ length: rows }, (_, row) => child.at(row)),
  );
  const column = columnOf(name, cells);
  const held = type.typeId === Type.Dictionary ? type.dictionary : type;
  if (held.typeId === Type.Date) return timeColumn(name, column.values);
  if (held.typeId !== Type.Timestamp) return column;
  return timeColumn(name, held.timezone ? inZone(column.values, held.timezone) : column.values);
}

function tableOfBytes(input: Input, bytes: Buffer, mostRows: number): Table {
  checkMetadata(bytes);
  setCodecs(input);
  const plain = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const table = parsedAs(FORMAT, () => tableFromIPC(plain, { useBigInt: true }));
  const rows = Math.min(table.numRows, mostRows);
  enforceSize(rows, table.numCols, sizeOnDisk(input));
  const columns = table.schema.fields.map((_, place) => columnAt(table, place, rows));
  return tableOf(pandasColumns(columns, describedColumns(table.schema.metadata?.get('pandas'))));
}

export function read(input: Input): Table[] {
  if (!isWhole(input)) refuseDamaged(FORMAT, 'its end is missing');
  const table = tableOfBytes(input, allBytes(input), Infinity);
  return [freqtradeWallet(input.name, table) ?? table];
}

export function readHead(input: Input): Table[] {
  const stream = firstBatch(input);
  return stream ? [tableOfBytes(input, stream, HEAD_ROWS)] : [];
}
