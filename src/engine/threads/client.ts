// The editor's side of a worker thread: started on first use, one job at a time, and never left waiting.
import { Worker } from 'node:worker_threads';
import type { Refusal } from '../../core/refusal';
import type { JobInput, JobName, JobResult } from '../jobs';
import type { FromWorker, ToWorker } from './protocol';

export interface RunOptions {
  signal?: AbortSignal;
  onStage?(stage: string): void;
  /** Goes before the jobs that are waiting, since the user is too. */
  urgent?: boolean;
}

export interface Engine {
  run<Name extends JobName>(name: Name, input: JobInput<Name>, options?: RunOptions): Promise<JobResult<Name>>;
  dispose(): void;
}

interface Pending extends ToWorker, RunOptions {
  resolve(result: unknown): void;
  reject(refusal: Refusal, stack?: string): void;
}

/** A cancelled job that is stuck in a library call is stopped with its thread, at the cost of the caches. */
const GRACE_MS = 150;
const CANCELLED: Refusal = { code: 'cancelled', message: 'Cancelled.' };

/** `onStart` gets each new thread, whose `stderr` has the stacks of faults that did not stop a job. */
export function startEngine(script: string, onStart?: (worker: Worker) => void): Engine {
  const queue: Pending[] = [];
  let worker: Worker | undefined;
  let current: Pending | undefined;

  function finish(settle: (job: Pending) => void): void {
    if (current) settle(current);
    current = undefined;
    next();
  }

  function discard(dead: Worker, cause: string): void {
    if (worker !== dead) return;
    worker = undefined;
    void dead.terminate();
    finish((job) => job.reject({ code: 'failed', message: `Hurdle’s worker stopped (${cause}). Try again.` }));
  }

  function spawn(): Worker {
    const started: Worker = new Worker(script, {
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
      stderr: onStart !== undefined,
    })
      .on('message', (message: FromWorker) => {
        if (worker !== started) return;
        if (message.type === 'stage') current?.onStage?.(message.stage);
        else
          finish((job) =>
            message.type === 'result' ? job.resolve(message.result) : job.reject(message.refusal, message.stack),
          );
      })
      .on('error', (error) => discard(started, error.message))
      .on('exit', (code) => discard(started, `exit code ${code}`));
    onStart?.(started);
    return started;
  }

  function next(): void {
    if (current || !(current = queue.shift())) return;
    const { name, input, cancelled } = current;
    try {
      (worker ??= spawn()).postMessage({ name, input, cancelled } satisfies ToWorker);
    } catch (error) {
      finish((job) =>
        job.reject({ code: 'bad-option', message: `This input is not plain data: ${(error as Error).message}` }),
      );
    }
  }

  function cancel(job: Pending): void {
    job.reject(CANCELLED);
    Atomics.store(job.cancelled, 0, 1);
    if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
    else if (current === job) setTimeout(() => current === job && worker && discard(worker, 'cancelled'), GRACE_MS);
  }

  return {
    run: (name, input, options = {}) =>
      new Promise((resolve, reject) => {
        const job: Pending = {
          ...options,
          name,
          input,
          cancelled: new Int32Array(new SharedArrayBuffer(4)),
          resolve: (result) => resolve(result as never),
          reject: (refusal, stack) =>
            reject(Object.assign(new Error(refusal.message), { refusal }, stack && { stack })),
        };
        if (options.signal?.aborted) return job.reject(CANCELLED);
        options.signal?.addEventListener('abort', () => cancel(job), { once: true });
        if (options.urgent) queue.unshift(job);
        else queue.push(job);
        next();
      }),
    dispose() {
      for (const job of queue.splice(0)) job.reject(CANCELLED);
      current?.reject(CANCELLED);
      if (worker) discard(worker, 'closed');
    },
  };
}
