// The trials on disk. One bad file never stops a scan.
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { bytesAt, inputOf } from '../read/input';
import { refusalOf } from '../stats/refusal';
import { oneThread, type Work } from '../stats/work';
import type { Config, Corrections } from '../trials/config';
import type { Scope } from '../trials/scope';
import type { Source } from '../trials/trial';
import { contentsOf, contentsOfFile, sourcesIn, understand, type Contents } from './contents';
import { stampOf, statOf, withFile } from './disk';
import { openExperiment } from './mlflow-store';
import { walk, type Found } from './walk';

export interface Workspace {
  root: string;
  config: Config;
  scope: Scope;
}

export interface Scan {
  sources: Source[];
  unread: Found['unread'];
  /** Every file that was looked at. */
  files: string[];
}

interface Scanned {
  stamp: string;
  sources: Source[];
  failure?: string;
}

const PREVIEW_BYTES = 256 * 1024;
// Most files with these endings are no results at all, so that they cannot be read is no news.
const OFTEN_UNRELATED = /\.(?:json|txt|log|xml|db|zip|gz|npy)$/i;

const scanned = new LRUCache<string, Scanned>({
  maxSize: 200 * 2 ** 20,
  sizeCalculation: ({ sources }) =>
    sources.reduce((bytes, { trials }) => bytes + trials.length * (trials[0]?.series ? 1500 : 300), 400),
});

/** The corrections that change what a file counts for. */
export function readOptions({ kind, periodsPerYear, dateOrder }: Corrections = {}): Corrections {
  return Object.fromEntries(
    Object.entries({ kind, periodsPerYear, dateOrder }).filter(([, value]) => value !== undefined),
  );
}

export function sourcesOfContents(path: string, contents: Contents, { readings }: Config, at: number): Source[] {
  return sourcesIn(path, understand(path, contents, readOptions(readings?.[path])), contents).map((source) => ({
    ...source,
    at,
  }));
}

/** Tells from its first rows that a long CSV is market data, which spares reading gigabytes of prices. */
function startsAsMarketData(file: string): Promise<boolean> {
  return withFile(file, async (input) => {
    const start = bytesAt(input, 0, PREVIEW_BYTES);
    const contents = await contentsOf(
      inputOf(input.name, start.subarray(0, start.lastIndexOf(10) + 1)),
      oneThread,
    ).catch(() => undefined);
    const [first] = contents ? understand('', contents, {}) : [];
    return first !== undefined && 'reading' in first && first.reading.market && first.table.rows > 500;
  });
}

async function scanUnit(key: string, stamp: string, read: () => Promise<Source[]>): Promise<Scanned> {
  const cached = scanned.get(key);
  if (cached?.stamp === stamp) return cached;
  const entry: Scanned = { stamp, sources: [] };
  try {
    entry.sources = await read();
  } catch (error) {
    const { code, message } = refusalOf(error);
    if (code === 'cancelled') throw error;
    entry.failure = message;
  }
  scanned.set(key, entry);
  return entry;
}

/** `start` is a folder or a file, from the root. `skip` is a file whose trials the caller already has. */
export async function scan(
  { root, config, scope }: Workspace,
  start: string,
  work: Work,
  skip?: string,
): Promise<Scan> {
  const isFile = statOf(join(root, start))?.isDirectory() !== true;
  const found: Found = isFile
    ? { files: [start], experiments: new Map(), unread: [] }
    : walk(root, start, scope.isExcluded, work);
  const result: Scan = { sources: [], unread: found.unread, files: found.files };
  const take = async (path: string, scanIt: () => Promise<Scanned>): Promise<void> => {
    work.step('Counting trials');
    if (scope.isExcluded(path)) return void result.unread.push({ path, reason: '' });
    const { sources, failure } = await scanIt().catch((error: unknown) => {
      if (refusalOf(error).code === 'cancelled') throw error;
      return { sources: [], failure: refusalOf(error).message };
    });
    for (const source of sources) result.sources.push(source);
    if (failure && (isFile || !OFTEN_UNRELATED.test(path))) result.unread.push({ path, reason: failure });
  };
  for (const [path, runs] of found.experiments) {
    await take(path, async () => {
      const { stamp, at, read } = openExperiment(runs.map((run) => join(root, run)));
      return scanUnit(`${root} ${path}`, stamp, async () =>
        sourcesOfContents(path || '.', { tables: [read()], cells: [] }, config, at),
      );
    });
  }
  for (const path of found.files) {
    if (path === skip) continue;
    await take(path, async () => {
      const file = `${root}/${path}`;
      const stats = statOf(file);
      const corrections = config.readings?.[path];
      return scanUnit(
        `${root} ${path}`,
        stampOf(stats) + (corrections ? JSON.stringify(readOptions(corrections)) : ''),
        async () => {
          if (!stats || (stats.size > 8 * PREVIEW_BYTES && /\.csv$/i.test(path) && (await startsAsMarketData(file))))
            return [];
          return sourcesOfContents(path, await contentsOfFile(file, work), config, stats.mtimeMs);
        },
      );
    });
  }
  return result;
}
