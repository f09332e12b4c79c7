// The trials on disk. One bad file never stops a scan.
import { join } from 'node:path';
import type { Work } from '../../core/work';
import type { Source } from '../../trials/trial';
import { scanFiles } from '../threads/scan-pool';
import type { Workspace } from '../workspace/workspace';
import { keepScan, keptScan } from './kept-scans';
import { openExperiment } from './mlflow-store';
import { refusalOfRead, scanOptions, scanParsed, stampOfScan, type FileToScan, type Scanned } from './scan-file';
import { reasonOf } from './unread';
import type { Found } from './walk';

export interface Scan {
  sources: Source[];
  unread: Found['unread'];
  /** Every file that was looked at. */
  files: string[];
  /** Those that hold market data, which may serve as a benchmark. */
  markets: string[];
}

/** Less than this is cheaper to read again than to keep. Opening a file costs about as much as reading 5 kB. */
const WORTH_KEEPING_BYTES = 2 ** 20;
const BYTES_TO_OPEN = 5000;

function isCurrent({ stamp }: Scanned, file: FileToScan): boolean {
  try {
    return stamp === stampOfScan(file);
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

function scanExperiment(root: string, path: string, runs: string[], cached: Scanned | undefined): Scanned {
  try {
    const { stamp, at, read } = openExperiment(runs.map((run) => join(root, run)));
    return cached?.stamp === stamp
      ? cached
      : { stamp, ...scanParsed(path || '.', { tables: [read()], cells: [] }, {}, at) };
  } catch (error) {
    return { sources: [], failure: reasonOf(refusalOfRead(error)) };
  }
}

/** `skip` is a file whose trials the caller has read in another way. */
export async function scan(workspace: Workspace, found: Found, work: Work, skip?: string): Promise<Scan> {
  const { root, scope, caches } = workspace;
  const isWhole = found === workspace.found;
  if (isWhole && !caches.hasKeptScan) {
    caches.scanned = new Map([...keptScan(root), ...caches.scanned]);
    caches.hasKeptScan = true;
  }
  const results = new Map<string, Scanned | undefined>();
  const unread = [...found.unread];
  let bytesRead = 0;
  for (const [path, runs] of found.experiments) {
    work.step('Counting trials');
    results.set(path, scanExperiment(root, path, runs, caches.scanned.get(path)));
    if (results.get(path) !== caches.scanned.get(path)) bytesRead += runs.length * BYTES_TO_OPEN;
  }
  const changed: FileToScan[] = [];
  for (const path of found.files.filter((each) => each !== skip)) {
    if (scope.isExcluded(path)) {
      unread.push({ path, reason: '' });
      continue;
    }
    const [file, cached] = [{ root, path, options: scanOptions(workspace, path) }, caches.scanned.get(path)];
    results.set(path, cached);
    if (!cached || !isCurrent(cached, file)) changed.push(file);
  }
  // Each result is kept as it comes, so that a scan that is cancelled was not in vain.
  await scanFiles(changed, work, (index, result) => {
    results.set(changed[index].path, result);
    caches.scanned.set(changed[index].path, result);
    if (result.stamp) bytesRead += BYTES_TO_OPEN + (result.bytes ?? 0);
  });
  if (isWhole) caches.scanned = new Map(results as Map<string, Scanned>);
  if (isWhole && bytesRead >= WORTH_KEEPING_BYTES) keepScan(root, caches.scanned);
  const isOnlyFile = found.files.length === 1 && !isWhole;
  for (const [path, result] of results) {
    if (result?.failure && (isOnlyFile || !result.unrelated)) unread.push({ path, reason: result.failure });
  }
  return {
    sources: [...results.values()].flatMap((result) => result?.sources ?? []),
    unread,
    files: found.files,
    markets: [...results].filter(([, result]) => result?.market).map(([path]) => path),
  };
}
