// Which to trade: the trials that cannot be told from the best, and what an even blend of them did out of sample.
import { confidenceSetPValues, drawBlocks } from '../../stats/compare/confidence-set';
import { blockLength } from '../../stats/compare/sharpe-difference';
import { blockSums, evenCuts, type BlockSums } from '../../stats/resampling/block-sums';
import { moments } from '../../stats/series/moments';
import { addScaled } from '../../stats/vectors';
import type { Sample } from '../evidence';
import type { Ratio } from '../report';

export interface Shortlist {
  /** The model confidence set at 90%, best first. */
  members: string[];
  /** How many trials were compared: the best ones, where there are many. */
  compared: number;
  /** The even blend of the set and the best trial alone, both chosen on earlier rows only. */
  outOfSample: { blend: Ratio; best: Ratio; observations: number; onUnseen: boolean } | null;
}

const ALPHA = 0.1;
/** The pairs of more trials than this would take longer than the rest of the audit. */
const MOST_COMPARED = 100;
const MOST_BLOCKS = 64;
const LEAST_ROWS = 40;
const RESAMPLES = 300;
const RESAMPLES_A_WINDOW = 100;
/** Without unseen rows, the set is chosen anew at these shares of the sample, and held until the next. */
const WINDOW_EDGES = [0.5, 0.75, 1];

interface Choice {
  /** Columns, best first. */
  members: number[];
  compared: number;
}

/** The set on the first `blocks` blocks. Returns are scaled to a deviation of 1, so that a mean is a Sharpe ratio. */
function choose(
  { width, counts, sums, squares, cuts }: BlockSums,
  blocks: number,
  resamples: number,
  seed: number,
): Choice {
  const [count, sum, square] = [counts, sums, squares].map((values) => {
    const totals = new Float64Array(width);
    for (let block = 0; block < blocks; block++) addScaled(totals, values.subarray(block * width), 1);
    return totals;
  });
  const scored = Array.from(count, (observations, column) => {
    const mean = sum[column] / observations;
    const deviation = Math.sqrt(square[column] / observations - mean * mean);
    return { column, observations, mean, deviation, sharpe: mean / deviation };
  });
  const candidates = scored
    .filter(
      ({ observations, mean, deviation }) => observations >= cuts[blocks] / 2 && deviation > 1e-6 * Math.abs(mean),
    )
    .sort((a, b) => b.sharpe - a.sharpe)
    .slice(0, MOST_COMPARED);
  if (!candidates.length) return { members: [], compared: 0 };
  const scores = candidates.map(({ column, observations, deviation }) => {
    const scale = cuts[blocks] / observations / deviation;
    return Float64Array.from({ length: blocks }, (_, block) => sums[block * width + column] * scale);
  });
  const pValues = confidenceSetPValues(scores, drawBlocks(blocks, resamples, seed));
  const members = candidates.filter((_, index) => pValues[index] > ALPHA).map(({ column }) => column);
  return { members, compared: candidates.length };
}

/** Writes the mean of the members that have a return on each row. */
function hold(columns: Float64Array[], members: number[], start: number, end: number, into: Float64Array): void {
  const [sums, held] = [new Float64Array(end - start), new Int32Array(end - start)];
  for (const member of members) {
    const values = columns[member].subarray(start, end);
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      sums[row] += values[row];
      held[row]++;
    }
  }
  into.set(
    sums.map((sum, row) => sum / held[row]),
    start,
  );
}

/** `unseen` holds each column's later rows. Null with one trial, or too few rows. */
export function shortlistOf(sample: Sample, unseen?: Float64Array[]): Shortlist | null {
  const { columns, described, audited, rows, names, settings, ratio } = sample;
  if (columns.length < 2 || rows < LEAST_ROWS) return null;
  const blocks = Math.min(MOST_BLOCKS, Math.floor(rows / blockLength(rows, described[audited].autocorrelation)));
  const sums = blockSums(columns, evenCuts(rows, blocks));
  const { members, compared } = choose(sums, blocks, RESAMPLES, settings.seed);
  if (compared < 2) return null;

  const onUnseen =
    unseen !== undefined && members.every((member) => moments(unseen[member]).observations >= LEAST_ROWS);
  const held = onUnseen ? unseen : columns;
  const edges = WINDOW_EDGES.map((share) => Math.round(share * blocks));
  const windows = onUnseen
    ? [{ members, start: 0, end: held[0].length }]
    : edges.slice(0, -1).map((edge, window) => ({
        members: choose(sums, edge, RESAMPLES_A_WINDOW, settings.seed).members,
        start: sums.cuts[edge],
        end: sums.cuts[edges[window + 1]],
      }));
  const [blend, best] = [Infinity, 1].map((most) => {
    const returns = new Float64Array(held[0].length).fill(NaN);
    for (const window of windows) hold(held, window.members.slice(0, most), window.start, window.end, returns);
    return moments(returns);
  });
  const { observations } = blend;
  return {
    members: members.map((member) => names[member]),
    compared,
    outOfSample:
      observations < 2 ? null : { blend: ratio(blend.sharpe), best: ratio(best.sharpe), observations, onUnseen },
  };
}
