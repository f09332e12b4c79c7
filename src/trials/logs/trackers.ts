// The tables of search and tracking tools, known by their column names.
import { profileOf } from '../../read/meaning/profile';
import { columnOf, keepRows, labelAt, tableOf, type Column } from '../../read/table/table';
import { all, labels, named, type Recognise } from './log';
import { scoreAmong } from './scores';

/** Home-made logs use the same column names, with numbers or names that recur in every file and so identify nothing. */
function holdsIds({ text }: Column, pattern: RegExp): boolean {
  return Boolean(text?.some((id) => id !== undefined && pattern.test(id)));
}

const MODEL_PARAMETER =
  /learning_rate|\blr\b|_lr\b|depth|estimators|leaves|dropout|batch|epochs|hidden|layers|sample|reg_|min_child|min_samples|optimizer|kernel|gamma|lambda/i;

/** A search over a model's settings alone, with a score between 0 and 1, is as likely about churn as about trading. */
function doubtAboutModel(score: Column | undefined, params: Column[]): string | undefined {
  if (!score || !params.length || !params.every(({ name }) => MODEL_PARAMETER.test(name))) return undefined;
  const { min, max } = profileOf(score.values);
  return min >= 0 && (max <= 1 || score.minimised)
    ? 'It tunes a model, and its unnamed score looks like an accuracy or an error.'
    : undefined;
}

export const optuna: Recognise = (table, columns, reread) => {
  const [[number], [state], [started]] = [/^number$/, /^state$/, /^datetime_start$/].map((pattern) =>
    all(columns, pattern),
  );
  const values = named(columns, /^values?(?:_|$)/);
  if (!number || !(table.tool === 'Optuna' || (values.length && (state || all(columns, /^params_/).length))))
    return undefined;
  const waiting = (row: number): boolean => labels(state)(row) === 'WAITING';
  if (state?.text?.includes('WAITING')) return reread(keepRows(table, 'not yet run', (row) => !waiting(row)));
  const params = all(columns, /^params_/);
  const objective = scoreAmong(values, columns);
  const attribute = scoreAmong(named(columns, /^user_attrs_/), columns);
  const scored = attribute.isSharpe && !objective.isSharpe ? attribute : objective;
  const unnamed = values[0]?.column;
  return {
    table,
    why: 'Optuna trials, failed and pruned ones included',
    ...(scored.score ? scored : { score: unnamed, doubt: doubtAboutModel(unnamed, params) }),
    params,
    run: (row) =>
      started?.times?.[row] ? `optuna ${number.values[row]} ${Math.floor(started.times[row])}` : undefined,
    isPartial: (row) => state !== undefined && !/COMPLETE/i.test(labels(state)(row) ?? ''),
  };
};

export const mlflow: Recognise = (table, columns, reread) => {
  const [[id], [parent], [label], [status]] = [/^run_id$/, /parentrunid$/, /runname$/, /^status$/].map((pattern) =>
    all(columns, pattern),
  );
  const isExport = id && holdsIds(id, /^[\da-f]{32}$/) && all(columns, /^metrics\.|^experiment_id$/).length > 0;
  if (!id || !(table.tool === 'MLflow' || isExport)) return undefined;
  // A run that other runs name as their parent only holds them.
  const parents = new Set(Array.from({ length: table.rows }, (_, row) => labels(parent)(row)));
  const trials = keepRows(table, 'parent runs', (row) => !parents.has(labelAt(id, row)) || !labelAt(id, row));
  if (trials.rows < table.rows) return reread(trials);
  const scored = scoreAmong(named(columns, /^metrics\./));
  return {
    table,
    why: 'MLflow runs, failed and deleted ones included',
    ...(scored.score ? scored : { doubt: 'None of its metrics is a measure of trading.' }),
    params: all(columns, /^params\./),
    label,
    run: labels(id),
    isPartial: (row) => /FAILED|KILLED|RUNNING/.test(labels(status)(row) ?? ''),
  };
};

export const scikitLearn: Recognise = (table, columns) => {
  const means = named(columns, /^mean_test_/);
  if (!means.length) return undefined;
  const scored = scoreAmong(means);
  const profiles = all(columns, /^(?:mean|split\d+)_test_/).map(({ values }) => profileOf(values));
  const doubt =
    profiles.every(({ min, max }) => min >= 0 && max <= 1) || profiles.every(({ max }) => max <= 0)
      ? 'Its unnamed score looks like an accuracy or an error.'
      : undefined;
  return {
    table,
    why: 'candidates of a scikit-learn search',
    ...(scored.score ? scored : { score: means[0].column, doubt }),
    params: all(columns, /^param_/),
  };
};

export const rayTune: Recognise = (table, columns, reread) => {
  const [[id], params] = [all(columns, /^trial_id$/), all(columns, /^config[/.]/)];
  if (!id) return undefined;
  const isUnique = holdsIds(id, /^(?:[\da-f]{5}_\d{5}|[\da-f]{8})$/);
  if (!(isUnique && params.length) && !all(columns, /^training_iteration$/).length) return undefined;
  // A trial's own files have a row for each iteration, of which the last is its result.
  const lastRow = new Map(Array.from({ length: table.rows }, (_, row) => [labelAt(id, row), row]));
  if (lastRow.size < table.rows)
    return reread(keepRows(table, 'earlier iterations', (row) => lastRow.get(labelAt(id, row)) === row));
  const scored = scoreAmong(columns.filter(({ column }) => !params.includes(column)));
  return {
    table,
    why: 'Ray Tune trials',
    ...(scored.score ? scored : { doubt: 'None of its metrics is a measure of trading.' }),
    params,
    label: id,
    run: isUnique ? labels(id) : undefined,
  };
};

/** W&B's export of a chart has a step a row, and columns named "run - metric". */
export const wandbChart: Recognise = (table, columns, reread) => {
  const curves = all(columns, /^.+ - .+(?<!__min|__max)$/).filter(({ name }) => !name.endsWith('_step'));
  if (!curves.length || !all(columns, /__min$/).length) return undefined;
  const metric = curves[0].name.replace(/.* - /, '');
  const runs = curves.filter(({ name }) => name.endsWith(` - ${metric}`));
  const last = runs.map(({ values }) => values.findLast((value) => !Number.isNaN(value)));
  const log = reread(
    tableOf(
      [
        columnOf(
          'name',
          runs.map(({ name }) => name.slice(0, -metric.length - 3)),
        ),
        columnOf(metric, last),
      ],
      { name: table.name },
    ),
  );
  return log && { ...log, why: 'runs in a W&B chart' };
};
