// The model confidence set (Hansen, Lunde and Nason 2011), by their range statistic. Higher scores are better.
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** How often each resample drew each block, at `block * resamples + resample`. */
export function drawBlocks(blocks: number, resamples: number, seed: number): Float64Array {
  const random = xoroshiro128plus(seed);
  random.jump();
  const times = new Float64Array(blocks * resamples);
  for (let resample = 0; resample < resamples; resample++) {
    for (let drawn = 0; drawn < blocks; drawn++) {
      times[Math.floor(uniformFloat32(random) * blocks) * resamples + resample]++;
    }
  }
  return times;
}

/** Each resample's total, less the sample's own. */
function resampledErrors(blocks: Float64Array, times: Float64Array): Float64Array {
  const resamples = times.length / blocks.length;
  const errors = new Float64Array(resamples).fill(-blocks.reduce((sum, score) => sum + score));
  for (let block = 0; block < blocks.length; block++) {
    const [score, start] = [blocks[block], block * resamples];
    for (let resample = 0; resample < resamples; resample++) errors[resample] += score * times[start + resample];
  }
  return errors;
}

function deviationOfGap(a: Float64Array, b: Float64Array): number {
  let squares = 0;
  for (let resample = 0; resample < a.length; resample++) squares += (a[resample] - b[resample]) ** 2;
  return Math.sqrt(squares / a.length);
}

function raiseRanges(ranges: Float64Array, a: Float64Array, b: Float64Array, scale: number): void {
  for (let resample = 0; resample < ranges.length; resample++) {
    const range = Math.abs(a[resample] - b[resample]) * scale;
    if (range > ranges[resample]) ranges[resample] = range;
  }
}

/** Copies of one series differ by rounding alone. */
const RESIDUE = 1e-9;

/**
 * Each model's p-value: it is in the set of confidence 1 − α when that is above α.
 * `scores` holds each model's score summed by block, on a scale near 1 a row.
 */
export function confidenceSetPValues(scores: Float64Array[], times: Float64Array): number[] {
  const count = scores.length;
  const totals = scores.map((blocks) => blocks.reduce((sum, score) => sum + score));
  const errors = scores.map((blocks) => resampledErrors(blocks, times));
  const scales = new Float64Array(count * count);
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < a; b++) {
      const deviation = deviationOfGap(errors[a], errors[b]);
      scales[a * count + b] = scales[b * count + a] = deviation > RESIDUE ? 1 / deviation : 0;
    }
  }
  // The model with the worst defeat leaves first. The defeats that it dealt others then no longer count.
  const left = new Set(scores.keys());
  const eliminated: { model: number; statistic: number }[] = [];
  const worstOf = (model: number): { by: number; statistic: number } => {
    let worst = { by: model, statistic: 0 };
    for (const other of left) {
      const statistic = (totals[other] - totals[model]) * scales[model * count + other];
      if (statistic > worst.statistic) worst = { by: other, statistic };
    }
    return worst;
  };
  const defeats = scores.map((_, model) => worstOf(model));
  while (left.size) {
    const model = [...left].reduce((a, b) => (defeats[b].statistic > defeats[a].statistic ? b : a));
    eliminated.push({ model, statistic: defeats[model].statistic });
    left.delete(model);
    for (const other of left) if (defeats[other].by === model) defeats[other] = worstOf(other);
  }
  // Backwards, each step adds one model's pairs to the resampled ranges, so that no pair is visited twice.
  const ranges = new Float64Array(errors[0].length);
  const stepPValues = new Float64Array(count);
  for (let step = count - 1; step >= 0; step--) {
    const { model, statistic } = eliminated[step];
    for (const { model: other } of eliminated.slice(step + 1)) {
      raiseRanges(ranges, errors[model], errors[other], scales[model * count + other]);
    }
    stepPValues[step] = ranges.reduce((sum, range) => sum + Number(range >= statistic), 0) / ranges.length;
  }
  const pValues = new Array<number>(count);
  let floor = 0;
  eliminated.forEach(({ model }, step) => (pValues[model] = floor = Math.max(floor, stepPValues[step])));
  return pValues;
}
