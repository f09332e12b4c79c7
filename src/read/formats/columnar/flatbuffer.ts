// Just enough of FlatBuffers, in which Arrow describes its data, to find fields and to check that they are in bounds.
import { refuseDamaged } from '../damage';

/** A table: its bytes, and where it starts in them. */
export interface FlatTable {
  bytes: Buffer;
  at: number;
}

export const OFFSET_BYTES = 4;

export function refuseMetadata(): never {
  return refuseDamaged('Arrow', 'its metadata points outside it');
}

/** Unsigned, of up to six bytes. */
export function integerAt(bytes: Buffer, at: number, length: number): number {
  return at >= 0 && at + length <= bytes.length ? bytes.readUIntLE(at, length) : refuseMetadata();
}

/** The table that the offset at `at` leads to. The root's offset is at 0. */
export function tableVia(bytes: Buffer, at: number): FlatTable {
  return { bytes, at: at + integerAt(bytes, at, OFFSET_BYTES) };
}

/** Where a field is stored, or undefined where it is left out. Fields count from 0, as the schema lists them. */
function placeOf({ bytes, at }: FlatTable, field: number): number | undefined {
  const offsets = at - (integerAt(bytes, at, OFFSET_BYTES) | 0);
  const slot = 4 + 2 * field;
  const offset = slot < integerAt(bytes, offsets, 2) ? integerAt(bytes, offsets + slot, 2) : 0;
  return offset ? at + offset : undefined;
}

export function integerField(table: FlatTable, field: number, length: number): number {
  const place = placeOf(table, field);
  return place === undefined ? 0 : integerAt(table.bytes, place, length);
}

export function tableField(table: FlatTable, field: number): FlatTable | undefined {
  const place = placeOf(table, field);
  return place === undefined ? undefined : tableVia(table.bytes, place);
}

/** Where each item of a vector is stored. */
export function vectorField(table: FlatTable, field: number, itemBytes = OFFSET_BYTES): number[] {
  const vector = tableField(table, field);
  if (!vector) return [];
  const length = integerAt(vector.bytes, vector.at, OFFSET_BYTES);
  const first = vector.at + OFFSET_BYTES;
  if (first + length * itemBytes > vector.bytes.length) refuseMetadata();
  return Array.from({ length }, (_, item) => first + item * itemBytes);
}
