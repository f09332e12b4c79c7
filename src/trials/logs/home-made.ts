// Tables of results that follow no tool’s layout.
import { periodsPerYear } from '../../read/frequency';
import { hintOf, isIndexName, isSharpeName, isTimeName, wordsOf } from '../../read/names';
import { parseNumber } from '../../read/numbers';
import { looksLikeReturns, shapeOf, wanders } from '../../read/shape';
import { columnOf, isNumeric, tableOf, type Column, type Table } from '../../read/table';
import { withDates } from '../../read/timeline';
import { refusalOf } from '../../stats/refusal';
import { all, LEARNING_SCORE, scoreAmong, TRADING_SCORE, type Named, type Recognise } from './log';

const OTHER_RESULT =
  /\b(?:returns?|ret|vol|volatility|std|mean|dd|mdd|trades?|turnover|win|rate|ratio|alpha|beta|exposure|years|obs|value|equity|duration|runtime|result|score|rank|start|end|switches|payoff|factor|custom|pass)\b/;

/** One run's statistics with a name a row, as backtesting.py and vectorbt save them. */
export const statistics: Recognise = (table, [keys, ...rest]) => {
  const row = rest.length
    ? (keys.column.text?.findIndex((key) => /^(?:annual(?:i[sz]ed)? )?sharpe(?: ratio)?$/.test(wordsOf(key ?? ''))) ??
      -1)
    : -1;
  if (row < 0 || new Set(keys.column.text).size < table.rows / 2) return undefined;
  const runs = rest.map(({ column }) => column).filter(({ values }) => !Number.isNaN(values[row]));
  const [label, score] = [
    columnOf(
      'name',
      runs.map(({ name }) => (/^\d{0,3}$/.test(name) ? `run ${name}` : name)),
    ),
    columnOf(
      'sharpe',
      runs.map(({ values }) => values[row]),
    ),
  ];
  return runs.length
    ? {
        table: tableOf([label, score], { name: table.name }),
        why: 'statistics of a backtest',
        score,
        isSharpe: true,
        trading: true,
        params: [],
        label,
      }
    : undefined;
};

/** One parameter down, another across, and a score in each cell. */
export const heatmap: Recognise = (table, [down, ...across]) => {
  const rising = (values: ArrayLike<number>): boolean =>
    Array.from(values).every((value, at) => !at || value > values[at - 1]);
  const levels = across.map(({ column }) => parseNumber(column.name));
  if (across.length < 2 || table.rows > 200 || !rising(levels) || levels[0] === 0 || !rising(down.column.values))
    return undefined;
  if (isIndexName(down.words) || isTimeName(down.column.name) || Number.isNaN(down.column.values[0])) return undefined;
  const cells = across
    .flatMap(({ column }, at) =>
      Array.from(column.values, (score, row) => [down.column.values[row], levels[at], score]),
    )
    .filter(([, , score]) => !Number.isNaN(score));
  const [first, second, score] = [down.column.name, 'across', 'score'].map((name, at) =>
    columnOf(
      name,
      cells.map((cell) => cell[at]),
    ),
  );
  const doubt = /window|period|fast|slow|short|long|look|thresh|stop|len|^n\d/.test(down.words)
    ? undefined
    : 'It is a grid of numbers, and nothing says what they score.';
  return {
    table: tableOf([first, second, score], { name: table.name }),
    why: 'cells of a grid of scores',
    score,
    params: [first, second],
    doubt,
  };
};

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

export const variants: Recognise = (table, columns) => {
  const scored = scoreAmong(columns);
  if (!scored.score) return undefined;
  const isResult = ({ words }: Named): boolean =>
    isSharpeName(words) || TRADING_SCORE.test(words) || LEARNING_SCORE.test(words) || OTHER_RESULT.test(words);
  const inputs = columns
    .filter((each) => !isResult(each) && !isIndexName(each.words) && !each.column.times)
    .map(({ column }) => column);
  const label = [
    ...all(columns, /^(?:name|strategy|variant|model|run|id)$/),
    ...all(columns, /^(?:|index)$/).filter(({ text }) => text),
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
    if (!scored.isSharpe && (!summarises || !(inputs.length || label))) return undefined;
    if (
      scored.isSharpe &&
      columns.length >= 8 &&
      shapeOf(scored.score.values).size < 0.05 &&
      !label &&
      table.rows >= 20
    )
      return undefined;
  }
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
    doubt: tickers ? 'It has a ticker a row, so it may describe market data.' : scored.doubt,
    // MetaTrader has changed its formula, and freqtrade's is not the Sharpe ratio of any series.
    scaleUnknown: isMetaTrader || table.tool === 'freqtrade',
    params: inputs.filter((column) => column !== label),
    label,
  };
};
