import type { Work } from '../../../core/work';
import { allBytes, bytesAt, memberOf, sizeOnDisk, type Input } from '../../input';
import type { Table } from '../../table/table';
import type { ReadMember } from '../reader';
import { gunzip, gunzipStart, PACKED_HEAD_BYTES } from './inflate';

const unpackedName = ({ name }: Input): string => name.replace(/\.gz$/i, '');

export function read(input: Input, _work: Work, readMember: ReadMember): Promise<Table[]> {
  const content = gunzip('gzip', allBytes(input), sizeOnDisk(input));
  return readMember(memberOf(input, unpackedName(input), content));
}

export function readHead(input: Input, _work: Work, readMemberHead: ReadMember): Promise<Table[]> {
  const start = gunzipStart('gzip', bytesAt(input, 0, PACKED_HEAD_BYTES));
  return readMemberHead(memberOf(input, unpackedName(input), start));
}
