// "Best Sharpe: 0.93" under a table or an Optuna log is that table's winner, and no further trial.
import type { Table } from '../../table/table';
import { sharpesIn } from '../sharpe';
import { amongRounded } from '../sharpe/repeats';

export const isLoneResult = (table: Table): boolean => table.rows === 1 && sharpesIn([table]).length === 1;

/** Optuna does not say what its values are. A Sharpe ratio that is their best does. */
function scoredBySharpe(table: Table): Table {
  if (table.tool !== 'Optuna') return table;
  const columns = table.columns.map((column) =>
    column.name === 'value' ? { ...column, name: 'value_sharpe' } : column,
  );
  return { ...table, columns };
}

function bestOf(table: Table): number {
  return sharpesIn([table]).reduce((best, sharpe) => (sharpe > best ? sharpe : best), -Infinity);
}

/** Puts in the place of each lone result the table that it is the best of, from its own cell or from those above. */
export function withWinnersInTheirTables(tables: Table[], above: Table[]): Table[] {
  const lone = tables.find(isLoneResult);
  if (!lone) return tables;
  const isLone = amongRounded(sharpesIn([lone]));
  const listing = [...above, ...tables].findLast((table) => table.rows > 1 && isLone(bestOf(scoredBySharpe(table))));
  if (!listing) return tables;
  const whole = { ...scoredBySharpe(listing), sample: listing.sample ?? lone.sample };
  return [whole, ...tables.filter((table) => table !== lone && table !== listing)];
}
