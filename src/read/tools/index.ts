// Tables whose columns a backtester has named. Each adapter keeps the columns that matter and says what they hold.
import { wordsOf } from '../meaning/vocabulary';
import type { DateOrder } from '../table/dates';
import { datesAcross, datesInParts, monthsAcross } from '../table/reshape';
import { isNumeric, keepRows, labelAt, type Column, type Table } from '../table/table';
import { tradeList } from './trades';

type Find = (words: string) => Column | undefined;

function zipline(table: Table, find: Find): Table | undefined {
  const returns = find('returns');
  if (!returns || !find('algorithm period return')) return undefined;
  const reported = {
    tool: 'zipline',
    sharpe: find('sharpe')?.values.at(-1) || null,
    reason:
      'This is the last value of zipline’s running Sharpe ratio. It uses 252 days and no risk-free rate, and so agrees with the default here.',
  };
  const benchmark = find('benchmark period return');
  return withSeries(table, 'zipline', [
    { ...returns, kind: 'returns', reported },
    ...(benchmark ? [{ ...benchmark, kind: 'cumulative' as const, benchmark: true }] : []),
  ]);
}

function qlib(table: Table, find: Find): Table | undefined {
  const [gross, cost, benchmark] = ['return', 'cost', 'bench'].map(find);
  if (!gross || !cost || !(find('account') ?? find('turnover')) || !benchmark) return undefined;
  const reported = {
    tool: 'qlib',
    sharpe: null,
    reason:
      'qlib’s "return" is before costs, so they are taken off here. Its information ratio is on the excess over "bench", with 238 days a year.',
  };
  return withSeries(table, 'qlib', [
    {
      name: 'return - cost',
      values: gross.values.map((value, row) => value - cost.values[row]),
      text: gross.text,
      kind: 'returns',
      reported,
    },
    { ...benchmark, kind: 'returns', benchmark: true },
  ]);
}

function backtestingPy(table: Table, find: Find): Table | undefined {
  const equity = find('equity');
  if (!equity || !find('drawdown pct') || !find('drawdown duration')) return undefined;
  const reported = {
    tool: 'backtesting.py',
    sharpe: null,
    reason:
      'backtesting.py divides the compounded annual return by a compounded volatility, which usually gives a lower figure.',
  };
  return withSeries(table, 'backtesting.py', [{ ...equity, kind: 'equity', reported }]);
}

function vectorbt(table: Table): Table | undefined {
  const series = table.columns.slice(1);
  if ((table.header?.rows ?? 0) < 2 || !series.every(({ name }) => /^[\d._-]+$/.test(name))) return undefined;
  const reported = {
    tool: 'vectorbt',
    sharpe: null,
    reason:
      'vectorbt’s sharpe_ratio() takes a year as 365 days by default, which on trading days gives a figure 20% higher.',
  };
  return {
    ...table,
    tool: 'vectorbt',
    columns: [table.columns[0], ...series.map((column) => ({ ...column, reported }))],
  };
}

/** A walk-forward file may hold its training rows too; only the tested ones are a result. */
function testedRows(table: Table, find: Find): Table | undefined {
  const phase = ['phase', 'sample', 'set', 'split', 'segment'].map(find).find((column) => column?.text);
  const isTested = (row: number): boolean =>
    /^(test|oos|out.of.sample|holdout|forward)$/i.test((phase && labelAt(phase, row)) ?? '');
  if (!phase?.text?.some((_, row) => isTested(row)) || !(find('fold') ?? find('window'))) return undefined;
  return keepRows({ ...table, columns: table.columns.filter((column) => column !== phase) }, 'in sample', isTested);
}

function withSeries(table: Table, tool: string, series: Column[]): Table {
  const [first] = table.columns;
  const dates = table.columns.find((column) => column.times) ?? (isNumeric(first) && first.name ? undefined : first);
  const index = dates ?? (/date|time/i.test(first.name) ? first : undefined);
  return { ...table, tool, columns: index ? [index, ...series] : series };
}

type Adapter = (table: Table, find: Find, order: DateOrder | undefined) => Table | undefined;

const ADAPTERS: Adapter[] = [
  zipline,
  qlib,
  backtestingPy,
  vectorbt,
  (table, _, order) => tradeList(table, order),
  testedRows,
  datesAcross,
  monthsAcross,
  datesInParts,
];

export function adaptToTool(table: Table, order?: DateOrder): Table {
  if (table.tool) return table;
  const byWords = new Map(table.columns.slice(0, 200).map((column) => [wordsOf(column.name), column]));
  for (const adapt of ADAPTERS) {
    const adapted = adapt(table, (words) => byWords.get(words), order);
    if (adapted) return adapted;
  }
  return table;
}
