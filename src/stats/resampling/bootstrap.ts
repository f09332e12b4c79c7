// The block bootstrap of the largest t statistic (White 2000), with the step-down of Romano and Wolf (2005).
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { floats, integers, oneThread, type ParallelLoop, type Work } from '../../core/work';
import { countBelow, median, type Moments } from '../series/moments';
import { blockSums, evenCuts } from './block-sums';

export interface Bootstrap {
  blocks: number;
  /** Each resample's largest t statistic, ascending. */
  maxima: Float64Array;
  /** The t statistic that one unit of per-period Sharpe ratio is worth in the audited column. */
  tPerSharpe: number;
  /** Each column's p-value, adjusted by the step-down. */
  stepDown: Float64Array;
}

interface BootstrapJob {
  blocks: number;
  width: number;
  seed: number;
  /** Centred block sums at `block * width + place`, columns placed by ascending t and scaled to a sum of squares of 1. */
  sums: Float64Array;
  observed: Float64Array;
  maxima: Float64Array;
  /** At `part * width + place`: resamples whose largest t up to this place reached the observed one. */
  reached: Int32Array;
}

const RESAMPLES_A_PART = 50;
// A resample that misses the few trades of a rarely active trial has almost no variance, and would beat any real edge.
const LEAST_VARIANCE = 0.2;

/** As many blocks as the memory in the returns allows, from 16 up to about 256. */
export function blockCount(rows: number, described: Moments[], audited: Moments): number {
  const typical = median(described.filter(({ flat }) => !flat).map(({ autocorrelation }) => autocorrelation));
  const memory = Math.max(0, typical, audited.autocorrelation - 2 / Math.sqrt(audited.observations));
  const wanted = Math.ceil((40 * memory) / (1 - memory ** 2));
  const length = Math.min(Math.max(wanted, 1, Math.floor(rows / 256)), Math.max(1, Math.floor(rows / 16)));
  return Math.floor(rows / length);
}

export function bootstrapTail(maxima: Float64Array, t: number): number {
  return (1 + maxima.length - countBelow(maxima, t)) / (1 + maxima.length);
}

/** 999 resamples, or 9,999 when the audited column's p-value lies within three standard errors of `alpha`. */
export function bootstrap(
  columns: Float64Array[],
  described: Moments[],
  { audited, alpha, seed, ...plan }: { audited: number; alpha: number; seed: number; blocks?: number },
  work: Work = oneThread,
): Bootstrap {
  const [rows, width] = [columns[0].length, columns.length];
  const blocks = plan.blocks ?? blockCount(rows, described, described[audited]);
  const { sums, counts } = blockSums(columns, evenCuts(rows, blocks));
  const means = Float64Array.from(described, ({ mean }) => mean);
  const scales = centre(sums, counts, means).map((squares, column) => {
    const { flat, deviation, observations } = described[column];
    // Block sums can cancel exactly, as in a series that alternates; the plain deviation then stands in.
    const size = Math.sqrt(squares) > 1e-6 * deviation ? Math.sqrt(squares) : deviation * Math.sqrt(observations);
    return flat ? 0 : 1 / size;
  });
  const t = scales.map((scale, column) => scale * means[column] * described[column].observations);
  const order = Int32Array.from(columns.keys()).sort((a, b) => t[a] - t[b] || a - b);
  const placed = floats(work, sums.length);
  place(sums, order, scales, placed);
  const observed = floats(work, width);
  order.forEach((column, at) => (observed[at] = t[column]));

  const resample = (resamples: number): Bootstrap => {
    const parts = Math.ceil(resamples / RESAMPLES_A_PART);
    const [maxima, reached] = [floats(work, resamples), integers(work, parts * width)];
    work.spread(bootstrapLoop, { blocks, width, seed, sums: placed, observed, maxima, reached }, parts);
    const stepDown = new Float64Array(width);
    for (let at = width - 1, floor = 0; at >= 0; at--) {
      let count = 1;
      for (let part = 0; part < parts; part++) count += reached[part * width + at];
      stepDown[order[at]] = floor = Math.max(floor, count / (1 + resamples));
    }
    const tPerSharpe = scales[audited] * described[audited].deviation * described[audited].observations;
    return { blocks, maxima: maxima.toSorted(), tPerSharpe, stepDown };
  };
  const first = resample(999);
  const near = Math.abs(bootstrapTail(first.maxima, t[audited]) - alpha) < 3 * Math.sqrt((alpha * (1 - alpha)) / 999);
  return near ? resample(9999) : first;
}

/** Takes each column's mean off its block sums, and returns their sums of squares. */
function centre(sums: Float64Array, counts: Float64Array, means: Float64Array): Float64Array {
  const squares = new Float64Array(means.length);
  for (let at = 0; at < sums.length;) {
    for (let column = 0; column < means.length; column++, at++) {
      sums[at] -= counts[at] * means[column];
      squares[column] += sums[at] * sums[at];
    }
  }
  return squares;
}

function place(sums: Float64Array, order: Int32Array, scales: Float64Array, placed: Float64Array): void {
  for (let start = 0; start < sums.length; start += order.length) {
    for (let at = 0; at < order.length; at++) placed[start + at] = sums[start + order[at]] * scales[order[at]];
  }
}

/** The blocks of one resample: where each starts in the sums, and how often it was drawn. Padded with zero weights. */
interface Draw {
  starts: Int32Array;
  weights: Float64Array;
  count: number;
}

/** Eight blocks a pass, since loading and storing the totals costs as much as the arithmetic. `| 0` drops an overflow check. */
function addBlocks(sums: Float64Array, { starts, weights }: Draw, first: number, totals: Float64Array): void {
  const a = starts[first],
    b = starts[first + 1],
    c = starts[first + 2],
    d = starts[first + 3];
  const e = starts[first + 4],
    f = starts[first + 5],
    g = starts[first + 6],
    h = starts[first + 7];
  const wa = weights[first],
    wb = weights[first + 1],
    wc = weights[first + 2],
    wd = weights[first + 3];
  const we = weights[first + 4],
    wf = weights[first + 5],
    wg = weights[first + 6],
    wh = weights[first + 7];
  for (let at = 0; at < totals.length; at++) {
    totals[at] +=
      wa * sums[(a + at) | 0] +
      wb * sums[(b + at) | 0] +
      (wc * sums[(c + at) | 0] + wd * sums[(d + at) | 0]) +
      (we * sums[(e + at) | 0] + wf * sums[(f + at) | 0] + (wg * sums[(g + at) | 0] + wh * sums[(h + at) | 0]));
  }
}

/** The resample's largest t. A column's squares are summed only until they show that it cannot lead. */
function largestT(
  { sums, blocks, observed }: BootstrapJob,
  draw: Draw,
  totals: Float64Array,
  reached: Int32Array,
): number {
  const { starts, weights, count } = draw;
  let best = -Infinity;
  for (let at = 0; at < totals.length; at++) {
    const total = totals[at];
    if (best <= 0 || total > best * Math.sqrt(LEAST_VARIANCE)) {
      const enough = best > 0 ? (total * total) / (best * best) : Infinity;
      let variance = (-total * total) / blocks;
      for (let block = 0; block < count && variance < enough; block++) {
        const sum = sums[starts[block] + at];
        variance += weights[block] * sum * sum;
      }
      if (variance < enough) best = Math.max(best, total / Math.sqrt(Math.max(variance, LEAST_VARIANCE)));
    }
    if (best >= observed[at]) reached[at]++;
  }
  return best;
}

function drawBlocks(random: { next(): number }, times: Int32Array, width: number, draw: Draw): void {
  const blocks = times.length;
  times.fill(0);
  for (let drawn = 0; drawn < blocks; drawn++) times[Math.floor(((random.next() >>> 0) / 2 ** 32) * blocks)]++;
  draw.weights.fill(0);
  let count = 0;
  for (let block = 0; block < blocks; block++) {
    draw.starts[count] = block * width;
    draw.weights[count] = times[block];
    count += +(times[block] > 0);
  }
  draw.count = count;
}

export const bootstrapLoop: ParallelLoop<BootstrapJob> = {
  name: 'bootstrap',
  run(job, part) {
    const { blocks, width, maxima } = job;
    // Each part has a stream of its own, so the draws do not depend on which thread makes them.
    const random = xoroshiro128plus(job.seed);
    for (let stream = 0; stream <= part; stream++) random.jump();
    const draw: Draw = { starts: new Int32Array(blocks + 8), weights: new Float64Array(blocks + 8), count: 0 };
    const [times, totals, reached] = [new Int32Array(blocks), new Float64Array(width), new Int32Array(width)];
    for (let index = part * RESAMPLES_A_PART; index < Math.min(maxima.length, (part + 1) * RESAMPLES_A_PART); index++) {
      drawBlocks(random, times, width, draw);
      totals.fill(0);
      for (let first = 0; first < draw.count; first += 8) addBlocks(job.sums, draw, first, totals);
      maxima[index] = largestT(job, draw, totals, reached);
    }
    job.reached.set(reached, part * width);
  },
};
