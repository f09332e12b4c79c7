// The entry of a thread that helps with a scan.
import { parentPort, workerData } from 'node:worker_threads';
import { oneThread } from '../../core/work';
import { claimBatches, type ScanTask } from './scan-pool';

void claimBatches(workerData as ScanTask, oneThread, (batch) => parentPort?.postMessage(batch));
