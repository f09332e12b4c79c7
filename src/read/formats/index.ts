import { refusalOf, refuse } from '../../stats/refusal';
import { oneThread, type Work } from '../../stats/work';
import { bytesAt, type Input } from '../input';
import type { Table } from '../table';
import * as delimited from './delimited';
import * as json from './json';
import * as jsonLines from './json-lines';
import * as npy from './npy';

export type ReadMember = (input: Input) => Promise<Table[]>;

interface Format {
  title: string;
  endings: string[];
  /** A reader with a heavy library is imported here, which puts it in a bundle of its own. */
  load(): Reader | Promise<Reader>;
}

interface Reader {
  read(input: Input, work: Work, readMember: ReadMember): Table[] | Promise<Table[]>;
}

/** The first format also takes files with any other ending. */
const FORMATS: Format[] = [
  { title: 'delimited text', endings: ['csv', 'tsv', 'txt', 'tab', 'psv'], load: () => delimited },
  { title: 'JSON', endings: ['json'], load: () => json },
  { title: 'JSON Lines', endings: ['jsonl', 'ndjson', 'fthypt'], load: () => jsonLines },
  { title: 'log', endings: ['log'], load: () => ({ read: readLog }) },
  { title: 'NumPy', endings: ['npy'], load: () => npy },
  { title: 'gzip', endings: ['gz'], load: () => import('./gzip') },
  { title: 'zip', endings: ['zip'], load: () => import('./zip') },
  { title: 'Parquet', endings: ['parquet', 'pq'], load: () => import('./parquet') },
  { title: 'Arrow', endings: ['arrow', 'feather', 'ipc'], load: () => import('./arrow') },
  { title: 'Excel', endings: ['xlsx', 'xlsm'], load: () => import('./excel') },
  { title: 'SQLite', endings: ['db', 'sqlite', 'sqlite3'], load: () => import('./sqlite') },
  { title: 'XML', endings: ['xml'], load: () => import('./spreadsheet-xml') },
];

export const ENDINGS = FORMATS.flatMap(({ endings }) => endings);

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

/** Of all the files named .log, only Optuna's journal holds trials. */
function readLog(input: Input, work: Work): Table[] {
  return bytesAt(input, 0, 64).includes('"op_code"') ? jsonLines.read(input, work) : [];
}

export async function readTables(input: Input, work: Work = oneThread, archives = 0): Promise<Table[]> {
  const ending = endingOf(input.name);
  const advice = UNSUPPORTED.get(ending);
  if (advice) refuse('unsupported', advice);
  if (archives > 2) refuse('too-large', 'This is an archive inside archives. Unpack it first.');
  const format = FORMATS.find(({ endings }) => endings.includes(ending)) ?? FORMATS[0];
  work.expect(input.size);
  const reader = await format.load();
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
