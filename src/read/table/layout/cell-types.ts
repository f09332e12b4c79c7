import type { Cell } from '../cells';
import { isDate, plainTimeOfText } from '../dates';
import { isMissing, parseNumber } from '../numbers';

export type CellType = 'missing' | 'number' | 'date' | 'text';

/** Only the first columns are typed, since a sweep can have thousands. */
export const TYPED_COLUMNS = 24;

export function cellType(cell: Cell): CellType {
  if (cell instanceof Date) return 'date';
  if (typeof cell === 'number') return 'number';
  const text = textOf(cell);
  if (isMissing(text)) return 'missing';
  if (!Number.isNaN(plainTimeOfText(text))) return 'date';
  if (!Number.isNaN(parseNumber(text))) return 'number';
  return isDate(text) ? 'date' : 'text';
}

export function isData(type: CellType | undefined): boolean {
  return type === 'number' || type === 'date';
}

export function textOf(cell: Cell): string {
  if (typeof cell === 'string') return cell.trim();
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '').trim();
}

export function isFilled(cell: Cell): boolean {
  return typeof cell === 'string' ? cell.trim() !== '' : cell != null;
}

export function filledCells(row: Cell[]): number {
  let count = 0;
  for (const cell of row) if (isFilled(cell)) count++;
  return count;
}

/** In a tie, the value that reached the count last. */
export function commonest<Value>(values: Value[]): Value | undefined {
  if (values.every((value) => value === values[0])) return values[0];
  const counts = new Map<Value | undefined, number>();
  let best: Value | undefined;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}
