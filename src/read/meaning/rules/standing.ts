// Whether a table is a strategy's result at all. In a real repository most are not, so it takes evidence to be one.
import type { Column, Table } from '../../table/table';
import type { Candidate } from '../candidate';
import type { Cast } from '../cast';
import { startsAtRoundSum, startsNearZero } from '../profile';
import type { Rule } from '../scoring';
import {
  hasOwnWord,
  isTickerName,
  nameOf,
  namesAsset,
  namesBenchmark,
  namesLabel,
  namesMeasure,
  namesResult,
  says,
  type Name,
} from '../vocabulary';

export type Standing = 'result' | 'market' | 'unrelated';

export interface Weighed extends Cast {
  table: Table;
  /** The names of all its columns, text too. */
  names: Name[];
  /** The file's name without its ending, as written and taken apart, and the folder that holds it. */
  file: { written: string; name: Name; folder: string };
  isDated: boolean;
  hasBuysAndSells: boolean;
  /** Its rows skip weekends, or are weeks or months. */
  followsMarketDays: boolean;
  /** Its series were one column, with a ticker or a code on each row. */
  isKeyedByAsset: boolean;
}

/** The points that a table needs to be a sure result. */
export const ENOUGH_EVIDENCE = 4;

const LARGEST_FRACTION = 0.1;
const LARGEST_PERCENT = 25;
const LEAST_UNDATED_ROWS = 20;
const LEAST_FALLS = 5;
const ROWS_SAMPLED = 50;

function most({ strategies }: Weighed, holds: (each: Candidate) => boolean): boolean {
  const moving = strategies.filter(({ profile }) => !profile.isFlat);
  return moving.length > 0 && moving.filter(holds).length >= 0.8 * moving.length;
}

/** Values alone speak for a table only where such columns are most of it. */
function mostOfTable(weighed: Weighed, holds: (each: Candidate) => boolean): boolean {
  const benchmarks = weighed.passedOver.filter(({ role }) => role === 'benchmark').length;
  const others = weighed.table.columns.length - +weighed.isDated - weighed.strategies.length - benchmarks;
  return weighed.strategies.length >= others && most(weighed, holds);
}

const some = ({ strategies }: Weighed, holds: (name: Name) => boolean): boolean =>
  strategies.some(({ name }) => holds(name));

/** Between a basis point and a fifth of itself in a usual row. */
function movesLikeMarket({ forms, profile }: Candidate): boolean {
  const move = profile.step / profile.mean;
  return forms[0] === 'level' && move > 1e-4 && move < 0.2 && profile.falls >= LEAST_FALLS;
}

/** From 0 or a round sum. Bids and asks start at one value too, but at none that anybody chose. */
function startsAsAccount(each: Candidate): boolean {
  const { forms, profile, isCurve } = each;
  if (forms[0] === 'total') return isCurve && startsNearZero(profile) && profile.falls >= LEAST_FALLS;
  // Among whole numbers, such as margins or prices in ticks, a start like 49,000 is chance.
  const isChance = profile.isWhole && !Number.isInteger(Math.log10(profile.first));
  return startsAtRoundSum(profile) && !isChance && movesLikeMarket(each);
}

function winsAndLoses({ profile, isReturnLike }: Candidate): boolean {
  return isReturnLike && Math.min(profile.positives, profile.negatives) > 0.2 * (profile.positives + profile.negatives);
}

/** The residuals of a regression add up to exactly 0. */
function addsUpToZero({ profile, isReturnLike }: Candidate): boolean {
  return isReturnLike && profile.count >= LEAST_UNDATED_ROWS && Math.abs(profile.mean) < 1e-5 * profile.deviation;
}

/** Each row has a name of its own, as a ticker, a bond or a person has. */
function hasNamedRows({ table, isDated }: Weighed): boolean {
  const namesRows = (column: Column): boolean => {
    const labels = (column.text ?? []).slice(0, ROWS_SAMPLED).filter((label) => /\p{L}/u.test(label ?? ''));
    return new Set(labels).size > 0.8 * Math.min(table.rows, ROWS_SAMPLED);
  };
  return !isDated && !table.tool && table.columns.some((column) => column.text && namesRows(column));
}

const FOR_A_RESULT: Rule<Weighed, Standing>[] = [
  {
    because: 'a backtester wrote it',
    points: { result: 20 },
    holds: ({ strategies }) => strategies.some(({ column }) => column.kind),
  },
  {
    because: 'a column is named as a strategy’s',
    points: { result: 6 },
    holds: (weighed) => some(weighed, (name) => says(name, 'strategy')),
  },
  {
    because: 'a column is named as returns, equity or P&L',
    points: { result: 4 },
    holds: (weighed) => some(weighed, namesResult),
  },
  {
    because: 'a column is named as a balance, a profit or a change',
    points: { result: 2 },
    holds: (weighed) => some(weighed, namesMeasure) && !some(weighed, namesResult),
  },
  {
    because: 'its profits are losses about as often',
    points: { result: 2 },
    holds: (weighed) => some(weighed, (name) => says(name, 'profit')) && most(weighed, winsAndLoses),
  },
  {
    because: 'a column is a position times the market’s move',
    points: { result: 8 },
    holds: ({ strategies, neighbours }) => strategies.some((each) => neighbours.trading.strategy.has(each)),
  },
  {
    because: 'one column compounds to another',
    points: { result: 4 },
    holds: ({ strategies, neighbours }) =>
      strategies.some((each) => neighbours.sameSeries.get(each)?.some(({ compounds }) => compounds)),
  },
  {
    because: 'it stands at several levels of cost',
    points: { result: 4 },
    holds: ({ costLevels }) => costLevels.size > 0,
  },
  {
    because: 'a benchmark, a drawdown or a position stands beside it',
    points: { result: 2 },
    holds: ({ names, neighbours }) =>
      neighbours.drawdownOf.size > 0 || names.some((name) => says(name, 'benchmark', 'drawdown', 'position', 'rate')),
  },
  {
    because: 'its rows are marked as buys and sells',
    points: { result: 2 },
    holds: ({ hasBuysAndSells }) => hasBuysAndSells,
  },
  {
    because: 'its values have the size and the look of returns',
    points: { result: 4 },
    holds: (weighed) =>
      !some(weighed, namesResult) &&
      mostOfTable(weighed, ({ isReturnLike, profile, forms }) => {
        const isSmall = forms[0] === 'factor' || profile.size < LARGEST_FRACTION;
        // A funding rate is tiny, and mostly of one sign.
        const isRate = profile.size < 5e-4 && Math.abs(profile.mean) > 0.3 * profile.deviation;
        return isReturnLike && isSmall && !isRate && (weighed.isDated || profile.count >= LEAST_UNDATED_ROWS);
      }),
  },
  {
    because: 'its values could be returns in percent, on a market’s days',
    points: { result: 4 },
    holds: (weighed) =>
      weighed.followsMarketDays &&
      !some(weighed, namesResult) &&
      mostOfTable(
        weighed,
        ({ isReturnLike, profile: { size } }) => isReturnLike && size >= LARGEST_FRACTION && size < LARGEST_PERCENT,
      ),
  },
  {
    because: 'its curves start from a round sum, or from 0',
    points: { result: 2 },
    holds: (weighed) => mostOfTable(weighed, startsAsAccount),
  },
  {
    because: 'its curves start as an account does, and move on a market’s days',
    points: { result: 2 },
    holds: (weighed) => weighed.followsMarketDays && mostOfTable(weighed, startsAsAccount),
  },
  {
    because: 'its curves all start from one value',
    points: { result: 4 },
    holds: (weighed) =>
      mostOfTable(weighed, (each) => startsAsAccount(each) && weighed.neighbours.sameStartsOf(each) >= 2),
  },
  {
    because: 'the file is named as a result',
    points: { result: 4 },
    holds: (weighed) => {
      const { name } = weighed.file;
      const isPlainReturns = says(name, 'returns', 'strategy') && !hasOwnWord(name) && !says(name, 'market');
      return (says(name, 'equity', 'pnl') || isPlainReturns) && mostOfTable(weighed, () => true);
    },
  },
  {
    because: 'its sheet or key is named as a result',
    points: { result: 4 },
    holds: ({ table }) => namesResult(nameOf(table.name ?? '')),
  },
  {
    because: 'it lies in a folder of results',
    points: { result: 2 },
    holds: ({ file }) => /^(?:results?|runs?|backtests?|outputs?|experiments?)$/i.test(file.folder),
  },
];

const FOR_MARKET_DATA: Rule<Weighed, Standing>[] = [
  {
    because: 'its columns are named like tickers, so it may be market data',
    points: { market: 5 },
    holds: (weighed) =>
      most(weighed, ({ column, name }) => isTickerName(column.name) && !namesMeasure(name)) ||
      most(weighed, ({ column, name }) => namesAsset(column.name, name)),
  },
  {
    because: 'its rows are keyed by ticker, so it may be market data',
    points: { market: 5 },
    holds: ({ isKeyedByAsset }) => isKeyedByAsset,
  },
  {
    because: 'it holds levels that start at no round sum, so they may be prices',
    points: { market: 1 },
    holds: (weighed) => most(weighed, ({ forms, profile }) => forms[0] === 'level' && !startsAtRoundSum(profile)),
  },
  {
    because: 'it holds levels that each start somewhere else, as prices do',
    points: { market: 2 },
    holds: (weighed) =>
      weighed.strategies.length > 2 &&
      most(
        weighed,
        (each) =>
          each.forms[0] === 'level' && !startsAtRoundSum(each.profile) && !weighed.neighbours.sameStartsOf(each),
      ),
  },
  {
    because: 'it stands beside prices with no name of a result, so it may be an indicator',
    points: { market: 3 },
    holds: (weighed) =>
      weighed.neighbours.prices.size > 0 && !some(weighed, (name) => namesMeasure(name) || says(name, 'strategy')),
  },
  {
    because: 'it holds the market’s factors',
    points: { market: 20 },
    holds: ({ names }) => names.some(({ words }) => words === 'mkt rf'),
  },
  {
    because: 'the file is named as a benchmark',
    points: { market: 14 },
    holds: (weighed) => {
      const { name } = weighed.file;
      const isComparison =
        /\b(?:vs|versus|with|compar\w*)\b/.test(name.words) || some(weighed, (own) => says(own, 'strategy'));
      // "benchmark_60_40" is a benchmark, and "momentum_benchmark" may be a comparison with one.
      const isOnlyThat = name.words.startsWith('bench') || !(hasOwnWord(name) || says(name, 'strategy'));
      return says(name, 'benchmark') && isOnlyThat && !isComparison && weighed.strategies.length <= 2;
    },
  },
  {
    because: 'the file is named for a market, so it may be market data',
    points: { market: 6 },
    holds: ({ file: { written, name } }) =>
      (namesBenchmark(name) && !says(name, 'benchmark')) || says(name, 'price') || /ohlc|candle|kline/i.test(written),
  },
];

const AGAINST_BOTH: Rule<Weighed, Standing>[] = [
  {
    because: 'its columns are about something other than trading',
    points: { unrelated: 7 },
    holds: ({ names, strategies }) =>
      names.some((name) => says(name, 'otherField') && !namesResult(name) && !says(name, 'strategy')) &&
      strategies.length < 5,
  },
  {
    because: 'the file is named for something other than trading',
    points: { unrelated: 5 },
    holds: ({ file }) => says(file.name, 'otherField') || /bank|statement|budget|weather|feature/i.test(file.written),
  },
  {
    because: 'its values add up to exactly 0, as residuals do',
    points: { unrelated: 6 },
    holds: (weighed) => !some(weighed, namesResult) && most(weighed, addsUpToZero),
  },
  {
    because: 'its rows are named things, and not periods',
    points: { unrelated: 16 },
    holds: hasNamedRows,
  },
  {
    because: 'its rows sum up runs or groups, and are not periods',
    points: { unrelated: 16 },
    holds: ({ names, isDated, table }) =>
      !isDated && !table.tool && names.filter((name) => says(name, 'summary')).length >= Math.max(2, names.length / 10),
  },
  {
    because: 'it holds a model’s features and its label',
    points: { unrelated: 9 },
    holds: ({ names }) =>
      names.some((name) => namesLabel(name) || (says(name, 'future') && says(name, 'returns'))) && names.length > 3,
  },
  {
    because: 'it holds mostly indicators, so it may be a model’s features',
    points: { unrelated: 4 },
    holds: (weighed) => {
      const indicators = weighed.passedOver.filter(({ candidate }) => says(candidate.name, 'indicator'));
      return indicators.length >= 3 && !some(weighed, (name) => says(name, 'equity', 'pnl'));
    },
  },
];

export const STANDING_RULES = [...FOR_A_RESULT, ...FOR_MARKET_DATA, ...AGAINST_BOTH];
