// Lists of trades: TradingView's, backtesting.py's, vectorbt's and home-made ones.
import { wordsOf } from '../meaning/vocabulary';
import { isNumeric, keepRows, labelAt, type Column, type Table } from '../table/table';

const TRADE_MARK =
  /^(?:trade(?: number| no| num| id)?|(?:avg )?(?:entry|exit) (?:time|timestamp|date|price|bar)|(?:open|close) (?:date|rate))$/;
const NOT_ONE_TRADE = /\b(?:cum|cumulative|total|run|drawdown|excursion|gross|max|avg|take|factor)\b/;
const PROFIT = /\b(?:pnl|profit|returns?|ret|gain)\b/;
const RELATIVE = /\b(?:pct|percent|ratio|returns?|ret)\b/;

export function tradeList(table: Table): Table | undefined {
  const named = (pattern: RegExp): Column[] =>
    table.columns.slice(0, 200).filter(({ name }) => pattern.test(wordsOf(name)));
  const marks = named(TRADE_MARK);
  const isList =
    marks.some(({ name }) => /exit|close/i.test(name)) || (marks.length && named(/^(?:type|side|direction)$/).length);
  const profits = named(PROFIT).filter((column) => !NOT_ONE_TRADE.test(wordsOf(column.name)) && isNumeric(column));
  // Money is often rounded too coarsely to use, and depends on each position's size.
  const profit = profits.find(({ name }) => RELATIVE.test(wordsOf(name))) ?? profits[0];
  if (!isList || !profit || named(/sharpe/).length) return undefined;
  const [type] = named(/^type$/);
  const [time] = [
    ...named(/^(?:exit|close) (?:time|timestamp|date)$/),
    ...named(/^(?:date|time|datetime|timestamp)\b/),
  ];
  const twoRowsATrade = type?.text?.some((label) => /^exit/i.test(label ?? '')) ?? false;
  const statuses = [time, ...named(/^(?:signal|status)$/)].filter(Boolean);
  const isOpen = (row: number): boolean => statuses.some((column) => /^open$/i.test(labelAt(column, row) ?? ''));
  const reported = {
    tool: 'TradingView',
    sharpe: null,
    reason: 'TradingView describes its Sharpe ratio as monthly, with a risk-free rate of 2%. This one is per trade.',
  };
  const trades: Column = { ...profit, kind: 'trades', reported: twoRowsATrade ? reported : undefined };
  const exitRows: number[] = [];
  const list = {
    ...table,
    tool: twoRowsATrade ? 'TradingView' : 'list of trades',
    columns: time ? [{ ...time, name: 'time' }, trades] : [trades],
  };
  const exits = keepRows(
    list,
    'entries of trades',
    (row) => (!twoRowsATrade || /^exit/i.test(labelAt(type, row) ?? '')) && exitRows.push(row) > 0,
  );
  return keepRows(exits, 'open trades', (row) => !isOpen(exitRows[row]));
}
