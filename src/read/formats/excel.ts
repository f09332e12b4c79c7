import readWorkbook from 'read-excel-file/universal';
import { enforceLimit } from '../../core/limits';
import { allBytes, type Input } from '../input';
import { tablesOfGrid } from '../table/builder';
import type { Table } from '../table/table';
import { zipMembers } from './archive';

export async function read(input: Input): Promise<Table[]> {
  const bytes = allBytes(input);
  enforceLimit(
    'unpackedBytes',
    zipMembers(bytes).reduce((sum, { size }) => sum + size, 0),
  );
  const sheets = await readWorkbook(bytes.buffer);
  return sheets.flatMap(({ sheet, data }) =>
    tablesOfGrid(data).map((table, index) => ({ ...table, name: index ? `${sheet} (${index + 1})` : sheet })),
  );
}
