import type { Reader } from './reader';

export interface Format {
  endings: string[];
  /** It is text, which may be UTF-16. */
  text?: true;
  /** Puts the reader in a bundle of its own, loaded on first use. Delimited text is always at hand. */
  load?(): Promise<Reader>;
}

/** The first format also takes files with any other ending. */
export const FORMATS: Format[] = [
  { endings: ['csv', 'tsv', 'txt', 'tab', 'psv'], text: true },
  { endings: ['json'], text: true, load: () => import('./json') },
  { endings: ['jsonl', 'ndjson', 'fthypt'], text: true, load: () => import('./json/lines') },
  { endings: ['log', 'out'], text: true, load: () => import('../printed/log-file') },
  { endings: ['xml'], text: true, load: () => import('./sheets/spreadsheet-xml') },
  { endings: ['xlsx', 'xlsm'], load: () => import('./sheets/excel') },
  { endings: ['gz'], load: () => import('./archives/gzip') },
  { endings: ['zip'], load: () => import('./archives/zip') },
  { endings: ['parquet', 'pq'], load: () => import('./columnar/parquet') },
  { endings: ['arrow', 'feather', 'ipc'], load: () => import('./columnar/arrow') },
  { endings: ['npy'], load: () => import('./npy') },
  { endings: ['db', 'sqlite', 'sqlite3'], load: () => import('./sqlite') },
];

export const ENDINGS = FORMATS.flatMap(({ endings }) => endings);

export function endingOf(name: string): string {
  return /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

export function formatOf(name: string): Format {
  const ending = endingOf(name);
  return FORMATS.find(({ endings }) => endings.includes(ending)) ?? FORMATS[0];
}
