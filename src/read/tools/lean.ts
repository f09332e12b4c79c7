// QuantConnect LEAN's result and summary files.
import { dig, isObject, listAt } from '../formats/json/text';
import { tableOf, tableOfRecords, type Table } from '../table/table';

const TOOL = 'LEAN';
const REASON =
  'LEAN compounds the mean daily return over 252 days, takes off its own risk-free rate and drops the first two days. Its "Probabilistic Sharpe Ratio" tests against an annual Sharpe ratio of 1, where PSR here tests against 0.';

export function leanResult(result: unknown): Table[] | undefined {
  const statistics = dig(result, 'statistics');
  if (!isObject(statistics) || !isObject(dig(result, 'charts')) || !('Sharpe Ratio' in statistics)) return undefined;
  const sharpe = Number(statistics['Sharpe Ratio']);
  // A run's summary file repeats its statistics, and nothing else ties the two together.
  const run = JSON.stringify(statistics);
  const series = dig(result, 'charts', 'Strategy Equity', 'series');
  // The first point is the start of the run, and always 0.
  const points = listAt(dig(series, 'Return') ?? dig(series, 'Daily Performance'), 'values')
    .slice(1)
    .map((point) => (Array.isArray(point) ? point : [dig(point, 'x'), dig(point, 'y')]));
  if (points.length < 3) return [tableOfRecords([{ name: 'Strategy Equity', sharpe }], { tool: TOOL, run })];
  const columns: Table['columns'] = [
    { name: 'time', values: Float64Array.from(points, ([seconds]) => Number(seconds)) },
    {
      name: 'Strategy Equity',
      kind: 'percent',
      values: Float64Array.from(points, ([, percent]) => Number(percent ?? NaN)),
      reported: { tool: TOOL, sharpe: Number.isFinite(sharpe) ? sharpe : null, reason: REASON },
    },
  ];
  return [tableOf(columns, { tool: TOOL, run })];
}
