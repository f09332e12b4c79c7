// Whether a printed table is all of its data, and if not, how large the whole is.
import type { ShownValue } from '../../code/notebook-code';
import type { Table } from '../table/table';
import type { CellSearch } from './cells/cell';
import { tableOfFrame, withoutEllipses, type Frame } from './frame';
import { SHARPE_WORD } from './sharpe/labels';

export interface Shown {
  text: string;
  /** The values of the cell's code that it may be. */
  candidates: ShownValue[];
}

interface Part {
  /** Absent where neither the code nor the output tells. */
  whole?: Pick<CellSearch, 'count' | 'knownBy'>;
}

const LEAST_ROWS_TO_TELL = 3;
const LEAST_ROWS_IN_ORDER = 6;
/** Row numbers that reach less far beyond the rows shown are those of a whole table less its failed runs. */
const LEAST_REACH = 1.5;

const commonDivisor = (a: number, b: number): number => (b ? commonDivisor(b, a % b) : a);

/** The rows that the output says the data has, or 0. */
function statedLength(text: string): number {
  const stated = /\bLength: (\d+)|(\d+) rows [x×] \d+ columns|shape[:=] ?\(([\d_]+),/.exec(text);
  return Number(stated?.slice(1).find(Boolean)?.replaceAll('_', '') ?? 0);
}

/** How the code took these rows from more. A head(20) that shows 16 rows has shown them all. */
function takenBy({ candidates }: Shown, rows: number): ShownValue['part'] {
  return candidates.map(({ part }) => part).find((part) => part && rows === (part.most ?? rows) && rows !== part.of);
}

/** For a series. Its author chose the rows that a filter leaves, and so they are the sample. */
export function isExcerpt(shown: Shown, rows: number): boolean {
  const part = takenBy(shown, rows);
  return statedLength(shown.text) > rows || (part !== undefined && !(part.filtered && part.most === undefined));
}

/** One more than the highest row number. An index of windows such as 20, 50, 100 has no row numbers. */
function rowsByIndex({ names, rows, indexes }: Frame): number | undefined {
  const labels = rows.map(([label]) => label);
  const isPlain = indexes === 1 && /^(?:index)?$/.test(names[0]) && labels.every((label) => /^\d+$/.test(label));
  if (!isPlain || rows.length < LEAST_ROWS_TO_TELL) return undefined;
  const numbers = labels.map(Number).sort((a, b) => a - b);
  const [lowest, highest] = [numbers[0], numbers[numbers.length - 1]];
  const areYears = lowest >= 1900 && highest <= 2100 && highest - lowest < 2 * rows.length;
  const areRanks = lowest <= 1 && highest - lowest < rows.length;
  return areYears || areRanks || numbers.reduce(commonDivisor) > 1 ? undefined : highest + 1;
}

/** With its settings in columns of their own, a frame's unnamed index can only be its row numbers. */
function hasSettingColumn({ names, rows, indexes }: Frame): boolean {
  return names.some((name, column) => {
    const isSetting = column >= indexes && !/trades|count|obs|days|^n$/i.test(name);
    return isSetting && rows.every((row) => /^\d+$|^\p{L}/u.test(row[column] ?? ''));
  });
}

/** For a table of results; undefined when it is whole. `lastSearch` is the size of the last search that ran above it. */
function partOf(frame: Frame, shown: Shown, lastSearch = 0): Part | undefined {
  const { length: rows } = frame.rows;
  const stated = statedLength(shown.text);
  if (stated > rows) return { whole: { count: stated, knownBy: 'length' } };
  const indexed = rowsByIndex(frame) ?? 0;
  const taken = takenBy(shown, rows);
  if (!taken && !(indexed > LEAST_REACH * rows && hasSettingColumn(frame))) return undefined;
  const coded = taken?.of ?? (taken && lastSearch >= rows ? lastSearch : 0);
  if (indexed > coded) return { whole: { count: indexed, knownBy: 'index' } };
  if (coded === rows) return undefined;
  return coded > rows ? { whole: { count: coded, knownBy: 'length' } } : {};
}

/** pandas shows the first and last rows of a long frame. They hold the winner if the frame is sorted by its score. */
function isSortedByScore({ columns }: Table): boolean {
  return columns.some(({ name, values }) => {
    const scores = values.filter(Number.isFinite);
    const falls = scores.every((score, at) => !at || score <= scores[at - 1]);
    const rises = values.every((score, at) => !at || score >= values[at - 1]);
    return SHARPE_WORD.test(name) && new Set(scores).size >= LEAST_ROWS_IN_ORDER && (falls || rises);
  });
}

/** A part gives a table only where it holds the winner and the size of the whole is known. */
export function resultsOfFrame(given: Frame, shown: Shown, lastSearch?: number): Part & { table?: Table } {
  const { frame, lacksRows } = withoutEllipses(given);
  const table = tableOfFrame(frame);
  const part = partOf(frame, shown, lastSearch);
  if (!part && !lacksRows) return { table };
  const whole = part?.whole;
  const holdsWinner = !lacksRows || isSortedByScore(table);
  return whole && holdsWinner ? { whole, table: { ...table, searched: whole.count } } : { whole };
}
