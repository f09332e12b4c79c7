// Optuna's SQLite store: one table a study.
import { parseJson } from '../../formats/json/text';
import type { Query } from '../../formats/sqlite/query';
import type { Table } from '../../table/table';
import {
  METRIC_NAMES,
  newStudy,
  newTrial,
  parameterReader,
  setCell,
  setUserAttributes,
  setValue,
  tablesOfStudies,
  type Study,
  type StudyRow,
} from './study';

/** A longer attribute is a whole series or a model, not a figure. */
const LONGEST_ATTRIBUTE = 10_000;

const STUDIES = 'SELECT study_id, study_name FROM studies';
const NAMED_METRICS = `SELECT study_id, value_json FROM study_system_attributes WHERE key = '${METRIC_NAMES}'`;
const MINIMISED = "SELECT study_id, objective FROM study_directions WHERE direction = 'MINIMIZE'";
const TRIALS = 'SELECT trial_id, study_id, number, state, datetime_start FROM trials ORDER BY trial_id';
const VALUES = 'SELECT trial_id, objective, value FROM trial_values';
// Copying text out of SQLite is slow, so a distribution is asked for only where it lists choices.
const PARAMETERS = `SELECT trial_id, 'params_' || param_name, param_value,
  CASE WHEN distribution_json LIKE '{"name": "Categorical%' THEN distribution_json END FROM trial_params`;
const ATTRIBUTES = `SELECT trial_id, key, value_json FROM trial_user_attributes
  WHERE length(value_json) <= ${LONGEST_ATTRIBUTE}`;

function readStudies(query: Query, tables: Set<string>): Map<unknown, Study> {
  const studies = new Map<unknown, Study>();
  for (const [id, name] of query(STUDIES)) studies.set(id, newStudy(name));
  for (const [id, names] of tables.has('study_system_attributes') ? query(NAMED_METRICS) : []) {
    const study = studies.get(id);
    if (study) study.metricNames = [parseJson(String(names))].flat();
  }
  for (const [id, objective] of tables.has('study_directions') ? query(MINIMISED) : []) {
    const study = studies.get(id);
    if (study) study.minimised[Number(objective)] = true;
  }
  return studies;
}

/** `tables` names the tables that the database has. */
export function optunaDatabase(query: Query, tables: Set<string>): Table[] {
  const studies = readStudies(query, tables);
  const trials: (StudyRow | undefined)[] = [];
  for (const [id, studyId, number, state, started] of query(TRIALS)) {
    const study = studies.get(studyId);
    if (!study) continue;
    const trial = newTrial(study, number, started);
    setCell(trial, 'state', state);
    trials[Number(id)] = trial;
  }
  const forEachRow = (sql: string, take: (trial: StudyRow, row: unknown[]) => void): void => {
    for (const row of query(sql)) {
      const trial = trials[Number(row[0])];
      if (trial) take(trial, row);
    }
  };
  const parameterOf = parameterReader();
  forEachRow(VALUES, (trial, [, objective, value]) => setValue(trial, Number(objective), value));
  forEachRow(PARAMETERS, (trial, [, name, stored, distribution]) =>
    setCell(trial, String(name), parameterOf(stored, distribution)),
  );
  if (tables.has('trial_user_attributes')) {
    forEachRow(ATTRIBUTES, (trial, [, key, json]) =>
      setUserAttributes(trial, { [String(key)]: parseJson(String(json), 'A user attribute') }),
    );
  }
  return tablesOfStudies(studies.values());
}
