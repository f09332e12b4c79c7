// Spreads a loop's parts over every core. Threads claim parts as they come free, and share one copy of the data.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { ParallelLoop, Work } from '../../core/work';

export interface Task {
  loop: string;
  job: unknown;
  /** The next part to claim, then a flag for each part that is done. */
  progress: Int32Array;
}

const MOST_HELPERS = 7;
/** Helpers take longer to start than a job with less data than this takes to finish. */
const WORTH_HELPERS_BYTES = 4 * 2 ** 20;
const PATIENCE_MS = 10_000;

export function claimParts<Job>(loop: ParallelLoop<Job>, job: Job, progress: Int32Array, between?: () => void): void {
  for (let part; (part = Atomics.add(progress, 0, 1)) < progress.length - 1; between?.()) {
    loop.run(job, part);
    Atomics.store(progress, part + 1, 1);
    Atomics.notify(progress, part + 1);
  }
}

export function helperCount(): number {
  return Math.min(MOST_HELPERS, (Number(process.env.HURDLE_THREADS) || availableParallelism()) - 1);
}

function isShared(job: object): boolean {
  return Object.values(job).every((value) => !ArrayBuffer.isView(value) || value.buffer instanceof SharedArrayBuffer);
}

/** Helpers start once much data is expected, and end with `stop`, so that an idle Hurdle holds no threads. */
export function everyCore(step: Work['step']): Work & { stop(): void } {
  let helpers: Worker[] | undefined;
  let stage = '';
  const start = (): Worker[] =>
    // A helper that fails leaves its parts to this thread.
    Array.from({ length: helperCount() }, () => new Worker(join(__dirname, 'helper.js')).on('error', () => undefined));
  return {
    step: (name) => step((stage = name)),
    expect(bytes) {
      if (bytes >= WORTH_HELPERS_BYTES) helpers ??= start();
    },
    memory: (bytes) => (helpers?.length ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes)),
    spread(loop, job, parts) {
      const shared = parts > 1 && helpers?.length && isShared(job as object);
      const progress = new Int32Array(new (shared ? SharedArrayBuffer : ArrayBuffer)(4 * (parts + 1)));
      if (shared)
        for (const helper of helpers ?? []) helper.postMessage({ loop: loop.name, job, progress } satisfies Task);
      claimParts(loop, job, progress, () => step(stage));
      for (let part = 0; shared && part < parts; part++) {
        if (Atomics.wait(progress, part + 1, 0, PATIENCE_MS) === 'timed-out') loop.run(job, part);
      }
    },
    stop() {
      for (const helper of helpers ?? []) void helper.terminate();
    },
  };
}
