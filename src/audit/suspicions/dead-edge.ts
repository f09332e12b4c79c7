import { moments, sharpeOf } from '../../stats/series/moments';
import { largestFall } from '../../stats/series/sharpe-break';
import { memoryInflation } from '../../stats/sharpe/luck';
import type { Sample } from '../evidence';
import type { AfterBenchmark } from '../luck/exposure';
import { rowsOfDays } from '../windows';
import type { Sign } from './suspicion';

type Dead = Extract<Sign, { kind: 'dead' }>;

/** A fall is looked for in the second half, short of its last rows, which are too few to tell. */
const [MIDDLE, LATEST, EARLIEST] = [0.5, 0.9, 0.1];
/** The largest z over that span passes this by chance about 2.5% of the time. */
const CRITICAL_FALL = 2.82;
/** Nothing is left when the Sharpe ratio after the break is within this many standard errors above 0. */
const MOST_T_LEFT = 1;
const LEAST_COVER = 0.95;
const CHART_POINTS = 120;

function rollingSharpe(returns: Float64Array, breakRow: number, sample: Sample): Pick<Dead, 'rolling' | 'windowRows'> {
  const start = returns.findIndex((value) => !Number.isNaN(value));
  const end = returns.findLastIndex((value) => !Number.isNaN(value)) + 1;
  const year = Math.max(12, rowsOfDays(252, sample.evidence.periodsPerYear));
  const windowRows = Math.min(year, Math.floor((end - start) / 4));
  const span = end - start - windowRows;
  const points = Math.min(CHART_POINTS, span + 1);
  const rolling = Array.from({ length: points }, (_, point) => {
    const to = start + windowRows + Math.round((point * span) / (points - 1));
    const sharpe = sample.ratio(sharpeOf(returns.subarray(to - windowRows, to)));
    return { label: sample.label(to - 1), sharpe, isAfter: to > breakRow };
  });
  return { rolling, windowRows };
}

/** A bear market is no dead edge, and a bull market hides one, so the alpha is tested where it is known throughout. */
function edgeOf({ columns, described, audited }: Sample, after: AfterBenchmark | null): [Float64Array, Dead['of']] {
  const hasAlpha = after?.figures.kind === 'market' && !after.figures.nothingLeft;
  const isKnown = hasAlpha && after.figures.observations >= LEAST_COVER * described[audited].observations;
  return isKnown ? [after.columns[audited], 'alpha'] : [columns[audited], 'returns'];
}

export function deadEdge(sample: Sample, afterBenchmark: AfterBenchmark | null): Sign | null {
  const [returns, of] = edgeOf(sample, afterBenchmark);
  const late = largestFall(returns, MIDDLE, LATEST);
  if (!late) return null;
  const { observations, autocorrelation } = moments(returns);
  const widening = Math.sqrt(memoryInflation(autocorrelation, observations));
  const isSpent = (fall: typeof late): boolean => fall.after * Math.sqrt(fall.rowsAfter) < MOST_T_LEFT * widening;
  if (late.z < CRITICAL_FALL * widening || !isSpent(late)) return null;
  // An edge that died in the first half shows in the second too, but its date lies earlier.
  const anywhere = largestFall(returns, EARLIEST, LATEST);
  const { row, before, after } = anywhere && isSpent(anywhere) ? anywhere : late;
  return {
    kind: 'dead',
    of,
    since: sample.label(row),
    before: sample.ratio(before),
    after: sample.ratio(after),
    ...rollingSharpe(returns, row, sample),
  };
}
