// MLflow's stores, as the table that `search_runs()` gives, with deleted runs kept.
import type { Json } from '../formats/json/text';
import type { Query } from '../formats/sqlite/query';
import { tableOfRecords, type Table } from '../table/table';

export const MLFLOW_TAGS = ['mlflow.parentRunId', 'mlflow.runName'];

export function mlflowDatabase(query: Query): Table[] {
  const runs = new Map<unknown, Json>(
    Array.from(
      query('SELECT run_uuid, experiment_id, status FROM runs ORDER BY start_time, run_uuid'),
      ([run_id, experiment_id, status]) => [run_id, { run_id, experiment_id, status }],
    ),
  );
  const fill = (prefix: string, sql: string): void => {
    for (const [id, key, value] of query(sql))
      Object.assign(runs.get(id) ?? {}, { [`${prefix}.${String(key)}`]: value });
  };
  fill('metrics', 'SELECT run_uuid, key, value FROM latest_metrics WHERE NOT is_nan');
  fill('params', 'SELECT run_uuid, key, value FROM params');
  fill('tags', `SELECT run_uuid, key, value FROM tags WHERE key IN ('${MLFLOW_TAGS.join("', '")}')`);
  return [...query('SELECT experiment_id, name FROM experiments')]
    .map(([id, name]) =>
      tableOfRecords(
        [...runs.values()].filter((run) => run.experiment_id === id),
        { name: String(name), tool: 'MLflow' },
      ),
    )
    .filter(({ rows }) => rows);
}

/** A metric file's lines are "time value step". The latest has the greatest step, then the greatest time. */
function latestValue(text: string): number | undefined {
  const points = text.trim().split('\n').map(pointOfLine);
  const { value } = points.reduce((latest, point) => {
    const lead = point.step - latest.step || point.time - latest.time;
    return lead >= 0 ? point : latest;
  });
  return value;
}

function pointOfLine(line: string): { time: number; value?: number; step: number } {
  const [time, value, step = 0] = line.trim().split(' ').map(Number);
  return { time, value, step };
}

/** One run of the file store, from the text of its files by their paths inside the run's folder. */
export function mlflowRun(id: string, files: Map<string, string>): Json {
  const status = /^status: (\d)/m.exec(files.get('meta.yaml') ?? '')?.[1];
  const run: Json = {
    run_id: id,
    status: ['RUNNING', 'SCHEDULED', 'FINISHED', 'FAILED', 'KILLED'][Number(status) - 1],
  };
  for (const [path, text] of files) {
    if (path !== 'meta.yaml') run[path.replace('/', '.')] = path.startsWith('metrics/') ? latestValue(text) : text;
  }
  return run;
}
