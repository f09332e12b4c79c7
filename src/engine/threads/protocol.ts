import type { Refusal } from '../../core/refusal';
import type { JobName } from '../jobs';

export interface ToWorker {
  name: JobName;
  input: unknown;
  /** Shared, so that a busy worker sees it without reading a message. Not 0 once the job is cancelled. */
  cancelled: Int32Array;
}

export type FromWorker =
  | { type: 'stage'; stage: string }
  | { type: 'result'; result: unknown }
  | { type: 'refused'; refusal: Refusal; stack?: string };
