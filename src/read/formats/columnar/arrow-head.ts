// Cuts an Arrow file after its first batch of rows, since flechette unpacks every batch that it is given.
// Each message is a marker, a length, a FlatBuffers table of that length, and a body.
import { bytesAt, type Input } from '../../input';
import { describeMessage, MARKER } from './arrow-messages';

const PREFIX_BYTES = 8;
/** `ARROW1` and its padding. */
const FILE_MAGIC_BYTES = 8;
const LARGEST_SCHEMA = 2 ** 18;
const LARGEST_HEAD = 2 ** 26;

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
export function firstBatch(input: Input): Buffer | undefined {
  const isFile = bytesAt(input, 0, 1).toString() === 'A';
  const schema = isFile ? unframedSchema(input) : undefined;
  const start = schema?.length ?? (isFile ? FILE_MAGIC_BYTES : 0);
  for (let at = start; at + PREFIX_BYTES < input.size;) {
    const prefix = bytesAt(input, at, PREFIX_BYTES);
    const length = prefix.readUInt32LE(4);
    if (prefix.readUInt32LE(0) !== MARKER || !length || length > LARGEST_HEAD) break;
    const { holdsRows, bodyLength } = describeMessage(bytesAt(input, at + PREFIX_BYTES, length));
    at += PREFIX_BYTES + length + bodyLength;
    if (at > LARGEST_HEAD) break;
    if (!holdsRows) continue;
    const messages = bytesAt(input, start, at - start);
    return schema ? Buffer.concat([schema, messages]) : messages;
  }
  return undefined;
}
