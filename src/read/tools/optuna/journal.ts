// Optuna's journal: a log of operations, replayed as Optuna replays it. The log also holds operations that
// Optuna turned down, and these take no id.
import { dig, listAt, objectAt, type Json } from '../../formats/json/text';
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

const CREATE_STUDY = 0;
const DELETE_STUDY = 1;
const SET_STUDY_SYSTEM_ATTRIBUTE = 3;
const CREATE_TRIAL = 4;
const SET_PARAMETER = 5;
const SET_STATE_AND_VALUES = 6;
const SET_USER_ATTRIBUTE = 8;

const MINIMISE = 1;
const STATES = ['RUNNING', 'COMPLETE', 'PRUNED', 'FAIL', 'WAITING'];
const FINISHED_STATES = ['COMPLETE', 'PRUNED', 'FAIL'];

/** The id of a study or a trial is its place in its list. */
interface Replay {
  studies: Study[];
  /** The studies that are not deleted, by name. */
  existing: Map<string, Study>;
  /** A finished trial takes no more changes, so its place is emptied. */
  openTrials: (StudyRow | undefined)[];
  parameterOf: ReturnType<typeof parameterReader>;
}

/** Resuming with `load_if_exists=True` logs the creation again, which makes no new study. */
function createStudy({ studies, existing }: Replay, operation: Json): void {
  const study = newStudy(operation.study_name);
  if (existing.has(study.name)) return;
  study.minimised = listAt(operation, 'directions').map((direction) => direction === MINIMISE);
  studies.push(study);
  existing.set(study.name, study);
}

function setStateAndValues({ openTrials }: Replay, id: number, trial: StudyRow, operation: Json): void {
  const state = STATES[Number(operation.state ?? 0)];
  setCell(trial, 'state', state);
  const values = listAt(operation, 'values');
  (values.length ? values : [operation.value]).forEach((value, objective) => setValue(trial, objective, value));
  openTrials[id] = FINISHED_STATES.includes(state) ? undefined : trial;
}

/** A trial that was added or enqueued by the user arrives with its parameters and attributes. */
function createTrial(replay: Replay, study: Study, operation: Json): void {
  const trial = newTrial(study, study.rows, operation.datetime_start);
  const distributions = objectAt(operation, 'distributions');
  for (const [name, stored] of Object.entries(objectAt(operation, 'params')))
    setCell(trial, `params_${name}`, replay.parameterOf(stored, distributions[name]));
  setUserAttributes(trial, objectAt(operation, 'user_attrs'));
  setStateAndValues(replay, replay.openTrials.length, trial, operation);
}

function changeStudy(replay: Replay, operation: Json): void {
  const study = replay.studies[Number(operation.study_id)];
  if (!study || replay.existing.get(study.name) !== study) return;
  if (operation.op_code === DELETE_STUDY) replay.existing.delete(study.name);
  if (operation.op_code === CREATE_TRIAL) createTrial(replay, study, operation);
  if (operation.op_code === SET_STUDY_SYSTEM_ATTRIBUTE && dig(operation, 'system_attr', METRIC_NAMES))
    study.metricNames = listAt(operation, 'system_attr', METRIC_NAMES);
}

function changeTrial(replay: Replay, operation: Json): void {
  const id = Number(operation.trial_id);
  const trial = replay.openTrials[id];
  if (!trial) return;
  if (operation.op_code === SET_STATE_AND_VALUES) setStateAndValues(replay, id, trial, operation);
  if (operation.op_code === SET_USER_ATTRIBUTE) setUserAttributes(trial, objectAt(operation, 'user_attr'));
  if (operation.op_code === SET_PARAMETER) {
    const value = replay.parameterOf(operation.param_value_internal, operation.distribution);
    setCell(trial, `params_${String(operation.param_name)}`, value);
  }
}

/** One table a study. A deleted study is kept, since its trials were still tried. */
export function optunaJournal(operations: Iterable<Json>): Table[] {
  const replay: Replay = { studies: [], existing: new Map(), openTrials: [], parameterOf: parameterReader() };
  for (const operation of operations) {
    if (operation.op_code === CREATE_STUDY) createStudy(replay, operation);
    else if ('study_id' in operation) changeStudy(replay, operation);
    else changeTrial(replay, operation);
  }
  // A name can be used again after a deletion, and then means the study that exists.
  const named = replay.studies.map((study, id) => {
    const isReplaced = replay.studies.findLast(({ name }) => name === study.name) !== study;
    return isReplaced ? { ...study, name: `${study.name} (deleted, id ${id})` } : study;
  });
  return tablesOfStudies(named);
}
