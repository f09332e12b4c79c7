// Tells a table's strategies from its benchmarks, its cash and its working columns.
import { isAdditive, isLevel } from '../../core/kinds';
import { pair } from '../../stats/series/paired';
import { isNumeric, type Column } from '../table/table';
import { possibleKinds, type Described } from './guess-kind';
import { toReturns } from './kinds';
import { isFlat, looksLikeLevel, looksLikeReturns, shapeOf, wanders } from './profile';
import {
  hintOf,
  isBenchmarkName,
  isCashName,
  isIndexName,
  isRollingName,
  isTickerName,
  isWindowName,
  isWorkingName,
  mentionsWorking,
  wordsOf,
  type Hint,
} from './vocabulary';

export interface Roles {
  strategies: Described[];
  benchmarks: Described[];
  /** Whether the columns are a researcher's results; `doubt` says why they may not be. */
  market: boolean;
  doubt?: string;
}

const PREFERENCE: (Hint | undefined)[] = ['returns', 'log', 'equity', 'cumulative', 'pnl', undefined, 'price'];
const WIDE = 8;

export function describe(column: Column): Described {
  const words = wordsOf(column.name);
  return { column, words, hint: hintOf(words), shape: shapeOf(column.values) };
}

function countsRows({ words, shape }: Described): boolean {
  const consecutive = shape.whole && shape.count > 2 && shape.max - shape.min === shape.count - 1 && shape.step === 1;
  return consecutive || (shape.whole && isIndexName(words) && words !== '');
}

/** Earns next to the same small amount every period. */
function isCash({ words, shape }: Described, amongOthers: boolean): boolean {
  const steady = shape.min >= -0.1 * shape.max && (wanders(shape) || isFlat(shape) || shape.mean > shape.step);
  if (isCashName(words)) return steady || /^(?:rf|risk ?free)(?: rate)?$/.test(words);
  return amongOthers && shape.min >= 0 && shape.max < 0.02 && wanders(shape) && shape.first > shape.step;
}

export function assignRoles(columns: Column[], dated: boolean): Roles {
  const all = columns.filter((column) => column.kind || isNumeric(column)).map(describe);
  const declared = all.filter(({ column }) => column.kind);
  if (declared.length) {
    return {
      strategies: declared.filter(({ column }) => !column.benchmark),
      benchmarks: declared.filter(({ column }) => column.benchmark),
      market: false,
    };
  }
  const usable = all.filter(
    (each) => !countsRows(each) && !(isWindowName(each.words) && each.shape.whole) && !isCash(each, all.length > 1),
  );
  const series = isMatrix(usable) ? matrixSeries(usable) : namedSeries(usable, dated, columns.length > all.length);
  const isOutside = ({ words, hint, shape }: Described): boolean =>
    isBenchmarkName(words) || (hint === 'price' && looksLikeLevel(shape));
  const [outside, own] = [series.filter(isOutside), series.filter((each) => !isOutside(each))];
  const prices = bestPrices(outside);
  const tracksPrice = (each: Described): boolean => prices.some((price) => isSameSeries(each, price, 0.9995));
  const strategies = distinct(own.filter((each) => own.length > 50 || !tracksPrice(each)));
  if (!strategies.length)
    return { strategies: distinct(prices.length ? prices : outside), benchmarks: [], market: true };
  const benchmarks = [...outside.filter(({ hint }) => hint !== 'price'), ...prices];
  const market = all.some(({ words }) => words === 'mkt rf');
  return { strategies, benchmarks, market, doubt: doubtAbout(strategies, dated) };
}

/** Many columns that are alike and mostly unnamed for their kind: a word like "Size" or "Beta" is then a strategy's name. */
function isMatrix(columns: Described[]): boolean {
  const plain = columns.filter(
    ({ words, hint, shape }) => !hint && !isWorkingName(words) && (looksLikeReturns(shape) || isFlat(shape)),
  );
  return columns.length >= WIDE && plain.length > 0.7 * columns.length;
}

function matrixSeries(columns: Described[]): Described[] {
  const fits = ({ words, hint, shape }: Described): boolean =>
    isFlat(shape)
      ? shape.max === 0 || shape.count === 1
      : looksLikeReturns(shape) || (!hint && !mentionsWorking(words) && shape.min < 0 && shape.roughness > 0.15);
  return columns.filter(fits).map((each) => (each.hint === 'log' ? each : { ...each, hint: undefined }));
}

function namedSeries(columns: Described[], dated: boolean, hasText: boolean): Described[] {
  const serves = ({ words, hint, shape }: Described): boolean =>
    isWorkingName(words) ||
    (isRollingName(words) && wanders(shape) && hint !== 'equity') ||
    (mentionsWorking(words) &&
      !looksLikeReturns(shape) &&
      (!hint || hint === 'price' || /drawdown|\bdd\b|peak|cost|fee/.test(words)));
  const kept = columns.filter((each) => !serves(each));
  const hasNet = kept.some(({ words }) => /\bnet\b/.test(words));
  const named = kept.filter(({ hint, words }) => hint && !(hasNet && /\bgross\b/.test(words)));
  const unnamed = kept.filter(({ hint }) => !hint);
  const signed = ({ shape }: Described): boolean => shape.min < 0 || shape.max < 0.5;
  const returnLike = unnamed.filter((each) => looksLikeReturns(each.shape) && signed(each));
  const flat = unnamed.filter(({ shape }) => isFlat(shape) && Math.abs(shape.max) < 0.1);
  if (named.length) {
    // Beside named columns, others are strategies only when they have the size of returns.
    const sizes = named.filter(({ hint }) => hint === 'returns').map(({ shape }) => shape.step);
    const alike = ({ shape }: Described): boolean =>
      sizes.length ? sizes.some((step) => shape.step < 5 * step && shape.step > step / 5) : shape.step < 0.1;
    const curves =
      named.every(({ hint }) => hint !== 'price' && hint !== 'returns') ||
      named.every(({ words }) => isBenchmarkName(words));
    const startsAlike = ({ shape }: Described): boolean =>
      curves && wanders(shape) && named.some((each) => Math.abs(each.shape.first - shape.first) <= 3 * shape.step);
    return kept.filter(
      (each) => named.includes(each) || (returnLike.includes(each) && alike(each)) || (!each.hint && startsAlike(each)),
    );
  }
  // With no name and no dates to go by, whole numbers or a column of text mean a table about something else.
  if (
    !dated &&
    (hasText || unnamed.every(({ shape }) => shape.whole && !isFlat(shape) && shape.min >= 0 && !wanders(shape)))
  )
    return [];
  const strategyLike = returnLike.filter(({ words }) => !isBenchmarkName(words));
  if (strategyLike.length) return unnamed.filter((each) => returnLike.includes(each) || flat.includes(each));
  const curves = unnamed.filter(
    ({ shape }) => wanders(shape) || looksLikeLevel(shape) || isFlat(shape) || Math.abs(shape.mean - 1) < 0.05,
  );
  return [...curves, ...returnLike.filter((each) => !curves.includes(each))];
}

/** Adjusted closes before closes, and closes before any other price. */
function bestPrices(columns: Described[]): Described[] {
  const prices = columns.filter(({ hint }) => hint === 'price');
  const ranked = [/\badj/, /\bclose\b/, /./].map((pattern) => prices.filter(({ words }) => pattern.test(words)));
  return ranked.find(({ length }) => length) ?? [];
}

function returnsOf(described: Described): Float64Array {
  return toReturns(described.column.values.subarray(0, 2000), possibleKinds(described)[0]);
}

function isSameSeries(a: Described, b: Described, least: number): boolean {
  return pair(returnsOf(a), returnsOf(b)).correlation > least;
}

/** Drops what is another column again in another kind, such as equity beside its returns. */
function distinct(columns: Described[]): Described[] {
  const kinds = new Map(columns.map((each) => [each, possibleKinds(each)[0]]));
  if (
    new Set(columns.map((each) => `${each.hint} ${kinds.get(each)}`)).size === 1 ||
    (columns.every(({ hint }) => !hint) && columns.length > 50)
  )
    return columns;
  const kept: Described[] = [];
  const percentLast = (each: Described): number => +(kinds.get(each) === 'percent');
  for (const each of columns.toSorted(
    (a, b) => PREFERENCE.indexOf(a.hint) - PREFERENCE.indexOf(b.hint) || percentLast(a) - percentLast(b),
  )) {
    const kind = kinds.get(each) ?? 'returns';
    // Money moves with the balance, so it follows its own returns less closely.
    const least = isAdditive(kind) ? 0.9 : isLevel(kind) ? 0.99 : 0.998;
    if (!kept.some((other) => kinds.get(other) !== kind && isSameSeries(each, other, least))) kept.push(each);
  }
  return columns.filter((each) => kept.includes(each));
}

function doubtAbout(strategies: Described[], dated: boolean): string | undefined {
  if (strategies.some(({ hint }) => hint)) return undefined;
  const tickers = strategies.filter(({ column }) => isTickerName(column.name));
  if (tickers.length > 0.8 * strategies.length) return 'Its columns are named like tickers, so it may be market data.';
  const moving = strategies.filter(({ shape }) => !isFlat(shape));
  if (moving.every(({ shape }) => looksLikeReturns(shape))) {
    const plausible = moving.every(({ shape }) => (dated ? shape.size < 25 : shape.size < 0.1 && shape.count >= 20));
    return plausible ? undefined : 'Neither a name nor the size of its values says that these are returns.';
  }
  const [{ shape: lead }] = moving;
  const round = moving.every(({ shape }) => Math.abs(shape.first - lead.first) <= 4 * Math.max(shape.step, lead.step));
  const base =
    lead.first <= 4 * lead.step || Math.abs(Math.log10(lead.first) - Math.round(Math.log10(lead.first))) < 0.01;
  return round && (base || moving.length > 2) && dated
    ? undefined
    : 'It holds levels with no name that says equity, so they may be prices.';
}
