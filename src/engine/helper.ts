// The entry of a helper thread.
import { parentPort } from 'node:worker_threads';
import { numberRowsKernel } from '../read/delimited/number-rows';
import { bootstrapKernel } from '../stats/bootstrap';
import { pboKernel } from '../stats/pbo';
import type { Kernel } from '../stats/work';
import { claimParts, type Task } from './threads';

const KERNELS: Kernel<unknown>[] = [numberRowsKernel, bootstrapKernel, pboKernel];

parentPort?.on('message', ({ kernel, job, progress }: Task) => {
  const found = KERNELS.find(({ name }) => name === kernel);
  if (found) claimParts(found, job, progress);
});
