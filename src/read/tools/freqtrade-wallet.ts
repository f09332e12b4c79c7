// The wallet that freqtrade saves beside a result: a row for each time and currency, marked to market.
import { DAY } from '../table/dates';
import { tableOf, timeColumn, type Column, type Table } from '../table/table';

const TOOL = 'freqtrade';
const WALLET_ENDING = '_wallet.feather';
const REASON =
  'freqtrade’s figure comes from closed trades, which hide the swings of open ones. This one is from its wallet, marked to market.';

/** `RESULT_Sample_wallet.feather` is the wallet of the strategy `Sample` in `RESULT.json`. */
export function strategyOfWallet(fileName: string, resultStem: string): string | undefined {
  const isWallet = fileName.startsWith(`${resultStem}_`) && fileName.endsWith(WALLET_ENDING);
  return isWallet ? fileName.slice(resultStem.length + 1, -WALLET_ENDING.length) : undefined;
}

/** The worth of all currencies together at each time, oldest first. */
function totalsOf({ columns, rows }: Table): [time: number, worth: number][] {
  const named = (wanted: string): Column | undefined => columns.find(({ name }) => name === wanted);
  const times = named('date')?.times;
  const [worth, rate, balance] = ['total_quote', 'rate', 'balance'].map((name) => named(name)?.values);
  const worths = worth ?? (rate && balance?.map((amount, row) => amount * rate[row]));
  if (!times || !worths) return [];
  const totals = new Map<number, number>();
  for (let row = 0; row < rows; row++) totals.set(times[row], (totals.get(times[row]) ?? 0) + worths[row]);
  return [...totals].filter(([time, total]) => !Number.isNaN(time + total)).sort(([a], [b]) => a - b);
}

/** The growth to each day's last total, by days since 1970. The very first total is only the opening balance. */
function dailyReturns(wallet: Table): Map<number, number> {
  const [opening, ...later] = totalsOf(wallet);
  const closes = new Map(later.map(([time, worth]) => [Math.floor(time / DAY), worth]));
  const returns = new Map<number, number>();
  let previous = opening?.[1];
  for (const [day, worth] of closes) {
    returns.set(day, previous > 0 ? worth / previous - 1 : NaN);
    previous = worth;
  }
  return returns;
}

/** A wallet as its days and their returns. Undefined for any other file. */
export function freqtradeWallet(fileName: string, table: Table): Table | undefined {
  const returns = fileName.endsWith(WALLET_ENDING) ? dailyReturns(table) : undefined;
  if (!returns?.size) return undefined;
  const days = Float64Array.from(returns.keys(), (day) => day * DAY);
  const growth: Column = { name: 'wallet', values: Float64Array.from(returns.values()), kind: 'returns' };
  return tableOf([timeColumn('date', days), growth], { tool: TOOL });
}

/** Replaces each strategy's closed trades by its wallet, where it has one. Both tables have their days first. */
export function withWallets(result: Table, wallets: Map<string, Table>): Table {
  const days = result.columns[0]?.times;
  if (result.tool !== TOOL || !days) return result;
  const columns = result.columns.map((column): Column => {
    const wallet = wallets.get(column.name);
    if (wallet?.tool !== TOOL) return column;
    const [{ times = [] }, growth] = wallet.columns;
    const returns = new Map(Array.from(times, (day, row) => [day, growth.values[row]]));
    const values = days.map((day) => returns.get(day) ?? NaN);
    return { ...column, values, reported: column.reported && { ...column.reported, reason: REASON } };
  });
  const isEveryMarked = columns.every((column, at) => at === 0 || column !== result.columns[at]);
  return { ...result, columns, notes: isEveryMarked ? [] : result.notes };
}
