// Searches that are known by their grid of parameters, since nothing names their score as one.
import { isIndexName, isSharpeName, isTimeName, nameOf, says, wordsOf } from '../../read/meaning/vocabulary';
import { parseNumber } from '../../read/table/numbers';
import { isNumeric, tableOfRows, type Column } from '../../read/table/table';
import type { Recognise } from './log';
import { RULE_PARAMETER } from './scores';

const MOST_LEVELS = 200;

function rising(values: ArrayLike<number>): boolean {
  return Array.from(values).every((value, at) => !at || value > values[at - 1]);
}

/** A corner such as "fast\\slow" names both axes. One that names the score names neither. */
function axesOf(corner: string): [down: string, across: string] {
  const [down, across = 'across'] = corner.split(/\s*[\\/]\s*/);
  return [down && !isSharpeName(wordsOf(down)) ? down : 'down', across];
}

/** One parameter down, another across, and a score in each cell. */
export const heatmap: Recognise = (table, [down, ...across], _, title) => {
  const levels = across.map(({ column }) => parseNumber(column.name));
  const isGrid = across.length >= 2 && table.rows <= MOST_LEVELS && rising(levels) && rising(down.column.values);
  if (!isGrid || levels[0] === 0 || Number.isNaN(down.column.values[0]) || isTimeName(down.column.name))
    return undefined;
  const isSharpe = /sharpe(?!n)/i.test(`${title} ${down.words}`);
  // Under a blank corner, rows that go up by ones are those of a series.
  if (isIndexName(down.words) && (!isSharpe || down.column.values[1] - down.column.values[0] === 1)) return undefined;
  const cells = across.flatMap(({ column }, at) =>
    Array.from(column.values, (score, row) => [down.column.values[row], levels[at], score]),
  );
  const names = [...axesOf(down.column.name), isSharpe ? 'sharpe' : 'score'];
  const long = tableOfRows(
    names,
    cells.filter(([, , score]) => !Number.isNaN(score)),
    { name: table.name, sample: table.sample },
  );
  const [first, second, score] = long.columns;
  const isOfRules = isSharpe || RULE_PARAMETER.test(down.words);
  return {
    table: long,
    why: 'cells of a grid of scores',
    score,
    isSharpe,
    trading: isSharpe,
    params: [first, second],
    doubt: isOfRules ? undefined : 'It is a grid of numbers, and nothing says what they score.',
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
