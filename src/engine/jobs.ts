// All that the editor and the command line can ask of the engine.
import { auditReturns } from '../audit/audit';
import type { Evidence } from '../audit/evidence';
import { planSearch, plannedHurdle, type PlannedSearch } from '../audit/plan';
import type { Settings } from '../audit/settings';
import { rowIndices, type SplitMethod } from '../audit/splits';
import { explained } from '../present/explain';
import { cellIndexAt } from '../read/formats/delimited/dialect';
import type { Work } from '../core/work';
import { audit } from './audit/audit';
import { countTrials, logTrials } from './workspace/count';
import { ledgerHasNews } from './workspace/ledger-file';
import type { AuditRequest } from './request';
import { splitsOf } from './audit/splits';
import { everyCore } from './threads/pool';

export const JOBS = {
  audit,
  countTrials,
  ledgerHasNews,
  auditReturns: (evidence: Evidence, work: Work) => explained(auditReturns(evidence, work)),
  async exportReport({ request, file }: { request: AuditRequest; file: string }, work: Work) {
    const result = await audit(request, work);
    await (await import('./audit/export')).exportReport(request, result, file);
    return result;
  },
  // As JSON text, since millions of indices would hold up the thread that receives them.
  splits: async ({ request, method }: { request: AuditRequest; method: SplitMethod }, work: Work) =>
    JSON.stringify(await splitsOf(request, method, work)),
  splitsOfRows: ({
    rows,
    method,
    periodsPerYear,
    settings,
  }: {
    rows: number;
    method: SplitMethod;
    periodsPerYear?: number;
    settings: Partial<Settings>;
  }) => JSON.stringify(rowIndices(method, rows, periodsPerYear ?? null, settings)),
  plan: (search: PlannedSearch) => planSearch(search),
  async plannedSearches({ source, before, years }: { source: string; before: string; years: number }) {
    const sizes = (await import('../code/searches')).plannedSizes(source, before);
    return sizes.map((size) => ({ ...size, hurdle: plannedHurdle(size.trials, years) }));
  },
  cellIndex: ({ line, character, delimiter }: { line: string; character: number; delimiter: string }) =>
    cellIndexAt(line, character, delimiter),
  logTrials: ({ root, count, note, study }: { root: string; count: number; note: string; study: string }) =>
    logTrials(root, count, note, study),
  saveCorrections: async ({
    root,
    path,
    changes,
  }: {
    root: string;
    path: string;
    changes: Record<string, unknown> | null;
  }) => (await import('./workspace/config-edits')).saveCorrections(root, path, changes),
  setCounted: async ({ root, path, counted }: { root: string; path: string; counted: boolean }) =>
    (await import('./workspace/config-edits')).setCounted(root, path, counted),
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
