// freqtrade's backtest results and hyperopt files.
import { flatten } from '../formats/json/records';
import { dig, isObject, listAt, type Json } from '../formats/json/text';
import { DAY, parseIsoDate } from '../table/dates';
import { enforceSize, missingValues, tableOf, tableOfRecords, type Column, type Table } from '../table/table';

const TOOL = 'freqtrade';
const REASON =
  'freqtrade divides the mean daily profit by the deviation of the profit per trade, which is not the Sharpe ratio of any one series.';
const NOTE = 'freqtrade books a trade on the day that it closes, so open positions are not marked to market.';

interface Backtest {
  name: string;
  /** Days since 1970. */
  first: number;
  last: number;
  balance: number;
  profits: Map<number, number> | null;
  sharpe: number | null;
  params: unknown;
}

function dayOf(date: unknown): number {
  return Math.floor((parseIsoDate(String(date))?.clock ?? NaN) / DAY);
}

function backtestOf(name: string, metrics: unknown, params?: unknown): Backtest {
  const daily = dig(metrics, 'daily_profit') ?? dig(metrics, 'daily_profit_list');
  const sharpe = dig(metrics, 'sharpe');
  const [first, last] = [dayOf(dig(metrics, 'backtest_start')), dayOf(dig(metrics, 'backtest_end'))];
  const balance = Number(dig(metrics, 'starting_balance'));
  const usable = Array.isArray(daily) && first <= last && balance > 0;
  const profits = usable
    ? new Map(
        listAt({ daily }, 'daily')
          .filter(Array.isArray)
          .map(([date, profit]) => [dayOf(date), Number(profit)]),
      )
    : null;
  // -100 stands for no deviation, and 0 for no trades.
  return {
    name,
    first,
    last,
    balance,
    profits,
    params,
    sharpe: typeof sharpe === 'number' && sharpe !== -100 && sharpe !== 0 ? sharpe : null,
  };
}

/** Daily profits, filled with zeros over the whole backtest and divided by the running balance. */
function tablesOf(runs: Backtest[]): Table[] {
  const daily = runs.filter(({ profits }) => profits);
  const logged = runs
    .filter(({ profits }) => !profits)
    .map(({ name, sharpe, params }) => flatten({ name, params, sharpe }));
  const tables = logged.length ? [tableOfRecords(logged, { tool: TOOL })] : [];
  if (!daily.length) return tables;
  const start = daily.reduce((day, { first }) => Math.min(day, first), Infinity);
  const rows = daily.reduce((day, { last }) => Math.max(day, last), start) - start + 1;
  enforceSize(rows, daily.length);
  const columns = daily.map(({ name, first, last, balance, profits, sharpe }): Column => {
    const values = missingValues(rows);
    for (let day = first, held = balance; day <= last; day++) {
      const profit = profits?.get(day) ?? 0;
      values[day - start] = profit / held;
      held += profit;
    }
    return { name, values, kind: 'returns', reported: { tool: TOOL, sharpe, reason: REASON } };
  });
  const dates: Column = {
    name: 'date',
    values: missingValues(rows),
    times: new Float64Array(rows).map((_, row) => (start + row) * DAY),
  };
  return [tableOf([dates, ...columns], { tool: TOOL, notes: [NOTE] }), ...tables];
}

export function freqtradeBacktest(result: unknown): Table[] | undefined {
  const strategies = dig(result, 'strategy');
  if (!isObject(strategies) || !Object.values(strategies).some((metrics) => dig(metrics, 'backtest_start')))
    return undefined;
  return tablesOf(Object.entries(strategies).map(([name, metrics]) => backtestOf(name, metrics)));
}

export function freqtradeHyperopt(epochs: Iterable<Json>): Table[] {
  return tablesOf(
    Array.from(epochs, (epoch, index) =>
      backtestOf(`epoch ${Number(epoch.current_epoch) || index + 1}`, epoch.results_metrics, epoch.params_dict),
    ),
  );
}
