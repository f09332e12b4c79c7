// Checks Arrow's metadata before flechette reads it. flechette believes the length of every vector, so that one
// damaged byte can make it fill the memory. The places of fields are those of Arrow's Schema, Message and File.fbs.
import { enforceLimit } from '../../../core/limits';
import {
  integerAt,
  integerField,
  OFFSET_BYTES,
  refuseMetadata,
  tableField,
  tableVia,
  vectorField,
  type FlatTable,
} from './flatbuffer';

const FOOTER = { schema: 1, dictionaries: 2, batches: 3, metadata: 4 };
const MESSAGE = { type: 1, header: 2, bodyLength: 3, metadata: 4 };
const SCHEMA = { fields: 1, metadata: 2 };
const FIELD = { typeId: 2, type: 3, children: 5, metadata: 6 };
const BATCH = { nodes: 1, buffers: 2, bufferCounts: 4 };
const DICTIONARY = { batch: 1 };
const UNION = { typeId: 14, typeIds: 1 };
const MESSAGE_TYPES = { schema: 1, dictionary: 2, batch: 3 };
const BYTES = { block: 24, node: 16, buffer: 16, count: 8 };

export const MAGIC = 'ARROW1';
/** Starts each message, before its length. Files from before 2019 have only the length. */
export const MARKER = 0xffffffff;

function checkSchema(schema: FlatTable): void {
  vectorField(schema, SCHEMA.metadata);
  const fields = vectorField(schema, SCHEMA.fields);
  // The list grows as children are met.
  for (const place of fields) {
    enforceLimit('columns', fields.length);
    const field = tableVia(schema.bytes, place);
    vectorField(field, FIELD.metadata);
    const type = tableField(field, FIELD.type);
    if (type && integerField(field, FIELD.typeId, 1) === UNION.typeId) vectorField(type, UNION.typeIds);
    for (const child of vectorField(field, FIELD.children)) fields.push(child);
  }
}

function checkBatch(batch: FlatTable): void {
  vectorField(batch, BATCH.nodes, BYTES.node);
  const buffers = vectorField(batch, BATCH.buffers, BYTES.buffer).length;
  for (const place of vectorField(batch, BATCH.bufferCounts, BYTES.count))
    if (integerAt(batch.bytes, place, 6) > buffers) refuseMetadata();
}

export function describeMessage(metadata: Buffer): { holdsRows: boolean; bodyLength: number } {
  const message = tableVia(metadata, 0);
  const type = integerField(message, MESSAGE.type, 1);
  const header = tableField(message, MESSAGE.header);
  vectorField(message, MESSAGE.metadata);
  if (header && type === MESSAGE_TYPES.schema) checkSchema(header);
  const batch = header && type === MESSAGE_TYPES.dictionary ? tableField(header, DICTIONARY.batch) : header;
  if (batch && type !== MESSAGE_TYPES.schema) checkBatch(batch);
  return { holdsRows: type === MESSAGE_TYPES.batch, bodyLength: integerField(message, MESSAGE.bodyLength, 6) };
}

/** Gives where the next message starts, or undefined at the end of a stream. */
function checkMessageAt(bytes: Buffer, at: number): number | undefined {
  const lengthAt = integerAt(bytes, at, OFFSET_BYTES) === MARKER ? at + OFFSET_BYTES : at;
  const start = lengthAt + OFFSET_BYTES;
  const end = start + integerAt(bytes, lengthAt, OFFSET_BYTES);
  return end > start ? end + describeMessage(bytes.subarray(start, end)).bodyLength : undefined;
}

function checkFile(bytes: Buffer): void {
  const footerEnd = bytes.length - MAGIC.length - OFFSET_BYTES;
  const footer = tableVia(bytes, footerEnd - integerAt(bytes, footerEnd, OFFSET_BYTES));
  vectorField(footer, FOOTER.metadata);
  checkSchema(tableField(footer, FOOTER.schema) ?? refuseMetadata());
  for (const field of [FOOTER.dictionaries, FOOTER.batches])
    for (const block of vectorField(footer, field, BYTES.block)) checkMessageAt(bytes, integerAt(bytes, block, 6));
}

/** Of a file or a stream. */
export function checkMetadata(bytes: Buffer): void {
  if (bytes.toString('latin1', 0, MAGIC.length) === MAGIC) return checkFile(bytes);
  let at: number | undefined = 0;
  while (at !== undefined && at < bytes.length) at = checkMessageAt(bytes, at);
}
