// The probability of backtest overfitting by CSCV (Bailey, Borwein, López de Prado and Zhu 2015), over every split.
import { enforceLimit } from '../../core/limits';
import { floats, integers, oneThread, type ParallelLoop, type Work } from '../../core/work';
import { blockSums, evenCuts, score, sharpeOfScore, type BlockSums } from './block-sums';

/** One entry a split. */
export interface Cscv {
  /** The in-sample winner's rank out of sample, as r / (N + 1). */
  relativeRank: Float64Array;
  inSample: Float64Array;
  outOfSample: Float64Array;
  /** The out-of-sample Sharpe ratio of a trial taken in turn, with no regard to its record. */
  unselected: Float64Array;
}

interface PboJob extends Cscv {
  width: number;
  half: number;
  /** Sum and sum of squares of every subset of the early and of the late blocks, at `2 * (subset * width + column)`. */
  early: Float64Array;
  late: Float64Array;
  /** The blocks in one half of each split as bits, and the rows in them. Mirrors are left out. */
  masks: Int32Array;
  maskRows: Int32Array;
  rows: number;
}

const SPLITS_A_PART = 200;

export function defaultBlocks(rows: number): number {
  return Math.min(16, 2 * Math.floor(rows / 8));
}

/** The columns must be complete and distinct, and `blocks` even. */
export function cscv(columns: Float64Array[], blocks: number, work: Work = oneThread): Cscv {
  const [rows, half] = [columns[0].length, blocks / 2];
  enforceLimit('blocks', blocks);
  enforceLimit('blockCells', 2 ** half * columns.length);
  const sums = blockSums(columns, evenCuts(rows, blocks));
  const choices = halves(sums.cuts);
  const splits = 2 * choices.length;
  const job: PboJob = {
    width: columns.length,
    half,
    rows,
    early: subsetSums(sums, 0, half, work),
    late: subsetSums(sums, half, half, work),
    masks: integers(work, choices.length),
    maskRows: integers(work, choices.length),
    relativeRank: floats(work, splits),
    inSample: floats(work, splits),
    outOfSample: floats(work, splits),
    unselected: floats(work, splits),
  };
  choices.forEach((choice, index) => {
    job.masks[index] = choice.mask;
    job.maskRows[index] = choice.rows;
  });
  work.spread(pboLoop, job, Math.ceil(choices.length / SPLITS_A_PART));
  const { relativeRank, inSample, outOfSample, unselected } = job;
  return { relativeRank, inSample, outOfSample, unselected };
}

export function overfitShare({ relativeRank }: Cscv): number {
  return relativeRank.reduce((count, rank) => count + Number(rank <= 0.5), 0) / relativeRank.length;
}

/** Every choice of half of the blocks that leaves out the last one. */
function halves(cuts: number[]): { mask: number; rows: number }[] {
  const blocks = cuts.length - 1;
  const found: { mask: number; rows: number }[] = [];
  const choose = (below: number, left: number, mask: number, rows: number): void => {
    if (left === 0) found.push({ mask, rows });
    else {
      for (let block = left - 1; block < below; block++) {
        choose(block, left - 1, mask | (1 << block), rows + cuts[block + 1] - cuts[block]);
      }
    }
  };
  choose(blocks - 1, blocks / 2, 0, 0);
  return found;
}

function subsetSums({ width, sums, squares }: BlockSums, first: number, half: number, work: Work): Float64Array {
  const table = floats(work, 2 * width * 2 ** half);
  for (let subset = 1; subset < 2 ** half; subset++) {
    const block = 31 - Math.clz32(subset);
    const [to, rest, from] = [2 * width * subset, 2 * width * (subset - (1 << block)), width * (first + block)];
    for (let column = 0; column < width; column++) {
      table[to + 2 * column] = table[rest + 2 * column] + sums[from + column];
      table[to + 2 * column + 1] = table[rest + 2 * column + 1] + squares[from + column];
    }
  }
  return table;
}

/** Fills `scores` for the blocks in `mask`, and returns the best column. */
function scoreHalf({ early, late, width, half }: PboJob, mask: number, rows: number, scores: Float64Array): number {
  let a = 2 * width * (mask & ((1 << half) - 1));
  let b = 2 * width * (mask >>> half);
  let best = 0;
  let bestScore = -Infinity;
  for (let column = 0; column < width; column++, a += 2, b += 2) {
    const value = score(early[a] + late[b], early[a + 1] + late[b + 1], rows);
    scores[column] = value;
    if (value > bestScore) {
      bestScore = value;
      best = column;
    }
  }
  return best;
}

/** 1 is the worst; ties share their average rank. */
function rankOf(scores: Float64Array, column: number): number {
  const own = scores[column];
  let balance = 0;
  for (let other = 0; other < scores.length; other++) balance += +(scores[other] < own) - +(scores[other] > own);
  return (scores.length + 1 + balance) / 2;
}

export const pboLoop: ParallelLoop<PboJob> = {
  name: 'pbo',
  run(job, part) {
    const { width, masks, maskRows, rows } = job;
    const [one, other] = [new Float64Array(width), new Float64Array(width)];
    const keep = (split: number, winner: number, inside: Float64Array, outside: Float64Array, count: number): void => {
      job.relativeRank[split] = rankOf(outside, winner) / (width + 1);
      job.inSample[split] = sharpeOfScore(inside[winner], count);
      job.outOfSample[split] = sharpeOfScore(outside[winner], rows - count);
      job.unselected[split] = sharpeOfScore(outside[(split >> 1) % width], rows - count);
    };
    const everyBlock = (1 << (2 * job.half)) - 1;
    for (let index = part * SPLITS_A_PART; index < Math.min(masks.length, (part + 1) * SPLITS_A_PART); index++) {
      const count = maskRows[index];
      const winner = scoreHalf(job, masks[index], count, one);
      const mirrorWinner = scoreHalf(job, everyBlock ^ masks[index], rows - count, other);
      keep(2 * index, winner, one, other, count);
      keep(2 * index + 1, mirrorWinner, other, one, rows - count);
    }
  },
};
