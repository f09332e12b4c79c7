import type { Work } from '../../core/work';
import type { Input } from '../input';
import type { Table } from '../table/table';

/** Reads a file that was inside an archive. */
export type ReadMember = (member: Input) => Promise<Table[]>;

export interface Reader {
  read(input: Input, work: Work, readMember: ReadMember): Table[] | Promise<Table[]>;
  /**
   * The first rows, at a cost that does not grow with the file. No tables where that cannot be done.
   * A text format may be given only the first HEAD_BYTES of its file.
   */
  readHead?(input: Input, work: Work, readMemberHead: ReadMember): Table[] | Promise<Table[]>;
}

/** How much of a text, and how many rows of a binary table, make its head. */
export const HEAD_BYTES = 256 * 1024;
export const HEAD_ROWS = 2000;
