import initSqlJs, { type Database } from 'sql.js/dist/sql-wasm-inline.js';
import { allBytes, type Input } from '../input';
import type { Table } from '../table';
import { mlflowDatabase } from '../tools/mlflow';
import { optunaDatabase } from '../tools/optuna';
import { withCommits } from './sqlite-wal';

export type Query = (sql: string) => Iterable<unknown[]>;

/** Closing the database frees the statement. */
function* rowsOf(database: Database, sql: string): Generator<unknown[]> {
  for (const statement = database.prepare(sql); statement.step();) yield statement.get();
}

/** Reads a copy in memory, so that a running study is never locked. */
export async function read(input: Input): Promise<Table[]> {
  const database = new (await initSqlJs()).Database(withCommits(allBytes(input), input.writeAheadLog?.()));
  try {
    const query: Query = (sql) => rowsOf(database, sql);
    // Only real tables: a view in someone else's file could run for ever.
    const tables = new Set([...query("SELECT name FROM sqlite_master WHERE type = 'table'")].flat());
    const has = (...names: string[]): boolean => names.every((name) => tables.has(name));
    if (has('studies', 'trials', 'trial_values', 'trial_params'))
      return optunaDatabase(query, has('study_system_attributes'));
    return has('experiments', 'runs', 'latest_metrics', 'params', 'tags') ? mlflowDatabase(query) : [];
  } finally {
    database.close();
  }
}
