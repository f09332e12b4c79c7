// A table with a variant a row: which of its columns are the score, the parameters and the run's identity.
import { isBenchmarkName, isSharpeName } from '../../read/meaning/vocabulary';
import { isNumeric, labelAt, type Column, type Table } from '../../read/table/table';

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
  /** Why its Sharpe ratios cannot be audited. */
  lack?: string;
}

export const TRADING_SCORE =
  /\b(?:sortino|calmar|cagr|sqn|information ratio|(?<!take )profit(?! target)|pnl|expectancy|drawdown|equity final|final (?:equity|value)|(?:total|annual\w*|ann|cum\w*) ret\w*)\b/;
export const LEARNING_SCORE = /\b(?:acc|accuracy|f1|auc|precision|recall|loss|mse|rmse|mae|r2|error|perplexity)\b/;
const SETTING =
  /\b(?:sharpe|ratio|drawdown|profit|return) (?:target|limit|lookback|weight|window|period)$|threshold$|(?<!vol )\b(?:target|required|minimum) \w+(?<!vol)$/;

export interface Named {
  column: Column;
  words: string;
}

/** The plainest name wins: "sharpe" before "test_sharpe" before "best_sharpe". */
export function scoreAmong(columns: Named[]): Pick<Log, 'score' | 'isSharpe' | 'trading' | 'doubt'> {
  const isOwn = (words: string): boolean =>
    !SETTING.test(words) && !isBenchmarkName(words.replace(/\bsharpe(?: ratio)?\b/, ''));
  const pick = (matches: (words: string) => boolean): Column | undefined =>
    columns
      .filter(({ words, column }) => matches(words) && isOwn(words) && isNumeric(column))
      .sort((a, b) => a.words.length - b.words.length)[0]?.column;
  const sharpe = pick(
    (words) => isSharpeName(words) && !/\b(?:std|rank|probabilistic|deflated|min|split\d+)\b/.test(words),
  );
  if (sharpe) return { score: sharpe, isSharpe: true, trading: true };
  const trading = pick((words) => TRADING_SCORE.test(words));
  if (trading) {
    const isResult = ({ words }: Named): boolean =>
      /\b(?:returns?|trades)\b/.test(words) || (TRADING_SCORE.test(words) && !words.includes('drawdown'));
    return columns.some(isResult)
      ? { score: trading, trading: true }
      : { score: trading, doubt: `Its only score is "${trading.name}", which may be a limit in a list of settings.` };
  }
  const learning = pick((words) => LEARNING_SCORE.test(words));
  return learning
    ? { score: learning, doubt: `It is scored by "${learning.name}", which is no measure of trading.` }
    : {};
}

/** `reread` takes the table again once rows that are no trials have been dropped. */
export type Recognise = (table: Table, columns: Named[], reread: (table: Table) => Log | undefined) => Log | undefined;

export const named = (columns: Named[], pattern: RegExp): Named[] =>
  columns.filter(({ column }) => pattern.test(column.name.toLowerCase()));
export const all = (columns: Named[], pattern: RegExp): Column[] => named(columns, pattern).map(({ column }) => column);
export const labels =
  (column: Column | undefined) =>
  (row: number): string | undefined =>
    column && labelAt(column, row);
