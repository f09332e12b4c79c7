// The dates of the data that a notebook has downloaded or shown so far. In doubt there are none, and the user is asked.
import { calendarDay, DAY } from '../../table/dates';
import type { Table } from '../../table/table';
import { datesIn, sampleOf, spansOf, YEAR, type Span } from '../spans';
import type { NotebookCell } from './cell';

export interface Loaded {
  /** Either end may be infinite, as that of a download up to the day it ran. */
  span?: Span & { where: string };
  /** A download such as period="5y", which has a length and no dates. */
  length?: Table['sample'];
  /** The data was split for training, so no later result can be taken to cover all of it. */
  isSplit?: boolean;
  /** The names that hold dates. */
  dates: Map<string, number>;
}

const DATE_TEXT = /['"]((?:19|20)\d\d-\d\d?-\d\d?)[^'"]*['"]/;
const DATE_CALL = /\b(?:datetime|date|Timestamp)\((\d{4}), *(\d+), *(\d+)/;
const NAME_READ = /(?<![\w.'"])([A-Za-z_]\w*)\b(?! *=[^=])/;
const DATE_OR_NAME = new RegExp([DATE_TEXT, DATE_CALL, NAME_READ].map(({ source }) => source).join('|'), 'g');
const BINDING = /^\s*(\w+(?:, *\w+)*)(?: *: *\w+)? *= *((?:\(?['"]|[\w.]*(?:datetime|date|Timestamp)\b).*)$/;
const DOWNLOAD = /(?:download|history|DataReader|get_?\w*(?:data|price|bars|hist)|load|fetch)\w*\(/i;
const START_GIVEN = /[(,] *start(?:_date)? *=/;
const PERIOD = /\bperiod *= *['"](\d+)(y|mo|d)['"]/;
const TOUCHES_NO_DATA = /\b(?:plt|ax\w*|fig|sns)\b|plot\(|\bprint\(|^\s*def /;
const SPLIT =
  /train_test_split\(|TimeSeriesSplit\(|^\s*\w*(?:train|(?<![a-z])oos|in_?sample|out_?(?:of_)?sample|split_|(?<![a-z])formation)[\w, ]*=(?!=)/i;
/** `df = df["2020":]` and `df = df.tail(500)`. */
const SUBSET = /=.*(?:\[ *:? *['"](?:19|20)\d\d(?:-\d\d)?['"]|\.year *[<>=]|\.tail\(\d{3}|\[ *-\d{3,} *: *\])/;
const UNIT_YEARS: Record<string, number> = { y: 1, mo: 1 / 12, d: DAY / YEAR };
/** Shown rows that cover less of the known span than this may be an excerpt, or may be the data of the backtest. */
const LEAST_SHARE = 0.6;
const LEAST_DAYS = 7;
const LONGEST_STATEMENT = 1000;
const MOST_LINES = 400;

/** Without comments, and with the lines of one call joined. */
function statementsOf(source: string): string[] {
  const joined = source.replace(/#.*/g, '').replace(/([(,])[ \t]*\n\s*/g, '$1 ');
  return joined.split('\n').map((statement) => statement.slice(0, LONGEST_STATEMENT));
}

function datesOf(code: string, named?: Loaded['dates']): number[] {
  return Array.from(code.matchAll(DATE_OR_NAME)).flatMap(([, text, year, month, day, name]) => {
    if (name) return named?.get(name) ?? [];
    return text ? datesIn(text) : calendarDay(+year, +month, +day);
  });
}

function overlap(a: Span | undefined, b: Span): Span {
  return { start: Math.max(a?.start ?? -Infinity, b.start), end: Math.min(a?.end ?? Infinity, b.end) };
}

function bind(names: string[], dates: number[], loaded: Loaded): void {
  names.forEach((name, at) => {
    if (dates.length === names.length) loaded.dates.set(name, dates[at]);
    else loaded.dates.delete(name);
  });
}

function followStatement(statement: string, where: string, loaded: Loaded): void {
  const [start, end = Infinity, third] = datesOf(statement, loaded.dates);
  const isDownload = DOWNLOAD.test(statement) || START_GIVEN.test(statement);
  const [, size, unit] = (isDownload && PERIOD.exec(statement)) || [];
  // A few days are fetched for the latest price or rate, not for a backtest.
  if (unit === 'd' && +size < LEAST_DAYS) return;
  if (size) {
    loaded.span = undefined;
    loaded.length = { years: +size * UNIT_YEARS[unit], source: `${where}, of ${size}${unit}` };
  } else if (isDownload && start < end && third === undefined) {
    // Series that one cell downloads are used together, and a later download starts afresh.
    const together = loaded.span?.where === where ? loaded.span : undefined;
    loaded.span = { ...overlap(together, { start, end }), where };
    loaded.length = undefined;
  } else if (start !== undefined || SUBSET.test(statement)) {
    const isSame = start !== undefined && start === loaded.span?.start && end >= loaded.span.end;
    if (!isSame) loaded.span = loaded.length = undefined;
  }
}

function followCode({ source, number }: NotebookCell, loaded: Loaded): void {
  for (const statement of statementsOf(source)) {
    loaded.isSplit ||= SPLIT.test(statement);
    const [, names, value] = BINDING.exec(statement) ?? [];
    if (names) bind(names.split(/, */), datesOf(value), loaded);
    else if (!TOUCHES_NO_DATA.test(statement)) followStatement(statement, `the download in cell ${number}`, loaded);
  }
}

/** pandas shows the first and last rows of a long frame, and info() says its first and last dates. */
function spanShown(text: string, source: string): Span | undefined {
  const lines = text.split('\n', MOST_LINES);
  const stated = spansOf(lines).filter(({ stretch }) => stretch === 'whole');
  if (stated.length) return stated.length === 1 ? stated[0] : undefined;
  const dates = lines.filter((line) => /^(?:\d+ +)?\d{4}-\d\d-\d\d/.test(line)).map((line) => datesIn(line)[0]);
  const [start, end] = [dates[0], dates[dates.length - 1]];
  if (!(start < end)) return undefined;
  if (lines.some((line) => /^ *\.\.\.?(?: |$)/.test(line))) return { start, end };
  const [hasHead, hasTail] = [source.includes('.head('), source.includes('.tail(')];
  if (hasHead && hasTail) return end - start > YEAR ? { start, end } : undefined;
  if (hasHead === hasTail || /sort_values|nlargest/.test(source)) return undefined;
  return hasHead ? { start, end: Infinity } : { start: -Infinity, end };
}

function followOutputs({ source, outputs, number }: NotebookCell, loaded: Loaded): void {
  for (const { text } of outputs) {
    const shown = spanShown(text, source);
    if (!shown) continue;
    const known = loaded.span;
    const { start, end } = overlap(known, shown);
    if (start === known?.start && end === known.end) continue;
    const knownLength = known ? known.end - known.start : Infinity;
    const isExcerpt = end <= start || (knownLength < Infinity && end - start < LEAST_SHARE * knownLength);
    loaded.span = isExcerpt ? undefined : { start, end, where: `the dates shown up to cell ${number}` };
  }
}

/** Takes in one more cell. */
export function follow(cell: NotebookCell, loaded: Loaded): void {
  followCode(cell, loaded);
  followOutputs(cell, loaded);
}

export function sampleLoaded({ span, length, isSplit }: Loaded): Table['sample'] {
  if (isSplit) return undefined;
  return span && Number.isFinite(span.end - span.start) ? sampleOf(span, span.where) : length;
}
