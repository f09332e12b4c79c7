// A table's meaning: its strategies as simple returns, oldest first, with every choice on record.
import { isLevel, KINDS, type Kind } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import { withDates } from '../table/date-column';
import type { DateOrder } from '../table/dates';
import { eventsPerYear, periodsPerYear } from '../table/frequency';
import { commonest } from '../table/layout';
import { pivot } from '../table/long-format';
import { inTimeOrder, repeatedDates, withoutCopies } from '../table/row-order';
import { isNumeric, labelAt, quoted, requireWhole, type Column, type Problem, type Table } from '../table/table';
import { adaptToTool } from '../tools';
import { askKind, possibleKinds, type Described } from './guess-kind';
import { isFlat } from './profile';
import { assignRoles, describe, type Roles } from './roles';
import { seriesOf, withoutMarks, type Series } from './series';
import { hintOf, isTimeName, isWindowName, wordsOf } from './vocabulary';

/** What the user has said about a file. */
export interface ReadOptions {
  column?: string;
  kind?: Kind;
  periodsPerYear?: number;
  dateOrder?: DateOrder;
  sheet?: string;
  /** From the workspace's root. A file's name is evidence of whether it is a result, and never of its kind. */
  path?: string;
}

export interface Reading {
  series: Series[];
  benchmarks: Series[];
  times: Float64Array | null;
  periodsPerYear: number | null;
  /** Each row's walk-forward window, where the file has them. */
  windows?: (string | undefined)[];
  /** Market data is audited on request, and is no trial. */
  market: boolean;
  doubt?: string;
  problems: Problem[];
  /** The rows as they were read, for a regime or benchmark column that the user names. */
  table: Table;
}

export const NO_RETURNS =
  'No returns, prices or equity were found here. Hurdle needs a column of numbers over time; name it "return" or "equity", or choose the column.';

export function interpret(source: Table, options: ReadOptions = {}): Reading {
  requireWhole(source);
  const adapted = adaptToTool(source);
  const dated = withDates(adapted, options.dateOrder);
  let table = dated ? inTimeOrder(dated) : adapted;
  const isTrades = options.kind === 'trades' || table.columns.some(({ kind }) => kind === 'trades');
  const long = dated && !isTrades && repeatedDates(table) > 0.2 * table.rows ? pivot(table) : null;
  if (dated && !isTrades) table = long?.table ?? withoutCopies(table);
  const columns = table.columns.slice(dated ? 1 : 0).map(withoutMarks);
  const roles = long ? longRoles(columns, long.valueName, long.byTicker) : assignRoles(columns, Boolean(dated));
  const strategies = withChosen(roles.strategies, columns, options);
  if (strategies.every(({ shape }) => shape.count < 2)) refuse('no-returns', NO_RETURNS);
  if (strategies.every(({ shape }) => isFlat(shape))) {
    refuse('flat', 'These returns never vary, so they have no Sharpe ratio. Check that the strategy traded.');
  }
  if (dated && !isTrades && repeatedDates(table) > 0.2 * table.rows) {
    refuse(
      'ambiguous',
      'Many dates repeat, and no column tells their rows apart. If rows are trades, say so; if they are several strategies, add a column that names each.',
      {
        correction: 'kind',
        answers: [{ label: 'Each row is a trade', value: 'trades' }],
      },
    );
  }
  if (!dated) refuseUnreadDates(table);

  const problems = [...(table.problems ?? [])];
  const kinds = settleKinds(strategies, options.kind);
  const places = new Map(long ? [] : source.columns.map(({ name }, place) => [name, place]));
  const convert = ({ column }: Described, kind: Kind, found: Problem[]): Series => ({
    place: places.get(column.name),
    ...seriesOf(column, kind, table, found),
  });
  const series = strategies.map((each, index) =>
    overBalance(convert(each, kinds[index], problems), each, columns, options),
  );
  const times = dated ? (table.columns[0].times ?? null) : null;
  const window = columns.find(({ name }) => isWindowName(wordsOf(name)));
  return {
    series: withUniqueNames(series),
    benchmarks: roles.benchmarks
      .filter(({ column }) => column.name !== options.column)
      .map((each) => convert(each, possibleKinds(each)[0], [])),
    times,
    periodsPerYear: options.periodsPerYear ?? (times && (isTrades ? eventsPerYear : periodsPerYear)(times)),
    windows: window && windowLabels(window, table.rows),
    market: roles.market,
    doubt: roles.doubt,
    problems,
    table,
  };
}

/** Rows that are dated in a spelling that was not understood could be in any order. */
function refuseUnreadDates({ columns, rows }: Table): void {
  const column = columns.find(
    ({ name, text }) => isTimeName(name) && text && new Set(text).size > rows / 2 && /\d/.test(text[0] ?? ''),
  );
  if (column)
    refuse(
      'unreadable',
      `${quoted(column.text?.[0] ?? '')} in ${quoted(column.name)} is not a date that Hurdle reads. Write dates as 2024-01-31.`,
    );
}

/** A window is a run of rows. A column that holds one value, or changes every row, is a parameter. */
function windowLabels(column: Column, rows: number): (string | undefined)[] | undefined {
  const labels = Array.from({ length: rows }, (_, row) => labelAt(column, row));
  const changes = labels.filter((label, row) => row && label !== labels[row - 1]).length;
  return changes >= 1 && changes <= rows / 2 ? labels : undefined;
}

function longRoles(columns: Column[], valueName: string, byTicker: boolean): Roles {
  const words = wordsOf(valueName);
  const hint = hintOf(words);
  const roles = assignRoles(columns.filter(isNumeric), true);
  const named = (each: Described): Described => ({ ...each, hint, words });
  return {
    strategies: roles.strategies.map(named),
    benchmarks: roles.benchmarks.map(named),
    market: hint === 'price',
    doubt: byTicker ? 'Its rows are keyed by ticker, so it may be market data.' : hint ? undefined : roles.doubt,
  };
}

/** A column that the user names is audited even when it would have been passed over. */
function withChosen(strategies: Described[], columns: Column[], { column: name, kind }: ReadOptions): Described[] {
  if (name === undefined)
    return strategies.length || !kind ? strategies : columns.filter(isNumeric).slice(-1).map(describe);
  const chosen = columns.find((column) => column.name === name && isNumeric(column));
  if (!chosen || strategies.some(({ column }) => column === chosen)) return strategies;
  return strategies.length > 1 ? [...strategies, describe(chosen)] : [describe(chosen)];
}

/** Columns that are named alike are read alike: most of them settle the few that look different. */
function settleKinds(strategies: Described[], chosen: Kind | undefined): Kind[] {
  if (chosen && !(chosen in KINDS)) refuse('bad-option', `The kind must be one of: ${Object.keys(KINDS).join(', ')}.`);
  if (chosen) return strategies.map(() => chosen);
  const possible = strategies.map(possibleKinds);
  const groupOf = ({ hint, column }: Described): string => `${hint} ${column.kind} ${!column.percentSigns}`;
  const usual = new Map<string, Kind | undefined>();
  for (const group of new Set(strategies.map(groupOf))) {
    const members = [...strategies.keys()].filter(
      (index) => groupOf(strategies[index]) === group && !isFlat(strategies[index].shape),
    );
    const sure = members.filter((index) => possible[index].length === 1);
    usual.set(
      group,
      sure.length >= members.length / 2 ? commonest(sure.map((index) => possible[index][0])) : undefined,
    );
  }
  const alike = (a: Kind, b: Kind): boolean =>
    (isLevel(a) && isLevel(b)) || [a, b].every((kind) => ['returns', 'percent', 'pnl'].includes(kind));
  return strategies.map((each, index) => {
    const [own, common] = [possible[index], usual.get(groupOf(each))];
    // No majority makes returns of a column that wanders like a level.
    const overruled = own.length > 1 && common === own.at(-1) && each.shape.roughness < 0.3;
    if (
      common &&
      !overruled &&
      (isFlat(each.shape) || own.some((kind) => kind === common || (own.length === 1 && alike(kind, common))))
    )
      return common;
    return own.length === 1 ? own[0] : askKind(each.column.name, own);
  });
}

/** Money P&L beside its balance is divided by the balance at the start of the period, which deposits do not disturb. */
function overBalance(series: Series, { hint }: Described, columns: Column[], { kind }: ReadOptions): Series {
  if (kind || hint !== 'equity' || series.kind !== 'equity' || columns.length > 50) return series;
  const profits = columns.filter(({ name }) => hintOf(wordsOf(name)) === 'pnl');
  if (profits.length !== 1) return series;
  const balance = columns.find(({ name }) => name === series.name)?.values ?? series.returns;
  const profit = profits[0].values;
  const explains = (lag: number): boolean =>
    profit.filter(
      (_, row) =>
        Math.abs(balance[row] - balance[row - 1] - profit[row - lag]) <= 0.02 * Math.abs(profit[row - lag]) + 0.011,
    ).length >
    0.8 * (profit.length - 1);
  const opening = explains(0) ? balance.map((level, row) => level - profit[row]) : explains(1) ? balance : undefined;
  if (!opening) return series;
  // A first row with no profit only states the starting balance.
  return {
    ...series,
    returns: profit.map((money, row) => (opening[row] > 0 && (row || money) ? money / opening[row] : NaN)),
  };
}

export function withUniqueNames<Named extends { name: string }>(series: Named[]): Named[] {
  const seen = new Map<string, number>();
  return series.map((each, index) => {
    const name = each.name || (series.length > 1 ? `column ${index + 1}` : 'returns');
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { ...each, name: seen.get(name) === 1 ? name : `${name} (${seen.get(name)})` };
  });
}

/** Any numeric column of the table as returns, such as a benchmark that the user names. */
export function seriesOfColumn({ table }: Reading, name: string): Series | undefined {
  const column = table.columns.find((each) => each.name === name && isNumeric(each));
  return column && seriesOf(column, possibleKinds(describe(column))[0], table, []);
}

/** The question that an audit of a doubtful table asks. Any answer says that it is a result. */
export function askIfResult({ series: [{ name, kind }] }: Reading): never {
  return askKind(name, [kind]);
}
