// A file's bytes as tables, and the tables as meanings and trials.
import { LRUCache } from 'lru-cache';
import type { Work } from '../../core/work';
import { readTables } from '../../read/formats';
import type { Input } from '../../read/input';
import type { ReadOptions } from '../../read/meaning/reading';
import type { ParsedCell } from '../../read/printed/notebook';
import type { Table } from '../../read/table/table';
import { sourcesOfSearches } from '../../trials/printed-searches';
import { meaningOf, sourceOf, type Meaning } from '../../trials/sources';
import type { Source } from '../../trials/trial';
import { stampOfFile, withFile } from './disk';
import { isNotebook } from './file-types';

export interface ParsedFile {
  tables: Table[];
  cells: ParsedCell[];
}

export type Understood = Meaning & { source(): Source | undefined; cell?: number };

export async function parseInput(input: Input, work: Work): Promise<ParsedFile> {
  if (!isNotebook(input.name)) return { tables: await readTables(input, work), cells: [] };
  const { cellsOfNotebook, readCell } = await import('../../read/printed/notebook');
  return { tables: [], cells: cellsOfNotebook(input).map(readCell) };
}

function bytesOf({ tables, cells }: ParsedFile): number {
  const all = [...tables, ...cells.flatMap((cell) => cell.tables)];
  return all.reduce(
    (sum, { rows, columns }) =>
      sum + columns.reduce((bytes, { text, times }) => bytes + 200 + rows * (text ? 60 : times ? 16 : 8), 0),
    1000,
  );
}

const recent = new LRUCache<string, { stamp: string; parsed: ParsedFile }>({
  maxSize: 96 * 2 ** 20,
  sizeCalculation: ({ parsed }) => bytesOf(parsed),
});

/** The cache is trusted only while the file's size and times are unchanged: watchers lose events. */
export async function parseFile(path: string, work: Work): Promise<ParsedFile> {
  const stamp = stampOfFile(path);
  const cached = recent.get(path);
  if (cached?.stamp === stamp) return cached.parsed;
  const parsed = await withFile(path, (input) => parseInput(input, work));
  recent.set(path, { stamp, parsed });
  return parsed;
}

export function understand(path: string, { tables, cells }: ParsedFile, options: ReadOptions): Understood[] {
  const meanings: (Meaning & { cell?: number })[] = [
    ...tables.map((table, index) =>
      meaningOf(table, options, table.name ?? (tables.length > 1 ? `table ${index + 1}` : undefined)),
    ),
    ...cells.flatMap(({ number, tables: shown }) =>
      shown.map((table) => ({ ...meaningOf(table, options, `cell ${number}`), cell: number })),
    ),
  ];
  // Worked out on first use: an audit that counts only its own columns needs no fingerprints.
  return meanings.map((meaning) => {
    let known: [Source | undefined] | undefined;
    return {
      source: () => (known ??= [sourceOf(path, meaning, options)])[0],
      ...meaning,
    };
  });
}

export function sourcesIn(path: string, understood: Understood[], { cells }: ParsedFile): Source[] {
  return [...understood.flatMap(({ source }) => source() ?? []), ...sourcesOfSearches(path, cells)];
}
