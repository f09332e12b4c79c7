// What a result was judged against, and how it was built, in words.
import type { Built, Report } from '../audit/report';
import { amount, count, decimal, rate, share } from './format';
import type { ReferenceFacts, ReferenceProblem } from './view';

const ORIGINS: Record<NonNullable<ReferenceFacts['benchmarkFrom']>, string> = {
  chosen: 'chosen by you',
  column: 'in the same file',
  workspace: 'found in the workspace',
  itself: 'market data is its own benchmark',
};

const AGAINST_ZERO: Record<Report['judgedAgainst'], string> = {
  benchmark: '',
  unknown: 'none at hand, so judged against zero',
  'too-few-rows': 'too few shared rows, so judged against zero',
  'none-needed': 'none, as you said, so judged against zero',
  'bare-claim': 'a bare claim is judged against zero',
};

type Referenced = Report & { references?: ReferenceFacts };

function alphaText({ exposure, reading }: Report): string | null {
  if (exposure?.alpha == null) return null;
  const size = exposure.inMoney ? amount(exposure.alpha) : rate(exposure.alpha);
  return `${size} a ${reading.periodsPerYear ? 'year' : 'period'}`;
}

function benchmarkLine(report: Referenced): string {
  const { exposure, references, reading } = report;
  if (!exposure) return AGAINST_ZERO[report.judgedAgainst];
  const origin = references?.benchmarkFrom;
  const alpha = alphaText(report);
  const parts = [
    origin ? `${exposure.name} (${ORIGINS[origin]})` : exposure.name,
    exposure.kind === 'market' && `beta ${decimal(exposure.beta ?? 0)}`,
    alpha && `alpha ${alpha}`,
    `luck ${share(exposure.luck)}`,
    exposure.observations < reading.observations - 1 && `on ${count(exposure.observations)} shared rows`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function riskFreeLine({ settings, references, reading }: Referenced): string {
  if (reading.kind === 'claim') return 'as in the given Sharpe ratio';
  if (references?.inMoney) return 'none comes off money or trades';
  const fromColumn = references?.rate;
  const rates = [
    fromColumn && `the column ${fromColumn.name}, on average ${rate(fromColumn.mean)} a ${fromColumn.per}`,
    (settings.riskFree || !fromColumn) && `${rate(settings.riskFree)} a year`,
  ];
  return rates.filter(Boolean).join(', and ');
}

/** What was done to noise, as the subject of a sentence. */
export function buildingOf({ kind, ingredients }: Built): string {
  return {
    blend: `Blending the best ${count(ingredients)} of these trials`,
    mixture: `Tuning the weights of ${count(ingredients)} series`,
    stacked: `Keeping each of ${count(ingredients)} ideas that helps`,
    declared: `Combining the best of ${count(ingredients)} candidates`,
  }[kind];
}

export interface BasisLine {
  label: string;
  text: string;
  /** The correction that sets it. */
  correction?: 'benchmark' | 'combined' | 'checked';
}

/** What the verdict rests on, which every surface states beside the figures. */
export function basisLines(report: Referenced): BasisLine[] {
  const { built, suspicions } = report;
  const lines: BasisLine[] = [
    { label: 'Benchmark', text: benchmarkLine(report), correction: 'benchmark' },
    { label: 'Risk-free', text: riskFreeLine(report) },
  ];
  if (built) {
    const text = `${buildingOf(built).toLowerCase()} · luck ${share(built.luck)}`;
    lines.push({ label: 'Built', text, correction: 'combined' });
  }
  if (suspicions.some(({ answered }) => answered)) {
    const text = 'it looks too good to be true, and you answered “I have checked this”';
    lines.push({ label: 'Checked', text, correction: 'checked' });
  }
  return lines;
}

/** What text surfaces say of references that could not be used, and of a winner that may have been built. */
export function referenceRemarks({ references, built }: Referenced): string[] {
  const problems = (references?.problems ?? []).map(problemText);
  const weights = built ? null : references?.tunedWeights;
  if (!weights) return problems;
  return [
    ...problems,
    `A log of this search tunes ${count(weights)} weights. If this result combines those signals, say so: --combined ${weights}.`,
  ];
}

export function problemText({ message, question }: ReferenceProblem): string {
  if (!question) return message;
  const answers = question.answers.map(({ value }) => value).join(', ');
  return `${message} In .hurdle/config.json, set "${question.correction}" under readings › "${question.path}" to one of: ${answers}.`;
}
