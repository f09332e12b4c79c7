// Links sightings that share one figure to many digits: a score, or a total return.
import { append } from '../../../core/grouping';
import type { LinkRule } from '../../../core/link-rules';
import { countBelow } from '../../../stats/series/moments';
import type { SeriesTrial, Written } from '../../trial';
import {
  areVersions,
  isRecorded,
  isRow,
  isSeries,
  MOST_CANDIDATES,
  MOST_LINKS_EACH,
  MOST_STRONG_CHANCE,
  type Link,
  type Sighting,
} from '../links';
import type { Sorted } from '../sorted';

interface Comparison {
  rule: LinkRule;
  figuresOf(sighting: Sighting): Written[];
  /** Must hold either way round. */
  fits(a: Sighting, b: Sighting): boolean;
  mostChance: number;
}

const MOST_CHANCE_OF_FIGURE = 0.01;
const EXACT = 1e-8;
const FULL_PRECISION = 1e-7;
/** A week has five trading days. */
const LEAST_RESAMPLING = 4;
/** How far taking logarithms moves a signature's autocovariances. */
const LOG_BLUR = 0.1;
const USUAL_SCALES = [1, Math.sqrt(252), Math.sqrt(365)];
const NONE: Written[] = [];

/** Unrelated figures differ by about 1, so the chance of a coincidence is the tolerance times the number compared. */
function compare(first: Sighting[], second: Sighting[], { rule, figuresOf, fits, mostChance }: Comparison): Link[] {
  const [indexed, sought] = first.length <= second.length ? [first, second] : [second, first];
  if (!indexed.length) return [];
  const compared = sought.length * Math.max(figuresOf(sought[0]).length, figuresOf(indexed[0]).length, 1);
  const isPrecise = ({ tolerance }: Written): boolean => tolerance * compared <= mostChance;
  const index: (Written & { sighting: Sighting })[] = [];
  for (const sighting of indexed) {
    for (const figure of figuresOf(sighting)) {
      if (isPrecise(figure)) index.push({ value: figure.value, tolerance: figure.tolerance, sighting });
    }
  }
  if (!index.length) return [];
  const values = index.sort((a, b) => a.value - b.value).map(({ value }) => value);
  const widest = index.reduce((most, { tolerance }) => Math.max(most, tolerance), 0);
  const links: Link[] = [];
  for (const a of sought) {
    const most = links.length + MOST_LINKS_EACH;
    for (const own of figuresOf(a)) {
      if (!isPrecise(own)) continue;
      const reach = Math.max(widest, own.tolerance);
      const start = countBelow(values, own.value - reach);
      for (
        let at = start;
        at < start + MOST_CANDIDATES && links.length < most && values[at] <= own.value + reach;
        at++
      ) {
        const b = index[at].sighting;
        const tolerance = Math.max(own.tolerance, index[at].tolerance);
        if (a.source !== b.source && Math.abs(values[at] - own.value) <= tolerance && fits(a, b))
          links.push({ a, b, rule, chance: tolerance * compared });
      }
    }
  }
  return links;
}

/** The scores that a log might hold for it. A series has them per period or by the usual years, with either divisor. */
export function scoresOf({ trial }: Sighting): Written[] {
  if (trial.kind !== 'series') return trial.kind === 'row' && trial.score?.value ? [trial.score] : NONE;
  const { sharpe, observations, rounding, noise } = trial.series;
  const ownScale = Math.sqrt(trial.periodsPerYear ?? 1);
  const isUnusual = USUAL_SCALES.every((scale) => Math.abs(scale - ownScale) > 1e-6);
  const uncorrected = Math.sqrt(observations / (observations - 1));
  const blur = rounding ? noise / Math.sqrt(observations) : 0;
  const scores: Written[] = [];
  for (const scale of isUnusual ? [ownScale, ...USUAL_SCALES] : USUAL_SCALES) {
    // The log may have had the returns before they were rounded, or after.
    for (const tolerance of blur ? [blur * scale + EXACT, EXACT] : [EXACT]) {
      scores.push({ value: sharpe * scale, tolerance }, { value: sharpe * scale * uncorrected, tolerance });
    }
  }
  return scores;
}

/** Other parameters in another version of a table, unless it has only gained or lost a column: its scores then agree in full. */
function isAnotherTry(a: Sighting, b: Sighting): boolean {
  const isExactRow = (sighting: Sighting): boolean =>
    !isRecorded(sighting) && sighting.source.trials.length > 1 && scoresOf(sighting)[0].tolerance < FULL_PRECISION;
  return areVersions(a, b) && a.trial.params !== b.trial.params && !isExactRow(a) && !isExactRow(b);
}

/** Rows with rows, and rows with series. */
export function scoreLinks({ rows, series }: Sorted): Link[] {
  const comparison = { rule: 'score', figuresOf: scoresOf, mostChance: MOST_CHANCE_OF_FIGURE } as const;
  const scored = rows.filter(({ trial }) => trial.score?.value);
  const fitsRow = (a: Sighting, b: Sighting): boolean => a.trial.repeat === b.trial.repeat && !isAnotherTry(a, b);
  // A search that minimises is given minus the Sharpe ratio.
  const eitherSign = (sighting: Sighting): Written[] => {
    const scores = scoresOf(sighting);
    const mayBeNegated = isRow(sighting) && sighting.trial.sharpe === undefined;
    return mayBeNegated ? [scores[0], { ...scores[0], value: -scores[0].value }] : scores;
  };
  return [
    ...compare(scored, scored, { ...comparison, fits: fitsRow }),
    ...compare(scored, series, { ...comparison, figuresOf: eitherSign, fits: () => true }),
  ];
}

/** Empty near 0, where all demeaned series and all variants that never traded lie. */
function unlessZero(value: number | undefined, tolerance: number): Written[] {
  return value && Number.isFinite(value) && Math.abs(value) > 3 * tolerance ? [{ value, tolerance }] : NONE;
}

const seriesOf = (sighting: Sighting): SeriesTrial['series'] => (sighting.trial as SeriesTrial).series;

function totalOf(sighting: Sighting, total: 'sum' | 'growth'): Written[] {
  const series = seriesOf(sighting);
  return unlessZero(series[total], series.rounding * Math.sqrt(series.observations) + 1e-9);
}

function growthsOf(sighting: Sighting): Written[] {
  if (!isRow(sighting)) return totalOf(sighting, 'growth');
  const { value, tolerance } = sighting.trial.total!;
  return [1, 100].flatMap((whole) => unlessZero(Math.log1p(value / whole), tolerance / (whole + value)));
}

/** Rows with series by their total return, which tools agree on where their Sharpe ratios differ. */
export function totalReturnLinks({ rows, series, byParams }: Sorted): Link[] {
  const hasTotal = (sighting: Sighting): boolean => isRow(sighting) && sighting.trial.total !== undefined;
  if (!series.length || !rows.some(hasTotal)) return [];
  const among = (group: Sighting[], mostChance: number): Link[] =>
    compare(group.filter(hasTotal), group.filter(isSeries), {
      rule: 'total-return',
      figuresOf: growthsOf,
      fits: () => true,
      mostChance,
    });
  return [
    ...byParams.flatMap((group) => among(group, MOST_CHANCE_OF_FIGURE)),
    ...among([...rows, ...series], MOST_STRONG_CHANCE),
  ];
}

/**
 * Among those with the same parameters, where fewer are compared, and then among all. Such a link is strong, so it would
 * have kept the later of two recorded series off the ledger.
 */
function compareFreshSeries({ fresh }: Sorted, others: Sighting[], comparison: Comparison): Link[] {
  const byParams = new Map<string | undefined, Sighting[]>();
  for (const sighting of others.length ? fresh : []) append(byParams, sighting.trial.params, sighting);
  const namesakes = new Map<string | undefined, Sighting[]>();
  for (const sighting of others)
    if (byParams.has(sighting.trial.params)) append(namesakes, sighting.trial.params, sighting);
  return [
    ...[...namesakes].flatMap(([params, group]) => compare(byParams.get(params)!, group, comparison)),
    ...compare(fresh, others, comparison),
  ];
}

/** Log returns that nothing names as such, with the simple returns whose growth they add up to. */
export function logarithmLinks(sorted: Sorted): Link[] {
  const fits = (a: Sighting, b: Sighting): boolean => {
    const [one, other] = [seriesOf(a), seriesOf(b)];
    return (
      Math.abs(one.observations - other.observations) <= 1 &&
      [1, 2].every((lag) => Math.abs(one.whole[lag] - other.whole[lag]) < LOG_BLUR) &&
      // Not where it is the two sums that agree, as with the same returns in another order.
      2 * Math.abs(Number(one.sum) - Number(other.sum)) > Math.abs(Number(one.sum) - Number(one.growth))
    );
  };
  const figuresOf = (sighting: Sighting): Written[] => totalOf(sighting, 'sum').concat(totalOf(sighting, 'growth'));
  const others = sorted.fittingFresh((own, other) => Math.abs(own - other) <= 1);
  return compareFreshSeries(sorted, others, {
    rule: 'logarithms',
    figuresOf,
    fits,
    mostChance: MOST_STRONG_CHANCE / 10,
  });
}

/** A series with itself by weeks, months or years, which leaves its sum or its compounded growth as it was. */
export function resamplingLinks(sorted: Sorted): Link[] {
  const rowsOf = (sighting: Sighting): number => seriesOf(sighting).observations;
  const areApart = (a: number, b: number): boolean => Math.max(a, b) >= LEAST_RESAMPLING * Math.min(a, b);
  const fits = (a: Sighting, b: Sighting): boolean => areApart(rowsOf(a), rowsOf(b));
  const others = sorted.fittingFresh(areApart);
  return (['sum', 'growth'] as const).flatMap((total) =>
    compareFreshSeries(sorted, others, {
      rule: 'resampled',
      figuresOf: (sighting) => totalOf(sighting, total),
      fits,
      mostChance: MOST_STRONG_CHANCE,
    }),
  );
}
