// A table with a variant a row, that follows no tool’s layout.
import { refusalOf } from '../../core/refusal';
import { looksLikeReturns, profileOf, wanders } from '../../read/meaning/profile';
import { isAssetKeyName, isIndexName, isSharpeName, nameOf, says, wordsOf } from '../../read/meaning/vocabulary';
import { withDates } from '../../read/table/date-column';
import { periodsPerYear } from '../../read/table/frequency';
import { isNumeric, keepRows, labelAt, type Column, type Table } from '../../read/table/table';
import { all, keyAt, RUN_ID, type Named, type Recognise, type Score } from './log';
import { LEARNING_SCORE, scoreAmong, TRADING_SCORE } from './scores';

const OTHER_RESULT =
  /\b(?:returns?|ret|ann|vol(?! target)|volatility|std|mean|dd|mdd|cal|trades?|turnover|win|rate|ratio|alpha|beta|exposure|years|obs|value|equity|duration|runtime|result|score|rank|start|end|switches|payoff|factor|custom|pass|skew\w*|kurt\w*)\b/;

/** Changes from one run to the next, although nothing else was tried. */
const BOOKKEEPING = new RegExp(
  `${RUN_ID.source}|\\b(?:timestamp|created|generated|saved|elapsed|seconds|commit|hostname)\\b`,
);
const AVERAGE = /^(?:averages?|avg\.?|means?|medians?|overall)(?: \(?(?:all|of|over|across)\b.*)?$/i;
/** Daily returns are this small, and the Sharpe ratios of a search seldom are. */
const SIZE_OF_RETURNS = 0.05;
const LEAST_PERIODS = 12;

/** What the columns of a home-made log are. */
interface Layout extends Score {
  score: Column;
  inputs: Column[];
  ids: Column[];
  label?: Column;
}

function isSorted(values: Float64Array): boolean {
  const direction = values[values.length - 1] - values[0];
  return values.every((value, row) => !row || !((value - values[row - 1]) * direction < 0));
}

function timesOf(table: Table): Float64Array | undefined {
  try {
    return withDates(table, 'day-first')?.columns[0].times;
  } catch (error) {
    if (refusalOf(error).code === 'failed') throw error;
    return undefined;
  }
}

function followsCalendar(times: Float64Array): boolean {
  const frequency = periodsPerYear(times.filter((time) => !Number.isNaN(time)).sort()) ?? NaN;
  return frequency % 252 === 0 || frequency % 365 === 0 || [1, 4, 12, 52].includes(frequency);
}

/** Rows that follow a calendar are periods, whatever else they hold. */
function isOverTime(table: Table, columns: Named[], score: Column): boolean {
  const profile = profileOf(score.values);
  const series = columns.filter(({ words, column }) => {
    const isOverRun = TRADING_SCORE.test(words.replace('pnl', '')) || /\b(?:total|final|ending|ann)\b/.test(words);
    return says(nameOf(words), 'returns', 'equity', 'pnl') && !isOverRun && isNumeric(column);
  });
  const times = timesOf(table);
  if (!times) {
    const hasReturns = series.some(({ column }) => looksLikeReturns(profileOf(column.values)));
    return table.rows >= 50 && wanders(profile) && !isSorted(score.values) && hasReturns;
  }
  const isRunning = /roll|running|trailing|expanding/i.test(score.name);
  if (!isSharpeName(wordsOf(score.name)) || isRunning || (profile.size < SIZE_OF_RETURNS && profile.size > 0)) {
    // A long table repeats each date for each of its series.
    const isLong =
      series.length > 0 && new Set(times).size >= LEAST_PERIODS && followsCalendar(Float64Array.from(new Set(times)));
    return isLong || (new Set(times).size > table.rows / 2 && (table.rows > 1 || series.length > 0));
  }
  // Any two of the three signs: a log may be stamped daily, be sorted by its score, or have a column named "return".
  const signs = +wanders(profile) + +followsCalendar(times) + +(series.length > 0);
  return signs >= 2 && new Set(times).size > table.rows / 2;
}

function layoutOf(table: Table, columns: Named[]): Layout | undefined {
  const { score, ...scored } = scoreAmong(columns);
  if (!score) return undefined;
  const isResult = ({ words }: Named): boolean =>
    isSharpeName(words) || [TRADING_SCORE, LEARNING_SCORE, OTHER_RESULT].some((pattern) => pattern.test(words));
  const isInput = (each: Named): boolean =>
    !isResult(each) && !isIndexName(each.words) && !BOOKKEEPING.test(each.words) && !each.column.times;
  const inputs = columns.filter(isInput).map(({ column }) => column);
  const ids = columns.filter(({ words }) => RUN_ID.test(words)).map(({ column }) => column);
  const [label] = [
    ...all(columns, /^(?:name|strategy|variant|model|run|id)$/),
    ...all(columns, /^(?:|index|label|version|strategy[_ ]name|series|portfolio|策略)$/).filter(({ text }) => text),
    ...(inputs.length || table.rows === 1 ? [] : ids),
  ];
  return { ...scored, score, inputs, ids, label };
}

/** Without a Sharpe ratio, a column of profit or drawdown is as likely a series, a list of trades or a ledger of sales. */
function sumsUpRuns(columns: Named[], { score, inputs, ids, label }: Layout): boolean {
  const has = (pattern: RegExp): boolean => columns.some(({ words }) => pattern.test(words));
  if (!(inputs.length || ids.length || label)) return false;
  if (columns.some(({ words }) => says(nameOf(words), 'otherField') && !LEARNING_SCORE.test(words))) return false;
  // A portfolio's P&L by ticker has no return or drawdown of its own, as a backtest on each ticker has.
  const isByAsset = columns.some(({ words }) => isAssetKeyName(words));
  if (isByAsset && !has(/drawdown|\bm?dd\b|cagr|calmar|sortino|(?:total|annual\w*|ann|cum\w*) ret/)) return false;
  const words = wordsOf(score.name);
  const isOfOneRow = (/\b(?:profit|pnl)\b/.test(words) && !/total|factor/.test(words)) || /drawdown|cum/.test(words);
  return !isOfOneRow || columns.some(({ words }) => TRADING_SCORE.test(words) && /max|factor|total/.test(words));
}

function listsVariants(table: Table, columns: Named[], layout: Layout): boolean {
  const { score, isSharpe, label } = layout;
  if (isOverTime(table, columns, score)) return false;
  if (!isSharpe) return sumsUpRuns(columns, layout);
  // In a wide matrix of returns, one strategy may be called "max_sharpe".
  const isStrategy =
    columns.length >= 8 && table.rows >= 20 && !label && profileOf(score.values).size < SIZE_OF_RETURNS;
  return !isStrategy || layout.inputs.some(({ values }) => !looksLikeReturns(profileOf(values)));
}

/** The variants' average is no variant, and nor is a line of a log that has no score and few of their fields. */
function withoutOtherRows(table: Table, { score, inputs, label }: Layout): Table {
  const names = label?.text ?? [];
  const summaries = names.filter((name) => AVERAGE.test(name ?? '') || /^(?:min|max)$/i.test(name ?? ''));
  const hasAverage = table.rows - summaries.length >= 2;
  const model = score.values.findIndex((value) => !Number.isNaN(value));
  const fields = (label ? [label] : inputs).filter((column) => labelAt(column, model) !== undefined);
  return keepRows(table, 'rows that are no variants', (row) => {
    const isPeriod = /^overall$/i.test(names[row] ?? '') && /\d{4}|train|test/i.test(names[0] ?? '');
    if (hasAverage && AVERAGE.test(names[row] ?? '') && !isPeriod) return false;
    if (!Number.isNaN(score.values[row]) || !fields.length) return true;
    return 2 * fields.filter((column) => labelAt(column, row) !== undefined).length >= fields.length;
  });
}

/** A log that stamps each run has the same result again whenever a script is rerun. */
function withoutReruns(table: Table, columns: Named[], { score, inputs, label }: Layout): Table {
  const isStamped = columns.some(
    ({ words, column }) => BOOKKEEPING.test(words) || (column.times && /time|date/.test(words)),
  );
  if (!isStamped || !(inputs.length || label)) return table;
  const seen = new Set<string>();
  return keepRows(table, 'results that were logged again', (row) => {
    const key = keyAt([score, ...inputs, ...(label ? [label] : [])], row);
    const isNew = !seen.has(key) || !score.values[row];
    seen.add(key);
    return isNew;
  });
}

function doubtAbout(columns: Named[], { inputs, label, doubt }: Layout): string | undefined {
  if (['count', 'mean', 'std'].every((name, row) => label?.text?.[row] === name))
    return 'Its rows sum up another table.';
  const isOfBacktests = columns.some(({ words }) =>
    /\b(?:trades?|win|profit|pnl|strategy|equity|exposure)\b/.test(words),
  );
  const isByAsset = inputs.length === 1 && isAssetKeyName(wordsOf(inputs[0].name)) && inputs[0].values.length > 1;
  return isByAsset && !isOfBacktests ? 'It has a ticker a row, so it may describe market data.' : doubt;
}

function whyOf({ tool, rows }: Table, isMetaTrader: boolean): string {
  if (isMetaTrader) return 'passes of a MetaTrader 5 optimisation';
  if (tool) return `${tool} runs`;
  return rows > 1 ? 'rows of a table of variants' : 'statistics of a backtest';
}

export const variants: Recognise = (table, columns, reread) => {
  const layout = layoutOf(table, columns);
  if (!layout) return undefined;
  const isMetaTrader = ['pass', 'result', 'profit', 'expected payoff'].every((name) =>
    columns.some(({ words }) => words === name),
  );
  if (!isMetaTrader && !table.tool && !listsVariants(table, columns, layout)) return undefined;
  const doubt = doubtAbout(columns, layout);
  if (!table.tool && doubt === layout.doubt) {
    const listed = withoutOtherRows(table, layout);
    const kept = listed.rows < table.rows ? listed : withoutReruns(table, columns, layout);
    if (kept.rows < table.rows) return reread(kept);
  }
  const { score, isSharpe, isNegated, trading, inputs, label } = layout;
  return {
    table,
    why: whyOf(table, isMetaTrader),
    score,
    isSharpe,
    isNegated,
    trading: trading && !doubt,
    doubt,
    // MetaTrader has changed its formula, and freqtrade's is not the Sharpe ratio of any series.
    scaleUnknown: isMetaTrader || table.tool === 'freqtrade',
    statesPeriod: true,
    params: inputs.filter((column) => column !== label),
    label,
  };
};
