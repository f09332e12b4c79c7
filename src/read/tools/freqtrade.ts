// freqtrade's backtest results and hyperopt files.
import { flatten } from '../formats/json/records';
import { dig, isObject, type Json } from '../formats/json/text';
import { DAY, parseIsoDate } from '../table/dates';
import {
  enforceSize,
  missingValues,
  tableOf,
  tableOfRecords,
  timeColumn,
  type Column,
  type Table,
} from '../table/table';

const TOOL = 'freqtrade';
const REASON =
  'freqtrade divides the mean daily profit by the deviation of the profit per trade, which is not the Sharpe ratio of any one series.';
const NOTE = 'freqtrade books a trade on the day that it closes, so open positions are not marked to market.';
/** What freqtrade gives as the Sharpe ratio when profits have no deviation, and when there are no trades. */
const NO_SHARPE = [-100, 0];

/** Days count from 1970. */
interface Backtest {
  name: string;
  firstDay: number;
  lastDay: number;
  balance: number;
  /** Money, by day. Null in older files, which have none. */
  profits: Map<number, number> | null;
  sharpe: number | null;
  params: unknown;
}

function dayOf(date: unknown): number {
  return Math.floor((parseIsoDate(String(date))?.clock ?? NaN) / DAY);
}

function profitsByDay(daily: unknown[]): Map<number, number> {
  return new Map(daily.filter(Array.isArray).map(([date, profit]) => [dayOf(date), Number(profit)]));
}

function backtestOf(name: string, metrics: unknown, params?: unknown): Backtest {
  const daily = dig(metrics, 'daily_profit') ?? dig(metrics, 'daily_profit_list');
  const stated = dig(metrics, 'sharpe');
  const firstDay = dayOf(dig(metrics, 'backtest_start'));
  const lastDay = dayOf(dig(metrics, 'backtest_end'));
  const balance = Number(dig(metrics, 'starting_balance'));
  const profits = Array.isArray(daily) && firstDay <= lastDay && balance > 0 ? profitsByDay(daily) : null;
  const sharpe = typeof stated === 'number' && !NO_SHARPE.includes(stated) ? stated : null;
  return { name, firstDay, lastDay, balance, profits, params, sharpe };
}

/** Daily profits, filled with zeros over the whole backtest and divided by the running balance. */
function tableOfReturns(backtests: Backtest[]): Table {
  const start = backtests.reduce((day, { firstDay }) => Math.min(day, firstDay), Infinity);
  const end = backtests.reduce((day, { lastDay }) => Math.max(day, lastDay), start);
  const rows = end - start + 1;
  enforceSize(rows, backtests.length);
  const columns = backtests.map(({ name, firstDay, lastDay, balance, profits, sharpe }): Column => {
    const values = missingValues(rows);
    for (let day = firstDay, held = balance; day <= lastDay; day++) {
      const profit = profits?.get(day) ?? 0;
      values[day - start] = profit / held;
      held += profit;
    }
    return { name, values, kind: 'returns', reported: { tool: TOOL, sharpe, reason: REASON } };
  });
  const days = new Float64Array(rows).map((_, row) => (start + row) * DAY);
  return tableOf([timeColumn('date', days), ...columns], { tool: TOOL, notes: [NOTE] });
}

function tablesOf(backtests: Backtest[]): Table[] {
  const withProfits = backtests.filter(({ profits }) => profits);
  const statistics = backtests
    .filter(({ profits }) => !profits)
    .map(({ name, sharpe, params }) => flatten({ name, params, sharpe }));
  return [
    ...(withProfits.length ? [tableOfReturns(withProfits)] : []),
    ...(statistics.length ? [tableOfRecords(statistics, { tool: TOOL })] : []),
  ];
}

export function freqtradeBacktest(result: unknown): Table[] | undefined {
  const strategies = dig(result, 'strategy');
  if (!isObject(strategies) || !Object.values(strategies).some((metrics) => dig(metrics, 'backtest_start')))
    return undefined;
  const backtests = Object.entries(strategies).map(([name, metrics]) => backtestOf(name, metrics));
  const [{ profits, firstDay, lastDay, balance }] = backtests;
  if (backtests.length > 1 || !profits?.size) return tablesOf(backtests);
  // The zip is read from its wallet and the unpacked result from its trades, yet they are one run.
  const run = JSON.stringify([firstDay, lastDay, balance, ...profits]);
  return tablesOf(backtests).map((table) => ({ ...table, run }));
}

export function freqtradeHyperopt(epochs: Iterable<Json>): Table[] {
  const backtestOfEpoch = (epoch: Json, index: number): Backtest =>
    backtestOf(`epoch ${Number(epoch.current_epoch) || index + 1}`, epoch.results_metrics, epoch.params_dict);
  return tablesOf(Array.from(epochs, backtestOfEpoch));
}
