import erfcInverse from '@stdlib/math-base-special-erfcinv';
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import studentCdf from '@stdlib/stats-base-dists-t-cdf';
import studentQuantile from '@stdlib/stats-base-dists-t-quantile';

export function phi(z: number): number {
  return normalCdf(z, 0, 1);
}

/** stdlib's normal quantile goes through 2p − 1, which loses the far tail that large trial counts need. */
export function phiInverse(probability: number): number {
  return -Math.SQRT2 * erfcInverse(2 * probability);
}

export function studentTail(t: number, freedom: number): number {
  return studentCdf(-t, freedom);
}

export function studentTailInverse(tail: number, freedom: number): number {
  return -studentQuantile(tail, freedom);
}
