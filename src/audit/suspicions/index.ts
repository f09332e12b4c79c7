import type { Search } from '../../stats/sharpe/luck';
import { leakInCode, type CodeEvidence } from '../checks/look-ahead';
import type { Unseen } from '../decision/unseen';
import type { Sample } from '../evidence';
import type { AfterBenchmark } from '../luck/exposure';
import type { Ratio } from '../report';
import { deadEdge } from './dead-edge';
import { lookAhead } from './look-ahead';
import { suspicionsOf, type Sign, type Suspicion } from './suspicion';
import { fewLosses, tooGood } from './too-good';

function contradicted(unseen: Unseen | null, before: Ratio): Sign | null {
  return unseen?.status === 'contradicts'
    ? { kind: 'contradicted', since: unseen.from, before, after: unseen.sharpe }
    : null;
}

/** The most telling sign comes first, and gives the headline. */
export function findSuspicions(
  sample: Sample,
  search: Search,
  after: AfterBenchmark | null,
  unseen: Unseen | null,
  code: CodeEvidence | undefined,
): Suspicion[] {
  const { evidence } = sample;
  const signs = [
    leakInCode(code),
    lookAhead(sample),
    contradicted(unseen, sample.ratio(search.track.sharpe)),
    tooGood(search, evidence.periodsPerYear),
    fewLosses(evidence.returns[sample.auditedInEvidence]),
    deadEdge(sample, after),
  ];
  return suspicionsOf(signs, evidence.checked);
}
