// Searches that are known by their grid of parameters, since nothing names their score as one.
import { isIndexName, isTimeName } from '../../read/meaning/vocabulary';
import { nameOf, says } from '../../read/meaning/vocabulary/name';
import { parseNumber } from '../../read/table/numbers';
import { columnOf, isNumeric, tableOf, type Column } from '../../read/table/table';
import type { Recognise } from './log';
import { RULE_PARAMETER } from './scores';

const MOST_LEVELS = 200;

function rising(values: ArrayLike<number>): boolean {
  return Array.from(values).every((value, at) => !at || value > values[at - 1]);
}

/** One parameter down, another across, and a score in each cell. */
export const heatmap: Recognise = (table, [down, ...across]) => {
  const levels = across.map(({ column }) => parseNumber(column.name));
  if (
    across.length < 2 ||
    table.rows > MOST_LEVELS ||
    !rising(levels) ||
    levels[0] === 0 ||
    !rising(down.column.values)
  )
    return undefined;
  if (isIndexName(down.words) || isTimeName(down.column.name) || Number.isNaN(down.column.values[0])) return undefined;
  const cells = across
    .flatMap(({ column }, at) =>
      Array.from(column.values, (score, row) => [down.column.values[row], levels[at], score]),
    )
    .filter(([, , score]) => !Number.isNaN(score));
  const [first, second, score] = [down.column.name, 'across', 'score'].map((name, at) =>
    columnOf(
      name,
      cells.map((cell) => cell[at]),
    ),
  );
  const doubt = RULE_PARAMETER.test(down.words)
    ? undefined
    : 'It is a grid of numbers, and nothing says what they score.';
  return {
    table: tableOf([first, second, score], { name: table.name, sample: table.sample }),
    why: 'cells of a grid of scores',
    score,
    params: [first, second],
    doubt,
  };
};

/** A bare "period" or "window" that goes up by ones counts time, and sets nothing. */
function isClock(name: string, levels: number[]): boolean {
  const byOnes = levels.filter((value, at) => value === levels[at - 1] + 1).length;
  return 2 * byOnes >= levels.length && (/^(?:period|window)$/i.test(name) || !RULE_PARAMETER.test(name));
}

/** Each row is another point of a grid, and they fill half of it or more. */
function formGrid(params: Column[], rows: number): boolean {
  const varied = params
    .map(({ name, values }) => ({ name, levels: [...new Set(values)] }))
    .filter(({ levels }) => levels.length > 1);
  if (!varied.length || varied.some(({ name, levels }) => levels.length > MOST_LEVELS || isClock(name, levels)))
    return false;
  if (varied.length === 1 && !rising(varied[0].levels)) return false;
  const points = Array.from({ length: rows }, (_, row) => params.map(({ values }) => values[row]).join());
  return varied.reduce((size, { levels }) => size * levels.length, 1) <= 2 * rows && new Set(points).size === rows;
}

/** Parameters and then a return or a profit, which would pass for a series. */
export const gridOfReturns: Recognise = (table, columns) => {
  const at = columns.findIndex(({ words }) => says(nameOf(words), 'returns', 'pnl', 'profit'));
  const leading = columns.slice(0, Math.max(at, 0)).filter(({ words }) => !isIndexName(words));
  if (!leading.some(({ words }) => RULE_PARAMETER.test(words)) || columns.some(({ column }) => column.times))
    return undefined;
  const [params, score] = [leading.map(({ column }) => column), columns[at].column];
  if (![...params, score].every(isNumeric) || leading.some(({ words }) => /\b(?:year|month|date)\b/.test(words)))
    return undefined;
  return formGrid(params, table.rows)
    ? { table, why: 'rows of a table of variants', score, params, trading: true }
    : undefined;
};
