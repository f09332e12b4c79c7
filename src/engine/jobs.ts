// All that the editor and the command line can ask of the engine.
import type { Work } from '../core/work';
import { cellIndexAt } from '../read/formats/delimited/dialect';
import { AUDIT_JOBS } from './audit/jobs';
import { CODE_JOBS } from './code/jobs';
import { NOTEBOOK_JOBS } from './notebook-jobs';
import { everyCore } from './threads/pool';
import { WORKSPACE_JOBS } from './workspace/jobs';

export const JOBS = {
  ...AUDIT_JOBS,
  ...WORKSPACE_JOBS,
  ...CODE_JOBS,
  ...NOTEBOOK_JOBS,
  cellIndex: ({ line, character, delimiter }: { line: string; character: number; delimiter: string }) =>
    cellIndexAt(line, character, delimiter),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** Runs a job on this thread, with helpers on the other cores. */
export async function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  step: Work['step'] = () => undefined,
): Promise<JobResult<Name>> {
  const work = everyCore(step);
  try {
    return await (JOBS[name] as (input: unknown, work: Work) => JobResult<Name>)(input, work);
  } finally {
    work.stop();
  }
}
