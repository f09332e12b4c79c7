// A table with a variant a row, that follows no tool’s layout.
import { refusalOf } from '../../core/refusal';
import { looksLikeReturns, shapeOf, wanders } from '../../read/meaning/profile';
import { hintOf, isIndexName, isSharpeName, wordsOf } from '../../read/meaning/vocabulary';
import { withDates } from '../../read/table/date-column';
import { periodsPerYear } from '../../read/table/frequency';
import { isNumeric, keepRows, labelAt, type Column, type Table } from '../../read/table/table';
import { all, LEARNING_SCORE, scoreAmong, TRADING_SCORE, type Named, type Recognise } from './log';

const OTHER_RESULT =
  /\b(?:returns?|ret|vol|volatility|std|mean|dd|mdd|trades?|turnover|win|rate|ratio|alpha|beta|exposure|years|obs|value|equity|duration|runtime|result|score|rank|start|end|switches|payoff|factor|custom|pass|skew\w*|kurt\w*)\b/;

const RUN_ID = /\b(?:(?:run|trial|job|experiment|backtest) id|uuid)\b/;
/** Changes from one run to the next, although nothing else was tried. */
const BOOKKEEPING = new RegExp(
  `${RUN_ID.source}|\\b(?:timestamp|created|generated|saved|elapsed|seconds|commit|hostname)\\b`,
);

/** Rows that follow a calendar are periods, whatever else they hold. */
function isOverTime(table: Table, columns: Named[], score: Column): boolean {
  const shape = shapeOf(score.values);
  const returns = columns.filter(
    ({ words, column }) => hintOf(words) === 'returns' && !TRADING_SCORE.test(words) && isNumeric(column),
  );
  try {
    const times = withDates(table, 'day-first')?.columns[0].times;
    if (!times) {
      const sorted = score.values.every(
        (value, row, values) => !row || !((value - values[row - 1]) * (values[values.length - 1] - values[0]) < 0),
      );
      return (
        table.rows >= 50 &&
        wanders(shape) &&
        !sorted &&
        returns.some(({ column }) => looksLikeReturns(shapeOf(column.values)))
      );
    }
    if (!isSharpeName(wordsOf(score.name)) || /roll|running|trailing|expanding/i.test(score.name) || shape.size < 0.05)
      return true;
    const frequency = periodsPerYear(times.filter((time) => !Number.isNaN(time)).sort());
    const onCalendar =
      frequency !== null && (frequency % 252 === 0 || frequency % 365 === 0 || [1, 4, 12, 52].includes(frequency));
    const hasSeries = returns.length > 0 || columns.some(({ words }) => hintOf(words) === 'equity');
    // Any two of the three signs: a log may be stamped daily, be sorted by its score, or have a column named "return".
    return +wanders(shape) + +onCalendar + +hasSeries >= 2 && new Set(times).size > table.rows / 2;
  } catch (error) {
    return refusalOf(error).code === 'ambiguous';
  }
}

/** The variants' average is no variant, and nor is a line of a log that has no score and few of their fields. */
function withoutOtherRows(table: Table, score: Column, inputs: Column[], label: Column | undefined): Table {
  const isAverage = (name: string | undefined): boolean => /^(?:average|avg|mean|median|overall)$/i.test(name ?? '');
  const averages = label?.text?.filter(isAverage).length === 1 && table.rows > 2;
  const model = score.values.findIndex((value) => !Number.isNaN(value));
  const fields = (label ? [label] : inputs).filter((column) => labelAt(column, model) !== undefined);
  return keepRows(table, 'rows that are no variants', (row) => {
    if (averages && row === table.rows - 1 && isAverage(label.text?.[row])) return false;
    if (!Number.isNaN(score.values[row]) || !fields.length) return true;
    return 2 * fields.filter((column) => labelAt(column, row) !== undefined).length >= fields.length;
  });
}

export const variants: Recognise = (table, columns, reread) => {
  const scored = scoreAmong(columns);
  if (!scored.score) return undefined;
  const isResult = ({ words }: Named): boolean =>
    isSharpeName(words) || TRADING_SCORE.test(words) || LEARNING_SCORE.test(words) || OTHER_RESULT.test(words);
  const inputs = columns
    .filter(
      (each) => !isResult(each) && !isIndexName(each.words) && !BOOKKEEPING.test(each.words) && !each.column.times,
    )
    .map(({ column }) => column);
  const ids = columns.filter(({ words }) => RUN_ID.test(words)).map(({ column }) => column);
  const label = [
    ...all(columns, /^(?:name|strategy|variant|model|run|id)$/),
    ...all(columns, /^(?:|index)$/).filter(({ text }) => text),
    ...(inputs.length || table.rows === 1 ? [] : ids),
  ][0];
  const isMetaTrader = ['pass', 'result', 'profit', 'expected payoff'].every((name) =>
    columns.some(({ words }) => words === name),
  );
  if (!isMetaTrader && !table.tool) {
    if (isOverTime(table, columns, scored.score)) return undefined;
    // Without a Sharpe ratio, a column of profit or drawdown is as likely a series, a list of trades or a ledger of sales.
    const summarises =
      !/^(?:net |gross )?(?:profit|pnl)\b|drawdown|cum/.test(wordsOf(scored.score.name)) ||
      columns.filter(({ words }) => TRADING_SCORE.test(words) && /max|factor|total/.test(words)).length > 0;
    if (!scored.isSharpe && (!summarises || !(inputs.length || ids.length || label))) return undefined;
    if (
      scored.isSharpe &&
      columns.length >= 8 &&
      shapeOf(scored.score.values).size < 0.05 &&
      !label &&
      table.rows >= 20
    )
      return undefined;
  }
  const kept = table.tool ? table : withoutOtherRows(table, scored.score, inputs, label);
  if (kept.rows < table.rows) return reread(kept);
  const isDescription = ['count', 'mean', 'std'].every((name, row) => label?.text?.[row] === name);
  const tickers = all(columns, /^(?:ticker|symbol)$/).length > 0 && inputs.length === 1;
  return {
    table,
    why: isMetaTrader
      ? 'passes of a MetaTrader 5 optimisation'
      : table.tool
        ? `${table.tool} runs`
        : table.rows > 1
          ? 'rows of a table of variants'
          : 'statistics of a backtest',
    ...scored,
    doubt: isDescription
      ? 'Its rows sum up another table.'
      : tickers
        ? 'It has a ticker a row, so it may describe market data.'
        : scored.doubt,
    // MetaTrader has changed its formula, and freqtrade's is not the Sharpe ratio of any series.
    scaleUnknown: isMetaTrader || table.tool === 'freqtrade',
    params: inputs.filter((column) => column !== label),
    label,
  };
};
