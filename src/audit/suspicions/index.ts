import type { Search } from '../../stats/sharpe/luck';
import type { Sample } from '../evidence';
import type { AfterBenchmark } from '../luck/exposure';
import { deadEdge } from './dead-edge';
import { lookAhead } from './look-ahead';
import { suspicionsOf, type Suspicion } from './suspicion';
import { fewLosses, tooGood } from './too-good';

/** The most telling sign comes first, and gives the headline. */
export function findSuspicions(sample: Sample, search: Search, after: AfterBenchmark | null): Suspicion[] {
  const { evidence, columns, audited } = sample;
  const alphas = after && !after.figures.nothingLeft ? after.columns[audited] : null;
  const signs = [
    lookAhead(sample),
    tooGood(search, evidence.periodsPerYear),
    fewLosses(evidence.returns[sample.auditedInEvidence]),
    deadEdge(columns[audited], 'returns', sample) ?? (alphas && deadEdge(alphas, 'alpha', sample)),
  ];
  return suspicionsOf(signs, evidence.checked);
}
