// A column of written dates. Together they settle what one alone cannot: the language, and the order of the fields.
import { refuse } from '../../../core/refusal';
import { median } from '../../../stats/series/moments';
import { countPresent, missingValues, quoted } from '../table';
import { countReversals, DAY, ontoOneClock, steadyStep, stepsOf } from './calendar';
import { ENGLISH, languageOf, type Language } from './month-names';
import { dependsOnOrder, isNameAndTwoDigits, namesInDate, parseDate, type DateOrder, type FieldOrder } from './written';

type Cells = (string | undefined)[];

const CELLS_TRIED = 50;
/** Twelve months and seven weekdays, with room for both spellings of each. */
const MOST_NAMES = 40;
const LONGEST_YEAR = 366 * DAY;
const SHORTEST_YEAR = 365 * DAY;
/** How many times more even one reading's steps must be, and the most unevenness that is still a calendar. */
const EVENNESS_MARGIN = 5;
/** How many times more often the other readings must turn back for the year to come first. */
const REVERSAL_MARGIN = 4;

const filledOf = (cells: Cells): string[] => cells.filter((cell): cell is string => Boolean(cell));

/** Undefined where the cells have names that are not the months of any one language. */
function languageOfCells(cells: Cells): Language | undefined {
  const named = filledOf(cells.slice(0, CELLS_TRIED)).map((cell) => namesInDate(cell).length);
  if (named.filter(Boolean).length <= named.length / 2) return ENGLISH;
  const counts = new Map<string, number>();
  for (const name of filledOf(cells).flatMap(namesInDate)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const names = [...counts.keys()];
  if (names.length > MOST_NAMES) return undefined;
  // `set-10` and `set-20` are not two Portuguese Septembers, and Intl need not be woken to tell.
  if (names.length < 3 && !cells.some((cell) => cell && /\d{4}/.test(cell))) return ENGLISH;
  // In a long column every month recurs, so a name that comes once is a slip of the pen.
  const recurring = names.filter((name) => counts.get(name) !== 1);
  return languageOf(names) ?? (recurring.length >= 3 ? languageOf(recurring) : undefined);
}

/** `typed` holds the rows that are times already. */
function parseAll(cells: Cells, typed: Float64Array, order: FieldOrder, language: Language): Float64Array {
  const times = typed.slice();
  const offsets = new Int32Array(times.length);
  cells.forEach((cell, row) => {
    const stamp = cell && parseDate(cell, order, language);
    if (!stamp) return;
    times[row] = stamp.clock;
    offsets[row] = stamp.offset;
  });
  ontoOneClock(times, offsets);
  return times;
}

/** The longest step between days, in usual steps. */
function unevenness(times: Float64Array): number {
  const days = new Set(times.map((time) => Math.floor(time / DAY)));
  const steps = stepsOf([...days]).map(Math.abs);
  return steps.reduce((longest, step) => Math.max(longest, step), 0) / median(steps);
}

/** A day above 12 settles the order, then even spacing. */
function settleOrder(dayFirst: Float64Array, monthFirst: Float64Array, example: string): Float64Array {
  const lead = countPresent(dayFirst) - countPresent(monthFirst);
  if (lead) return lead > 0 ? dayFirst : monthFirst;
  if (dayFirst.every((time, row) => Object.is(time, monthFirst[row]))) return dayFirst;
  const [byDay, byMonth] = [dayFirst, monthFirst].map(unevenness);
  const [better, worse] = [Math.min(byDay, byMonth), Math.max(byDay, byMonth)];
  // Under two years of month starts can also be the first days of January, so evenness must win by far.
  if (worse > EVENNESS_MARGIN * better && better < EVENNESS_MARGIN) return byDay < byMonth ? dayFirst : monthFirst;
  return refuse('ambiguous', `Dates such as ${quoted(example)} can be read day first or month first.`, {
    correction: 'dateOrder',
    answers: [
      { label: 'Day first', value: 'day-first' },
      { label: 'Month first', value: 'month-first' },
    ],
  });
}

/** `21/01/29`, `21/02/01` run forward with the year first, and leap back by decades with the day first. */
function isYearFirst(yearFirst: Float64Array, others: Float64Array[]): boolean {
  const reversalsOf = (times: Float64Array): number => countReversals(stepsOf(times));
  const [read, reversals] = [countPresent(yearFirst), reversalsOf(yearFirst)];
  return others.every((times) => {
    const lead = read - countPresent(times);
    if (lead > 0) return reversalsOf(times) >= reversals || countPresent(times) < read / 2;
    return lead === 0 && reversalsOf(times) > REVERSAL_MARGIN * reversals;
  });
}

/**
 * Whether labels such as `Dec-21` follow each other as months, quarters or years do. `mar-10`, `mar-20` are
 * parameters, and `Jan 28`, `Jan 29`, `Feb 01` are days without their year.
 */
function runLikeMonths(times: Float64Array): boolean {
  const steps = stepsOf(times);
  if (!steps.length) return true;
  const sortedSteps = stepsOf(times.toSorted());
  const step = steadyStep(sortedSteps);
  const span = sortedSteps.reduce((sum, each) => sum + each, 0);
  const isDense = sortedSteps.length * step >= span / 2;
  const isYearly = (size: number): boolean => size >= SHORTEST_YEAR && size <= LONGEST_YEAR;
  return isDense && step <= LONGEST_YEAR && isYearly(steadyStep(steps)) === isYearly(step);
}

function isMostlyDates(cells: Cells, typed: Float64Array, language: Language): boolean {
  const tried = filledOf(cells.slice(0, CELLS_TRIED));
  const orders: FieldOrder[] = ['day-first', 'month-first', 'year-first'];
  const dates = tried.filter((cell) => orders.some((order) => parseDate(cell, order, language)));
  return dates.length > tried.length / 2 || countPresent(typed) > typed.length / 2;
}

/** Undefined when the cells are no dates. `typed` holds the rows that are times already, and NaN in the others. */
export function writtenTimes(cells: Cells, typed: Float64Array, order?: DateOrder): Float64Array | undefined {
  const language = languageOfCells(cells) ?? (countPresent(typed) > typed.length / 2 ? ENGLISH : undefined);
  if (!language || !isMostlyDates(cells, typed, language)) return undefined;
  const parse = (chosen: FieldOrder): Float64Array => parseAll(cells, typed, chosen, language);
  const example = order ? undefined : cells.find((cell) => cell && dependsOnOrder(cell));
  if (!example) {
    const times = parse(order ?? 'day-first');
    const tried = filledOf(cells.slice(0, CELLS_TRIED));
    const mayBeNames = tried.filter(isNameAndTwoDigits).length > tried.length / 2;
    return !mayBeNames || runLikeMonths(times) ? times : undefined;
  }
  const [dayFirst, monthFirst] = [parse('day-first'), parse('month-first')];
  const yearFirst = /\d{4}/.test(example) ? undefined : parse('year-first');
  if (yearFirst && isYearFirst(yearFirst, [dayFirst, monthFirst])) return yearFirst;
  return settleOrder(dayFirst, monthFirst, example);
}

/** Whether these names are all dates, judged together. */
export function areDates(names: string[]): boolean {
  const none = missingValues(names.length);
  const orders: DateOrder[] = ['day-first', 'month-first'];
  return orders.some((order) => countPresent(writtenTimes(names, none, order)) === names.length);
}
