// Rows that are dated in a spelling that was not understood could be in any order, and newest first flips the sign.
import { refuse } from '../../../core/refusal';
import { isIndexName, isTimeName, wordsOf } from '../../meaning/vocabulary';
import { isNumeric, labelAt, quoted, type Column, type Table } from '../table';
import { steadyStep, stepsOf } from './calendar';
import { isDate, namesInDate } from './written';

const LABELS_TRIED = 200;
/** Dates stand among the first columns, after at most an index and a name. */
const LEADING_COLUMNS = 3;
const LEAST_SHARE = 0.8;
/** Labels that take fewer values than this, and repeat, group the rows and do not date them. */
const LEAST_DISTINCT = 20;
/** Such as `2006-2016`, which names a window of a study and dates no row. */
const RANGE_OF_YEARS = /(?:^|\s)(?:19|20)\d\d\s*(?:[-–/]|to)\s*(?:19|20)\d\d\b/;
const DATE_NAME = /^(?:trade )?(?:date|dates|datetime|timestamp|datum|fecha)$/;

const holdsForMost = <Item>(items: Item[], holds: (item: Item) => boolean): boolean =>
  items.length > 0 && items.filter(holds).length >= LEAST_SHARE * items.length;

/** `day 1`, `day 2`, `day 3` state the order that the rows are in. */
function countsUp(labels: string[]): boolean {
  const wordings = new Set(labels.map((label) => label.replace(/\d+/, '#')));
  const numbers = labels.map((label) => Number(/\d+/.exec(label)?.[0]));
  return wordings.size === 1 && stepsOf(numbers).every((step) => step > 0);
}

/** A year of any calendar beside another number, or three numbers. Names of runs, with `_` and `=`, are not meant. */
function isShapedLikeDate(label: string): boolean {
  if ((/[_=]/.test(label) && /\p{L}{2}/u.test(label)) || /[\da-f]{12}/i.test(label)) return false;
  const numbers: string[] = label.match(/\p{Nd}+/gu) ?? [];
  if (numbers.some((number) => /^(?:19|20)\d\d$/.test(number))) return true;
  const hasOtherYear = numbers.length > 1 && numbers.some(({ length }) => length === 4);
  return hasOtherYear || /^[^a-z\d]*\d+(?:[^a-z\d]+\d+){2}/i.test(label);
}

/** `ion-21`, `feb-21`, or `4 Jan`: a number beside one of up to twelve words, several of which come round. */
function isShapedLikeMonths(labels: string[]): boolean {
  if (!holdsForMost(labels, (label) => namesInDate(label).length > 0 || isDate(`${label} 2000`))) return false;
  const words = new Set(labels.map((label) => label.replace(/[^\p{L}]/gu, '')));
  const isEnglish = holdsForMost(labels, (label) => isDate(`${label} 2000`));
  return words.size <= 12 && words.size >= (isEnglish ? 2 : 12);
}

function holdsUnreadText({ name, text = [] }: Column, rows: number, isLeading: boolean): boolean {
  const isNamed = isTimeName(name);
  if (!isNamed && !isLeading) return false;
  const labels = text.slice(0, LABELS_TRIED).filter((label): label is string => label !== undefined);
  const distinct = new Set(text).size;
  if (distinct <= Math.min(rows / 2, LEAST_DISTINCT) || !holdsForMost(labels, (label) => /\p{Nd}/u.test(label)))
    return false;
  if (countsUp(labels) || holdsForMost(labels, (label) => RANGE_OF_YEARS.test(label))) return false;
  return isNamed || holdsForMost(labels, isShapedLikeDate) || isShapedLikeMonths(labels);
}

/** Numbers are harmless where they rise, or go round as months and weekdays do. */
function holdsUnreadNumbers({ name, values }: Column, isFirst: boolean): boolean {
  const words = wordsOf(name);
  const isNamed = isTimeName(name);
  if (!isNamed && (!isFirst || isIndexName(words))) return false;
  const steps = stepsOf(values);
  if (DATE_NAME.test(words)) return steps.some((step) => step < 0) && !startsAgainAtEachFall(values);
  // Under any name, a first column that counts down is likely to be time, as the weeks 202152, 202151 are.
  const countsDown = steps.length > LEAST_DISTINCT && holdsForMost(steps, (step) => step < 0);
  return countsDown && steadyStep(steps) > 0 && (isNamed || values.every(Number.isInteger));
}

/** In long format a counter starts again for each strategy. */
function startsAgainAtEachFall(values: Float64Array): boolean {
  return values.every((value, row) => !(value < values[row - 1]) || value === values[0]);
}

/** For a table in which no dates were found. */
export function refuseUnreadDates({ columns, rows }: Table): void {
  const unread = columns.find((column, place) =>
    column.text && !isNumeric(column)
      ? holdsUnreadText(column, rows, place < LEADING_COLUMNS)
      : holdsUnreadNumbers(column, place === 0),
  );
  if (!unread) return;
  const example = unread.text?.find(Boolean) ?? labelAt(unread, 0) ?? '';
  const where = unread.name ? ` in ${quoted(unread.name)}` : '';
  refuse(
    'unreadable',
    `${quoted(example)}${where} is not a date that Hurdle reads, so the order of the rows is unknown. ` +
      'Write dates as 2024-01-31.',
  );
}
