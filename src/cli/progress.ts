// A line on the terminal that says what a long job is doing.
import { runJob, type JobInput, type JobName, type JobResult } from '../engine/jobs';

const QUIET_MS = 1000;
const CLEAR_LINE = '\r\x1b[K';

/** Shows nothing for a quick job, or where standard error is a file or a pipe. */
export async function runWithProgress<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
): Promise<JobResult<Name>> {
  const started = Date.now();
  let shown = '';
  const show = (stage: string): void => {
    if (stage === shown || Date.now() - started < QUIET_MS || !process.stderr.isTTY) return;
    shown = stage;
    process.stderr.write(`${CLEAR_LINE}${stage}…`);
  };
  try {
    return await runJob(name, input, show);
  } finally {
    if (shown) process.stderr.write(CLEAR_LINE);
  }
}
