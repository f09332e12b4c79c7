// A file's bytes as tables, and the tables as meanings and trials.
import { LRUCache } from 'lru-cache';
import { enforceLimit } from '../../core/limits';
import { refusalOf } from '../../core/refusal';
import type { Work } from '../../core/work';
import { readHeads, readTables } from '../../read/formats';
import type { Input } from '../../read/input';
import type { ReadOptions } from '../../read/meaning/reading';
import type { ParsedCell } from '../../read/printed/notebook';
import { stackTables, type TablePart } from '../../read/table/stack';
import { requireWhole, type Column, type Table } from '../../read/table/table';
import { sourcesOfSearches } from '../../trials/printed-searches';
import { meaningOf, sourceOf, type Meaning } from '../../trials/sources';
import type { Source } from '../../trials/trial';
import { stampOfFile, statOf, withFile } from './disk';
import { isNotebook } from './file-types';
import { partsOf, type Part } from './partitioned';

export interface ParsedFile {
  tables: Table[];
  cells: ParsedCell[];
}

export type Understood = Meaning & { source(): Source | undefined; cell?: number };

export async function parseInput(input: Input, work: Work): Promise<ParsedFile> {
  if (!isNotebook(input.name)) return { tables: await readTables(input, work), cells: [] };
  const { readNotebook } = await import('../../read/printed/notebook');
  return { tables: [], cells: readNotebook(input) };
}

async function readParts(parts: Part[], work: Work): Promise<Table[]> {
  const read: TablePart[] = [];
  let cells = 0;
  for (const { path, keys } of parts) {
    // Spark leaves an empty file for a part with no rows.
    const tables = await withFile(path, (input) => (input.size ? readTables(input, work) : []));
    for (const table of tables) {
      requireWhole(table);
      cells += table.rows * table.columns.length;
      enforceLimit('cells', cells);
      read.push({ table, keys });
    }
  }
  return [stackTables(read)];
}

/** A file, or a folder that holds one table in parts. Nothing is cached. */
export async function parseFromDisk(path: string, work: Work): Promise<ParsedFile> {
  const parts = partsAt(path);
  return parts
    ? { tables: await readParts(parts, work), cells: [] }
    : withFile(path, (input) => parseInput(input, work));
}

/** The first rows of a file, or of a folder's first part. No tables where they cannot be had cheaply. */
export async function parseHead(path: string): Promise<ParsedFile> {
  const first = partsAt(path)?.[0].path ?? path;
  try {
    return { tables: isNotebook(first) ? [] : await withFile(first, (input) => readHeads(input)), cells: [] };
  } catch (error) {
    // A head can stop in the middle of anything. Only reading the whole file shows whether it is at fault.
    if (refusalOf(error).code === 'failed') throw error;
    return { tables: [], cells: [] };
  }
}

function partsAt(path: string, stats = statOf(path)): Part[] | undefined {
  return stats?.isDirectory() ? partsOf(path) : undefined;
}

/** Changes whenever what `parseFromDisk` reads does. */
export function stampOfTables(path: string, stats = statOf(path)): string {
  const parts = partsAt(path, stats);
  return parts ? parts.map((part) => `${part.path} ${stampOfFile(part.path)}`).join() : stampOfFile(path, stats);
}

/** Rough sizes in memory, for the cache's budget. */
const BYTES = { file: 1000, column: 200, number: 8, time: 16, text: 60 };

function bytesOfColumn({ values, times, text }: Column): number {
  const withoutText = times ? BYTES.time : BYTES.number;
  return BYTES.column + values.length * (text ? BYTES.text : withoutText);
}

function bytesOf({ tables, cells }: ParsedFile): number {
  const columns = [...tables, ...cells.flatMap((cell) => cell.tables)].flatMap((table) => table.columns);
  return columns.reduce((sum, column) => sum + bytesOfColumn(column), BYTES.file);
}

const recent = new LRUCache<string, { stamp: string; parsed: ParsedFile }>({
  maxSize: 96 * 2 ** 20,
  sizeCalculation: ({ parsed }) => bytesOf(parsed),
});

/** The cache is trusted only while the file's size and times are unchanged: watchers lose events. */
export async function parseFile(path: string, work: Work): Promise<ParsedFile> {
  const stamp = stampOfTables(path);
  const cached = recent.get(path);
  if (cached?.stamp === stamp) return cached.parsed;
  const parsed = await parseFromDisk(path, work);
  recent.set(path, { stamp, parsed });
  return parsed;
}

export function understand(path: string, { tables, cells }: ParsedFile, given: ReadOptions): Understood[] {
  const options = { ...given, path };
  const partOf = (table: Table, index: number): string | undefined =>
    table.name ?? (tables.length > 1 ? `table ${index + 1}` : undefined);
  const meanings: (Meaning & { cell?: number })[] = [
    ...tables.map((table, index) => meaningOf(table, options, partOf(table, index))),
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
  return [...understood.flatMap(({ source }) => source() ?? []), ...sourcesOfSearches(path, cells, understood)];
}
