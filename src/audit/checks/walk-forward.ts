import { enforceLimit } from '../../core/limits';
import { plural } from '../../core/plural';
import type { RowRange } from '../../stats/resampling/block-sums';
import { pickBest, stitch } from '../../stats/resampling/selection';
import { walkForwardSplits, type WalkForwardPlan } from '../../stats/resampling/walk-forward';
import { equityCurve } from '../../stats/series/equity-curve';
import { moments, sharpeOf, type Moments } from '../../stats/series/moments';
import type { Sample } from '../evidence';
import type { Ratio, Report } from '../report';
import { walkForwardPlan } from '../windows';
import { NEEDS_ALL_TRIALS, NEEDS_MORE_ROWS, statusOf, SURE_T, type Check } from './check';
import { purgedCv } from './purged-cv';

export interface WalkForwardDetail {
  sharpe: Ratio;
  /** Null when the file already held the windows. */
  plan: WalkForwardPlan | null;
  windows: { from: string; to: string; column: string; trainSharpe: Ratio | null; sharpe: Ratio }[];
  /** Gains over the tested rows, thinned for drawing: fractions when compounded, else in the returns' unit. */
  curve: { label: string; stitched: number; winner: number }[];
  drawdown: { stitched: number; winner: number };
  compounded: boolean;
}

interface Walk {
  plan: WalkForwardPlan | null;
  holdings: { column: number; span: RowRange; trainSharpe: number | null }[];
  stitched: Float64Array;
}

const CURVE_POINTS = 300;
const walks = new WeakMap<Sample, Walk | null>();

/** Worked out once a sample, since the regimes split the same stitched returns. */
export function walkOf(sample: Sample): Walk | null {
  if (!walks.has(sample)) walks.set(sample, walk(sample));
  return walks.get(sample) ?? null;
}

function walk({ columns, rows, audited, settings, evidence }: Sample): Walk | null {
  if (evidence.windows) {
    const holdings = runsOf(evidence.windows).map((span) => ({ column: audited, span, trainSharpe: null }));
    return holdings.length ? { plan: null, holdings, stitched: stitch(columns, holdings) } : null;
  }
  const plan = walkForwardPlan(rows, evidence.periodsPerYear, settings);
  if (!plan || columns.length < 2) return null;
  const splits = walkForwardSplits(rows, plan);
  const holdings = pickBest(columns, splits)
    .map((pick, window) => ({ ...pick, span: splits[window].test[0] }))
    .filter(({ column }) => column >= 0);
  return holdings.length ? { plan, holdings, stitched: stitch(columns, holdings) } : null;
}

function runsOf(labels: (string | undefined)[]): RowRange[] {
  const spans: RowRange[] = [];
  labels.forEach((label, row) => {
    if (!label) return;
    if (label === labels[row - 1]) spans[spans.length - 1].end++;
    else spans.push({ start: row, end: row + 1 });
  });
  enforceLimit('windows', spans.length);
  return spans;
}

/**
 * A year is too short to tell one good trial from many, so its picks can miss where the edge is real.
 * That is so when they lose within their noise, and picks made on most of the rows surely earn.
 */
function needsLongerTraining(sample: Sample, { sharpe, observations }: Moments): boolean {
  if (sharpe * Math.sqrt(observations) < -SURE_T) return false;
  const outcome = purgedCv.run(sample);
  return 'detail' in outcome && outcome.detail.sharpe.perPeriod * Math.sqrt(sample.rows) > SURE_T;
}

export const walkForward: Check<WalkForwardDetail> = {
  title: 'Walk-forward',
  about: () =>
    'Picks the best trial on past rows and holds it for the next window. It fails when the stitched Sharpe ratio is not positive, unless that is noise and purged CV surely earns. It is weak when most windows are not positive. It tests the choice among trials, and cannot see look-ahead inside one.',
  run(sample) {
    const { ratio, label, names } = sample;
    const walked = walkOf(sample);
    if (!walked) return sample.columns.length < 2 ? NEEDS_ALL_TRIALS : NEEDS_MORE_ROWS;
    const { plan, holdings, stitched } = walked;
    const whole = moments(stitched);
    if (whole.observations < 2) return NEEDS_MORE_ROWS;
    const held = holdings.map(({ span }) => moments(stitched.subarray(span.start, span.end)));
    // The mean has the Sharpe ratio's sign, and a window of one row still has one.
    const positive = held.filter(({ mean }) => mean > 0).length;
    const windows = holdings.map(({ column, span, trainSharpe }, window) => ({
      from: label(span.start),
      to: label(span.end - 1),
      column: names[column],
      trainSharpe: trainSharpe === null ? null : ratio(trainSharpe),
      sharpe: ratio(held[window].sharpe),
    }));
    const sharpe = ratio(whole.sharpe);
    const loses = whole.sharpe <= 0;
    const isExcused = loses && plan !== null && needsLongerTraining(sample, whole);
    const excuse = isExcused ? ' Purged CV earns, so the training window is too short to find the best trial.' : '';
    return {
      status: statusOf(!loses && positive > windows.length / 2, loses && !isExcused),
      subject: plan ? 'search' : 'trial',
      finding: `Positive in ${positive} of ${plural(windows.length, 'window')}${plan ? '' : ', scored as the file gives them'}.${excuse}`,
      figures: [{ label: 'Stitched Sharpe', sharpe }],
      detail: { sharpe, plan, windows, ...curves(sample, walked) },
    };
  },
};

function curves(
  sample: Sample,
  { holdings, stitched }: Walk,
): Pick<WalkForwardDetail, 'curve' | 'drawdown' | 'compounded'> {
  const first = holdings[0].span.start;
  const compounded = !sample.evidence.additive;
  const [walked, winner] = [stitched, sample.columns[sample.audited]].map((returns) =>
    equityCurve(returns.subarray(first), compounded),
  );
  const points = Math.min(CURVE_POINTS, walked.gains.length);
  return {
    compounded,
    drawdown: { stitched: walked.drawdown, winner: winner.drawdown },
    curve: Array.from({ length: points }, (_, point) => {
      const row = Math.round((point * (walked.gains.length - 1)) / (points - 1));
      return { label: sample.label(first + row), stitched: walked.gains[row], winner: winner.gains[row] };
    }),
  };
}

export function stabilityByWindow({
  columns,
  audited,
  rows,
  evidence,
  settings,
  label,
  ratio,
}: Sample): Report['stability'] {
  const plan = walkForwardPlan(rows, evidence.periodsPerYear, settings);
  if (!plan) return null;
  return walkForwardSplits(rows, { ...plan, train: 0 }).map(({ test: [{ start, end }] }) => ({
    from: label(start),
    to: label(end - 1),
    sharpe: ratio(sharpeOf(columns[audited].subarray(start, end))),
  }));
}
