// What a column's name says. Names speak first, and the values can overrule them.

/** Lower-case words without accents: "Net P&L %" and "netPnlPct" both give "net pnl pct". */
export function wordsOf(name: string): string {
  if (/^[a-z]*\d*$/.test(name)) return name;
  return name
    .slice(0, 200)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/p\s?[&/]\s?l\b|pnl/gi, ' pnl ')
    .replace(/s&p/gi, 'sp')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replaceAll('%', ' pct ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export type Hint = 'returns' | 'log' | 'cumulative' | 'equity' | 'pnl' | 'price';

const RETURNS = /\b(?:(?:log|cum)?(?:returns?|rets?)\d*|r|rtn|rendite|rendement|retorno|performance|perf|change|chg)\b/;
const CUMULATIVE =
  /\b(?:cum|cumul|cumulative|cumulated|cumret\w*|cumsum|cumprod|cumpnl|accumulated|compounded|running|growth)\b/;
const EQUITY =
  /\b(?:equity|nav|balance|wealth|capital|aum|account|(?:portfolio|total|net|account|end) (?:value|worth)|net liq\w*)\b/;
const PNL = /\b(?:pnl|pl|profit|gain)\b/;
const PRICE = /\b(?:close|price|last|settle|mid|px|adjclose|kurs|schluss\w*)\b/;

export function hintOf(words: string): Hint | undefined {
  if (CUMULATIVE.test(words)) return 'cumulative';
  if (RETURNS.test(words)) return /\b(?:log|ln)\b|\blogret/.test(words) ? 'log' : 'returns';
  if (PNL.test(words)) return 'pnl';
  if (EQUITY.test(words)) return 'equity';
  return PRICE.test(words) ? 'price' : undefined;
}

export const saysPercent = (words: string): boolean =>
  /\b(?:pct|percent|percentage)\b/.test(words) && !/\bpct change\b/.test(words);
export const saysLog = (words: string): boolean => /\b(?:log|ln)\b/.test(words);
export const saysMoney = (words: string): boolean => PNL.test(words);

const WORKING =
  'signals?|positions?|pos|weights?|drawdown|dd|underwater|turnover|exposure|leverage|costs?|fees?|commissions?|slippage|volume|vol|volatility|' +
  'sharpe|sortino|alpha|beta|rsi|sma|ema|atr|macd|zscore|z score|spread|prediction|pred|forecast|target|label|score|rank|count|trades?|shares|' +
  'qty|quantity|size|holdings|cash|peak|hwm|high|low|open|bid|ask|vwap|dividends?|splits?|vix\\w*|regime|fold|year|month|day|id|n';
const WORKING_WORD = new RegExp(`\\b(?:${WORKING})\\b`);
const WORKING_NAME = new RegExp(
  `^(?:(?:daily|rolling|max|net|gross|total|running|transaction|trading) )?(?:${WORKING}|(?:excess|active)(?: returns?| ret)?|(?:fwd|forward|next|predicted|expected|lagged) (?:returns?|ret))(?: pct)?$`,
);

/** A figure over a span of rows, which overlaps the next row's. */
export const isRollingName = (words: string): boolean =>
  /\b(?:rolling|roll|trailing|moving|ytd|mtd|qtd|annuali[sz]ed)\b/.test(words);

/** Says that it serves a strategy, as a signal or a drawdown does. */
export const mentionsWorking = (words: string): boolean => WORKING_WORD.test(words);
export const isWorkingName = (words: string): boolean => !/\d/.test(words) && WORKING_NAME.test(words);

export const isCashName = (words: string): boolean =>
  /\b(?:rf|rfr|risk ?free|t ?bills?|cash|[13] ?m(?:o|onth)?|libor|sofr|euribor|fed ?funds|money market)\b/.test(words);

const INDICES =
  'sp ?500|spx|spy|gspc|qqq|ndx|nasdaq|dow|djia|russell|msci|ftse|stoxx|dax|nikkei|nifty|csi ?300|hfr[ix]|edhec|barclays?';
const MEASURES =
  /\b(?:daily|monthly|log|cum|cumulative|total|returns?|rets?|equity|value|nav|pct|close|price|curve|index|tr)\b/g;
const MARKET = new RegExp(
  `^(?:market|mkt|asset|underlying|stock|bh|bnh|b h|hodl|baseline|(?:${INDICES})(?: ?\\d{2,4})?)$|^(?:msci|ftse|hfr[ix]|edhec|barclays?) `,
);

export function isBenchmarkName(words: string): boolean {
  if (/\b(?:bench|benchmarks?|bmk|buy (?:and |n )?hold|buyhold)\b| tr$|^(?:bm|index) ret/.test(words)) return true;
  return MARKET.test(words.replace(MEASURES, '').replace(/ +/g, ' ').trim());
}

export function isTimeName(name: string): boolean {
  return /\b(?:date|dates|datetime|time|timestamp|ts|dt|day|month|year|period|datum|fecha|yyyymm\w*|epoch|unix)\b/.test(
    wordsOf(name),
  );
}

export const isIndexName = (words: string): boolean =>
  /^(?:|index|idx|unnamed \d+|level \d+|row|bar|step|t|no)$/.test(words);
export const isWindowName = (words: string): boolean =>
  /^(?:(?:wf|oos|test) )?(?:window|fold|split)(?: id| idx| no| number)?$/.test(words);
export const isSharpeName = (words: string): boolean => /sharpe|^(?:annual |ann )?sr$/.test(words);
export const isTickerName = (name: string): boolean =>
  /^\^?[A-Z]{2,5}(?:[-./=]?[A-Z]{1,4})?$|^\d{4,6}\.[A-Z]{1,2}$/.test(name);

const IN_SAMPLE = 'is|in ?sample|train|training';
const HELD_OUT = 'oos|out (?:of )?sample|outofsample|test|testing|hold ?out|val|valid|validation';

/** Each mention of a part of the data. A bare year is none, since it may be a seed or the date of a run. */
export const SAMPLE_WORDS = new RegExp(
  `\\b(?:(?:${IN_SAMPLE}|${HELD_OUT})(?: set| period)?|fold ?\\d+|year (?:19|20)\\d\\d)\\b`,
  'g',
);
const HELD_OUT_WORD = new RegExp(`\\b(?:${HELD_OUT})\\b`);
export const saysHeldOut = (words: string): boolean => HELD_OUT_WORD.test(words);

const BREAKDOWN = new RegExp(
  `^(?:(?:${IN_SAMPLE}|${HELD_OUT}|full|all|overall|total|gross|net)(?: set| period| sample| metrics| stats| results?)?|` +
    '(?:19|20)\\d\\d(?: (?:19|20)\\d\\d| ?[qh]\\d)?|(?:fold|split) ?\\d+|bull|bear|sideways|' +
    '(?:by|per) (?:year|month|quarter|fold|period|regime)|yearly|(?:yearly|annual|monthly) (?:metrics|stats|results)|folds|regimes|walk ?forward)$',
);

/** A stretch or a view of one strategy's history, such as a year, a fold or the test period. */
export const isBreakdownName = (words: string): boolean => BREAKDOWN.test(words);
