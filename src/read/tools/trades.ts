// Lists of trades: TradingView's, backtesting.py's, vectorbt's and home-made ones.
import { isSharpeName, nameOf, says, wordsOf } from '../meaning/vocabulary';
import { withDates } from '../table/date-column';
import type { DateOrder } from '../table/dates';
import { isNumeric, keepRows, labelAt, missingValues, takeRows, type Column, type Table } from '../table/table';
import { independentBets } from './overlap';

const OPENING = '(?:entry|open|opened|buy|entrada|开仓|买入)';
const CLOSING = '(?:exit|close|closed|sell|salida|平仓|卖出)';
const TIME = '(?:time|timestamp|date|datetime|dt|ts|at|fecha|时间|日期)';
const timeOf = (event: string): RegExp => new RegExp(`^(?:${event} ?${TIME}|${TIME} ${event})$`);
const [ENTRY_TIME, EXIT_TIME] = [timeOf(OPENING), timeOf(CLOSING)];

const EXIT_MARK = /^(?:(?:avg )?exit (?:price|bar)|close rate)$/;
const ENTRY_MARK = /^(?:trade(?: number| no| num| id)?|(?:avg )?entry (?:price|bar)|open rate)$/;
const NOT_ONE_TRADE = /\b(?:total|run|excursion|max|avg|take|factor|unreali[sz]ed)\b/;
const MOST_COLUMNS = 200;

const TRADING_VIEW = {
  tool: 'TradingView',
  sharpe: null,
  reason: 'TradingView describes its Sharpe ratio as monthly, with a risk-free rate of 2%. This one is per trade.',
};

function named({ columns }: Table, pattern: RegExp): Column[] {
  return columns.slice(0, MOST_COLUMNS).filter(({ name }) => pattern.test(wordsOf(name)));
}

function listsTrades(table: Table): boolean {
  const has = (pattern: RegExp): boolean => named(table, pattern).length > 0;
  const hasEntries = has(ENTRY_MARK) || has(ENTRY_TIME);
  return has(EXIT_TIME) || has(EXIT_MARK) || (hasEntries && has(/^(?:type|side|direction)$/));
}

/** Money is often rounded too coarsely to use, and depends on each position's size, so a relative gain comes first. */
function findGain({ columns }: Table): Column | undefined {
  const gains = columns.slice(0, MOST_COLUMNS).flatMap((column) => {
    const name = nameOf(column.name);
    const isOfOneTrade =
      !NOT_ONE_TRADE.test(name.words) && !says(name, 'cumulative', 'drawdown', 'benchmark', 'market');
    if (!says(name, 'pnl', 'profit', 'returns') || !isOfOneTrade || !isNumeric(column)) return [];
    const isRelative = says(name, 'percent', 'returns') || /\bratio\b/.test(name.words);
    return [{ column, worth: 2 * +isRelative + +says(name, 'net') - 4 * +says(name, 'gross') }];
  });
  return gains.sort((a, b) => b.worth - a.worth)[0]?.column;
}

/** TradingView has a row for each entry and each exit, with the P&L on both. */
function hasTwoRowsATrade(type: Column | undefined): boolean {
  return type?.text?.some((label) => /^exit/i.test(label ?? '')) ?? false;
}

function closedTrades(table: Table): Table {
  const [type] = named(table, /^type$/);
  const isExit = (row: number): boolean => /^exit/i.test(labelAt(type, row) ?? '');
  const exits = hasTwoRowsATrade(type) ? keepRows(table, 'entries of trades', isExit) : table;
  const statuses = [...named(exits, /^(?:signal|status)$/), ...named(exits, /date|time/)];
  return keepRows(exits, 'open trades', (row) => !statuses.some(({ text }) => /^open$/i.test(text?.[row] ?? '')));
}

function timesIn(table: Table, column: Column | undefined, order: DateOrder | undefined): Float64Array | undefined {
  return column && withDates({ ...table, columns: [{ ...column, name: 'time' }] }, order)?.columns[0].times;
}

/** One row for each group of overlapping trades. Undefined where they hardly overlap, or their times are not known. */
function asBets(table: Table, gain: Column, order: DateOrder | undefined): Table | undefined {
  const [entries, exits] = [ENTRY_TIME, EXIT_TIME].map((pattern) => timesIn(table, named(table, pattern)[0], order));
  if (!entries || !exits) return undefined;
  const trades = Array.from(gain.values, (value, row) => ({ entry: entries[row], exit: exits[row], gain: value }));
  const whole = trades.filter((trade) => !Number.isNaN(trade.entry + trade.exit + trade.gain));
  const bets = independentBets(whole);
  if (!bets) return undefined;
  const values = Float64Array.from(bets, (bet) => bet.gain);
  const times = Float64Array.from(bets, (bet) => bet.exit);
  const note = `Trades that were open at the same time are not independent, so these ${whole.length} count as ${bets.length} bets.`;
  return {
    ...takeRows(table, []),
    rows: bets.length,
    lines: undefined,
    notes: [...(table.notes ?? []), note],
    columns: [
      { name: 'time', values: missingValues(bets.length), times },
      { name: gain.name, values, kind: 'trades' },
    ],
  };
}

export function tradeList(source: Table, order: DateOrder | undefined): Table | undefined {
  if (!listsTrades(source) || !findGain(source)) return undefined;
  if (source.columns.some(({ name }) => isSharpeName(wordsOf(name)))) return undefined;
  const isTradingView = hasTwoRowsATrade(named(source, /^type$/)[0]);
  const table = { ...closedTrades(source), tool: isTradingView ? 'TradingView' : 'list of trades' };
  const gain = findGain(table);
  if (!gain) return undefined;
  const [time] = [
    ...named(table, EXIT_TIME),
    ...named(table, /^(?:date|time|datetime|timestamp)\b/),
    ...named(table, ENTRY_TIME),
  ];
  const trades: Column = { ...gain, kind: 'trades', reported: isTradingView ? TRADING_VIEW : undefined };
  return asBets(table, gain, order) ?? { ...table, columns: time ? [{ ...time, name: 'time' }, trades] : [trades] };
}
