import { refusalOf, refuse } from '../../core/refusal';
import { oneThread, type Work } from '../../core/work';
import type { Input } from '../input';
import type { Table } from '../table/table';
import * as delimited from './delimited';
import { FORMATS, type Reader } from './list';

const PICKLE =
  'Loading a pickle can run code, so Hurdle never does. Export it: pd.read_pickle("results.pkl").to_csv("results.csv")';
const UNSUPPORTED = new Map([
  ...['pkl', 'pickle', 'joblib'].map((ending) => [ending, PICKLE] as const),
  ...['xls', 'ods', 'xlsb'].map(
    (ending) => [ending, 'Hurdle reads Excel files in the .xlsx format. Save this one as .xlsx or CSV.'] as const,
  ),
  ...['h5', 'hdf5', 'npz', 'mat', 'rds', 'bz2', 'xz', 'zst'].map(
    (ending) => [ending, `Hurdle does not read .${ending} files. Export the returns as CSV or Parquet.`] as const,
  ),
]);

export function endingOf(name: string): string {
  return /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

export async function readTables(input: Input, work: Work = oneThread, archives = 0): Promise<Table[]> {
  const ending = endingOf(input.name);
  const advice = UNSUPPORTED.get(ending);
  if (advice) refuse('unsupported', advice);
  if (archives > 2) refuse('too-large', 'This is an archive inside archives. Unpack it first.');
  const format = FORMATS.find(({ endings }) => endings.includes(ending)) ?? FORMATS[0];
  work.expect(input.size);
  const reader: Reader = (await format.load?.()) ?? delimited;
  try {
    return await reader.read(input, work, (member) => readTables(member, work, archives + 1));
  } catch (error) {
    const { code, message } = refusalOf(error);
    if (code !== 'failed') throw error;
    return refuse(
      'unreadable',
      `This is not a readable ${format.title} file (${message.slice(0, 120)}). It may be cut off, damaged or still being written: save it again.`,
    );
  }
}
