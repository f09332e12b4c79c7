import type { Database } from 'sql.js';
import { parsedAs } from '../damage';

export type Query = (sql: string) => Iterable<unknown[]>;

/** Closing the database frees the statements. */
export function queryOf(database: Database): Query {
  return function* rowsOf(sql) {
    const statement = parsedAs('SQLite', () => database.prepare(sql));
    const nextRow = (): unknown[] | undefined => (statement.step() ? statement.get() : undefined);
    for (let row; (row = parsedAs('SQLite', nextRow));) yield row;
  };
}
