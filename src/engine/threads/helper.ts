// The entry of a helper thread.
import { parentPort } from 'node:worker_threads';
import type { ParallelLoop } from '../../core/work';
import { numberRowsLoop } from '../../read/formats/delimited/number-rows';
import { bootstrapLoop } from '../../stats/resampling/bootstrap';
import { pboLoop } from '../../stats/resampling/pbo';
import { claimParts, type Task } from './pool';

const LOOPS: ParallelLoop<unknown>[] = [numberRowsLoop, bootstrapLoop, pboLoop];

parentPort?.on('message', ({ loop, job, progress }: Task) => {
  const found = LOOPS.find(({ name }) => name === loop);
  if (found) claimParts(found, job, progress);
});
