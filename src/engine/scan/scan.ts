// The trials on disk. One bad file never stops a scan.
import { LRUCache } from 'lru-cache';
import { join } from 'node:path';
import type { Work } from '../../core/work';
import type { Config } from '../../trials/config';
import type { Scope } from '../../trials/scope';
import type { Source } from '../../trials/trial';
import { statOf } from '../files/disk';
import { scanFiles } from '../threads/scan-pool';
import { openExperiment } from './mlflow-store';
import { orFailure, readOptions, sourcesOfFile, stampOfScan, type FileToScan, type Scanned } from './scan-file';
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
  /** Those that hold market data, which may serve as a benchmark. */
  markets: string[];
}

// Most files with these endings are no results at all, so that they cannot be read is no news.
const OFTEN_UNRELATED = /\.(?:json|txt|log|xml|db|zip|gz|npy)$/i;

const scanned = new LRUCache<string, Scanned>({
  maxSize: 200 * 2 ** 20,
  sizeCalculation: ({ sources }) =>
    sources.reduce((bytes, { trials }) => bytes + trials.length * (trials[0]?.series ? 3000 : 300), 400),
});

function isCurrent({ stamp }: Scanned, file: FileToScan): boolean {
  try {
    return stamp === stampOfScan(file);
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

async function scanExperiment(root: string, path: string, runs: string[]): Promise<Scanned> {
  return orFailure(async () => {
    const { stamp, at, read } = openExperiment(runs.map((run) => join(root, run)));
    const cached = scanned.get(`${root} ${path}`);
    if (cached?.stamp === stamp) return cached;
    const result = { stamp, sources: sourcesOfFile(path || '.', { tables: [read()], cells: [] }, {}, at) };
    scanned.set(`${root} ${path}`, result);
    return result;
  });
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
    ? { files: [start], experiments: new Map(), nested: [], unread: [] }
    : walk(root, start, scope.isExcluded, work);
  const results = new Map<string, Scanned | undefined>();
  for (const [path, runs] of found.experiments) {
    work.step('Counting trials');
    results.set(path, await scanExperiment(root, path, runs));
  }
  const changed: FileToScan[] = [];
  for (const path of found.files) {
    if (path === skip) continue;
    if (scope.isExcluded(path)) {
      found.unread.push({ path, reason: '' });
      continue;
    }
    const file = { root, path, options: readOptions(config.readings?.[path]) };
    const cached = scanned.get(`${root} ${path}`);
    results.set(path, cached);
    if (!cached || !isCurrent(cached, file)) changed.push(file);
  }
  await scanFiles(changed, work, (index, result) => {
    const { path } = changed[index];
    results.set(path, result);
    scanned.set(`${root} ${path}`, result);
  });
  for (const [path, result] of results) {
    if (result?.failure && (isFile || !OFTEN_UNRELATED.test(path))) found.unread.push({ path, reason: result.failure });
  }
  return {
    sources: [...results.values()].flatMap((result) => result?.sources ?? []),
    unread: found.unread,
    files: found.files,
    markets: [...results].filter(([, result]) => result?.market).map(([path]) => path),
  };
}
