// Joins sightings that share one figure: a Sharpe ratio, or a total return.
import { append } from '../../core/grouping';
import { countBelow } from '../../stats/series/moments';
import { areVersions, MOST_CANDIDATES, rowsOf, unite, type Node } from './nodes';

interface Measurement {
  node: Node;
  value: number;
  tolerance: number;
}

type Fits = (a: Node, b: Node) => boolean;

/** How often a figure may agree with another by chance, where figures differ by about 1. */
const MOST_CHANCE = 0.01;
const EXACT = 1e-7;
/** A week has five trading days. */
const LEAST_RESAMPLING = 4;
/** How far taking logarithms moves a signature's autocovariances. */
const LOG_BLUR = 0.1;

const USUAL_SCALES = [1, Math.sqrt(252), Math.sqrt(365)];

function ascending(figures: Measurement[]): Measurement[] {
  return figures.sort((a, b) => a.value - b.value);
}

function withSameParams(figures: Measurement[]): Measurement[][] {
  const byParams = new Map<string, Measurement[]>();
  for (const each of figures) if (each.node.trial.params) append(byParams, each.node.trial.params, each);
  return [...byParams.values()].filter((own) => own.some(({ node }) => node !== own[0].node));
}

function link(sorted: Measurement[], fits: Fits, mostChance: number): void {
  const values = sorted.map(({ value }) => value);
  for (const { node, value, tolerance } of sorted) {
    if (tolerance * sorted.length > mostChance) continue;
    const first = countBelow(values, value - tolerance);
    for (let at = first; at < first + MOST_CANDIDATES && values[at] <= value + tolerance; at++) {
      if (fits(node, sorted[at].node)) unite(node, sorted[at].node);
    }
  }
}

/** The figures that a log might hold for a series: per period or annual by the usual years, with either divisor. */
function scoresOf(node: Node): Measurement[] {
  const { score, tolerance = 0, series, sharpe } = node.trial;
  if (!series) return score ? [{ node, value: score, tolerance }] : [];
  const own = Number(sharpe) / series.sharpe;
  const isUnusual = USUAL_SCALES.every((scale) => Math.abs(scale - own) > 1e-9);
  const divisors = [1, Math.sqrt(series.observations / (series.observations - 1))];
  const blur = series.rounding ? series.noise / Math.sqrt(series.observations) : 0;
  const figures: Measurement[] = [];
  for (const scale of isUnusual ? [own, ...USUAL_SCALES] : USUAL_SCALES) {
    for (const divisor of divisors)
      figures.push({ node, value: series.sharpe * scale * divisor, tolerance: blur * scale + 1e-8 });
  }
  return figures;
}

/** Other parameters in another version of a table, unless it has only gained or lost a column: its scores then agree in full. */
function isAnotherTry(a: Node, b: Node): boolean {
  const isExactRow = ({ source, trial }: Node): boolean =>
    !source.recorded && source.trials.length > 1 && Number(trial.tolerance) < EXACT;
  return areVersions(a, b) && a.trial.params !== b.trial.params && !isExactRow(a) && !isExactRow(b);
}

/** Rows with rows, and rows with series: by a score too precise to agree by chance, or by a rounded one and the parameters. */
export function mergeByScore(nodes: Node[]): void {
  if (!nodes.some(({ trial }) => trial.score && !trial.series)) return;
  const all = ascending(nodes.flatMap(scoresOf));
  const fits: Fits = (a, b) =>
    a.source !== b.source &&
    !(a.trial.series && b.trial.series) &&
    (Boolean(a.trial.series ?? b.trial.series) || (a.trial.repeat === b.trial.repeat && !isAnotherTry(a, b)));
  for (const sorted of withSameParams(all)) link(sorted, fits, Infinity);
  link(all, fits, MOST_CHANCE);
}

/** Empty near 0, where all demeaned series and all variants that never traded lie. */
function unlessZero(node: Node, value: number | undefined, tolerance: number): Measurement[] {
  return value && Math.abs(value) > 3 * tolerance ? [{ node, value, tolerance }] : [];
}

function totalOfSeries(node: Node, total: 'sum' | 'growth'): Measurement[] {
  const { series } = node.trial;
  return series ? unlessZero(node, series[total], series.rounding * Math.sqrt(series.observations) + 1e-9) : [];
}

/** Rows with series by their total return, which tools agree on where their Sharpe ratios differ. */
export function mergeByTotal(nodes: Node[]): void {
  if (!nodes.some(({ trial }) => trial.total) || !nodes.some(({ trial }) => trial.series)) return;
  const growthsOf = (node: Node): Measurement[] => {
    const { total } = node.trial;
    if (!total) return totalOfSeries(node, 'growth');
    return [1, 100].flatMap((whole) =>
      unlessZero(node, Math.log1p(total.value / whole), total.tolerance / (whole + total.value)),
    );
  };
  const all = ascending(nodes.flatMap(growthsOf).filter(({ value }) => Number.isFinite(value)));
  const fits: Fits = (a, b) => !a.trial.series !== !b.trial.series;
  for (const sorted of withSameParams(all)) link(sorted, fits, MOST_CHANCE);
  link(all, fits, MOST_CHANCE / 10);
}

/** Log returns that nothing names as such, with the simple returns whose growth they add up to. */
export function mergeLogReturns(nodes: Node[]): void {
  const fits: Fits = (a, b) => {
    const [one, other] = [a.trial.series!, b.trial.series!];
    return (
      Math.abs(rowsOf(a) - rowsOf(b)) <= 1 &&
      [1, 2].every((lag) => Math.abs(one.whole[lag] - other.whole[lag]) < LOG_BLUR) &&
      // Not where it is the two sums that agree, as with the same returns in another order.
      2 * Math.abs(Number(one.sum) - Number(other.sum)) > Math.abs(Number(one.sum) - Number(one.growth))
    );
  };
  const all = ascending(nodes.flatMap((node) => [...totalOfSeries(node, 'sum'), ...totalOfSeries(node, 'growth')]));
  for (const sorted of [...withSameParams(all), all]) link(sorted, fits, MOST_CHANCE / 100);
}

/** A series with itself by weeks, months or years, which leaves its sum or its compounded growth as it was. */
export function mergeResampled(nodes: Node[]): void {
  const roundingOf = ({ trial }: Node): number | undefined => trial.series?.rounding;
  const longest = nodes.reduce((most, node) => Math.max(most, rowsOf(node)), 0);
  if (!nodes.some((node) => LEAST_RESAMPLING * rowsOf(node) <= longest)) return;
  const fits: Fits = (a, b) => Math.max(rowsOf(a), rowsOf(b)) >= LEAST_RESAMPLING * Math.min(rowsOf(a), rowsOf(b));
  // Copies add nothing, and would count as chances to agree.
  const distinct = nodes.filter(
    (node) =>
      node ===
      node.group.find(
        (copy) => rowsOf(copy) === rowsOf(node) && roundingOf(copy) === roundingOf(node) && copy.trial.series?.sum,
      ),
  );
  for (const total of ['sum', 'growth'] as const) {
    const all = ascending(distinct.flatMap((node) => totalOfSeries(node, total)));
    for (const sorted of [...withSameParams(all), all]) link(sorted, fits, MOST_CHANCE / 10);
  }
}
