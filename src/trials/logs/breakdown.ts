// One rule's rows by year, fold, sample or cost level break one trial down. They are not as many trials.
import { append } from '../../core/grouping';
import { roundingOf } from '../../read/meaning/series';
import { isBreakdownName, isWindowName, nameOf, sampleNamedIn, says, wordsOf } from '../../read/meaning/vocabulary';
import { columnOf, labelAt, quoted, tableOf, takeRows, type Column, type Table } from '../../read/table/table';
import { digest } from '../trial';
import { keyAt, type Log, type Recognise } from './log';
import { rollingWindowEnds } from './sample-length';

const MOST_PERIODS = 500;
const PERIOD_NAME = /^(?:(?:sub|test|eval) ?)?(?:period|sample|phase|segment)$/;
/** A "period" of "4h" or "weekly" is a parameter. */
const BAR_SIZE = /^(?:\d+ ?[a-z]{0,5}|daily|weekly|monthly|quarterly|hourly|short|medium|long)$/i;

/** "2010-2013", "Full" and "IS 19-22", and two dates. */
function namesStretch(label: string | undefined): boolean {
  const words = wordsOf(label ?? '');
  const isDateRange = /^(?:19|20)\d\d \d\d[\d ]* (?:to )?(?:19|20)\d\d \d\d[\d ]*$/.test(words);
  return isBreakdownName(words) || isDateRange || isBreakdownName(words.replace(/(?: \d\d(?:\d\d)?)+$/, ''));
}

function numbersPeriods({ name, values }: Column, { columns }: Table): boolean {
  const levels = [...new Set(values)].sort((a, b) => a - b);
  if (!levels.every((value, at) => value === levels[0] + at)) return false;
  const words = wordsOf(name);
  if (/\byear\b|^(?:index|)$/.test(words)) return isBreakdownName(String(levels[0]));
  // A window is as likely a parameter, unless the rows give its dates.
  return isWindowName(words) && levels[0] <= 1 && (words !== 'window' || columns.some(({ times }) => times));
}

/** A cost that was assumed is a round number. One that was paid is a result. */
function isCostLevel({ name, values, text }: Column): boolean {
  const named = nameOf(name);
  if (!says(named, 'cost') || /\b(?:total|paid|sum|avg|mean|drag)\b/.test(named.words)) return false;
  return Boolean(text) || values.every((value) => value === Number(value.toPrecision(3)));
}

function breaksDown(column: Column, table: Table): boolean {
  const labels = new Set<unknown>(column.text ?? column.values);
  if (labels.size < 2 || labels.size > MOST_PERIODS || column.times) return false;
  if (isCostLevel(column)) return true;
  if (!column.text) return numbersPeriods(column, table);
  const labelsAt = Array.from(column.values, (_, row) => labelAt(column, row) ?? '');
  const isNamedPeriod = PERIOD_NAME.test(wordsOf(column.name)) && !labelsAt.some((label) => BAR_SIZE.test(label));
  return isNamedPeriod || [...new Set(labelsAt)].filter(namesStretch).length > 0.8 * labels.size;
}

/**
 * The fewest columns that, with the dimensions, tell all rows apart: the name, and then parameters from the left.
 * What follows those is a result, or what a walk-forward run picked in that period.
 */
function keysOf({ table, params, label }: Log, dimensions: Column[]): Column[] {
  const rows = Array.from({ length: table.rows }, (_, row) => row);
  const keys = label && !dimensions.includes(label) ? [label] : [];
  for (const column of params.filter((each) => !dimensions.includes(each))) {
    if (new Set(rows.map((row) => keyAt([...keys, ...dimensions], row))).size === table.rows) break;
    keys.push(column);
  }
  return keys;
}

/** The rows of each trial. A row whose period comes up a second time starts another try. */
function groupsOf(log: Log, dimensions: Column[]): number[][] {
  const keys = keysOf(log, dimensions);
  const timesSeen = new Map<string, number>();
  const groups = new Map<string, number[]>();
  for (let row = 0; row < log.table.rows; row++) {
    const place = keyAt([...keys, ...dimensions], row);
    timesSeen.set(place, (timesSeen.get(place) ?? 0) + 1);
    append(groups, `${timesSeen.get(place)} ${keyAt(keys, row)}`, row);
  }
  return [...groups.values()];
}

function costAt(column: Column, row: number): number {
  const label = labelAt(column, row) ?? '';
  if (!column.text) return column.values[row];
  return /\b(?:gross|no|none|zero|free)\b/i.test(label) ? 0 : Number(/[\d.]+/.exec(label)?.[0] ?? Infinity);
}

/** The rows that speak for a trial along one dimension. None, where each is only one of its periods. */
function speakingRows(rows: number[], dimension: Column, isOnlyTrial: boolean): number[] {
  if (new Set(rows.map((row) => labelAt(dimension, row))).size === 1) return rows;
  if (isCostLevel(dimension)) {
    const least = Math.min(...rows.map((row) => costAt(dimension, row)).filter((cost) => cost > 0));
    return rows.filter((row) => costAt(dimension, row) === least);
  }
  const wordsAt = (row: number): string => wordsOf(labelAt(dimension, row) ?? '');
  // A search chooses on its training data. A lone strategy is best judged by its test.
  const samples = isOnlyTrial ? ['whole', 'test', 'training'] : ['whole', 'training', 'test'];
  const choices = samples.map((sample) => rows.filter((row) => sampleNamedIn(wordsAt(row)) === sample));
  const net = rows.filter((row) => /^net\b/.test(wordsAt(row)));
  return [net, ...choices].find(({ length }) => length) ?? [];
}

/**
 * A first score in full precision tells the run from any other, and stays as further periods are added. Rounded scores
 * do so only all together.
 */
function asOneTrial({ table, score, params, label, doubt, trading }: Log): Log {
  const facts = {
    why: 'one strategy, with a row for each period',
    lack: 'its rows are periods of one strategy',
    doubt,
    trading,
  };
  if (score?.values[0] && !roundingOf(score.values)) {
    return { ...facts, table: { ...table, rows: 1, openEnded: false }, score, params, label };
  }
  const name = columnOf('name', ['by period']);
  const scores = columnOf('scores', [`#${digest(String(score?.values))}`]);
  return {
    ...facts,
    table: tableOf([name, scores], { name: table.name, cutOff: table.cutOff }),
    params: [scores],
    label: name,
  };
}

function withRows(log: Log, rows: number[], dropped: Column[]): Log {
  const table = takeRows(log.table, rows);
  const moved = (column: Column | undefined): Column | undefined =>
    column && table.columns[log.table.columns.indexOf(column)];
  return {
    ...log,
    table,
    score: moved(log.score),
    label: log.label && dropped.includes(log.label) ? undefined : moved(log.label),
    params: log.params.filter((column) => !dropped.includes(column)).flatMap((column) => moved(column) ?? []),
  };
}

/** Takes what `recognise` finds with one row a trial, where its rows break trials down. */
export function withoutBreakdowns(recognise: Recognise): Recognise {
  return (...args) => {
    const log = recognise(...args);
    if (!log || log.table.rows < 2 || log.table.tool) return log;
    const windowEnds = log.statesPeriod && rollingWindowEnds(log.table);
    const dimensions = log.table.columns.filter(
      (column) => column === windowEnds || (column !== log.score && breaksDown(column, log.table)),
    );
    const groups = dimensions.length ? groupsOf(log, dimensions) : [];
    if (groups.every(({ length }) => length === 1)) return log;
    const speaking = groups.map((group) =>
      dimensions.reduce((rows, dimension) => speakingRows(rows, dimension, groups.length === 1), group),
    );
    if (groups.length === 1 && !speaking[0].length) return asOneTrial(log);
    const example = speaking.find(({ length }) => length)?.[0];
    const shown = dimensions.map((column) => (example === undefined ? '' : quoted(labelAt(column, example) ?? '')));
    const names = dimensions.map(({ name }) => quoted(name || 'the first column')).join(' and ');
    return {
      ...withRows(
        log,
        groups.map((group, at) => speaking[at][0] ?? group[0]),
        dimensions,
      ),
      why: `${log.why}, each broken down by ${names}`,
      brokenDown: true,
      isPartial: (row) => !speaking[row].length,
      lack: 'its rows are periods of each strategy, and none covers the whole',
      notes:
        example === undefined
          ? []
          : [`Rows that differ only in ${names} are one trial, judged at ${shown.join(', ')}.`],
    };
  };
}
