// Searches of which a notebook shows the size, and at most some of the results.
import { isBenchmarkName, isSharpeName, wordsOf } from '../read/meaning/vocabulary';
import type { CellSearch, ParsedCell } from '../read/printed/notebook';
import type { Table } from '../read/table/table';
import { trialOfCount } from './new-trial';
import type { Source } from './trial';

const MOST_TRIALS = 1e8;
/** A table with this share of a search's trials is its list of results, and the merge takes the two as one. */
const LISTED_SHARE = 0.9;

const WHAT: Record<CellSearch['knownBy'], string> = {
  code: 'a search that the cell ran',
  'scikit-learn': 'candidates of a scikit-learn search',
  length: 'rows of a cut table of Sharpe ratios',
  index: 'rows of a cut table of Sharpe ratios, by its highest row number',
};

interface Search extends CellSearch {
  /** The tables that show some of its results. */
  tables: Table[];
}

/** The same size shown twice, as in and out of sample, is one search. Row numbers belong to the search before them. */
function sameSearch(search: CellSearch, earlier: Search[]): Search | undefined {
  const last = earlier.at(-1);
  if (search.knownBy === 'index' && (last?.knownBy === 'index' || search.count <= (last?.count ?? 0))) return last;
  return earlier.find(({ count }) => count === search.count);
}

function searchesOf(cells: ParsedCell[]): Search[] {
  const searches: Search[] = [];
  let latest: Search | undefined;
  for (const cell of cells) {
    for (const search of cell.searches.filter(({ count }) => count >= 1 && count <= MOST_TRIALS)) {
      latest = sameSearch(search, searches);
      if (latest) latest.count = Math.max(latest.count, search.count);
      else searches.push((latest = { ...search, tables: [] }));
    }
    // The first results after a search are its own, and so are its best rows wherever they are shown.
    const results = cell.tables.filter(({ columns }) => columns.some(({ name }) => isSharpeName(wordsOf(name))));
    latest?.tables.push(...(latest.tables.length ? results.filter(({ searched }) => searched) : results));
  }
  return searches;
}

function benchmarkRows({ columns }: Table): number {
  const labels = columns.find(({ text }) => text)?.text ?? [];
  return labels.filter((label) => label && isBenchmarkName(wordsOf(label))).length;
}

/** How many of a search's trials are counted already as rows. */
function rowsShown({ count, tables }: Search): number {
  const most = Math.max(0, ...tables.map((table) => table.rows - benchmarkRows(table)));
  return most >= LISTED_SHARE * count ? 0 : most;
}

export function sourcesOfSearches(path: string, cells: ParsedCell[]): Source[] {
  return searchesOf(cells).map((search) => {
    const { cell, count, knownBy, evidence } = search;
    const trial = trialOfCount(WHAT[knownBy], count - rowsShown(search), `${count} ${evidence}`);
    return { path, part: `cell ${cell}`, why: WHAT[knownBy], trials: [trial] };
  });
}
