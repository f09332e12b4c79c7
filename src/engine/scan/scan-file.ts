// The trials in one file.
import { statSync, type Stats } from 'node:fs';
import { refusalOf, type Refusal } from '../../core/refusal';
import type { Work } from '../../core/work';
import { bytesAt } from '../../read/input';
import type { ReadOptions } from '../../read/meaning/reading';
import { AS_BENCHMARK, isBenchmarkStatistics } from '../../trials/benchmark-files';
import type { Config } from '../../trials/config';
import { storedCorrections } from '../../trials/readings';
import type { Scope } from '../../trials/scope';
import { isMarketData } from '../../trials/sources';
import type { Source } from '../../trials/trial';
import { onDisk, withFile } from '../files/disk';
import {
  parseFromDisk,
  parseHead,
  sourcesIn,
  stampOfTables,
  understand,
  type ParsedFile,
  type Understood,
} from '../files/parsed-file';
import { isOwnOutput } from './own-output';
import { mayHideTrials, reasonOf } from './unread';

/** The corrections that change what a file counts for. */
export interface ScanOptions extends Pick<ReadOptions, 'kind' | 'periodsPerYear' | 'dateOrder'> {
  /** The kind was given for a folder or a study, and so says nothing of the logs and the market data there. */
  kindIsInherited?: true;
}

export interface FileToScan {
  root: string;
  path: string;
  options: ScanOptions;
}

export interface Scanned {
  sources: Source[];
  /** It holds market data, which may serve as a benchmark. */
  market?: boolean;
  /** Why it cannot be read, in whole or in part. */
  failure?: string;
  /** It cannot be read, and nothing suggests that it is a result. */
  unrelated?: true;
  /** Of what was read. Absent where the file is to be tried again. */
  stamp?: string;
  bytes?: number;
}

const WORTH_A_HEAD = 2 ** 19;
const PACKED = /\.(?:zip|gz)$/i;
const USUAL_PACKING = 16;
const HEAD_BYTES = 4096;
const MAY_BE_OWN_OUTPUT = /\.(?:txt|log|json|jsonl)$/i;

export function scanOptionsOf({ kind, periodsPerYear, dateOrder }: ReadOptions, kindIsInherited = false): ScanOptions {
  const given = { kind, periodsPerYear, dateOrder, kindIsInherited: kindIsInherited || undefined };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}

export function scanOptions({ config, scope }: { config: Config; scope: Scope }, path: string): ScanOptions {
  if (!config.readings && !config.studyReadings) return {};
  const { corrections, inheritedFrom } = storedCorrections(config, path, scope.studyOf(path));
  return scanOptionsOf(corrections, inheritedFrom.kind !== undefined);
}

export function understandFile(path: string, parsed: ParsedFile, options: ScanOptions & ReadOptions): Understood[] {
  const { kindIsInherited, ...given } = options;
  const corrected = understand(path, parsed, given);
  if (!kindIsInherited) return corrected;
  const isOtherTable = (each: Understood): boolean =>
    'log' in each || isMarketData(each) || ('refusal' in each && each.refusal.code === 'no-returns');
  return understand(path, parsed, { ...given, kind: undefined }).map((each, at) =>
    isOtherTable(each) ? each : corrected[at],
  );
}

/** The sources are those that `understood` gives, so that a caller can tell its own among them. */
export function scanUnderstood(path: string, understood: Understood[], parsed: ParsedFile, at: number): Scanned {
  const sources = sourcesIn(path, understood, parsed);
  for (const source of sources) Object.assign(source, { at }, isBenchmarkStatistics(source) && AS_BENCHMARK);
  const isFile = !parsed.cells.length;
  const refusals = isFile
    ? understood.flatMap((each) => ('refusal' in each && !each.source() ? [each.refusal] : []))
    : [];
  return {
    sources,
    market: isFile && understood.some(isMarketData),
    failure: refusals.find((refusal) => mayHideTrials(path, refusal, () => ''))?.message,
  };
}

export function scanParsed(path: string, parsed: ParsedFile, options: ScanOptions, at: number): Scanned {
  return scanUnderstood(path, understandFile(path, parsed, options), parsed, at);
}

/** Tells from its first rows that a long file is market data, which spares reading gigabytes of prices. */
async function startsAsMarketData({ root, path, options }: FileToScan, stats: Stats): Promise<boolean> {
  if (stats.isFile() && stats.size < (PACKED.test(path) ? WORTH_A_HEAD / USUAL_PACKING : WORTH_A_HEAD)) return false;
  const understood = understandFile(path, await parseHead(`${root}/${path}`), options);
  return understood.length > 0 && understood.every((each) => isMarketData(each) && !each.source());
}

function headOf(path: string): Promise<string> {
  return withFile(path, (input) => bytesAt(input, 0, HEAD_BYTES).toString());
}

/** A fault of Hurdle's own goes to the log with its stack. */
export function refusalOfRead(error: unknown): Refusal {
  const refusal = refusalOf(error);
  if (refusal.code === 'cancelled') throw error;
  if (refusal.code === 'failed') console.error(error);
  return refusal;
}

export function stampOfScan({ root, path, options }: FileToScan, stats?: Stats): string {
  return stampOfTables(`${root}/${path}`, stats) + JSON.stringify(options);
}

export async function scanFile(file: FileToScan, work: Work): Promise<Scanned> {
  const { root, path, options } = file;
  const fullPath = `${root}/${path}`;
  let read: Pick<Scanned, 'stamp' | 'bytes'> = {};
  try {
    const stats = onDisk('read', fullPath, () => statSync(fullPath));
    read = { stamp: stampOfScan(file, stats), bytes: stats.size };
    if (MAY_BE_OWN_OUTPUT.test(path) && stats.isFile() && isOwnOutput(await headOf(fullPath)))
      return { ...read, sources: [] };
    if (await startsAsMarketData(file, stats)) return { ...read, sources: [], market: true };
    return { ...read, ...scanParsed(path, await parseFromDisk(fullPath, work), options, stats.mtimeMs) };
  } catch (error) {
    const refusal = refusalOfRead(error);
    const head = await headOf(fullPath).catch(() => undefined);
    // What cannot even be opened may be readable the next time, with the same stamp.
    const isLasting = head !== undefined && refusal.code !== 'failed';
    const unrelated = mayHideTrials(path, refusal, () => head ?? '') ? undefined : true;
    return { ...(isLasting && read), sources: [], failure: reasonOf(refusal), unrelated };
  }
}
