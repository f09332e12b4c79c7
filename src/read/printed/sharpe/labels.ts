// What the words around a printed Sharpe ratio say about it.
import { isBenchmarkName, wordsOf } from '../../meaning/vocabulary';

/** "Sharpe" in the spellings and languages that people print it in, with its "ratio". */
export const SHARPE_WORD = new RegExp(
  [
    '(?:[Ss]harpe|SHARPE)(?![dnr]\\b|ned|ning|st\\b)(?:[ _-]?(?:[Rr]atio|RATIO))?s?',
    '[Ss]harp[ _]?[Rr]atio',
    '(?<![A-Za-z])(?:SR|Sh|[Ss]harp)(?![A-Za-z])',
    '夏普(?:比率|比例|值|率|比|指数)?|샤프 ?(?:비율|지수)?|シャープ(?:・?レシオ)?|Шарпа?',
  ].join('|'),
);

const STATISTIC = new RegExp(
  '\\b(?:returns?|ret|annret|cagr|vol|volatility|drawdown|dd|mdd|maxdd|sortino|calmar|omega|alpha|' +
    'beta|trades?|win|profit|pnl|loss|equity|value|balance|capital|turnover|exposure|duration|skew|' +
    'kurtosis|std|stdev|risk|weights?|allocation|fees|correlation|accuracy)\\b|收益|回撤|波动',
);

/** Names another figure of a backtest, such as its return or drawdown. */
export const namesStatistic = (label: string): boolean => STATISTIC.test(wordsOf(label));

const FILLER = new RegExp(
  '\\b(?:annual\\w*|ann|of|for|the|on|is|was|performance|metrics|results?|stats|statistics|summary|' +
    'portfolio|strategy|etf|only|(?:in|out of) sample|oos|train|test|full|period|net)\\b',
  'g',
);
const HOLDING = /\b(?:b h|bnh|bh|passive|buy\w* (?:and |n )?hold\w*)\b|^hold(?:ing)?$|基准|买入持有|벤치마크/;
const COMPARISON = /\b(?:vs|versus|against|compar\w+)\b/;

export function namesBenchmark(label: string): boolean {
  // "Benchmark + tilt" is a strategy.
  if (!label || /\w \+ \w|\b(?:plus|tilt|overlay|enhanced)\b/i.test(label)) return false;
  // In "Momentum vs buy and hold", the subject is the strategy.
  const [subject] = wordsOf(label).split(COMPARISON);
  const bare = subject.replace(FILLER, '').replace(/ +/g, ' ').trim();
  return isBenchmarkName(bare) || HOLDING.test(bare) || /^baseline\b|^index$/.test(bare);
}

export const namesStrategy = (label: string): boolean =>
  /\b(?:strategy|strat|portfolio|model|algo\w*|system)\b|策略/.test(wordsOf(label));

export const namesWinner = (label: string): boolean =>
  /\b(?:best|optimal|optimi[sz]ed|max|maximum|highest|top|winner|champion)\b|最优|最佳/.test(wordsOf(label));

const DERIVED = 'diff|difference|delta|improvement|change|decay|degradation|gap|uplift|drop|retention';
const DERIVED_BEFORE = new RegExp(
  `\\b(?:${DERIVED}|prob|probability|probabilistic|deflated|smart|rolling|(?<!moving )(?:average|avg)|mean|` +
    'median|std|stdev|error|min|minimum|worst|required|(?<!vol |volatility )target|haircut|percentile|' +
    'null|random|bootstrap\\w*|ci|interval|p value|t stat\\w*)' +
    '(?: (?:of|in|for|the|annual\\w*|oos|is|test|train|(?:in|out of) sample|strategy|portfolio))*$',
);
const DERIVED_AFTER = new RegExp(
  `^(?:${DERIVED}|mean(?! rev| var)|average|avg|median|std|stdev|se|error|min(?! var| vol)|threshold|target|cutoff|` +
    'rank|weight|p|pvalue|t|tstat|z|ci|\\d+ pct|range|window|lookback)\\b',
);

/** A figure about Sharpe ratios, such as their average, is not the Sharpe ratio of anything. */
export function isDerived(before: string, after: string): boolean {
  const isExcess = /^(?:excess|ex|active)\b(?! ret)|超额/.test(wordsOf(before));
  return isExcess || /[Δ∆]/.test(before) || DERIVED_BEFORE.test(wordsOf(before)) || DERIVED_AFTER.test(wordsOf(after));
}

/** Which stretch of the data a figure covers. A period is one of several, such as a year or a fold. */
export type Stretch = 'whole' | 'test' | 'validation' | 'train' | 'period';

const STRETCHES: [Stretch, RegExp][] = [
  [
    'period',
    /\b(?:fold|split|regime|bull|bear|sideways|crisis|covid|recession|normal period)\b|^(?:year )?(?:19|20)\d\d$|\byear \d/,
  ],
  ['whole', /\b(?:full|overall|entire|all history)\b|^all$|全段|全样本/],
  ['test', /\b(?:oos|out (?:of )?sample|(?<!back )test|testing (?:set|period|data)|hold ?out)\b|^testing$|样本外/],
  ['validation', /\b(?:val|valid|validation)\b/],
  ['train', /\b(?:in ?sample|train|training)\b|样本内/],
];

export function stretchOf(label: string): Stretch | undefined {
  if (!label) return undefined;
  // Only in capitals is "IS" more than a verb.
  const words = wordsOf(label.replace(/(?<![A-Za-z])IS(?![A-Za-z])|^is_/, ' in sample '));
  return STRETCHES.find(([, pattern]) => pattern.test(words))?.[0];
}

export const saysGross = (label: string): boolean =>
  /\bgross\b|\b(?:before|without|no|pre|zero|excl\w*) (?:\w+ )?(?:costs?|fees|tc)\b/.test(wordsOf(label));

export const saysAnnual = (label: string): boolean => /\b(?:ann|annual\w*|yearly)\b|年化/.test(wordsOf(label));

/** "daily" in "Daily Sharpe ratio". */
export function periodNamed(label: string): string | undefined {
  const words = wordsOf(label);
  if (/\b(?:un|non ?|not )annuali[sz]ed\b/.test(words)) return 'per period';
  if (saysAnnual(label)) return undefined;
  return /\b(?:hourly|daily|weekly|monthly|per (?:trade|period|bar))\b(?! rebal)/.exec(words)?.[0];
}
