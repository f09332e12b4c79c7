import { gunzipSync } from 'node:zlib';
import { enforceLimit, LIMITS } from '../../core/limits';
import type { Work } from '../../core/work';
import { allBytes, inputOf, type Input } from '../input';
import type { Table } from '../table/table';
import type { ReadMember } from './list';

export function read(input: Input, _work: Work, readMember: ReadMember): Promise<Table[]> {
  try {
    // Node's own gunzip checks the CRC, so that a damaged file cannot yield other numbers.
    const bytes = gunzipSync(allBytes(input), { maxOutputLength: LIMITS.unpackedBytes.most, chunkSize: 2 ** 20 });
    return readMember(inputOf(input.name.replace(/\.gz$/i, ''), bytes));
  } catch (error) {
    if (error instanceof RangeError) enforceLimit('unpackedBytes', Infinity);
    throw error;
  }
}
