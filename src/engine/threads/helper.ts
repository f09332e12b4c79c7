// The entry of a helper thread.
import { parentPort } from 'node:worker_threads';
import { numberRowsKernel } from '../../read/formats/delimited/number-rows';
import { bootstrapKernel } from '../../stats/resampling/bootstrap';
import { pboKernel } from '../../stats/resampling/pbo';
import type { Kernel } from '../../core/work';
import { claimParts, type Task } from './pool';

const KERNELS: Kernel<unknown>[] = [numberRowsKernel, bootstrapKernel, pboKernel];

parentPort?.on('message', ({ kernel, job, progress }: Task) => {
  const found = KERNELS.find(({ name }) => name === kernel);
  if (found) claimParts(found, job, progress);
});
