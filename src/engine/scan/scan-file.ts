// The trials in one file.
import type { Stats } from 'node:fs';
import { refusalOf } from '../../core/refusal';
import { oneThread, type Work } from '../../core/work';
import { bytesAt, inputOf, type Input } from '../../read/input';
import type { ReadOptions } from '../../read/meaning/reading';
import { isMarketData } from '../../trials/sources';
import type { Source } from '../../trials/trial';
import { stampOfFile, withFile } from '../files/disk';
import { parseInput, sourcesIn, understand, type ParsedFile } from '../files/parsed-file';

export interface FileToScan {
  root: string;
  path: string;
  options: ReadOptions;
}

export interface Scanned {
  sources: Source[];
  market?: boolean;
  failure?: string;
  /** Of what was read. Absent when the file could not be read whole, so that it is tried again. */
  stamp?: string;
}

const PREVIEW_BYTES = 256 * 1024;

/** The corrections that change what a file counts for. */
export function readOptions(corrections: ReadOptions | undefined): ReadOptions {
  if (!corrections) return {};
  const { kind, periodsPerYear, dateOrder } = corrections;
  return Object.fromEntries(
    Object.entries({ kind, periodsPerYear, dateOrder }).filter(([, value]) => value !== undefined),
  );
}

export function sourcesOfFile(path: string, parsed: ParsedFile, options: ReadOptions, at: number): Source[] {
  return sourcesIn(path, understand(path, parsed, options), parsed).map((source) => ({ at, ...source }));
}

/** Tells from its first rows that a long CSV is market data, which spares reading gigabytes of prices. */
async function startsAsMarketData(input: Input): Promise<boolean> {
  if (input.size < 8 * PREVIEW_BYTES || !/\.csv$/i.test(input.name)) return false;
  const start = bytesAt(input, 0, PREVIEW_BYTES);
  const parsed = await parseInput(inputOf(input.name, start.subarray(0, start.lastIndexOf(10) + 1)), oneThread).catch(
    () => undefined,
  );
  const [first] = parsed ? understand('', parsed, {}) : [];
  return first !== undefined && isMarketData(first) && first.table.rows > 500;
}

export async function orFailure(read: () => Promise<Scanned>): Promise<Scanned> {
  try {
    return await read();
  } catch (error) {
    const { code, message } = refusalOf(error);
    if (code === 'cancelled') throw error;
    return { sources: [], failure: message };
  }
}

export function stampOfScan({ root, path, options }: FileToScan, stats?: Stats): string {
  return stampOfFile(`${root}/${path}`, stats) + JSON.stringify(options);
}

export function scanFile(file: FileToScan, work: Work): Promise<Scanned> {
  const { root, path, options } = file;
  const read = async (input: Input, at: number): Promise<Scanned> => {
    if (await startsAsMarketData(input)) return { sources: [], market: true };
    const parsed = await parseInput(input, work);
    const understood = understand(path, parsed, options);
    const sources = sourcesIn(path, understood, parsed).map((source) => ({ at, ...source }));
    return { sources, market: !parsed.cells.length && understood.some(isMarketData) };
  };
  const scan = async (input: Input, stats: Stats): Promise<Scanned> => ({
    stamp: stampOfScan(file, stats),
    ...(await orFailure(() => read(input, stats.mtimeMs))),
  });
  return orFailure(() => withFile(`${root}/${path}`, scan));
}
