import initSqlJs from 'sql.js/dist/sql-wasm-inline.js';
import { allBytes, type Input } from '../input';
import type { Table } from '../table';
import { mlflowDatabase } from '../tools/mlflow';
import { optunaDatabase } from '../tools/optuna';

export type Query = (sql: string, values?: string[]) => unknown[][];

/** Reads a copy in memory, so that a running study is never locked. */
export async function read(input: Input): Promise<Table[]> {
  const database = new (await initSqlJs()).Database(allBytes(input));
  try {
    const query: Query = (sql, values) => database.exec(sql, values)[0]?.values ?? [];
    // Only real tables: a view in someone else's file could run for ever.
    const tables = new Set(query("SELECT name FROM sqlite_master WHERE type = 'table'").flat());
    const has = (...names: string[]): boolean => names.every((name) => tables.has(name));
    if (has('studies', 'trials', 'trial_values', 'trial_params'))
      return optunaDatabase(query, has('study_system_attributes'));
    return has('experiments', 'runs', 'latest_metrics', 'params', 'tags') ? mlflowDatabase(query) : [];
  } finally {
    database.close();
  }
}
