// Trials as unit vectors of block sums. Sums keep every linear relation among returns, in far fewer rows.
import { blockSums, evenCuts } from '../resampling/block-sums';
import { centred, dot, meanOf, normalise } from '../vectors';

export interface Shape {
  /** Centred, with a sum of squares of 1; all zero for a flat trial. */
  unit: Float64Array;
  /** The length that was divided out. */
  size: number;
  /** The self-normalised t statistic of the trial's mean. */
  t: number;
}

/** Missing cells count as 0. */
export function shapesOf(columns: Float64Array[], blocks: number): Shape[] {
  const cuts = evenCuts(columns[0].length, blocks);
  return columns.map((column) => {
    const { sums } = blockSums([column], cuts);
    const unit = centred(sums);
    const size = normalise(unit);
    return { unit, size, t: size ? (blocks * meanOf(sums)) / size : 0 };
  });
}

export function correlationsOf(shapes: Shape[]): Float64Array[] {
  const matrix = shapes.map(() => new Float64Array(shapes.length));
  shapes.forEach(({ unit }, row) => {
    for (let column = 0; column <= row; column++) {
      matrix[row][column] = matrix[column][row] = dot(unit, shapes[column].unit);
    }
  });
  return matrix;
}

/** A Cholesky factorisation of a correlation matrix that grows by one chosen trial at a time. */
export interface Basis {
  members: number[];
  /** The share of each trial's variance that the members leave unexplained. */
  left: Float64Array;
  add(trial: number): void;
  /** The least-squares weights of the members for a trial. */
  weightsFor(trial: number): number[];
}

export function emptyBasis(correlations: Float64Array[]): Basis {
  const members: number[] = [];
  const left = Float64Array.from(correlations, (row, trial) => row[trial]);
  const loadings = correlations.map(() => new Float64Array(correlations.length));
  return {
    members,
    left,
    add(trial) {
      const step = members.length;
      const pivot = Math.sqrt(left[trial]);
      const earlier = loadings[trial].slice(0, step);
      loadings.forEach((row, other) => {
        row[step] = (correlations[trial][other] - dot(earlier, row)) / pivot;
        left[other] -= row[step] ** 2;
      });
      members.push(trial);
    },
    weightsFor(trial) {
      const weights = members.map(() => 0);
      for (let step = members.length - 1; step >= 0; step--) {
        let rest = loadings[trial][step];
        for (let later = step + 1; later < members.length; later++) {
          rest -= weights[later] * loadings[members[later]][step];
        }
        weights[step] = rest / loadings[members[step]][step];
      }
      return weights;
    },
  };
}
