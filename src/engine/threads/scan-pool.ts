// Reads many files on every core. Threads claim batches as they come free.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Work } from '../../core/work';
import { scanFile, type FileToScan, type Scanned } from '../scan/scan-file';
import { helperCount } from './pool';

export interface ScanTask {
  files: FileToScan[];
  /** The first file that no thread has claimed. */
  next: Int32Array;
}

/** The index of its first file, and the results. */
export type Batch = [first: number, results: Scanned[]];

const FILES_A_BATCH = 50;
const WORTH_HELPERS = 500;

export async function claimBatches({ files, next }: ScanTask, work: Work, done: (batch: Batch) => void): Promise<void> {
  for (let first; (first = Atomics.add(next, 0, FILES_A_BATCH)) < files.length;) {
    const results: Scanned[] = [];
    for (const file of files.slice(first, first + FILES_A_BATCH)) {
      const stage = `Counting trials: ${Math.floor((100 * (first + results.length)) / files.length)}% of the files read`;
      work.step(stage);
      // A reader's own stages would hide how far the scan has come.
      results.push(await scanFile(file, { ...work, step: () => work.step(stage) }));
    }
    done([first, results]);
  }
}

export async function scanFiles(
  files: FileToScan[],
  work: Work,
  take: (index: number, result: Scanned) => void,
): Promise<void> {
  const task: ScanTask = { files, next: new Int32Array(new SharedArrayBuffer(4)) };
  const left = new Set(files.keys());
  const done = ([first, results]: Batch): void =>
    results.forEach((result, at) => left.delete(first + at) && take(first + at, result));
  const helpers = Array.from({ length: files.length < WORTH_HELPERS ? 0 : helperCount() }, () =>
    new Worker(join(__dirname, 'scan-helper.js'), { workerData: task })
      .on('message', done)
      .on('error', () => undefined),
  );
  const ended = helpers.map((helper) => new Promise((resolve) => helper.once('exit', resolve)));
  try {
    await claimBatches(task, work, done);
    await Promise.all(ended);
    // What a helper claimed before it died.
    for (const index of left) take(index, await scanFile(files[index], work));
  } finally {
    for (const helper of helpers) void helper.terminate();
  }
}
