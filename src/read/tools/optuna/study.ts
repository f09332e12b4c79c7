// An Optuna study, collected into the table that `trials_dataframe()` gives.
import { flatten } from '../../formats/json/records';
import { listAt, parseJson, type Json } from '../../formats/json/text';
import type { Cell } from '../../table/cells';
import { columnOf, enforceSize, tableOf, type Column, type Table } from '../../table/table';

/** The system attribute that `set_metric_names()` writes. */
export const METRIC_NAMES = 'study:metric_names';

/** An attribute can be a dictionary with a key for each ticker, which would swamp the table. */
const MOST_COLUMNS_FOR_ATTRIBUTES = 300;

/** Filled column by column, since an object for each of 100,000 trials is slow. */
export interface Study {
  name: string;
  /** These three have an entry for each objective. */
  metricNames: unknown[];
  minimised: boolean[];
  values: Cell[][];
  columns: Map<string, Cell[]>;
  rows: number;
}

export interface StudyRow {
  study: Study;
  row: number;
}

export function newStudy(name: unknown): Study {
  return { name: String(name), metricNames: [], minimised: [], values: [], columns: new Map(), rows: 0 };
}

export function setCell({ study: { columns }, row }: StudyRow, name: string, cell: Cell): void {
  const cells = columns.get(name) ?? [];
  if (!cells.length) columns.set(name, cells);
  cells[row] = cell;
}

export function newTrial(study: Study, number: unknown, started: unknown): StudyRow {
  const trial = { study, row: study.rows++ };
  setCell(trial, 'number', number);
  setCell(trial, 'datetime_start', started);
  return trial;
}

export function setValue({ study, row }: StudyRow, objective: number, value: Cell): void {
  (study.values[objective] ??= [])[row] = value;
}

/** `{ metrics: { sharpe: 1.2 } }` fills the column `user_attrs_metrics.sharpe`. */
export function setUserAttributes(trial: StudyRow, attributes: Json): void {
  const { columns } = trial.study;
  for (const [key, cell] of Object.entries(flatten(attributes))) {
    const name = `user_attrs_${key}`;
    if (columns.size < MOST_COLUMNS_FOR_ATTRIBUTES || columns.has(name)) setCell(trial, name, cell);
  }
}

/** A categorical parameter is stored as its place among the choices that its distribution lists. */
export function parameterReader(): (stored: unknown, distribution: unknown) => unknown {
  const choices = new Map<string, unknown[]>();
  return (stored, distribution) => {
    if (typeof distribution !== 'string' || !distribution.includes('Categorical')) return stored;
    if (!choices.has(distribution)) choices.set(distribution, listAt(parseJson(distribution), 'attributes', 'choices'));
    return choices.get(distribution)?.[Number(stored)] ?? stored;
  };
}

function tableOfStudy({ name, metricNames, minimised, values, columns, rows }: Study): Table {
  enforceSize(rows, columns.size);
  const padded = (heading: string, cells: Cell[]): Column => columnOf(heading, Object.assign(cells, { length: rows }));
  const objectives = Object.entries(values).map(([place, cells]): Column => {
    const objective = Number(place);
    const metric = metricNames[objective] || objective;
    const column = padded(metric ? `values_${String(metric)}` : 'value', cells);
    return minimised[objective] ? { ...column, minimised: true } : column;
  });
  const [number, ...others] = Array.from(columns, ([heading, cells]) => padded(heading, cells));
  return tableOf([number, ...objectives, ...others], { name, tool: 'Optuna' });
}

export function tablesOfStudies(studies: Iterable<Study>): Table[] {
  return [...studies].filter(({ rows }) => rows).map(tableOfStudy);
}
