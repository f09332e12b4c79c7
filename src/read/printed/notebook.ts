// A notebook's cells, each read in the light of the code and the outputs above it.
import { codeOfCells, type CellCode } from '../../code/notebook-code';
import { refuse } from '../../core/refusal';
import { dig, listAt, parseJson } from '../formats/json/text';
import { allText, type Input } from '../input';
import type { Table } from '../table/table';
import type { CellSearch, NotebookCell, ParsedCell } from './cells/cell';
import { follow, sampleLoaded, type Loaded } from './cells/loaded-span';
import { readOutputs, type Above } from './cells/read-outputs';
import { isLoneResult, withWinnerInItsTable } from './cells/winners';
import { backtraderLeavesPerPeriod } from './sharpe/tool-blocks';

export type { CellSearch, NotebookCell, ParsedCell };

const SPEAKS_OF_TRADING = /sharpe|backtest|drawdown|\bpnl\b|pct_change|vectorbt|backtrader|夏普/i;

export function cellsOfNotebook(input: Input): NotebookCell[] {
  const notebook = parseJson(allText(input), 'The notebook');
  if (!Array.isArray(dig(notebook, 'cells')))
    refuse('unreadable', 'This is not a Jupyter notebook of format 4: it has no list of cells.');
  const joined = (text: unknown): string => [text ?? ''].flat().join('');
  return listAt(notebook, 'cells').map((cell, index) => {
    const outputs = listAt(cell, 'outputs');
    const started = outputs.length > 0 || typeof dig(cell, 'execution_count') === 'number';
    return {
      number: index + 1,
      source: ['markdown', 'raw'].includes(String(dig(cell, 'cell_type'))) ? '' : joined(dig(cell, 'source')),
      ran: started && outputs.every((output) => dig(output, 'output_type') !== 'error'),
      outputs: outputs.map((output) => ({
        text: joined(dig(output, 'text') ?? dig(output, 'data', 'text/plain')),
        html: joined(dig(output, 'data', 'text/html')),
        stream: dig(output, 'output_type') === 'stream',
      })),
    };
  });
}

function searchesRun(cell: NotebookCell, code: CellCode, isTrading: boolean): CellSearch[] {
  const printed = cell.outputs.map(({ text }) => text).join('');
  const fitted = Array.from(
    printed.matchAll(/Fitting \d+ folds for each of (\d+) candidates/g),
    ([, count]): CellSearch => ({ cell: cell.number, count: +count, knownBy: 'scikit-learn', evidence: cell.source }),
  );
  // The count is of trials known to have run, so a size that is only a bound adds nothing.
  const looped = (cell.ran && isTrading ? code.searches : [])
    .filter(({ trials, bound }) => !bound && !fitted.some(({ count }) => count === trials))
    .map((search): CellSearch => ({ cell: cell.number, count: search.trials, knownBy: 'code', evidence: search.code }));
  return [...fitted, ...looped];
}

interface CellInContext {
  cell: NotebookCell;
  code: CellCode;
  searches: CellSearch[];
  above: Above;
}

function inContext(cells: NotebookCell[]): CellInContext[] {
  const sources = cells.map(({ source }) => source);
  const isTrading = sources.some((source) => SPEAKS_OF_TRADING.test(source));
  const mentions = (word: string): boolean => sources.some((source) => source.includes(word));
  const hasVectorbtYear = mentions('import vectorbt') && !mentions('year_freq');
  const lines = sources.flatMap((source) => source.split('\n'));
  const annualises = lines.some((line) => /sharpe/i.test(line) && /sqrt|\*\* ?0?\.5/.test(line));
  const code = codeOfCells(sources);
  const loaded: Loaded = { dates: new Map() };
  let lastSearch: number | undefined;
  let isUnannualised = false;
  return cells.map((cell, at) => {
    const searches = searchesRun(cell, code[at], isTrading);
    lastSearch = searches.at(-1)?.count ?? lastSearch;
    isUnannualised = backtraderLeavesPerPeriod(cell.source) ?? isUnannualised;
    follow(cell, loaded);
    return {
      cell,
      code: code[at],
      searches,
      above: {
        sample: sampleLoaded(loaded),
        isSplit: loaded.isSplit,
        lastSearch,
        hasVectorbtYear,
        isUnannualised,
        annualises,
      },
    };
  });
}

function parsedOf({ cell, code, searches, above }: CellInContext): ParsedCell {
  const parsed = readOutputs(cell, code, above);
  return { ...parsed, searches: [...searches, ...parsed.searches] };
}

function parsedInTurn(cells: CellInContext[]): ParsedCell[] {
  const above: Table[] = [];
  return cells.map(parsedOf).map((parsed) => {
    const placed = withWinnerInItsTable(parsed, above);
    above.push(...placed.tables);
    return placed;
  });
}

export function readNotebook(input: Input): ParsedCell[] {
  const cells = cellsOfNotebook(input);
  const isUnrun = cells.every(({ outputs, ran }) => !outputs.length && !ran);
  // A notebook that was never run shows nothing, so its code need not be parsed.
  return parsedInTurn(inContext(isUnrun ? cells.map((cell) => ({ ...cell, source: '' })) : cells));
}

/** One cell of an open notebook. It carries the searches of the cells above it, which may not be saved yet. */
export function readCell(cell: NotebookCell, others: NotebookCell[] = []): ParsedCell {
  const all = inContext([...others.filter(({ number }) => number < cell.number), cell]);
  const parsed = parsedOf({ ...all[all.length - 1], searches: all.flatMap(({ searches }) => searches) });
  // Only a lone result needs the tables above it, which may list it.
  if (parsed.tables.some(isLoneResult)) {
    const { tables, repeats } = parsedInTurn(all)[all.length - 1];
    parsed.tables = repeats ? [repeats, ...tables] : tables;
  }
  const { answeredYears: years } = cell;
  if (years) for (const table of parsed.tables) table.sample ??= { years, source: 'your answer for this notebook' };
  return parsed;
}
