import { refusalOf, refuse } from '../../core/refusal';
import { dig, listAt, parseJson } from '../formats/json/text';
import { allText, type Input } from '../input';
import { labelAt, type Table } from '../table/table';
import { optunaLog } from '../tools/optuna';
import { isCut, tablesOfPrinted } from '.';
import { tableOfHtml } from './html';

export interface NotebookCell {
  /** Counted from 1, Markdown cells included. */
  number: number;
  source: string;
  outputs: { text: string; html?: string; stream?: boolean }[];
}

export interface ParsedCell {
  number: number;
  /** Only tables that are shown whole. */
  tables: Table[];
  /** Whether data is shown only in part. */
  cut: boolean;
  /** Searches of which only the size shows. */
  searches: { count: number; what: string; evidence: string }[];
}

const SHOWS_A_PART =
  /\.(?:head|tail|sample|nlargest|nsmallest)\([^()]*\)(?:\.\w+(?:\([^()]*\))?)*\)*$|\[\s*(?::\s*\d+|-\d+\s*:)\s*\]\)*$/;
// eslint-disable-next-line no-control-regex -- terminal colours
const COLOURS = /\x1b\[[\d;]*m/g;

export function cellsOfNotebook(input: Input): NotebookCell[] {
  const notebook = parseJson(allText(input), 'The notebook');
  if (!Array.isArray(dig(notebook, 'cells')))
    refuse('unreadable', 'This is not a Jupyter notebook of format 4: it has no list of cells.');
  const joined = (text: unknown): string => [text ?? ''].flat().join('');
  return listAt(notebook, 'cells').map((cell, index) => ({
    number: index + 1,
    source: joined(dig(cell, 'source')),
    outputs: listAt(cell, 'outputs').map((output) => ({
      text: joined(dig(output, 'text') ?? dig(output, 'data', 'text/plain')),
      html: joined(dig(output, 'data', 'text/html')),
      stream: dig(output, 'output_type') === 'stream',
    })),
  }));
}

/** A kernel sends one printed text in as many pieces as it likes. */
function joinStreams(outputs: NotebookCell['outputs']): NotebookCell['outputs'] {
  const joined: NotebookCell['outputs'] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    if (last?.stream && output.stream) last.text += output.text;
    else joined.push({ ...output });
  }
  return joined.map((output) => ({ ...output, text: output.text.replace(COLOURS, '') }));
}

function isDescription({ columns: [labels], rows }: Table): boolean {
  const names = Array.from({ length: Math.min(rows, 12) }, (_, row) => labels && labelAt(labels, row));
  return ['count', 'mean', 'std'].every((name) => names.includes(name));
}

function shownTables(text: string, html: string | undefined): Table[] {
  try {
    const table = html ? tableOfHtml(html) : undefined;
    return table ? [table] : tablesOfPrinted(text);
  } catch (error) {
    // Most printed text is no table at all.
    if (refusalOf(error).code === 'unreadable') return [];
    throw error;
  }
}

/** The rows that the output says the data has. */
function statedLength(text: string): number {
  const stated = /\bLength: (\d+)|(\d+) rows [x×] \d+ columns|shape[:=] ?\(([\d_]+),/.exec(text);
  return Number(stated?.slice(1).find(Boolean)?.replaceAll('_', '') ?? 0);
}

export function readCell({ number, source, outputs }: NotebookCell): ParsedCell {
  const parsed: ParsedCell = { number, tables: [], cut: false, searches: [] };
  const lastLine = source.replace(/#.*/g, '').trimEnd().slice(-500);
  for (const { text, html: markup } of joinStreams(outputs)) {
    for (const [, count] of text.matchAll(/Fitting \d+ folds for each of (\d+) candidates/g)) {
      parsed.searches.push({ count: +count, what: 'candidates of a scikit-learn search', evidence: source });
    }
    const logged = optunaLog(text);
    parsed.tables.push(...logged);
    if (logged.length) continue;
    const html = markup?.includes('<table') ? markup : undefined;
    const shown = html?.slice(html.indexOf('<table')) ?? text;
    if ((shown.match(/\d\.\d/g)?.length ?? 0) < 2) continue;
    const length = statedLength(`${text}\n${html ?? ''}`);
    const tables = isCut(shown) ? [] : shownTables(text, html).filter((table) => !isDescription(table));
    const cut = isCut(shown) || (tables.length > 0 && (SHOWS_A_PART.test(lastLine) || length > tables[0].rows));
    parsed.cut ||= cut;
    if (!cut) parsed.tables.push(...tables);
    // A dated column of Sharpe ratios is a running figure, and its length is no count.
    else if (length && /sharpe/i.test(shown) && !/^(?:│ )?\d{4}-\d\d-\d\d/m.test(text)) {
      parsed.searches.push({ count: length, what: 'rows of a cut table of Sharpe ratios', evidence: text });
    }
  }
  return parsed;
}
