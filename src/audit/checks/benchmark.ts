// The row that shows the test of alpha. Its luck is part of the verdict's, so it fails only with the verdict.
import { pair, sharpeDifference } from '../../stats/series/paired';
import type { Benchmark, Sample } from '../evidence';
import type { CheckResult, Exposure, Figure, Ratio, Report } from '../report';

export interface BenchmarkDetail {
  name: string;
  observations: number;
  /** The benchmark's own Sharpe ratio, and the strategy's less that, on the rows that they share. */
  sharpe: Ratio;
  difference: Ratio;
  /** Of that difference: one-sided, for a single trial. Null without returns. */
  pValue: number | null;
}

export function compareWithBenchmark({ name, returns }: Benchmark, sample: Sample): BenchmarkDetail {
  const { columns, audited, riskFree, ratio } = sample;
  const excess = returns.map((value) => value - riskFree);
  const shared = pair(columns[audited], excess);
  const { difference, pValue } = sharpeDifference(shared);
  const { observations, sharpe } = shared.second;
  return { name, observations, sharpe: ratio(sharpe), difference: ratio(difference), pValue };
}

const WITHOUT_BENCHMARK: Record<Exclude<Report['judgedAgainst'], 'benchmark'>, string> = {
  unknown: 'Needs a benchmark: prices or returns of the market, cash at a rate, or none.',
  'too-few-rows': 'Needs a benchmark that shares 20 rows with the returns.',
  'none-needed': 'You said that none applies, so the returns are judged against zero.',
  'bare-claim': 'A bare claim is judged against zero.',
};

function findingOf({ name, kind, nothingLeft }: Exposure, passed: boolean): string {
  if (nothingLeft) return `It moves exactly as "${name}" does, so nothing is left after it.`;
  const left = {
    market: `What is left after its beta to "${name}"`,
    cash: `What it earns over ${name}`,
    sharpe: `The least that can be left after "${name}"`,
  }[kind];
  return `${left} is ${passed ? 'more than luck' : 'no more than luck would give'}.`;
}

function figuresOf(exposure: Exposure, benchmark: BenchmarkDetail | null, isAnnual: boolean): Figure[] {
  const { kind, betas, alpha, inMoney, explained } = exposure;
  const alphaLabel = `Alpha a ${isAnnual ? 'year' : 'period'}`;
  const figures: (Figure | false | null)[] = [
    { label: 'Luck against it', share: exposure.luck },
    alpha !== null && (inMoney ? { label: alphaLabel, number: alpha } : { label: alphaLabel, rate: alpha }),
    ...betas.map(({ name, beta }) => ({ label: betas.length > 1 ? `Beta to ${name}` : 'Beta', number: beta })),
    kind === 'market' && explained !== null && { label: 'Variance that it explains', share: explained },
    { label: 'Sharpe of what is left', sharpe: exposure.sharpe },
    kind !== 'cash' && benchmark && { label: 'The benchmark’s Sharpe', sharpe: benchmark.sharpe },
    kind !== 'sharpe' && { label: 'Rows shared', count: exposure.observations },
  ];
  return figures.filter((figure): figure is Figure => Boolean(figure));
}

export function benchmarkCheck(
  facts: Pick<Report, 'exposure' | 'benchmark' | 'judgedAgainst' | 'settings' | 'reading'>,
): CheckResult {
  const { exposure, benchmark, judgedAgainst, settings, reading } = facts;
  const common = {
    id: 'benchmark',
    title: 'Benchmark',
    about:
      'A rule that is mostly long gains in a rising market with no skill at all. This takes each trial’s beta out, and passes when the alpha that is left is more than luck.',
    subject: 'trial',
  } as const;
  if (!exposure) {
    const finding = WITHOUT_BENCHMARK[judgedAgainst === 'benchmark' ? 'unknown' : judgedAgainst];
    return { ...common, status: 'not-run', finding, figures: [] };
  }
  const passed = exposure.luck <= settings.luckThreshold;
  return {
    ...common,
    status: passed ? 'passed' : 'failed',
    finding: findingOf(exposure, passed),
    figures: figuresOf(exposure, benchmark, reading.periodsPerYear !== null),
  };
}
