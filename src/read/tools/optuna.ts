// Optuna's stores and log lines, as the table that `trials_dataframe()` gives: one table a study.
import type { Query } from '../formats/sqlite';
import { dig, isObject, listAt, parseJson, type Json } from '../json-text';
import { tableOfRecords, type Table } from '../table';

const STATES = ['RUNNING', 'COMPLETE', 'PRUNED', 'FAIL', 'WAITING'];
const METRIC_NAMES = 'study:metric_names';

interface Study {
  name: string;
  metrics: unknown[];
  trials: Json[];
}

function tablesOf(studies: Iterable<Study>): Table[] {
  return [...studies]
    .filter(({ trials }) => trials.length)
    .map(({ name, trials }) => tableOfRecords(trials, { name, tool: 'Optuna' }));
}

function valueName({ metrics }: Study, objective: number): string {
  return metrics[objective] ? `values_${String(metrics[objective])}` : objective ? `values_${objective}` : 'value';
}

/** A categorical parameter is stored as its place among the choices. */
function paramReader(): (stored: unknown, distribution: unknown) => unknown {
  const choices = new Map<unknown, unknown[]>();
  return (stored, distribution) => {
    if (!choices.has(distribution))
      choices.set(distribution, listAt(parseJson(String(distribution)), 'attributes', 'choices'));
    return choices.get(distribution)?.[Number(stored)] ?? stored;
  };
}

export function optunaDatabase(query: Query, hasAttributes: boolean): Table[] {
  const metrics = new Map(
    (hasAttributes
      ? query(`SELECT study_id, value_json FROM study_system_attributes WHERE key = '${METRIC_NAMES}'`)
      : []
    ).map(([study, names]) => [study, [parseJson(String(names))].flat()]),
  );
  const studies = new Map<unknown, Study>(
    query('SELECT study_id, study_name FROM studies').map(([id, name]) => [
      id,
      { name: String(name), metrics: metrics.get(id) ?? [], trials: [] },
    ]),
  );
  const trials = new Map<unknown, [Json, Study]>();
  for (const [id, owner, number, state, datetime_start] of query(
    'SELECT trial_id, study_id, number, state, datetime_start FROM trials ORDER BY trial_id',
  )) {
    const [trial, study] = [{ number, state, datetime_start }, studies.get(owner)];
    if (!study) continue;
    study.trials.push(trial);
    trials.set(id, [trial, study]);
  }
  for (const [id, objective, value] of query('SELECT trial_id, objective, value FROM trial_values')) {
    const [trial, study] = trials.get(id) ?? [];
    if (trial && study) trial[valueName(study, Number(objective))] = value;
  }
  const paramOf = paramReader();
  // A query a parameter, since copying its name and its distribution out of SQLite for every trial takes most of the time.
  for (const [name, categorical] of query(
    'SELECT param_name, max(distribution_json LIKE \'{"name": "Categorical%\') FROM trial_params GROUP BY param_name',
  )) {
    const key = `params_${String(name)}`;
    const rows = query(
      `SELECT trial_id, param_value ${categorical ? ', distribution_json' : ''} FROM trial_params WHERE param_name = ?`,
      [String(name)],
    );
    for (const [id, stored, distribution] of rows) {
      const trial = trials.get(id)?.[0];
      if (trial) trial[key] = categorical ? paramOf(stored, distribution) : stored;
    }
  }
  return tablesOf(studies.values());
}

/** A deleted study stays in the journal, and its trials were still tried. */
export function optunaJournal(operations: Iterable<Json>): Table[] {
  const studies: Study[] = [];
  const trials: [Json, Study][] = [];
  const paramOf = paramReader();
  const finish = (trial: Json, study: Study, operation: Json): void => {
    trial.state = STATES[Number(operation.state ?? 0)];
    const values = listAt(operation, 'values');
    (values.length ? values : [operation.value]).forEach(
      (value, objective) => (trial[valueName(study, objective)] = value),
    );
  };
  for (const operation of operations) {
    const study = studies[Number(operation.study_id)];
    const [trial, owner] = trials[Number(operation.trial_id)] ?? [];
    if (operation.op_code === 0) studies.push({ name: String(operation.study_name), metrics: [], trials: [] });
    else if (operation.op_code === 3 && study && dig(operation, 'system_attr', METRIC_NAMES))
      study.metrics = listAt(operation, 'system_attr', METRIC_NAMES);
    else if (operation.op_code === 4 && study) {
      const created: Json = { number: study.trials.length, datetime_start: operation.datetime_start };
      for (const [name, stored] of Object.entries(isObject(operation.params) ? operation.params : {})) {
        created[`params_${name}`] = paramOf(stored, dig(operation, 'distributions', name) ?? null);
      }
      finish(created, study, operation);
      study.trials.push(created);
      trials.push([created, study]);
    } else if (operation.op_code === 5 && trial) {
      trial[`params_${String(operation.param_name)}`] = paramOf(operation.param_value_internal, operation.distribution);
    } else if (operation.op_code === 6 && trial) finish(trial, owner, operation);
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
  return tablesOf([{ name: 'Optuna log', metrics: [], trials: once }]);
}
