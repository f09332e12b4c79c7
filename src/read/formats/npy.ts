// NumPy's .npy: a magic string, a header that is a Python dict, then the raw array.
import { refuse } from '../../core/refusal';
import { allBytes, type Input } from '../input';
import { enforceSize, tableOf, type Column, type Table } from '../table/table';
import { refuseDamaged } from './damage';

type ReadValue = (view: DataView, at: number, littleEndian: boolean) => number;

interface Header {
  /** Where the array starts. */
  start: number;
  /** Such as `f8`: a letter for the kind of value, and its size in bytes. */
  type: string;
  littleEndian: boolean;
  columnAfterColumn: boolean;
  shape: number[];
}

const FORMAT = 'NumPy';
const MAGIC = '\x93NUMPY';
const SHORTEST_FILE = 12;
const LONGEST_HEADER = 10_000;

const TYPES = new Map<string, ReadValue>([
  ['f8', (view, at, littleEndian) => view.getFloat64(at, littleEndian)],
  ['f4', (view, at, littleEndian) => view.getFloat32(at, littleEndian)],
  ['i8', (view, at, littleEndian) => Number(view.getBigInt64(at, littleEndian))],
  ['i4', (view, at, littleEndian) => view.getInt32(at, littleEndian)],
]);

function readHeader(bytes: Buffer): Header {
  if (bytes.length < SHORTEST_FILE || bytes.toString('latin1', 0, MAGIC.length) !== MAGIC)
    refuseDamaged(FORMAT, 'it does not start as one');
  const version = bytes[MAGIC.length];
  const start = version === 1 ? 10 + bytes.readUInt16LE(8) : 12 + bytes.readUInt32LE(8);
  if (start > bytes.length) refuseDamaged(FORMAT, 'its header is incomplete');
  const dict = bytes.toString('latin1', 8, Math.min(start, LONGEST_HEADER));
  const [, byteOrder, type = ''] = /'descr':\s*'([<>=|])(\w+)'/.exec(dict) ?? [];
  const [, dimensions = ''] = /'shape':\s*\(([^)]*)\)/.exec(dict) ?? [];
  return {
    start,
    type,
    littleEndian: byteOrder !== '>',
    columnAfterColumn: /'fortran_order':\s*True/.test(dict),
    shape: dimensions.match(/\d+/g)?.map(Number) ?? [],
  };
}

export function read(input: Input): Table[] {
  const bytes = allBytes(input);
  const { start, type, littleEndian, columnAfterColumn, shape } = readHeader(bytes);
  const readValue = TYPES.get(type);
  if (!readValue || !shape.length || shape.length > 2) {
    refuse(
      'unsupported',
      'Hurdle reads arrays of numbers with one or two dimensions. Save one with np.save(path, np.asarray(returns, float)).',
    );
  }
  const [rows, width = 1] = shape;
  const size = Number(type[1]);
  enforceSize(rows, width);
  if (start + rows * width * size > bytes.length) refuseDamaged(FORMAT, 'it holds fewer values than its header says');
  const view = new DataView(bytes.buffer, start);
  const rowStep = columnAfterColumn ? size : width * size;
  const columnStep = columnAfterColumn ? rows * size : size;
  const columns = Array.from({ length: width }, (_, column): Column => {
    const values = new Float64Array(rows);
    for (let row = 0; row < rows; row++)
      values[row] = readValue(view, row * rowStep + column * columnStep, littleEndian);
    return { name: '', values };
  });
  return [tableOf(columns)];
}
