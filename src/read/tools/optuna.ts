// Optuna's stores and log lines, as the table that `trials_dataframe()` gives: one table a study.
import { dig, isObject, listAt, parseJson, type Json } from '../formats/json/text';
import type { Query } from '../formats/sqlite';
import type { Cell } from '../table/cells';
import { columnOf, enforceSize, tableOf, tableOfRecords, type Table } from '../table/table';

const STATES = ['RUNNING', 'COMPLETE', 'PRUNED', 'FAIL', 'WAITING'];
const METRIC_NAMES = 'study:metric_names';

/** Filled column by column, since an object for each of 100,000 trials is slow. */
interface Study {
  name: string;
  metrics: unknown[];
  rows: number;
  columns: Map<string, Cell[]>;
}

interface StudyRow {
  study: Study;
  row: number;
}

function newStudy(name: unknown): Study {
  return { name: String(name), metrics: [], rows: 0, columns: new Map() };
}

function set({ study: { columns }, row }: StudyRow, name: string, cell: Cell): void {
  const cells = columns.get(name) ?? [];
  if (!cells.length) columns.set(name, cells);
  cells[row] = cell;
}

function newTrial(study: Study, number: unknown, started: unknown): StudyRow {
  const trial = { study, row: study.rows++ };
  set(trial, 'number', number);
  set(trial, 'datetime_start', started);
  return trial;
}

function setValue(trial: StudyRow, objective: number, value: Cell): void {
  const metric = trial.study.metrics[objective] || objective;
  set(trial, metric ? `values_${String(metric)}` : 'value', value);
}

function tablesOf(studies: Iterable<Study>): Table[] {
  return [...studies]
    .filter(({ rows }) => rows)
    .map(({ name, rows, columns }) => {
      enforceSize(rows, columns.size);
      const filled = Array.from(columns, ([heading, cells]) =>
        columnOf(heading, Object.assign(cells, { length: rows })),
      );
      return tableOf(filled, { name, tool: 'Optuna' });
    });
}

/** A categorical parameter is stored as its place among the choices. */
function paramReader(): (stored: unknown, distribution: unknown) => unknown {
  const choices = new Map<unknown, unknown[]>();
  return (stored, distribution) => {
    if (typeof distribution !== 'string' || !distribution.includes('Categorical')) return stored;
    if (!choices.has(distribution)) choices.set(distribution, listAt(parseJson(distribution), 'attributes', 'choices'));
    return choices.get(distribution)?.[Number(stored)] ?? stored;
  };
}

export function optunaDatabase(query: Query, hasAttributes: boolean): Table[] {
  const studies = new Map<unknown, Study>();
  for (const [id, name] of query('SELECT study_id, study_name FROM studies')) studies.set(id, newStudy(name));
  const metrics = `SELECT study_id, value_json FROM study_system_attributes WHERE key = '${METRIC_NAMES}'`;
  for (const [id, names] of hasAttributes ? query(metrics) : [])
    studies.get(id)?.metrics.push(...[parseJson(String(names))].flat());
  const trials: (StudyRow | undefined)[] = [];
  for (const [id, owner, number, state, started] of query(
    'SELECT trial_id, study_id, number, state, datetime_start FROM trials ORDER BY trial_id',
  )) {
    const study = studies.get(owner);
    if (study) set((trials[Number(id)] = newTrial(study, number, started)), 'state', state);
  }
  for (const [id, objective, value] of query('SELECT trial_id, objective, value FROM trial_values')) {
    const trial = trials[Number(id)];
    if (trial) setValue(trial, Number(objective), value);
  }
  const paramOf = paramReader();
  // Copying text out of SQLite is slow, so a distribution is asked for only where it lists choices.
  for (const [id, name, stored, distribution] of query(
    `SELECT trial_id, 'params_' || param_name, param_value,
       CASE WHEN distribution_json LIKE '{"name": "Categorical%' THEN distribution_json END
     FROM trial_params`,
  )) {
    const trial = trials[Number(id)];
    if (trial) set(trial, String(name), paramOf(stored, distribution));
  }
  return tablesOf(studies.values());
}

/** A deleted study stays in the journal, and its trials were still tried. */
export function optunaJournal(operations: Iterable<Json>): Table[] {
  const studies: Study[] = [];
  const trials: StudyRow[] = [];
  const paramOf = paramReader();
  const finish = (trial: StudyRow, operation: Json): void => {
    set(trial, 'state', STATES[Number(operation.state ?? 0)]);
    const values = listAt(operation, 'values');
    (values.length ? values : [operation.value]).forEach((value, objective) => setValue(trial, objective, value));
  };
  for (const operation of operations) {
    const [study, trial] = [studies[Number(operation.study_id)], trials[Number(operation.trial_id)]];
    if (operation.op_code === 0) studies.push(newStudy(operation.study_name));
    else if (operation.op_code === 3 && study && dig(operation, 'system_attr', METRIC_NAMES))
      study.metrics = listAt(operation, 'system_attr', METRIC_NAMES);
    else if (operation.op_code === 4 && study) {
      const created = newTrial(study, study.rows, operation.datetime_start);
      for (const [name, stored] of Object.entries(isObject(operation.params) ? operation.params : {}))
        set(created, `params_${name}`, paramOf(stored, dig(operation, 'distributions', name)));
      finish(created, operation);
      trials.push(created);
    } else if (operation.op_code === 5 && trial) {
      const name = `params_${String(operation.param_name)}`;
      set(trial, name, paramOf(operation.param_value_internal, operation.distribution));
    } else if (operation.op_code === 6 && trial) finish(trial, operation);
  }
  return tablesOf(studies);
}

/** The lines that Optuna prints while a study runs. */
export function optunaLog(text: string): Table[] {
  const trials = Array.from(
    text.matchAll(
      /\bTrial (\d+) (finished|pruned|failed)(?: with values?: \[?([^\s,\]]+))?(?:[^\n{]{0,200}parameters: \{([^\n}]*)\})?/g,
    ),
    ([, number, outcome, value, params = '']): Json => ({
      number,
      value,
      state: { finished: 'COMPLETE', pruned: 'PRUNED' }[outcome] ?? 'FAIL',
      ...Object.fromEntries(
        Array.from(params.matchAll(/'([^']+)': '?([^,']*)/g), ([, name, cell]) => [`params_${name}`, cell]),
      ),
    }),
  );
  // A failure is logged twice: once with its parameters, once with its value.
  const once = trials.filter((trial, index) => trial.state !== 'FAIL' || trial.number !== trials[index - 1]?.number);
  return once.length ? [tableOfRecords(once, { name: 'Optuna log', tool: 'Optuna' })] : [];
}
