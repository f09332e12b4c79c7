import initSqlJs, { type Database } from 'sql.js/dist/sql-wasm-inline.js';
import { allBytes, type Input } from '../../input';
import { isSharpeName, wordsOf } from '../../meaning/vocabulary';
import { columnOf, enforceSize, tableOf, type Table } from '../../table/table';
import { mlflowDatabase } from '../../tools/mlflow';
import { optunaDatabase } from '../../tools/optuna';
import { withCommits } from './write-ahead-log';

export type Query = (sql: string) => Iterable<unknown[]>;

/** Closing the database frees the statement. */
function* rowsOf(database: Database, sql: string): Generator<unknown[]> {
  for (const statement = database.prepare(sql); statement.step();) yield statement.get();
}

/** Of a user's own database, only the tables with a Sharpe ratio: the others are mostly prices, and large. */
function resultTables(query: Query, name: string): Table[] {
  const identifier = (text: string): string => `"${text.replaceAll('"', '""')}"`;
  const quoted = identifier(name);
  const fields = [...query(`PRAGMA table_info(${quoted})`)].map(([, field]) => String(field));
  if (!fields.some((field) => isSharpeName(wordsOf(field)))) return [];
  const [[count]] = query(`SELECT count(*) FROM ${quoted}`);
  enforceSize(Number(count), fields.length);
  const rows = [...query(`SELECT ${fields.map(identifier).join()} FROM ${quoted}`)];
  return [
    tableOf(
      fields.map((field, at) =>
        columnOf(
          field,
          rows.map((row) => row[at]),
        ),
      ),
      { name },
    ),
  ];
}

/** Reads a copy in memory, so that a running study is never locked. */
export async function read(input: Input): Promise<Table[]> {
  const database = new (await initSqlJs()).Database(withCommits(allBytes(input), input.writeAheadLog?.()));
  try {
    const query: Query = (sql) => rowsOf(database, sql);
    // Only real tables: a view in someone else's file could run for ever.
    const tables = new Set([...query("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")].flat());
    const has = (...names: string[]): boolean => names.every((name) => tables.has(name));
    if (has('studies', 'trials', 'trial_values', 'trial_params'))
      return optunaDatabase(query, has('study_system_attributes'));
    if (has('experiments', 'runs', 'latest_metrics', 'params', 'tags')) return mlflowDatabase(query);
    return [...tables].flatMap((name) => resultTables(query, String(name)));
  } finally {
    database.close();
  }
}
