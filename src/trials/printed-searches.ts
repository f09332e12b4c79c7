// Searches of which a notebook or a log shows the size, and at most some of the results.
import type { CellSearch, ParsedCell } from '../read/printed/notebook';
import type { Table } from '../read/table/table';
import { trialOfCount } from './new-trial';
import type { Source } from './trial';

const MOST_TRIALS = 1e8;

const WHAT: Record<CellSearch['knownBy'], string> = {
  code: 'a search that the cell ran',
  'scikit-learn': 'candidates of a scikit-learn search',
  length: 'rows of a cut table of Sharpe ratios',
  index: 'rows of a cut table of Sharpe ratios, by its highest row number',
};

interface Search extends Omit<CellSearch, 'cell'> {
  cell?: number;
  /** How many of its trials count already, as rows or columns of a table. */
  shown: number;
}

/** A table in a cell's output, and what it counts for. */
interface Listed {
  cell?: number;
  table: Table;
  source(): Source | undefined;
}

/** The same size shown twice, as in and out of sample, is one search. Row numbers belong to the search before them. */
function sameSearch(search: CellSearch, earlier: Search[]): Search | undefined {
  const last = earlier.at(-1);
  if (search.knownBy === 'index' && (last?.knownBy === 'index' || search.count <= (last?.count ?? 0))) return last;
  return earlier.find(({ count }) => count === search.count);
}

function searchesOf(cells: ParsedCell[], listed: Listed[]): Search[] {
  const searches: Search[] = [];
  let latest: Search | undefined;
  for (const cell of cells) {
    for (const search of cell.searches.filter(({ count }) => count >= 1 && count <= MOST_TRIALS)) {
      latest = sameSearch(search, searches);
      if (latest) latest.count = Math.max(latest.count, search.count);
      else searches.push((latest = { ...search, shown: 0 }));
    }
    if (!latest) continue;
    for (const { table, source } of listed.filter((each) => each.cell === cell.number)) {
      const { trials = [], doubt } = source() ?? {};
      // The first results after a search are its own. Later ones are if they are its best rows, or all of them.
      const isOwn = !latest.shown || table.searched !== undefined || trials.length === latest.count;
      if (isOwn && !doubt) latest.shown = Math.max(latest.shown, trials.length);
    }
  }
  return searches;
}

/** A saved log has no cells. Its table of the best rows says how many there were. */
function searchesOfLog(listed: Listed[]): Search[] {
  const parts = listed.filter(({ cell, table }) => cell === undefined && table.searched);
  const [largest] = parts.sort((a, b) => (b.table.searched ?? 0) - (a.table.searched ?? 0));
  if (!largest) return [];
  const { searched: count = 0, columns } = largest.table;
  const evidence = columns.map(({ values }) => values.join()).join();
  return [{ count, knownBy: 'index', evidence, shown: largest.source()?.trials.length ?? 0 }];
}

/** Each search stands for those of its trials that the file does not list. */
export function sourcesOfSearches(path: string, cells: ParsedCell[], listed: Listed[]): Source[] {
  return [...searchesOf(cells, listed), ...searchesOfLog(listed)]
    .filter(({ count, shown }) => count > shown)
    .map(({ cell, count, shown, knownBy, evidence }) => ({
      path,
      part: cell === undefined ? 'search' : `cell ${cell}`,
      why: WHAT[knownBy],
      trials: [trialOfCount(WHAT[knownBy], count - shown, `${count} ${evidence}`, count)],
    }));
}
