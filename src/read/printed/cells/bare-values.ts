// Output that does not say what it holds, where the code shows that it is Sharpe ratios.
import { isMissing, parseNumber } from '../../table/numbers';
import type { Frame } from '../frame';
import { namesStatistic } from '../sharpe/labels';

const isFigure = (cell = ''): boolean => isMissing(cell) || !Number.isNaN(parseNumber(cell));

/** A Series or a pivot, with a row for each of its Sharpe ratios. Undefined if any cell is something else. */
export function asSharpeColumn({ names, rows, indexes, across }: Frame): Frame | undefined {
  const levels = names.slice(indexes);
  if (!indexes || !levels.length) return undefined;
  if (!rows.every((row) => row.slice(indexes).every((cell) => cell === '...' || isFigure(cell)))) return undefined;
  const settings = names.slice(0, indexes).map((name, at) => (/^(?:index)?$/.test(name) ? `setting ${at + 1}` : name));
  if (levels.length === 1) {
    const isNamed = indexes === 1 && settings[0] !== names[0];
    return { names: [...(isNamed ? ['name'] : settings), 'sharpe'], rows, indexes };
  }
  if (levels.some(namesStatistic)) return undefined;
  const melted = rows
    .flatMap((row) => levels.map((level, at) => [...row.slice(0, indexes), level, row[indexes + at] ?? '']))
    // pandas leaves a combination that was never tried empty.
    .filter((row) => !isMissing(row[indexes + 1]))
    .map((row) => (row.includes('...') ? ['...'] : row));
  return { names: [...settings, across ?? 'column', 'sharpe'], rows: melted, indexes: 0 };
}
