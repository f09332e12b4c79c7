// What the lines above a Sharpe ratio say of whose it is, where its own line does not.
import { cellsOfLine, isRule } from '../aligned';
import { namesBenchmark, SHARPE_WORD } from './labels';
import { tidy } from './line';

const FARTHEST_HEADER = 80;
const NO_NAME = /^(?:nan|nat|inf|\d+ days.*|\P{L}*)$/iu;

/** The names over a row of `count` figures, in a table with a strategy a column. */
export function namesAbove(lines: string[], row: number, count: number): string[] | undefined {
  const figures = Array.from(lines[row].matchAll(/\S+/g)).slice(-count);
  const ends = figures.map(({ index, 0: figure }) => index + figure.length);
  for (let line = row - 1; line >= Math.max(0, row - FARTHEST_HEADER); line--) {
    const text = lines[line].trimEnd().replace(/\s*\\$/, '');
    if (isRule(text)) continue;
    const cells = cellsOfLine(text).filter(Boolean);
    const names = cells.slice(-count);
    const hasNoCorner = /^[\s|│]{2}/.test(text) && cells.length === count;
    const isWords = !names.some((name) => NO_NAME.test(name));
    if (hasNoCorner || (cells.length === count + 1 && isWords)) return names;
    // pandas may leave a single space between names, and ends each where its figures end.
    if (text.startsWith('  ') && text.length === ends.at(-1) && cells.length < count)
      return ends.map((end, at) => text.slice(ends[at - 1] ?? 0, end).trim());
  }
  return undefined;
}

/** In a Series with two levels, pandas prints "Momentum" on the first of its statistics only. */
export function labelAbove(lines: string[], row: number): string {
  const indent = lines[row].search(/\S/);
  for (let line = row - 1; indent > 0 && line >= Math.max(0, row - FARTHEST_HEADER); line--) {
    if (lines[line].length !== lines[row].length) break;
    const label = lines[line].slice(0, indent);
    if (label.trim()) return label.endsWith(' ') ? tidy(label) : '';
  }
  return '';
}

/** A block with no title is the benchmark's when its only return is, as in "Buy and hold profit: 17%". */
export function titleOfUntitled(lines: string[], row: number): string {
  const labels: string[] = [];
  for (let line = row - 1; line >= Math.max(0, row - FARTHEST_HEADER); line--) {
    if (SHARPE_WORD.test(lines[line])) return '';
    if (isRule(lines[line])) break;
    labels.unshift(lines[line].split(':')[0]);
  }
  const returns = labels.filter((label) => /return|profit|cagr/i.test(label));
  const opensWithReturn = returns.length > 0 && returns[0] === labels[0];
  return opensWithReturn && returns.every(namesBenchmark) ? 'benchmark' : '';
}
