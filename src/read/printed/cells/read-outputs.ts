// The tables in the outputs of one cell.
import { isCut, tablesOfPrinted } from '..';
import type { CellCode } from '../../../code/notebook-code';
import { refusalOf } from '../../../core/refusal';
import { nameOf, namesResult } from '../../meaning/vocabulary';
import { labelAt, type Table } from '../../table/table';
import { tableOfFrame } from '../frame';
import { isExcerpt, resultsOfFrame, type Shown } from '../parts';
import { resultsOfLines, withRowsJoined } from '../sharpe';
import { SHARPE_WORD, stretchOf } from '../sharpe/labels';
import type { CodedScale } from '../sharpe/results';
import { vectorbtSample } from '../sharpe/tool-blocks';
import { sampleOf, spanFor, spansOf } from '../spans';
import type { NotebookCell, ParsedCell } from './cell';
import { sortOutputs, type Sorted } from './sort-outputs';

/** What the cells so far have settled. */
export interface Above {
  sample?: Table['sample'];
  isSplit?: boolean;
  /** Some line of the notebook works out a Sharpe ratio with a square root. */
  annualises?: boolean;
  lastSearch?: number;
  /** The notebook uses vectorbt, and leaves its year at 365 days. */
  hasVectorbtYear?: boolean;
  /** The last analyser that was given to backtrader does not annualise. */
  isUnannualised?: boolean;
}

function isDescription({ columns: [labels], rows }: Table): boolean {
  const names = Array.from({ length: Math.min(rows, 12) }, (_, row) => labels && labelAt(labels, row));
  return ['count', 'mean', 'std'].every((name) => names.includes(name));
}

function tablesOfText(text: string): Table[] {
  try {
    return tablesOfPrinted(text);
  } catch (error) {
    // Most printed text is no table at all.
    if (refusalOf(error).code === 'unreadable') return [];
    throw error;
  }
}

/** A list, or a Series with no name, goes by its variable or method where that says what it is: `pf.returns()`. */
function namedByCode(table: Table, { candidates }: Shown): Table {
  const name = candidates.length === 1 ? /^(?:\w+\.)?(\w+)(?:\(\))?$/.exec(candidates[0].expression)?.[1] : undefined;
  const unnamed = table.columns.filter((column) => !column.name && !column.times);
  if (!name || !namesResult(nameOf(name)) || unnamed.length !== 1) return table;
  const isLast = unnamed[0] === table.columns.at(-1);
  return isLast ? { ...table, columns: table.columns.with(-1, { ...unnamed[0], name }) } : table;
}

/** A part of a series can even have the wrong sign, so only the whole is read. */
function addData(shown: Sorted['data'][number], parsed: ParsedCell): void {
  const { text, frame } = shown;
  const cells = frame ? frame.rows.map((row) => row.join(' ')).join('\n') : text;
  if ((cells.match(/\d\.\d/g)?.length ?? 0) < 2) return;
  if (isCut(cells)) {
    parsed.cut = true;
    return;
  }
  const tables = (frame ? [tableOfFrame(frame)] : tablesOfText(text)).filter((table) => !isDescription(table));
  if (tables.some(({ rows }) => isExcerpt(shown, rows))) parsed.cut = true;
  else parsed.tables.push(...tables.map((table) => namedByCode(table, shown)));
}

function addSharpeFrame(shown: Sorted['sharpeFrames'][number], above: Above, parsed: ParsedCell): void {
  const { table, whole } = resultsOfFrame(shown.frame, shown, above.lastSearch);
  if (table && isDescription(table)) return;
  if (whole) parsed.searches.push({ ...whole, cell: parsed.number, evidence: shown.text });
  if (table) parsed.tables.push(table);
  else parsed.cut = true;
}

/** Lines that a loop prints over a top five, or for each new best of a search, are a part too. */
function addLines(table: Table, code: CellCode, above: Above, parsed: ParsedCell): void {
  const looped = code.shown.find(({ by, part }) => by === 'print' && part?.most === table.rows)?.part;
  const isOfSearch = looped !== undefined || code.searches.some(({ bound }) => !bound);
  const searched = looped?.of ?? (isOfSearch ? (above.lastSearch ?? 0) : 0);
  if (table.rows === 1 || (!looped && searched <= table.rows) || searched === table.rows) parsed.tables.push(table);
  else if (searched > table.rows) parsed.tables.push({ ...table, searched });
  else parsed.cut = true;
}

/** A column such as "train_sharpe" covers only a stretch of what the notebook loaded. */
function coversAll({ columns }: Table): boolean {
  return columns.every(({ name }) => !SHARPE_WORD.test(name) || (stretchOf(name) ?? 'whole') === 'whole');
}

/** In a table with a strategy a column, dots stand for strategies that are not shown. */
function lacksStrategies(line: string): boolean {
  return /\d[\s|]+\.\.\.[\s|]+-?\d/.test(line) && SHARPE_WORD.test(line);
}

function scaleOf({ unscaledSharpe, shown }: CellCode, above: Above): CodedScale {
  const isPerPeriod = unscaledSharpe || shown.some(({ sharpe }) => sharpe === 'per-period');
  if (isPerPeriod || above.isUnannualised) return 'per-period';
  return above.annualises ? 'annual' : undefined;
}

export function readOutputs(cell: NotebookCell, code: CellCode, above: Above): ParsedCell {
  const { optunaLogs, sharpeFrames, data, lines, figures } = sortOutputs(cell, code);
  const parsed: ParsedCell = { number: cell.number, tables: [], cut: lines.some(lacksStrategies), searches: [] };
  for (const shown of withRowsJoined(sharpeFrames)) addSharpeFrame(shown, above, parsed);
  // The first table is the one that is audited, and the largest is the search.
  parsed.tables.sort((a, b) => b.rows - a.rows);

  const spans = spansOf(lines, above.isSplit);
  const span = spanFor(spans, 'whole', lines.length);
  const loaded = spans.some(({ stretch }) => stretch !== 'whole') ? undefined : above.sample;
  for (const table of parsed.tables.filter(coversAll))
    table.sample = span ? sampleOf(span, 'the dates printed with it') : loaded;

  const results = resultsOfLines(
    lines.map((line) => (lacksStrategies(line) ? '' : line)),
    { tables: parsed.tables, figures, scale: scaleOf(code, above), isSplit: above.isSplit },
  );
  if (results && above.hasVectorbtYear)
    results.table.sample = vectorbtSample(lines, results.line) ?? results.table.sample;
  if (results?.stretch === 'whole') results.table.sample ??= loaded;
  if (results) addLines(results.table, code, above, parsed);
  parsed.tables.push(...optunaLogs);
  for (const shown of data) addData(shown, parsed);
  return parsed;
}
