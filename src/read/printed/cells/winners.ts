// "Best Sharpe: 0.93" under a table or an Optuna log is that table's winner, and no further trial.
import type { Table } from '../../table/table';
import { sharpesIn } from '../sharpe';
import { amongRounded } from '../sharpe/repeats';
import type { ParsedCell } from './cell';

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

/** Puts in the place of a lone result the table that it is the best of, from its own cell or one above. */
export function withWinnerInItsTable(cell: ParsedCell, above: Table[]): ParsedCell {
  const lone = cell.tables.find(isLoneResult);
  if (!lone) return cell;
  const isLone = amongRounded(sharpesIn([lone]));
  const listsIt = (table: Table): boolean => table.rows > 1 && isLone(bestOf(scoredBySharpe(table)));
  const listing = [...above, ...cell.tables].findLast(listsIt);
  if (!listing) return cell;
  const others = cell.tables.filter((table) => table !== lone && table !== listing);
  const scored = scoredBySharpe(listing);
  if (above.includes(scored)) return { ...cell, tables: others, repeats: listing };
  return { ...cell, tables: [{ ...scored, sample: listing.sample ?? lone.sample }, ...others] };
}
