// Tables of text, and their layout in a terminal.
import { plainText } from './escape';

export interface FactTable {
  title: string;
  header: string[];
  rows: string[][];
}

export function aligned(rows: string[][]): string[] {
  const plain = rows.map((row) => row.map(plainText));
  const widths = plain[0]?.map((_, column) => Math.min(60, Math.max(...plain.map((row) => row[column].length)))) ?? [];
  return plain.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd());
}

export function block({ title, header, rows }: FactTable): string[] {
  return rows.length ? ['', plainText(title), ...aligned([header, ...rows])] : [];
}
