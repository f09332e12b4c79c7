import initSqlJs from 'sql.js/dist/sql-wasm-inline.js';
import { allBytes, type Input } from '../../input';
import { isSharpeName, wordsOf } from '../../meaning/vocabulary';
import { enforceSize, tableOfRows, type Table } from '../../table/table';
import { mlflowDatabase } from '../../tools/mlflow';
import { optunaDatabase } from '../../tools/optuna/database';
import { parsedAs } from '../damage';
import { queryOf, type Query } from './query';
import { withCommits } from './write-ahead-log';

// Views and virtual tables are left out: in someone else's file they could run for ever.
const STORED_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0";
const OPTUNA_TABLES = ['studies', 'trials', 'trial_values', 'trial_params'];
const MLFLOW_TABLES = ['experiments', 'runs', 'latest_metrics', 'params', 'tags'];

const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Of a user's own database, only the tables with a Sharpe ratio: the others are mostly prices, and large. */
function resultTables(query: Query, name: string): Table[] {
  const table = identifier(name);
  const fields = Array.from(query(`PRAGMA table_info(${table})`), ([, field]) => String(field));
  if (!fields.some((field) => isSharpeName(wordsOf(field)))) return [];
  const [[count]] = query(`SELECT count(*) FROM ${table}`);
  enforceSize(Number(count), fields.length);
  const rows = [...query(`SELECT ${fields.map(identifier).join()} FROM ${table}`)];
  return [tableOfRows(fields, rows, { name })];
}

/** Reads a copy in memory, so that a running study is never locked. */
export async function read(input: Input): Promise<Table[]> {
  const { Database } = await initSqlJs();
  const bytes = withCommits(allBytes(input), input.writeAheadLog?.());
  const database = parsedAs('SQLite', () => new Database(bytes));
  try {
    const query = queryOf(database);
    const tables = new Set(Array.from(query(STORED_TABLES), ([name]) => String(name)));
    if (OPTUNA_TABLES.every((name) => tables.has(name))) return optunaDatabase(query, tables);
    if (MLFLOW_TABLES.every((name) => tables.has(name))) return mlflowDatabase(query);
    return [...tables].flatMap((name) => resultTables(query, name));
  } finally {
    database.close();
  }
}
