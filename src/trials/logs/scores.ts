// Which column of a log is the score that its search went by.
import { profileOf } from '../../read/meaning/profile';
import { rank, type Rule } from '../../read/meaning/scoring';
import { isBenchmarkName, isSharpeName, isShortSharpeName, sampleNamedIn } from '../../read/meaning/vocabulary';
import { isNumeric, quoted, type Column } from '../../read/table/table';
import type { Named, Score } from './log';

export const TRADING_SCORE =
  /\b(?:sortino|calmar|cagr|sqn|(?:avg|mean|total) r|information ratio|(?<!take )profit(?! target)|pnl|expectancy|drawdown|equity final|final (?:equity|value)|(?:total|annual\w*|ann|cum\w*) ret\w*)\b/;
export const LEARNING_SCORE =
  /\b(?:acc|accuracy|f1|auc|precision|recall|(?<!(?:stop|avg|max|daily|gross) )loss|mse|rmse|mae|r2|error|perplexity)\b/;
/** Names of parameters that trading rules have. */
export const RULE_PARAMETER = /window|period|fast|slow|short|long|look|thresh|stop|len|^n\d/;

const SETTING =
  /\b(?:sharpe|ratio|drawdown|profit|return) (?:target|limit|lookback|weight|window|period)$|threshold$|(?<!vol )\b(?:target|required|minimum) \w+(?<!vol)$/;
const ABOUT_SHARPE_RATIOS =
  /\b(?:std|se|rank|probabilistic|deflated|min|split\d+|d|delta|diff|decay|degradation|ci|lower|upper|pvalue)\b/;
const SHARPE_WORDS = /\b(?:sharpe\w*(?: ratio)?|sr|sh)\b/;
const NEGATED = /\b(?:neg|negative|negated|minus)\b|\bnegsharpe/;

export const LARGEST_REAL_SHARPE = 50;

/** "spy_sharpe" and "Buy & Hold Sharpe". */
export function isBenchmarkScore({ words }: Named): boolean {
  return isBenchmarkName(
    words
      .replace(SHARPE_WORDS, '')
      .replace(/\bann\w*/, '')
      .trim(),
  );
}

const isOn =
  (wanted: string | undefined) =>
  ({ words }: Named): boolean =>
    sampleNamedIn(words) === wanted;

/** The hurdle is for the data that the choice was made on, so that comes before the data that was held out. */
const SCORE_RULES: Rule<Named, 'score'>[] = [
  { because: 'it is a score', points: { score: 20 }, holds: () => true },
  { because: 'it is not of a part of the data', points: { score: 8 }, holds: isOn(undefined) },
  { because: 'it is of all the data', points: { score: 8 }, holds: isOn('whole') },
  { because: 'it is of the training data', points: { score: 5 }, holds: isOn('training') },
  { because: 'it is of the validation data', points: { score: 2 }, holds: isOn('validation') },
  { because: 'it is after costs', points: { score: 1 }, holds: ({ words }) => /\bnet\b/.test(words) },
  { because: 'it is before costs', points: { score: -2 }, holds: ({ words }) => /\bgross\b/.test(words) },
  {
    because: 'it is the best of several, or of one stretch',
    points: { score: -9 },
    holds: ({ words }) => /\b(?:best|max|worst|(?:19|20)\d\d|fold ?\d+|bull|bear)\b/.test(words),
  },
];

/** Among equals, the plainest name: "sharpe" before "sharpe_long_leg". */
function bestOf(columns: Named[], matches: (words: string) => boolean): Named | undefined {
  const isOwn = (each: Named): boolean => !SETTING.test(each.words) && !isBenchmarkScore(each);
  return columns
    .filter((each) => matches(each.words) && isOwn(each) && isNumeric(each.column))
    .map((each) => ({ each, score: rank(SCORE_RULES, each)[0].score }))
    .sort((a, b) => b.score - a.score || a.each.words.length - b.each.words.length)[0]?.each;
}

/** "SR" is a Sharpe ratio only with values of that size, and beside other words of trading. */
function doubtAboutShortName({ column, words }: Named, columns: Named[]): string | undefined {
  const isTrading = (other: Named): boolean =>
    TRADING_SCORE.test(other.words) ||
    RULE_PARAMETER.test(other.words) ||
    /\b(?:m?dd|ann|trades|returns?|ret|vol|strategy|net|gross|oos|is)\b/.test(other.words);
  return !isShortSharpeName(words) || columns.some(isTrading)
    ? undefined
    : `Nothing shows that ${quoted(column.name)} is a Sharpe ratio.`;
}

function couldHoldSharpeRatios({ values }: Column): boolean {
  const { isWhole, size } = profileOf(values);
  return !isWhole && size < LARGEST_REAL_SHARPE;
}

function sharpeAmong(columns: Named[], context: Named[]): Score | undefined {
  const possible = columns.filter(({ words, column }) => !isShortSharpeName(words) || couldHoldSharpeRatios(column));
  const sharpe = bestOf(possible, (words) => isSharpeName(words) && !ABOUT_SHARPE_RATIOS.test(words));
  if (!sharpe) return undefined;
  const { column, words } = sharpe;
  const doubt = doubtAboutShortName(sharpe, context);
  const isNegated = NEGATED.test(words) || /^-\s*sharpe/i.test(column.name) || column.minimised;
  return { score: column, isSharpe: true, isNegated, doubt, trading: !doubt };
}

function tradingScoreAmong(columns: Named[]): Score | undefined {
  const score = bestOf(columns, (words) => TRADING_SCORE.test(words))?.column;
  if (!score) return undefined;
  const isResult = (words: string): boolean =>
    /\b(?:returns?|trades)\b/.test(words) || (TRADING_SCORE.test(words) && !words.includes('drawdown'));
  if (!columns.some(({ words }) => isResult(words))) {
    return { score, doubt: `Its only score is "${score.name}", which may be a limit in a list of settings.` };
  }
  // A churn model is scored by its accuracy and by the profit of the customers that it keeps.
  const isOnlyProfit = columns.every(({ words }) => !isResult(words) || /\bprofit\b(?! factor)/.test(words));
  const learning = isOnlyProfit
    ? learningScoreAmong(columns.filter(({ words }) => !/\bloss\b/.test(words)))
    : undefined;
  return learning ? { ...learning, score } : { score, trading: true };
}

function learningScoreAmong(columns: Named[]): Score | undefined {
  const score = bestOf(columns, (words) => LEARNING_SCORE.test(words))?.column;
  return score && { score, doubt: `It is scored by "${score.name}", which is no measure of trading.` };
}

/** `context` is the whole table, where only some of its columns can be the score. */
export function scoreAmong(columns: Named[], context = columns): Score {
  return sharpeAmong(columns, context) ?? tradingScoreAmong(columns) ?? learningScoreAmong(columns) ?? {};
}
