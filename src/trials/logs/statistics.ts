// Tables that name a statistic in each row.
import { wordsOf } from '../../read/meaning/vocabulary';
import { columnOf, isNumeric, keepRows, tableOf } from '../../read/table/table';
import { all, type Recognise } from './log';

const isPlainSharpe = (name: string | undefined): boolean =>
  /sharpe/i.test(name ?? '') && /^(?:annual(?:i[sz]ed)? )?sharpe(?: ratio)?$/.test(wordsOf(name ?? ''));

/** One run's statistics with a name a row, as backtesting.py and vectorbt save them. */
export const statistics: Recognise = (table, [keys, ...rest]) => {
  const row = rest.length ? (keys.column.text?.findIndex(isPlainSharpe) ?? -1) : -1;
  if (row < 0 || new Set(keys.column.text).size < table.rows / 2) return undefined;
  const runs = rest.map(({ column }) => column).filter(({ values }) => !Number.isNaN(values[row]));
  const [label, score] = [
    columnOf(
      'name',
      runs.map(({ name }) => (/^\d{0,3}$/.test(name) ? `run ${name}` : name)),
    ),
    columnOf(
      'sharpe',
      runs.map(({ values }) => values[row]),
    ),
  ];
  return runs.length
    ? {
        table: tableOf([label, score], { name: table.name }),
        why: 'statistics of a backtest',
        score,
        isSharpe: true,
        trading: true,
        params: [],
        label,
      }
    : undefined;
};

/** A row for each variant and statistic, as `melt()` gives. */
export const longStatistics: Recognise = (table, columns, reread) => {
  const [[names], [values]] = [/^(?:metric|stat|statistic|variable|measure|key)$/, /^(?:value|score|result)$/].map(
    (pattern) => all(columns, pattern),
  );
  const sharpe = values && isNumeric(values) ? names?.text?.find(isPlainSharpe) : undefined;
  if (!sharpe) return undefined;
  const kept = keepRows(table, 'other statistics', (row) => names.text?.[row] === sharpe);
  return reread({
    ...kept,
    columns: kept.columns
      .filter(({ name }) => name !== names.name)
      .map((column) => (column.name === values.name ? { ...column, name: sharpe } : column)),
  });
};
