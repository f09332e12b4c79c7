/** A computation in independent parts. A part writes only its own slots, and the same values on any thread. */
export interface ParallelLoop<Job> {
  name: string;
  run(job: Job, part: number): void;
}

/** How heavy loops are run. The engine lends threads, progress and cancelling through it. */
export interface Work {
  /** Says how much data is coming, so that threads can be started if it is worth them. */
  expect(bytes: number): void;
  /** Memory that every thread running a loop can reach. */
  memory(bytes: number): ArrayBufferLike;
  spread<Job>(loop: ParallelLoop<Job>, job: Job, parts: number): void;
  /** Names the stage under way, and throws once the user has cancelled. */
  step(stage: string): void;
}

export const oneThread: Work = {
  expect: () => undefined,
  memory: (bytes) => new ArrayBuffer(bytes),
  spread(loop, job, parts) {
    for (let part = 0; part < parts; part++) loop.run(job, part);
  },
  step: () => undefined,
};

export function floats(work: Work, length: number): Float64Array {
  return new Float64Array(work.memory(8 * length));
}

export function integers(work: Work, length: number): Int32Array {
  return new Int32Array(work.memory(4 * length));
}
