// What a name says. Every reader asks here, so that a word means the same everywhere.
import { hasOwnWord, nameOf, says, wordsOf, type Name } from './name';
import type { Term } from './terms';

export { hasOwnWord, nameOf, says, wordsOf, type Name } from './name';
export { isBreakdownName, isWindowName, SAMPLE_WORDS, sampleNamedIn, saysHeldOut, type Sample } from './samples';
export type { Term } from './terms';

/** Words that only trading uses for its results. */
export const namesResult = (name: Name): boolean => says(name, 'returns', 'equity', 'pnl');

/** Also the words that other trades share, such as "balance" and "profit". */
export const namesMeasure = (name: Name): boolean =>
  namesResult(name) || says(name, 'cumulative', 'balance', 'profit', 'change');

/** What a model is to predict. A "target_position" is a position, and a bare "y" may be anything. */
export function namesLabel(name: Name): boolean {
  return (
    says(name, 'label') && !name.stem && name.words !== 'y' && !says(name, 'position', 'weight', 'indicator', 'price')
  );
}

const NOT_OF_A_MARKET: Term[] = ['strategy', 'indicator', 'signal', 'position', 'weight', 'drawdown', 'excess'];

/** "benchmark_return" and "SPY close" name a benchmark. "spy_momentum" has a word of its own, and does not. */
export function namesBenchmark(name: Name): boolean {
  if (says(name, 'excess')) return false;
  if (says(name, 'benchmark') || / tr$/.test(name.words)) return true;
  if (says(name, ...NOT_OF_A_MARKET)) return false;
  return says(name, 'indexMaker') || (says(name, 'market') && !hasOwnWord(name) && name.words !== 'index');
}

export const isBenchmarkName = (words: string): boolean => namesBenchmark(nameOf(words));

const TICKER = /^\^?[A-Z]{2,5}(?:[-./=]?[A-Z]{1,4})?$|^\d{4,6}\.[A-Z]{1,2}$|^(?:s[hz]\.?|S[HZ]\.?)?\d{6}$/;

export const isTickerName = (written: string): boolean => TICKER.test(written);

/** A ticker, alone or with its measure: "VTI" and "VTI_ret", but not "NAV" or "PNL". */
export function namesAsset(written: string, name: Name): boolean {
  if (!name.stem) return false;
  const isStem = (part: string): boolean => isTickerName(part) && wordsOf(part) === name.stem;
  return written.split(/[_ ]/).some(isStem);
}

/** A column whose cells name assets, as in a panel of prices. */
export function isAssetKeyName(words: string): boolean {
  return /^(?:ticker|tic|symbol|asset|permno|isin|instrument|pair|stock|coin|(?:\w+ )?code)$|代码/.test(words);
}

const TIME = /\b(?:dates?|datetime|time|timestamp|ts|dt|day|month|year|period|datum|fecha|yyyymm\w*|epoch|unix)\b/;
const TIME_IN_OTHER_WORDS = /^(?:\w+date|tarih|jahr|monat|mois|zeit)$|日期|时间|日付|年月|дата|время/;

export function isTimeName(written: string): boolean {
  const words = wordsOf(written);
  return (
    (TIME.test(words) && !isAssetKeyName(words)) ||
    (TIME_IN_OTHER_WORDS.test(words) && !/(?:up|candi|vali)date/.test(words))
  );
}

export function isIndexName(words: string): boolean {
  return /^(?:|index|idx|unnamed \d+|level \d+|row|bar|step|t|no)$/.test(words);
}

// The Korean and Japanese words are spelled as `wordsOf` leaves them.
const SHARPE = new RegExp(`sharpe(?![nrd]\\b|n[ie]|st)|\\bsharp ?ratio|夏普|шарп|${'샤프'.normalize('NFKD')}|シャーフ`);
const QUALIFIER = 'gross|net|is|oos|val|valid|full|train|test|ann|annual|annuali[sz]ed|neg|negative|best|mean|avg';
const SHORT_SHARPE = new RegExp(`^(?:(?:${QUALIFIER}) ?)*(?:sr|sh|shr|sharp)(?: (?:${QUALIFIER}))*$`);

/** "SR" is also a sample rate or a serial number, so a short name needs the support of its table. */
export const isShortSharpeName = (words: string): boolean => SHORT_SHARPE.test(words);

/** "sharpe_ratio" and "netSR", but not "sharpen". */
export const isSharpeName = (words: string): boolean => SHARPE.test(words) || isShortSharpeName(words);

/** More than these are a search, in which no name marks the winner. */
const MOST_COMPARED = 8;

/** The one of several names that is "the strategy" and no more, as in "strategy_return" beside "equal_weight_return". */
export function headlineOf(written: string[]): string | undefined {
  const isTheStrategy = (each: string): boolean => {
    const name = nameOf(each);
    return says(name, 'strategy') && !name.stem && !says(name, 'indicator', 'signal', 'weight', 'market');
  };
  const found = written.length > 1 && written.length <= MOST_COMPARED ? written.filter(isTheStrategy) : [];
  return found.length === 1 ? found[0] : undefined;
}
