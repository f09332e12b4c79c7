import { auditReturns } from '../../audit/audit';
import type { Evidence } from '../../audit/evidence';
import { planSearch, type PlannedSearch } from '../../audit/plan';
import type { Settings } from '../../audit/settings';
import { rowIndices, type SplitMethod } from '../../audit/splits';
import type { Work } from '../../core/work';
import { explained } from '../../present/explain';
import type { AuditRequest } from '../request';
import { audit } from './audit';
import { compare } from './compare';
import { splitsOf } from './splits';

export const AUDIT_JOBS = {
  audit,
  compare,
  auditReturns: (evidence: Evidence, work: Work) => explained(auditReturns(evidence, work)),
  async exportReport({ request, file }: { request: AuditRequest; file: string }, work: Work) {
    const result = await audit(request, work);
    await (await import('./export')).exportReport(request, result, file);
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
};
