// Scalers, models and splits, after scikit-learn's conventions.
import { exactly, minus, symbol, type Linear } from '../evaluator/linear';
import type { Run } from '../evaluator/run';
import {
  argument,
  asData,
  dataOf,
  is,
  listOf,
  mapTiming,
  timingOf,
  unknown,
  type Arguments,
  type Data,
  type Made,
  type Value,
} from '../evaluator/values';
import { words } from '../evaluator/words';
import type { Place } from '../syntax/tree';
import { leakOf, peeksAfter, report, splitLeak, startTogether, tainted } from '../timing/earnings';
import { keywordFix, TIME_SERIES_SPLIT } from '../timing/fixes';
import { againstWholeSample, statisticOf, timeless, withRows } from '../timing/rows';
import {
  aligned,
  combined,
  decided,
  derived,
  newestOf,
  outlasts,
  pooled,
  reachesEnd,
  TIMELESS,
  unaligned,
  type Leak,
  type Peek,
  type Rows,
  type Timing,
} from '../timing/timing';
import { excuse } from '../timing/uses';
import { asArray } from './attributes';

const LEARNS_FROM_ROWS =
  /Scaler$|^(?:PCA|KernelPCA|FastICA|QuantileTransformer|PowerTransformer|KBinsDiscretizer|SelectKBest|RFE|SimpleImputer|KNNImputer)$/;
const MIXES_TIMES = words(
  'KFold StratifiedKFold RepeatedKFold RepeatedStratifiedKFold ShuffleSplit StratifiedShuffleSplit',
);
const CROSS_VALIDATES = words('cross_val_score cross_val_predict cross_validate');
const SEARCHES = words('GridSearchCV RandomizedSearchCV HalvingGridSearchCV BayesSearchCV');
const REGRESSIONS = words('OLS WLS GLS Logit RLM');
const PREDICTS = words('predict predict_proba decision_function predict_classes');
const METRICS = /_score$|_error$|^(?:classification_report|confusion_matrix|log_loss)$/;
const DEFAULT_FOLDS = 5;

function isTimeSeries(values: (Value | undefined)[]): boolean {
  return values.some((value) => timingOf(value).temporal && !timingOf(value).cursor);
}

/** Two parts of the rows, the first of them earlier. */
function splitRows(value: Value, boundary: Linear, leak: Leak | undefined): Data[] {
  const part = (isFirst: boolean): Data =>
    mapTiming(asData(value), (timing) => {
      if (!timing.rows || timing.cursor) return timing;
      const rows = {
        table: timing.rows.table,
        from: isFirst ? timing.rows.from : boundary,
        to: isFirst ? boundary : timing.rows.to,
      };
      return leak ? tainted(withRows(timing, rows), leak) : withRows(timing, rows);
    });
  return [part(true), part(false)];
}

function trainTestSplit(run: Run, args: Arguments): Value {
  const shuffles = (args.named.get('shuffle') ?? true) === true && !args.hidden;
  const fix = args.named.has('stratify') ? undefined : keywordFix('Keep the rows in order', args, 'shuffle', 'False');
  const leak = shuffles && isTimeSeries(args.positional) ? splitLeak(args.at, fix) : undefined;
  if (leak) report(run, leak);
  excuse(run, timingOf(args.positional[1]).peeks);
  const boundary = symbol();
  return listOf(args.positional.flatMap((value) => splitRows(value, boundary, leak)));
}

function foldsLeak({ args }: Made): Leak {
  const folds = argument(args, 0, 'n_splits');
  const text = `TimeSeriesSplit(n_splits=${typeof folds === 'number' ? folds : DEFAULT_FOLDS})`;
  return splitLeak(args.at, { title: 'Use TimeSeriesSplit', edits: [{ at: args.at, text }], needs: TIME_SERIES_SPLIT });
}

/** The leak in a `cv` argument. A number, or none, means plain K-fold. */
function crossValidationLeak(args: Arguments): Leak | undefined {
  const folds = args.named.get('cv') ?? null;
  if (is(folds, 'data') && folds.made && MIXES_TIMES.has(folds.made.className)) return foldsLeak(folds.made);
  if ((folds !== null && typeof folds !== 'number') || args.hidden || args.positional.length > 3) return undefined;
  const fix = keywordFix('Use TimeSeriesSplit', args, 'cv', `TimeSeriesSplit(n_splits=${folds ?? DEFAULT_FOLDS})`);
  return splitLeak(args.at, fix && { ...fix, needs: TIME_SERIES_SPLIT });
}

function folds(run: Run, made: Made, args: Arguments): Value {
  const [features] = args.positional;
  const leak = MIXES_TIMES.has(made.className) && isTimeSeries(args.positional) ? foldsLeak(made) : undefined;
  if (leak) report(run, leak);
  const { rows } = timingOf(features);
  const boundary = symbol();
  const positions = (from: Linear, to: Linear): Data => {
    const timing = { ...TIMELESS, rows: rows && { table: rows.table, from, to } };
    return { ...dataOf(leak ? tainted(timing, leak) : timing), calendar: 'dates' };
  };
  return {
    type: 'list',
    element: listOf([positions(rows?.from ?? exactly(0), boundary), positions(boundary, symbol())]),
  };
}

/** Reports what a model's features know too early, and gives their timing with that leak in it. */
function checkedFeatures(run: Run, features: Value | undefined, labels: Value | undefined, at: Place): Timing {
  const timing = timingOf(features);
  excuse(run, timingOf(labels).peeks);
  if (timing.temporal) run.notes.backtests = true;
  const now = run.cursors.find(({ name }) => name === timing.cursor) ? Infinity : 0;
  const isLabel = ({ at: origin }: Peek): boolean => timingOf(labels).peeks.some((peek) => peek.at === origin);
  // An array whose columns are not told apart may hold the label, to be cut off later.
  // Windows are often counted from their start, as in `x[i : i + n]` with the label `x[i + n]`.
  const isBeforeLabel = ({ kind }: Peek): boolean =>
    kind === 'later-row' && newestOf(timing) !== newestOf(timingOf(labels));
  const ahead = peeksAfter(timing, now)
    .filter((peek) => !isBeforeLabel(peek))
    .filter((peek) => !peek.sample && !(isLabel(peek) && !asData(features).columns?.size));
  const early = timing.peeks.filter(
    ({ sample, split }) =>
      sample && split && reachesEnd(sample) && timing.temporal && sample.table === timing.rows?.table,
  );
  const leaks = [ahead, early].filter(({ length }) => length).map((peeks) => leakOf(peeks, 'features', at));
  for (const leak of leaks) report(run, leak);
  return leaks.reduce(tainted, timing);
}

function learnt(run: Run, timing: Timing, kind: Peek['kind'], at: Place): Timing {
  const known = statisticOf(run, { ...timing, covers: undefined }, at, kind);
  return { ...known, stance: undefined, mixed: undefined };
}

function fit(run: Run, made: Made, args: Arguments): void {
  const isRegression = REGRESSIONS.has(made.className);
  const [labels, features] = isRegression
    ? made.args.positional
    : [argument(args, 1, 'y'), argument(args, 0, 'X') ?? args.named.get('x')];
  if (run.counting) return;
  if (LEARNS_FROM_ROWS.test(made.className)) {
    made.fitted = learnt(run, timingOf(features), 'fit-before-split', args.at);
    return;
  }
  // A regression of one series on another is a hedge ratio or a beta, which has no features.
  const given =
    isRegression || labels === undefined ? timingOf(features) : checkedFeatures(run, features, labels, args.at);
  const leak =
    SEARCHES.has(made.className) && isTimeSeries([features, labels]) ? crossValidationLeak(made.args) : undefined;
  if (leak) report(run, leak);
  const sample = given.cursor ? combined([given, timingOf(labels)]) : given;
  made.fitted = learnt(run, sample, isRegression ? 'whole-sample' : 'scored-on-training', args.at);
}

function withLearnt(timing: Timing, made: Made): Timing {
  const known = made.fitted ?? TIMELESS;
  // What the training rows knew is the model's, and is judged by the rows that it was fitted to.
  const isSeen = (sample: Rows): boolean => outlasts(sample, timing.rows) || startTogether(sample, timing.rows);
  const peeks = known.peeks.filter(({ sample }, index) => !sample || (index === 0 && isSeen(sample)));
  return { ...pooled(...aligned(timing, { ...known, peeks })), positional: true };
}

function scored(run: Run, predictions: Timing, at: Place): void {
  const { rows } = predictions;
  const seen = predictions.peeks.filter(({ kind, sample }) => {
    const isHeldOut = sample && rows && linearDiffers(rows.from, sample.from);
    return kind === 'scored-on-training' && isHeldOut && outlasts(sample, rows) && reachesEnd(sample);
  });
  if (seen.length && predictions.temporal) report(run, leakOf(seen, 'score', at));
}

function linearDiffers(first: Linear, second: Linear): boolean {
  const { offset, terms } = minus(first, second);
  return offset > DEFAULT_FOLDS || Object.values(terms).some((weight) => weight > 0);
}

function predicted(made: Made, features: Value | undefined): Timing {
  const timing = timingOf(features);
  const usable = asData(features).columns?.size || !timing.mixed ? timing : unaligned(timing);
  return {
    ...decided(withLearnt(derived(usable), made)),
    judgesReturn: undefined,
    mixed: undefined,
    stance: 'decided',
  };
}

export function modelMethod(run: Run, model: Data, made: Made, name: string, args: Arguments): Value | undefined {
  const features = argument(args, 0, 'X');
  if (name === 'split') return folds(run, made, args);
  if (name.startsWith('fit')) fit(run, made, args);
  if (name === 'fit') return model;
  if (PREDICTS.has(name) || name === 'fit_predict') return dataOf(predicted(made, features));
  if (name === 'score' || name === 'evaluate') scored(run, predicted(made, features), args.at);
  if (name === 'inverse_transform') return dataOf({ ...unaligned(timingOf(features)), peeks: [] });
  if (name !== 'transform' && name !== 'fit_transform') return undefined;
  const learns = LEARNS_FROM_ROWS.test(made.className);
  const data = /Scaler$|Imputer$/.test(made.className) ? asData(features) : dataOf(timingOf(features));
  return mapTiming(asArray(data), (timing) => (learns ? withLearnt(derived(timing), made) : derived(timing)));
}

export function modelFunction(run: Run, name: string, args: Arguments): Value | undefined {
  if (name === 'train_test_split') return trainTestSplit(run, args);
  if (name === 'scale' || name === 'minmax_scale')
    return mapTiming(asArray(asData(args.positional[0])), (timing) => againstWholeSample(run, timing, args.at));
  if (METRICS.test(name) && !CROSS_VALIDATES.has(name)) scored(run, timingOf(args.positional[1]), args.at);
  if (!CROSS_VALIDATES.has(name)) return undefined;
  const [features, labels] = [argument(args, 1, 'X'), argument(args, 2, 'y')];
  const [training] = splitRows(features ?? null, symbol(), undefined);
  const timing = checkedFeatures(run, training, labels, args.at);
  const found = isTimeSeries([features, labels]) ? crossValidationLeak(args) : undefined;
  // `cross_val_predict` takes only splits that test every row, which TimeSeriesSplit does not.
  const leak = found && name === 'cross_val_predict' ? { ...found, fixes: [] } : found;
  if (leak) report(run, leak);
  return dataOf(leak ? tainted(timeless(timing), leak) : timeless(timing));
}

export function made(className: string, args: Arguments): Data {
  const suspicions = timingOf(listOf([...args.positional, ...args.named.values()])).suspicions;
  const object = unknown();
  return { ...object, timing: { ...object.timing, suspicions }, made: { className, args } };
}
