// Tables that name a statistic in each row.
import { wordsOf } from '../../read/meaning/vocabulary';
import { columnOf, isNumeric, keepRows, labelAt, tableOf, type Column } from '../../read/table/table';
import { all, type Recognise } from './log';
import { statesPeriod } from './sample-length';

function isPlainSharpe(name: string | undefined): boolean {
  if (!/sharpe|夏普/i.test(name ?? '')) return false;
  return /^(?:(?:ann|annual|annuali[sz]ed) )?(?:sharpe(?: ratio)?|(?:年化)?夏普(?:比率|率)?)(?: ann\w*)?$/.test(
    wordsOf(name ?? ''),
  );
}

/** The cells of one row as a column, with a run a row. */
function columnOfRow(name: string, runs: Column[], row: number): Column {
  const cellOf = (run: Column): unknown => (Number.isNaN(run.values[row]) ? labelAt(run, row) : run.values[row]);
  return columnOf(name, runs.map(cellOf));
}

/** One run's statistics with a name a row, as backtesting.py and vectorbt save them. */
export const statistics: Recognise = (table, [keys, ...rest]) => {
  const names = keys.column.text ?? [];
  const row = rest.length ? names.findIndex(isPlainSharpe) : -1;
  if (row < 0 || new Set(names).size < table.rows / 2) return undefined;
  const runs = rest.map(({ column }) => column).filter(({ values }) => !Number.isNaN(values[row]));
  if (!runs.length) return undefined;
  const runNames = runs.map(({ name }) => (/^\d{0,3}$/.test(name) ? `run ${name}` : name));
  const label = columnOf('name', runNames);
  const score = columnOfRow(/ann/i.test(names[row] ?? '') ? 'annual_sharpe' : 'sharpe', runs, row);
  const period = names.flatMap((name, at) =>
    name && statesPeriod(wordsOf(name)) ? [columnOfRow(name, runs, at)] : [],
  );
  return {
    table: tableOf([label, score, ...period], { name: table.name, sample: table.sample }),
    why: 'statistics of a backtest',
    score,
    isSharpe: true,
    trading: true,
    statesPeriod: true,
    params: [],
    label,
  };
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
