import { oneThread } from '../core/work';
import { read as readDelimited } from './formats/delimited';
import { cellIndexAt } from './formats/delimited/dialect';
import { endingOf } from './formats/list';
import { inputOf } from './input';
import { isTimeName } from './meaning/vocabulary';
import { isCut, refuseCut, tablesOfPrinted } from './printed';
import { isNumeric, takeRows, type Table } from './table/table';

/** Lines and characters count from 0, as in the editor. */
export interface SelectedRange {
  start: { line: number; character: number };
  end: { line: number; character: number };
}

export function tablesOfSelection(name: string, text: string, ranges: SelectedRange[]): Table[] {
  const lines = text.split(/\r?\n/);
  const ordered = ranges.toSorted((a, b) => a.start.line - b.start.line || a.start.character - b.start.character);
  const tables = ['csv', 'tsv'].includes(endingOf(name)) ? readDelimited(inputOf(name, `${text}\n`), oneThread) : [];
  const parts = tables.map((table) => partOfTable(table, lines, ordered)).filter(({ rows }) => rows > 1);
  if (parts.length) return parts;
  const selected = ordered.map((range) => textIn(lines, range)).join('\n');
  return isCut(selected) ? refuseCut() : tablesOfPrinted(selected);
}

function isEmpty({ start, end }: SelectedRange): boolean {
  return start.line === end.line && start.character === end.character;
}

/** A bare cursor takes the number that it stands in. */
function textIn(lines: string[], range: SelectedRange): string {
  const { start, end } = range;
  const line = lines[start.line] ?? '';
  if (isEmpty(range)) {
    const words = Array.from(line.matchAll(/[-+\w.%]+/g));
    return (
      words.find(({ index, 0: word }) => index <= start.character && start.character <= index + word.length)?.[0] ?? ''
    );
  }
  const spanned = lines.slice(start.line, end.line + 1);
  spanned[spanned.length - 1] = spanned.at(-1)?.slice(0, end.character) ?? '';
  return spanned.join('\n').slice(start.character).replace(/\n$/, '');
}

/** The selected rows and columns, which keep their header and their dates: those say what the numbers are, and their order. */
function partOfTable(table: Table, lines: string[], ranges: SelectedRange[]): Table {
  const [chosenLines, chosenColumns] = [new Set<number>(), new Set<number>()];
  const cellAt = (line: number, character: number): number =>
    cellIndexAt(lines[line] ?? '', character, table.delimiter ?? ',');
  for (const { start, end } of ranges) {
    const last = end.line > start.line && end.character === 0 ? end.line - 1 : end.line;
    for (let line = start.line; line <= last; line++) chosenLines.add(line + 1);
    const onOneLine = start.line === end.line;
    const [from, to] = onOneLine
      ? [cellAt(start.line, start.character), cellAt(end.line, Math.max(start.character, end.character - 1))]
      : [0, table.columns.length];
    for (let column = from; column <= to; column++) chosenColumns.add(column);
  }
  const columns = table.columns.filter(
    (column, index) =>
      chosenColumns.has(index) ||
      !isNumeric(column) ||
      isTimeName(column.name) ||
      (!index && !column.name && Number.isInteger(column.values[0])),
  );
  const rows = Array.from({ length: table.rows }, (_, row) => row).filter((row) =>
    chosenLines.has(table.lines?.[row] ?? 0),
  );
  const problems = table.problems?.filter(({ line }) => chosenLines.has(line ?? 0));
  return takeRows({ ...table, columns, problems, leftOut: {}, header: undefined }, rows);
}
