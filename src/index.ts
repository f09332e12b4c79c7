// The library: `require('hurdle')`.
import { auditReturns } from './audit/audit';
import { auditClaim, type Claim } from './audit/claim';
import type { Evidence } from './audit/evidence';
import type { Report as Figures } from './audit/report';
import { everyCore } from './engine/threads/pool';
import { explained } from './present/explain';
import type { Explanation } from './present/view';

export { planSearch, type Plan, type PlannedSearch } from './audit/plan';
export type { Ratio, Verdict } from './audit/report';
export type { Settings } from './audit/settings';
export type { Refusal, RefusalCode } from './core/refusal';
export type { Claim, Evidence };

export interface Report extends Figures {
  explanation: Explanation;
}

/** Audits the best of the given series. Bad input throws an Error whose `refusal` has a code and a message. */
export function audit(evidence: Evidence): Report {
  const work = everyCore(() => undefined);
  try {
    return explained(auditReturns(evidence, work));
  } finally {
    work.stop();
  }
}

export function checkClaim(claim: Claim): Report {
  return explained(auditClaim(claim));
}
