// A header of numbers, such as the lookbacks 10, 20, 30 over columns of returns, has the types of a row of data.
import { median } from '../../../stats/series/moments';
import type { Cell } from '../cells';
import { countReversals, stepsOf } from '../dates/calendar';
import { parseNumber } from '../numbers';
import { commonest, isFilled, textOf, TYPED_COLUMNS, type CellType } from './cell-types';

/** The next rows may be further levels of the header, so the data is judged from those after them. */
const FURTHER_LEVELS = 3;
const LEAST_ROWS_OF_DATA = 6;
/** How many times farther from the middle than any number below it a heading must be, to stand out by size. */
const OUTLIER_FACTOR = 3;
/** A number within this share of a level that follows it is that level's start, as 100 is above 99.2. */
const NEAR_LEVEL = 0.25;
/** Parameters have at least this many decimals fewer than the results below them. */
const FEWER_DECIMALS = 2;

/** How the number at the top of a column compares with those below it. */
interface Top {
  value: number;
  standsOut: boolean;
  isRound: boolean;
  startsLevel: boolean;
}

const numberOf = (cell: Cell): number => (typeof cell === 'number' ? cell : parseNumber(textOf(cell)));

/** 0.30000000000000004 has one. */
function decimalsOf(value: number): number {
  const [digits, exponent] = Number(value.toPrecision(12)).toExponential().split('e');
  return Math.max(0, (digits.split('.')[1]?.length ?? 0) - Number(exponent));
}

function topOf(value: number, below: number[]): Top {
  // A strategy that is still warming up has nothing below its heading.
  if (!below.length) return { value, standsOut: value !== 0, isRound: false, startsLevel: false };
  const middle = median(below);
  const spread = Math.max(...below.map((each) => Math.abs(each - middle)));
  const isLevel = below.every((each) => each * middle > 0);
  const startsLevel = isLevel && Math.abs(value - below[0]) <= NEAR_LEVEL * Math.abs(below[0]);
  return {
    value,
    startsLevel,
    standsOut: value !== 0 && !startsLevel && Math.abs(value - middle) > OUTLIER_FACTOR * spread,
    isRound: decimalsOf(value) <= median(below.map(decimalsOf)) - FEWER_DECIMALS,
  };
}

function runsOneWay(values: number[]): boolean {
  const steps = stepsOf(values);
  return values.length > 1 && steps.length === values.length - 1 && countReversals(steps) === 0;
}

/** pandas heads unnamed columns with 0, 1, 2… A lone 0 is a heading only above a level, such as equity. */
function numbersItsColumns(row: Cell[], next: Cell[]): boolean {
  const names = row.slice(isFilled(row[0]) ? 0 : 1);
  if (!names.length || names.some((cell, column) => textOf(cell) !== String(column))) return false;
  return row.length > 1 || numberOf(next[0]) > 10;
}

/** pandas leaves the corner above its index blank, and an index has no gaps. */
function leavesIndexUnnamed(row: Cell[], data: Cell[][], types: CellType[]): boolean {
  if (row.length < 2 || isFilled(row[0]) || !row.slice(1).every(isFilled)) return false;
  if (!data.every((cells) => isFilled(cells[0]))) return false;
  const index = data.map((cells) => numberOf(cells[0]));
  return types[0] === 'text' || (index.every(Number.isInteger) && runsOneWay(index));
}

/** `below` holds the rows after `row` that are not blank, and `types` the usual type of each column. */
export function isNumericHeader(row: Cell[], below: Cell[][], types: CellType[]): boolean {
  if (!below.length) return false;
  if (numbersItsColumns(row, below[0])) return true;
  const width = commonest(below.map(({ length }) => length));
  const data = below.filter(({ length }) => length === width).slice(FURTHER_LEVELS);
  if (data.length > 1 && leavesIndexUnnamed(row, data, types)) return true;
  // A row with its own date is data, however odd its numbers.
  if (data.length < LEAST_ROWS_OF_DATA || types.includes('date')) return false;
  const tops = row.slice(0, TYPED_COLUMNS).flatMap((cell, column) => {
    const numbersBelow = data.map((cells) => numberOf(cells[column])).filter((value) => !Number.isNaN(value));
    return Number.isNaN(numberOf(cell)) ? [] : [topOf(numberOf(cell), numbersBelow)];
  });
  const holdsForMost = (holds: (top: Top) => boolean): boolean => tops.filter(holds).length > tops.length / 2;
  const values = tops.map(({ value }) => value);
  const areRound = holdsForMost(({ isRound }) => isRound);
  const areOrdered = runsOneWay(values);
  if (holdsForMost(({ standsOut }) => standsOut)) return areRound || areOrdered || values.every(Number.isInteger);
  // Stop losses of 0.01, 0.02, 0.03 have the size of returns, and differ from them only in being round and in order.
  return areOrdered && tops.every(({ isRound }) => isRound) && !holdsForMost(({ startsLevel }) => startsLevel);
}
