import type { Work } from '../../core/work';
import type { Input } from '../input';
import type { Table } from '../table/table';

export type ReadMember = (input: Input) => Promise<Table[]>;

interface Format {
  title: string;
  endings: string[];
  /** Puts the reader in a bundle of its own, loaded on first use. Delimited text is always at hand. */
  load?(): Promise<Reader>;
}

export interface Reader {
  read(input: Input, work: Work, readMember: ReadMember): Table[] | Promise<Table[]>;
}

/** The first format also takes files with any other ending. */
export const FORMATS: Format[] = [
  { title: 'delimited text', endings: ['csv', 'tsv', 'txt', 'tab', 'psv'] },
  { title: 'JSON', endings: ['json'], load: () => import('./json') },
  { title: 'JSON Lines', endings: ['jsonl', 'ndjson', 'fthypt'], load: () => import('./json/lines') },
  { title: 'log', endings: ['log'], load: () => import('./json/journal') },
  { title: 'NumPy', endings: ['npy'], load: () => import('./npy') },
  { title: 'gzip', endings: ['gz'], load: () => import('./gzip') },
  { title: 'zip', endings: ['zip'], load: () => import('./zip') },
  { title: 'Parquet', endings: ['parquet', 'pq'], load: () => import('./parquet') },
  { title: 'Arrow', endings: ['arrow', 'feather', 'ipc'], load: () => import('./arrow') },
  { title: 'Excel', endings: ['xlsx', 'xlsm'], load: () => import('./excel') },
  { title: 'SQLite', endings: ['db', 'sqlite', 'sqlite3'], load: () => import('./sqlite') },
  { title: 'XML', endings: ['xml'], load: () => import('./spreadsheet-xml') },
];

export const ENDINGS = FORMATS.flatMap(({ endings }) => endings);
