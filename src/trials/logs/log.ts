// A table with a variant a row: which of its columns are the score, the parameters and the run's identity.
import { wordsOf } from '../../read/meaning/vocabulary';
import { labelAt, type Column, type Table } from '../../read/table/table';

export interface Score {
  score?: Column;
  /** Whether the score is a Sharpe ratio, of whatever scale. */
  isSharpe?: boolean;
  /** It is written with its sign turned, for a search that minimises. */
  isNegated?: boolean;
  doubt?: string;
  trading?: boolean;
}

export interface Log extends Score {
  table: Table;
  why: string;
  scaleUnknown?: boolean;
  params: Column[];
  label?: Column;
  run?(row: number): string | undefined;
  /** The row's score is not that of the whole trial: a pruned trial's last value, or the first of its periods. */
  isPartial?(row: number): boolean;
  /** Each row stands for several, which break one trial down. */
  brokenDown?: true;
  /** Whether dates in the table are those of the backtest. A tracker's are those on which it was run. */
  statesPeriod?: boolean;
  /** Why its Sharpe ratios cannot be audited. */
  lack?: string;
  notes?: string[];
}

export interface Named {
  column: Column;
  words: string;
}

/** `reread` takes the table again once rows that are no trials have been dropped. `title` names its file and sheet. */
export type Recognise = (
  table: Table,
  columns: Named[],
  reread: (table: Table) => Log | undefined,
  title: string,
) => Log | undefined;

export function named(columns: Named[], pattern: RegExp): Named[] {
  return columns.filter(({ column }) => pattern.test(column.name.toLowerCase()));
}

export function all(columns: Named[], pattern: RegExp): Column[] {
  return named(columns, pattern).map(({ column }) => column);
}

export function labels(column: Column | undefined): (row: number) => string | undefined {
  return (row) => column && labelAt(column, row);
}

/** The same for two rows that agree in all these columns. */
export function keyAt(columns: Column[], row: number): string {
  return columns.map((column) => labelAt(column, row) ?? '').join('\0');
}

const WEIGHT = /^(?:w|wt|weights?|use|include|coef|alpha)\b ?\w|\w (?:w|wt|weight)$|^w\d+$/;
const LEAST_WEIGHTS = 3;

/** How many parameters are named like the weights of signals, where there are enough to suggest a blend. */
export function weightsAmong({ params }: Log): number | undefined {
  const weights = params.filter(({ name }) => WEIGHT.test(wordsOf(shortParamName(name)))).length;
  return weights >= LEAST_WEIGHTS ? weights : undefined;
}

export const shortParamName = (name: string): string => name.replace(/^(?:params?|config)[_./]/, '');

export const RUN_ID = /\b(?:(?:run|trial|job|experiment|backtest) (?:id|hash)|uuid)\b/;
