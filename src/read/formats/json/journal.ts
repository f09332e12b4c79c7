import type { Work } from '../../../core/work';
import { bytesAt, type Input } from '../../input';
import type { Table } from '../../table/table';
import { read as readLines } from './lines';

/** Of all the files named .log, only Optuna's journal holds trials. */
export function read(input: Input, work: Work): Table[] {
  return bytesAt(input, 0, 64).includes('"op_code"') ? readLines(input, work) : [];
}
