import incompleteBeta from '@stdlib/math-base-special-betainc';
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

/** The chance that the best mixture of `series` edgeless series reaches the statistic `t` (Hotelling 1931). */
export function hotellingTail(t: number, series: number, freedom: number): number {
  if (t <= 0 || series > freedom) return 1;
  return incompleteBeta(freedom / (freedom + t * t), (freedom + 1 - series) / 2, series / 2);
}
