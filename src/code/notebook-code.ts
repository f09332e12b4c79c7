// What a notebook's code says about its outputs: the searches that each cell runs, and the values that it shows.
import { append } from '../core/grouping';
import type { Output } from './evaluator/run';
import type { Part, SharpeUnit } from './evaluator/values';
import { readProgram } from './program';
import { isCountable } from './searches';
import { partIn, variableOf } from './sizes/extents';
import { statisticIn } from './sizes/sharpe';
import { searchesOf } from './sizes/trials';
import { textOf, type Expression } from './syntax/tree';

/** A search that running the cell runs. */
export interface RunSearch {
  trials: number;
  bound: boolean;
  /** Its source text. */
  code: string;
}

export interface ShownValue {
  by: 'result' | 'print' | 'display';
  /** Its source text, without a closing `.head()`, `.tail()` or `.sample()`. */
  expression: string;
  /** The name that it starts from: `top` for `top[columns].round(2)`. */
  variable?: string;
  part?: Part;
  /** Set when the value itself is Sharpe ratios. */
  sharpe?: SharpeUnit;
}

export interface CellCode {
  searches: RunSearch[];
  shown: ShownValue[];
  /** It shows a Sharpe ratio that is plainly a mean over a deviation, with no factor for the year. */
  unscaledSharpe: boolean;
}

function uncut(expression: Expression): Expression {
  const { type } = expression;
  const callee = type === 'call' ? expression.callee : undefined;
  return callee?.type === 'attribute' && /^(?:head|tail|sample)$/.test(callee.name) ? callee.owner : expression;
}

function shownValue({ by, expression, value, within }: Output): ShownValue[] {
  if (by === 'save' || value === null) return [];
  const statistic = statisticIn(value);
  const sharpe = statistic?.name === 'sharpe' ? statistic.unit : undefined;
  const [variable, part] = [variableOf(expression), partIn(value) ?? within];
  return [{ by, expression: textOf(uncut(expression)), variable, part, sharpe }];
}

/** Only a cell's last statement shows its value, and not when a semicolon follows it. */
function isShown({ by, reachedFrom }: Output): boolean {
  if (by !== 'result' || !reachedFrom) return true;
  return !reachedFrom.source.text.slice(reachedFrom.to).replace(/#.*/g, '').trim();
}

/** One entry for each source. Names bound in a cell carry on to the later ones. */
export function codeOfCells(sources: string[]): CellCode[] {
  const cells = sources.map((text, index) => ({ text, cell: index + 1 }));
  const run = readProgram(cells, { countsTrials: true, readsUncalled: false });
  const searches = searchesOf(run).filter((search) => !search.planned && isCountable(search));
  const outputs = new Map<number | undefined, Output[]>();
  for (const output of run.notes.outputs.filter(isShown)) append(outputs, output.reachedFrom?.source.cell, output);
  return cells.map(({ cell }) => {
    // A loop shows one expression many times.
    const distinct = new Map(outputs.get(cell)?.map((output) => [output.expression, output]));
    const shown = [...distinct.values()].flatMap(shownValue);
    return {
      searches: searches
        .filter(({ reachedFrom }) => reachedFrom?.source.cell === cell)
        .map(({ at, size }) => ({ trials: size.count, bound: size.bound, code: textOf(at) })),
      shown,
      unscaledSharpe: shown.some(({ sharpe }) => sharpe === 'per-period'),
    };
  });
}
