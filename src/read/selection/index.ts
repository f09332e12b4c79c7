// What is selected in the editor, as tables: part of a delimited file, lists in source code, or printed data.
import { oneThread } from '../../core/work';
import { read as readDelimited } from '../formats/delimited';
import { endingOf } from '../formats/list';
import { inputOf } from '../input';
import { wordsOf } from '../meaning/vocabulary';
import { isCut, refuseCut, tablesOfPrinted } from '../printed';
import { isNumeric, type Column, type Table } from '../table/table';
import { extentsByLine, takes, type Extent, type SelectedRange } from './ranges';
import { partOfTable } from './table-part';
import { tableOfTypedLists } from './typed-lists';

export type { SelectedRange } from './ranges';

const WORD_OR_NUMBER = /[-+\w.%]+/g;

/** A .txt file is as often prose or a list, so there a table needs a header. */
function tablesOfFile(name: string, text: string): Table[] {
  const ending = endingOf(name);
  if (!['csv', 'tsv', 'tab', 'psv', 'txt'].includes(ending)) return [];
  const tables = readDelimited(inputOf(name, `${text}\n`), oneThread);
  return ending === 'txt' ? tables.filter(({ header, columns }) => header && columns.length > 1) : tables;
}

/** A number that the selection starts or ends in is taken whole or not at all, since `-0.012` cut short is another. */
function withWholeNumbers(line: string, selected: Extent): Extent {
  let { start, end } = selected;
  for (const { 0: word, index } of line.matchAll(WORD_OR_NUMBER)) {
    const item = { start: index, end: index + word.length };
    if (!/\d/.test(word)) continue;
    if (takes(selected, item)) [start, end] = [Math.min(start, item.start), Math.max(end, item.end)];
    else if (item.start < selected.start && item.end > selected.end) return item;
    else if (item.start < start && start < item.end) start = item.end;
    else if (item.start < end && end < item.end) end = item.start;
  }
  return { start, end: Math.max(start, end) };
}

/** `all` is for lists, each of which the user has picked. A printed frame has its working columns too. */
function markSelected(table: Table, all: boolean): Table {
  const isValues = (column: Column): boolean => isNumeric(column) && wordsOf(column.name) !== 'index';
  if (!all && table.columns.filter(isValues).length > 1) return table;
  const columns = table.columns.map((column) => (isValues(column) ? { ...column, selected: true } : column));
  return { ...table, columns };
}

function tablesOfText(lines: string[], extents: Map<number, Extent[]>): Table[] {
  const pieces: string[] = [];
  const offsets: Extent[] = [];
  let lineStart = 0;
  lines.forEach((line, index) => {
    for (const extent of extents.get(index) ?? []) {
      const { start, end } = withWholeNumbers(line, extent);
      pieces.push(line.slice(start, end));
      offsets.push({ start: lineStart + start, end: lineStart + end });
    }
    lineStart += line.length + 1;
  });
  const selected = pieces.join('\n');
  if (isCut(selected.replace(/#.*/g, ''))) refuseCut();
  const lists = tableOfTypedLists(lines.join('\n'), offsets);
  return lists ? [markSelected(lists, true)] : tablesOfPrinted(selected).map((table) => markSelected(table, false));
}

export function tablesOfSelection(name: string, text: string, ranges: SelectedRange[]): Table[] {
  const lines = text.split(/\r?\n/);
  const ordered = ranges.toSorted((a, b) => a.start.line - b.start.line || a.start.character - b.start.character);
  const extents = extentsByLine(lines, ordered);
  const spansLines = ranges.some(({ start, end }) => start.line !== end.line);
  const parts = tablesOfFile(name, text).flatMap((table) => partOfTable(table, lines, extents, spansLines) ?? []);
  return parts.length ? parts : tablesOfText(lines, extents);
}
