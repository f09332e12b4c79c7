import { CompressionType, setCompressionCodec, tableFromIPC } from '@uwdata/flechette';
import { decompress as decompressZstd } from 'fzstd';
import { decompress as decompressLz4 } from 'lz4js';
import { enforceLimit } from '../../core/limits';
import { allBytes, type Input } from '../input';
import { columnOf, enforceSize, tableOf, type Table } from '../table/table';
import { pandasColumns } from '../tools/pandas';

export function read(input: Input): Table[] {
  const bytes = allBytes(input);
  const magic = (at: number): boolean => bytes.toString('latin1', at, at + 6) === 'ARROW1';
  const streamEnds = bytes.subarray(-8).toString('hex') === 'ffffffff00000000';
  if (magic(0) ? !magic(bytes.length - 6) : !streamEnds) throw new Error('its end is missing');
  let unpacked = 0;
  const register = (type: 0 | 1, decode: (packed: Uint8Array, size: number) => Uint8Array): void =>
    setCompressionCodec(type, {
      encode: (plain) => plain,
      decode(packed, size) {
        enforceLimit('unpackedBytes', (unpacked += size));
        return decode(packed, size);
      },
    });
  register(CompressionType.LZ4_FRAME, decompressLz4);
  register(CompressionType.ZSTD, (packed, size) => decompressZstd(packed, new Uint8Array(size)));
  const table = tableFromIPC(new Uint8Array(bytes.buffer), { useDate: true, useBigInt: true });
  enforceSize(table.numRows, table.numCols);
  const columns = table.schema.fields.map(({ name }, column) => columnOf(name, table.getChildAt(column).toArray()));
  return [tableOf(pandasColumns(columns, table.schema.metadata?.get('pandas')))];
}
