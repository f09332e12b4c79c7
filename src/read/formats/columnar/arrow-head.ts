// Cuts an Arrow file after its first batch of rows, since flechette unpacks every batch that it is given.
// Each message is a marker, a length, a FlatBuffers table of that length, and a body.
import { bytesAt, type Input } from '../../input';

const MARKER = 0xffffffff;
const PREFIX_BYTES = 8;
/** `ARROW1` and its padding. */
const FILE_MAGIC_BYTES = 8;
const LARGEST_SCHEMA = 2 ** 18;
const LARGEST_HEAD = 2 ** 26;

/** Places of fields in the table `Message`, and the type of message that holds rows. */
const TYPE_FIELD = 1;
const BODY_LENGTH_FIELD = 3;
const RECORD_BATCH = 3;

/** A field of the root table, as an unsigned integer; 0 where it is left out or lies outside the bytes. */
function rootField(flatBuffer: Buffer, field: number, bytes: number): number {
  const holds = (at: number, length: number): boolean => at >= 0 && at + length <= flatBuffer.length;
  const integerAt = (at: number, length: number): number => (holds(at, length) ? flatBuffer.readUIntLE(at, length) : 0);
  const table = integerAt(0, 4);
  const offsets = table - (integerAt(table, 4) | 0);
  const slot = 4 + 2 * field;
  const offset = slot < integerAt(offsets, 2) ? integerAt(offsets + slot, 2) : 0;
  return offset && integerAt(table + offset, bytes);
}

/** polars writes a file's schema without the marker and the length, which are put back here. */
function unframedSchema(input: Input): Buffer | undefined {
  const start = bytesAt(input, FILE_MAGIC_BYTES, LARGEST_SCHEMA);
  for (let end = 0; end + PREFIX_BYTES <= start.length; end += PREFIX_BYTES) {
    if (start.readUInt32LE(end) !== MARKER) continue;
    const prefix = Buffer.alloc(PREFIX_BYTES, 0xff);
    prefix.writeUInt32LE(end, 4);
    return end ? Buffer.concat([prefix, start.subarray(0, end)]) : undefined;
  }
  return undefined;
}

/** The schema, the dictionaries and the first batch, as a stream. Undefined when they are large or not found. */
export function firstBatch(input: Input): Uint8Array | undefined {
  const isFile = bytesAt(input, 0, 1).toString() === 'A';
  const schema = isFile ? unframedSchema(input) : undefined;
  const start = schema?.length ?? (isFile ? FILE_MAGIC_BYTES : 0);
  for (let at = start; at + PREFIX_BYTES < input.size;) {
    const prefix = bytesAt(input, at, PREFIX_BYTES);
    const length = prefix.readUInt32LE(4);
    if (prefix.readUInt32LE(0) !== MARKER || !length || length > LARGEST_HEAD) break;
    const message = bytesAt(input, at + PREFIX_BYTES, length);
    at += PREFIX_BYTES + length + rootField(message, BODY_LENGTH_FIELD, 6);
    if (at > LARGEST_HEAD) break;
    if (rootField(message, TYPE_FIELD, 1) !== RECORD_BATCH) continue;
    const messages = bytesAt(input, start, at - start);
    return schema ? Buffer.concat([schema, messages]) : messages;
  }
  return undefined;
}
