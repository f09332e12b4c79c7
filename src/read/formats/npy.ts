// NumPy's .npy: a magic string, a header that is a Python dict, then the raw array.
import { refuse } from '../../core/refusal';
import { allBytes, type Input } from '../input';
import { enforceSize, tableOf, type Table } from '../table/table';

type ReadValue = (view: DataView, at: number, littleEndian: boolean) => number;

const TYPES: Record<string, ReadValue | undefined> = {
  f8: (view, at, little) => view.getFloat64(at, little),
  f4: (view, at, little) => view.getFloat32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  i4: (view, at, little) => view.getInt32(at, little),
};

export function read(input: Input): Table[] {
  const bytes = allBytes(input);
  if (bytes.toString('latin1', 0, 6) !== '\x93NUMPY') throw new Error('it does not start as one');
  const start = bytes[6] === 1 ? 10 + bytes.readUInt16LE(8) : 12 + bytes.readUInt32LE(8);
  if (start > bytes.length) throw new Error('its header is incomplete');
  const header = bytes.toString('latin1', 8, Math.min(start, 10_000));
  const [, order, type = ''] = /'descr':\s*'([<>=|])(\w+)'/.exec(header) ?? [];
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g)?.map(Number) ?? [];
  const readValue = TYPES[type];
  if (!readValue || !shape.length || shape.length > 2) {
    refuse(
      'unsupported',
      'Hurdle reads arrays of numbers with one or two dimensions. Save one with np.save(path, np.asarray(returns, float)).',
    );
  }
  const [rows, width = 1] = shape;
  const size = Number(type[1]);
  enforceSize(rows, width);
  if (start + rows * width * size > bytes.length) throw new Error('it holds fewer values than its header says');
  const view = new DataView(bytes.buffer, start);
  const [rowStep, columnStep] = /'fortran_order':\s*True/.test(header) ? [size, rows * size] : [width * size, size];
  const columns = Array.from({ length: width }, (_, column) => {
    const values = new Float64Array(rows);
    for (let row = 0; row < rows; row++)
      values[row] = readValue(view, row * rowStep + column * columnStep, order !== '>');
    return { name: '', values };
  });
  return [tableOf(columns)];
}
