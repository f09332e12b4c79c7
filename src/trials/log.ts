// A table with a variant a row: which of its columns are the score, the parameters and the run's identity.
import { periodsPerYear } from '../read/frequency';
import { hintOf, isIndexName, isSharpeName, isTimeName, wordsOf } from '../read/names';
import { parseNumber } from '../read/numbers';
import { looksLikeReturns, shapeOf, wanders } from '../read/shape';
import { columnOf, isNumeric, keepRows, labelAt, tableOf, type Column, type Table } from '../read/table';
import { withDates } from '../read/timeline';
import { refusalOf } from '../stats/refusal';

export interface Log {
  table: Table;
  why: string;
  score?: Column;
  /** Whether the score is a Sharpe ratio, of whatever scale. */
  isSharpe?: boolean;
  scaleUnknown?: boolean;
  params: Column[];
  label?: Column;
  run?(row: number): string | undefined;
  /** A pruned trial's score is only its last intermediate value. */
  unfinished?(row: number): boolean;
  doubt?: string;
  trading?: boolean;
}

const TRADING_SCORE =
  /\b(?:sortino|calmar|cagr|sqn|information ratio|profit|pnl|expectancy|drawdown|equity final|final (?:equity|value)|(?:total|annual\w*|ann|cum\w*) ret\w*)\b/;
const LEARNING_SCORE = /\b(?:acc|accuracy|f1|auc|precision|recall|loss|mse|rmse|mae|r2|error|perplexity)\b/;
const OTHER_RESULT =
  /\b(?:returns?|ret|vol|volatility|std|mean|dd|mdd|trades?|turnover|win|rate|ratio|alpha|beta|exposure|years|obs|value|equity|duration|runtime|result|score|rank|start|end|switches|payoff|factor|custom|pass)\b/;

interface Named {
  column: Column;
  words: string;
}

/** The plainest name wins: "sharpe" before "test_sharpe" before "best_sharpe". */
function scoreAmong(columns: Named[]): Pick<Log, 'score' | 'isSharpe' | 'trading' | 'doubt'> {
  const numeric = columns.filter(({ column }) => isNumeric(column));
  const pick = (matches: (words: string) => boolean): Column | undefined =>
    numeric.filter(({ words }) => matches(words)).sort((a, b) => a.words.length - b.words.length)[0]?.column;
  const sharpe = pick(
    (words) => isSharpeName(words) && !/\b(?:std|rank|probabilistic|deflated|threshold|min|split\d+)\b/.test(words),
  );
  if (sharpe) return { score: sharpe, isSharpe: true, trading: true };
  const trading = pick((words) => TRADING_SCORE.test(words));
  if (trading) return { score: trading, trading: true };
  const learning = pick((words) => LEARNING_SCORE.test(words));
  return learning
    ? { score: learning, doubt: `It is scored by "${learning.name}", which is no measure of trading.` }
    : {};
}

type Recognise = (table: Table, columns: Named[]) => Log | undefined;

const named = (columns: Named[], pattern: RegExp): Named[] =>
  columns.filter(({ column }) => pattern.test(column.name.toLowerCase()));
const all = (columns: Named[], pattern: RegExp): Column[] => named(columns, pattern).map(({ column }) => column);
const labels =
  (column: Column | undefined) =>
  (row: number): string | undefined =>
    column && labelAt(column, row);

const optuna: Recognise = (table, columns) => {
  const [[number], [state], [started]] = [/^number$/, /^state$/, /^datetime_start$/].map((pattern) =>
    all(columns, pattern),
  );
  const values = named(columns, /^values?(?:_|$)/);
  if (!number || !(table.tool === 'Optuna' || (values.length && (state || all(columns, /^params_/).length))))
    return undefined;
  const waiting = (row: number): boolean => labels(state)(row) === 'WAITING';
  if (state?.text?.includes('WAITING')) return readLog(keepRows(table, 'not yet run', (row) => !waiting(row)));
  const scored = scoreAmong(values);
  const attribute = scoreAmong(named(columns, /^user_attrs_/));
  return {
    table,
    why: 'Optuna trials, failed and pruned ones included',
    score: values[0]?.column,
    ...(attribute.isSharpe && !scored.isSharpe ? { trading: true } : {}),
    ...scored,
    params: all(columns, /^params_/),
    run: (row) =>
      started?.times?.[row] ? `optuna ${number.values[row]} ${Math.floor(started.times[row])}` : undefined,
    unfinished: (row) => state !== undefined && !/COMPLETE/i.test(labels(state)(row) ?? ''),
  };
};

const mlflow: Recognise = (table, columns) => {
  const [[id], [parent], [label], [status]] = [/^run_id$/, /parentrunid$/, /runname$/, /^status$/].map((pattern) =>
    all(columns, pattern),
  );
  if (!id || !(table.tool === 'MLflow' || all(columns, /^(?:metrics|params)\./).length)) return undefined;
  // A run that other runs name as their parent only holds them.
  const parents = new Set(Array.from({ length: table.rows }, (_, row) => labels(parent)(row)));
  const trials = keepRows(table, 'parent runs', (row) => !parents.has(labelAt(id, row)) || !labelAt(id, row));
  if (trials.rows < table.rows) return readLog(trials);
  const scored = scoreAmong(named(columns, /^metrics\./));
  return {
    table,
    why: 'MLflow runs, failed and deleted ones included',
    ...(scored.score ? scored : { doubt: 'None of its metrics is a measure of trading.' }),
    params: all(columns, /^params\./),
    label,
    run: labels(id),
    unfinished: (row) => /FAILED|KILLED|RUNNING/.test(labels(status)(row) ?? ''),
  };
};

const scikitLearn: Recognise = (table, columns) => {
  const means = named(columns, /^mean_test_/);
  if (!means.length) return undefined;
  const scored = scoreAmong(means);
  const shapes = all(columns, /^(?:mean|split\d+)_test_/).map(({ values }) => shapeOf(values));
  const doubt =
    shapes.every(({ min, max }) => min >= 0 && max <= 1) || shapes.every(({ max }) => max <= 0)
      ? 'Its unnamed score looks like an accuracy or an error.'
      : undefined;
  return {
    table,
    why: 'candidates of a scikit-learn search',
    ...(scored.score ? scored : { score: means[0].column, doubt }),
    params: all(columns, /^param_/),
  };
};

const rayTune: Recognise = (table, columns) => {
  const [[id], params] = [all(columns, /^trial_id$/), all(columns, /^config[/.]/)];
  if (!id || !(params.length || all(columns, /^training_iteration$/).length)) return undefined;
  // A trial's own files have a row for each iteration, of which the last is its result.
  const lastRow = new Map(Array.from({ length: table.rows }, (_, row) => [labelAt(id, row), row]));
  if (lastRow.size < table.rows)
    return readLog(keepRows(table, 'earlier iterations', (row) => lastRow.get(labelAt(id, row)) === row));
  const scored = scoreAmong(columns.filter(({ column }) => !params.includes(column)));
  return {
    table,
    why: 'Ray Tune trials',
    ...(scored.score ? scored : { doubt: 'None of its metrics is a measure of trading.' }),
    params,
    label: id,
    run: labels(id),
  };
};

/** W&B's export of a chart has a step a row, and columns named "run - metric". */
const wandbChart: Recognise = (table, columns) => {
  const curves = all(columns, /^.+ - .+(?<!__min|__max)$/).filter(({ name }) => !name.endsWith('_step'));
  if (!curves.length || !all(columns, /__min$/).length) return undefined;
  const metric = curves[0].name.replace(/.* - /, '');
  const runs = curves.filter(({ name }) => name.endsWith(` - ${metric}`));
  const last = runs.map(({ values }) => values.findLast((value) => !Number.isNaN(value)));
  const log = readLog(
    tableOf(
      [
        columnOf(
          'name',
          runs.map(({ name }) => name.slice(0, -metric.length - 3)),
        ),
        columnOf(metric, last),
      ],
      { name: table.name },
    ),
  );
  return log && { ...log, why: 'runs in a W&B chart' };
};

/** One run's statistics with a name a row, as backtesting.py and vectorbt save them. */
const statistics: Recognise = (table, [keys, ...rest]) => {
  const row = rest.length
    ? (keys.column.text?.findIndex((key) => /^(?:annual(?:i[sz]ed)? )?sharpe(?: ratio)?$/.test(wordsOf(key ?? ''))) ??
      -1)
    : -1;
  if (row < 0 || new Set(keys.column.text).size < table.rows / 2) return undefined;
  const runs = rest.map(({ column }) => column).filter(({ values }) => !Number.isNaN(values[row]));
  const [label, score] = [
    columnOf(
      'name',
      runs.map(({ name }) => `run ${name}`),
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
const heatmap: Recognise = (table, [down, ...across]) => {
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

const variants: Recognise = (table, columns) => {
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
        : 'rows of a table of variants',
    ...scored,
    doubt: tickers ? 'It has a ticker a row, so it may describe market data.' : scored.doubt,
    // MetaTrader has changed its formula, and freqtrade's is not the Sharpe ratio of any series.
    scaleUnknown: isMetaTrader || table.tool === 'freqtrade',
    params: inputs.filter((column) => column !== label || inputs.length === 1),
    label,
    run: () => table.run,
  };
};

const RECOGNISERS = [optuna, mlflow, scikitLearn, rayTune, wandbChart, statistics, heatmap, variants];

/** Undefined when the rows are not variants. */
export function readLog(table: Table): Log | undefined {
  if (!table.rows || !table.columns.length || table.columns.some(({ kind }) => kind)) return undefined;
  const columns = table.columns.map((column) => ({ column, words: wordsOf(column.name) }));
  for (const recognise of RECOGNISERS) {
    const log = recognise(table, columns);
    if (log) return log;
  }
  // A backtester's run counts even where it left no score.
  return table.tool === 'freqtrade'
    ? { table, why: 'freqtrade runs', params: all(columns, /^params\./), trading: true }
    : undefined;
}
