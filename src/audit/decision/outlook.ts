// What a researcher asks after "is it real?": the sections of the report that lead to a decision.
import type { Count, ScoredTrial } from '../count';
import type { Sample } from '../evidence';
import type { AfterBenchmark } from '../luck/exposure';
import type { Ratio } from '../report';
import { ratioAt } from '../sample';
import { costsOf, type Costs } from './costs';
import { beliefOf, expectedOf, type Expected, type SearchFacts } from './expected';
import { paramsOfNames, type Params } from './parameter-names';
import { parametersOf, type Parameters } from './parameters';
import { performanceOf, type Performance } from './performance';
import { shortlistOf, type Shortlist } from './shortlist';
import type { Unseen } from './unseen';
import { laterColumns, unseenOf } from './unseen-rows';

export interface Decision {
  expected: Expected;
  performance: Performance | null;
  unseen: Unseen | null;
  costs: Costs | null;
  parameters: Parameters | null;
  shortlist: Shortlist | null;
}

/** Costs wait for the line to pass, which the verdict gives. */
export interface Outlook extends Omit<Decision, 'costs'> {
  costsAt(sharpeToPass: number): Costs | null;
}

type Search = Pick<SearchFacts, 'count' | 'error' | 'builtFrom'>;

function mapOf(
  { own }: Count,
  given: (Params | undefined)[] | undefined,
  audited: number,
  ratio: (perPeriod: number) => Ratio,
): Parameters | null {
  const sharpes = own.map(({ sharpe }) => sharpe);
  const names = own.map(({ name }) => name);
  return parametersOf(given?.[audited]?.length ? given : paramsOfNames(names, audited), sharpes, audited, ratio);
}

export function outlookOfClaim(
  search: Search,
  trials: ScoredTrial[],
  params: (Params | undefined)[],
  periodsPerYear: number,
): Outlook {
  const ratio = ratioAt(periodsPerYear);
  return {
    expected: expectedOf(beliefOf({ ...search, trials, audited: 0, periodsPerYear }), ratio),
    performance: null,
    unseen: null,
    parameters: mapOf(search.count, params, 0, ratio),
    shortlist: null,
    costsAt: () => null,
  };
}

export function outlookOfSample(sample: Sample, search: Search, after: AfterBenchmark | null): Outlook {
  const { evidence, whole, columns, described, audited, auditedInEvidence, ratio } = sample;
  const periodsPerYear = evidence.periodsPerYear ?? null;
  const belief = beliefOf({ ...search, trials: described, audited, periodsPerYear, returns: { columns, described } });
  const predicted = expectedOf(belief, ratio);
  const later = laterColumns(sample);
  const tested = later && unseenOf(sample, later, { belief, predicted, error: search.error, after });
  const expected = tested?.expected ?? predicted;
  const trading = evidence.trading?.[auditedInEvidence];
  return {
    expected,
    performance: performanceOf({
      returns: whole.returns[auditedInEvidence],
      benchmark: after && typeof whole.benchmark === 'object' ? whole.benchmark.returns : undefined,
      backtestRows: sample.rows,
      compounded: !evidence.additive,
      periodsPerYear,
      riskFree: sample.riskFree,
      predicted,
      expected,
      seed: sample.settings.seed,
      label: sample.label,
    }),
    unseen: tested?.unseen ?? null,
    parameters: mapOf(search.count, evidence.params, auditedInEvidence, ratio),
    shortlist: shortlistOf(sample, later),
    costsAt: (sharpeToPass) =>
      trading ? costsOf({ returns: columns[audited], trading, periodsPerYear, sharpeToPass, ratio }) : null,
  };
}
