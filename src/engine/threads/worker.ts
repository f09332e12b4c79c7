// The entry of the editor's worker thread.
import { parentPort } from 'node:worker_threads';
import { refusalOf, refuse } from '../../core/refusal';
import { runJob, type JobInput, type JobName } from '../jobs';
import type { FromWorker, ToWorker } from './protocol';

function send(message: FromWorker): void {
  parentPort?.postMessage(message);
}

parentPort?.on('message', async ({ name, input, cancelled }: ToWorker) => {
  let last = '';
  const step = (stage: string): void => {
    if (Atomics.load(cancelled, 0)) refuse('cancelled', 'Cancelled.');
    // A scan reads file after file, which is one stage to the user.
    if (stage !== last && !(stage === 'Reading' && last)) send({ type: 'stage', stage: (last = stage) });
  };
  try {
    send({ type: 'result', result: await runJob(name, input as JobInput<JobName>, step) });
  } catch (error) {
    send({ type: 'refused', refusal: refusalOf(error), stack: (error as Error).stack });
  }
});
