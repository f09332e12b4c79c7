import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import studentCdf from '@stdlib/stats-base-dists-t-cdf';
import studentQuantile from '@stdlib/stats-base-dists-t-quantile';

export function phi(z: number): number {
  return normalCdf(z, 0, 1);
}

export function phiInverse(probability: number): number {
  return normalQuantile(probability, 0, 1);
}

export function studentTail(t: number, freedom: number): number {
  return studentCdf(-t, freedom);
}

export function studentTailInverse(tail: number, freedom: number): number {
  return -studentQuantile(tail, freedom);
}
