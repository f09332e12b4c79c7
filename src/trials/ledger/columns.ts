// One field of many trials, packed. A value that all of them share is written once, as it is.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LIMITS } from '../../core/limits';

/** Base 64 of one little-endian value a trial: doubles, or with `least`, whole steps above it plus one, 0 being none. */
export type NumberColumn = number | { least?: number; data: string };
/** Base 64 of a deflated JSON array. */
export type TextColumn = string | { deflated: string };

export type Reader<Value> = (index: number) => Value | undefined;

const DOUBLE_BYTES = 8;
const MOST_WHOLE_BYTES = 6;

function isConstant<Value>(values: Value[]): boolean {
  return values.every((value) => value === values[0]);
}

/** With `steps`, values are kept to 1 / `steps`, in as few bytes as their range needs. */
export function packNumbers(given: (number | undefined)[], steps?: number): NumberColumn | undefined {
  const values = given.map((value) => (Number.isFinite(value) ? value : undefined));
  if (isConstant(values)) return values[0];
  const whole = values.map((value) => Math.round(Number(value) * Number(steps)));
  const least = whole.reduce((lowest, value) => (value < lowest ? value : lowest), Infinity);
  const most = whole.reduce((highest, value) => (value > highest ? value : highest), -Infinity);
  const width = Math.ceil(Math.log2(most - least + 2) / 8);
  if (!steps || !(width <= MOST_WHOLE_BYTES)) {
    const bytes = Buffer.alloc(DOUBLE_BYTES * values.length);
    values.forEach((value, index) => bytes.writeDoubleLE(value ?? NaN, DOUBLE_BYTES * index));
    return { data: bytes.toString('base64') };
  }
  const bytes = Buffer.alloc(width * values.length);
  whole.forEach((value, index) => bytes.writeUIntLE(value - least + 1 || 0, width * index, width));
  return { least, data: bytes.toString('base64') };
}

/** Throws where the column does not hold `size` values. Its bytes are decoded on first use. */
export function numberReader(column: NumberColumn | undefined, size: number, steps = 1): Reader<number> {
  if (typeof column !== 'object') return () => column;
  const { least, data } = column;
  const width = Buffer.byteLength(data, 'base64') / size;
  const fits =
    least === undefined ? width === DOUBLE_BYTES : Number.isInteger(width) && width >= 1 && width <= MOST_WHOLE_BYTES;
  if (!fits) throw new RangeError('The column has another length.');
  let bytes: Buffer | undefined;
  return (index) => {
    bytes ??= Buffer.alloc(width * size, data, 'base64');
    if (least === undefined) {
      const value = bytes.readDoubleLE(width * index);
      return Number.isFinite(value) ? value : undefined;
    }
    let code = 0;
    for (let at = width * index + width - 1; at >= width * index; at--) code = 256 * code + bytes[at];
    return code ? (least + code - 1) / steps : undefined;
  };
}

export function packTexts(values: (string | undefined)[]): TextColumn | undefined {
  return isConstant(values) ? values[0] : { deflated: deflateRawSync(JSON.stringify(values)).toString('base64') };
}

/** Throws where the column does not hold `size` values. */
export function textReader(column: TextColumn | undefined, size: number): Reader<string> {
  if (typeof column !== 'object') return () => column;
  const bytes = inflateRawSync(Buffer.from(column.deflated, 'base64'), { maxOutputLength: LIMITS.unpackedBytes.most });
  const values: unknown = JSON.parse(bytes.toString());
  if (!Array.isArray(values) || values.length !== size) throw new RangeError('The column has another length.');
  return (index) => (typeof values[index] === 'string' ? values[index] : undefined);
}
