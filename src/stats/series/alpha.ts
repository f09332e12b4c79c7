// What is left of a series after its regression on the market (Jensen 1968).
import { addScaled, centred, dot, meanOf, normalise } from '../vectors';
import { moments } from './moments';

export interface AlphaFit {
  observations: number;
  /** One a factor. */
  betas: number[];
  /** Per period. */
  alpha: number;
  /** R², from 0 to 1. */
  explained: number;
  /**
   * α + (e − α)·w, where e = r − β·m and w = 1 − (m − m̄)·m̄ / var(m). Its mean is α, and its noise is
   * that of α with β's own error in it. NaN on rows that the series or a factor lacks.
   */
  influence: Float64Array;
}

/** One of the factors' orthonormal directions, as a combination of the factors. */
interface Axis {
  values: Float64Array;
  loadings: Float64Array;
}

/** What regressions on the same rows have in common. */
interface Design {
  rows: Int32Array;
  axes: Axis[];
  means: Float64Array;
  weights: Float64Array;
}

/** A factor with less than this share of its length outside the earlier factors adds nothing. */
const LEAST_NEW_SHARE = 1e-6;

function valuesAt(values: Float64Array, rows: Int32Array): Float64Array {
  if (rows.length === values.length) return values;
  const taken = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) taken[at] = values[rows[at]];
  return taken;
}

/** Gram-Schmidt on the centred factors. */
function designOf(factors: Float64Array[], rows: Int32Array): Design {
  const taken = factors.map((factor) => valuesAt(factor, rows));
  const means = Float64Array.from(taken, meanOf);
  const weights = new Float64Array(rows.length).fill(1);
  const axes: Axis[] = [];
  taken.forEach((factor, index) => {
    const values = centred(factor);
    const loadings = new Float64Array(factors.length);
    loadings[index] = 1;
    for (const axis of axes) {
      const overlap = dot(values, axis.values);
      addScaled(values, axis.values, -overlap);
      addScaled(loadings, axis.loadings, -overlap);
    }
    const length = normalise(values);
    if (!(length > LEAST_NEW_SHARE * Math.sqrt(dot(factor, factor)))) return;
    const axis = { values, loadings: loadings.map((loading) => loading / length) };
    axes.push(axis);
    addScaled(weights, values, -rows.length * dot(axis.loadings, means));
  });
  return { rows, axes, means, weights };
}

function fitOn({ rows, axes, means, weights }: Design, returns: Float64Array): AlphaFit {
  const own = valuesAt(returns, rows);
  const residuals = centred(own);
  const total = dot(residuals, residuals);
  const betas = new Float64Array(means.length);
  for (const axis of axes) {
    const overlap = dot(residuals, axis.values);
    addScaled(residuals, axis.values, -overlap);
    addScaled(betas, axis.loadings, overlap);
  }
  const alpha = rows.length ? meanOf(own) - dot(betas, means) : 0;
  const influence = new Float64Array(returns.length).fill(NaN);
  for (let at = 0; at < rows.length; at++) influence[rows[at]] = alpha + residuals[at] * weights[at];
  const explained = total ? Math.max(0, 1 - dot(residuals, residuals) / total) : 0;
  return { observations: rows.length, betas: [...betas], alpha, explained, influence };
}

function hasGapAt(values: Float64Array, rows: Int32Array): boolean {
  for (let at = 0; at < rows.length; at++) if (Number.isNaN(values[rows[at]])) return true;
  return false;
}

/** Fits each column on the rows that it shares with all factors. With no factor, α is the mean. */
export function fitAlphas(columns: Float64Array[], factors: Float64Array[]): AlphaFit[] {
  const rows = Int32Array.from(columns[0].keys()).filter((row) =>
    factors.every((factor) => !Number.isNaN(factor[row])),
  );
  const shared = designOf(factors, rows);
  return columns.map((returns) => {
    if (!hasGapAt(returns, rows)) return fitOn(shared, returns);
    const ownRows = rows.filter((row) => !Number.isNaN(returns[row]));
    return fitOn(designOf(factors, ownRows), returns);
  });
}

/**
 * The least Sharpe ratio that can be left after a benchmark, when only the two Sharpe ratios are known.
 * At a correlation ρ it is (S − ρ·B) / √(1 − ρ²), which is least at ρ = B / S: 1.3 against 0.5 leaves 1.2.
 */
export function leastSharpeLeft(sharpe: number, benchmarkSharpe: number): number {
  const gain = Math.max(0, benchmarkSharpe);
  return sharpe > gain ? Math.sqrt(sharpe ** 2 - gain ** 2) : sharpe - gain;
}

/** A market's returns have almost no memory, while a rate is nearly the same from row to row. */
const LEAST_MEMORY_OF_CASH = 0.9;

/** Whether returns are those of cash. They vary too little to regress on, and come off as they are. */
export function isCash(returns: Float64Array): boolean {
  const { flat, autocorrelation } = moments(returns);
  return flat || autocorrelation > LEAST_MEMORY_OF_CASH || !returns.some((value) => value < 0);
}
