// The results in printed lines: tables with a column of Sharpe ratios, and Sharpe ratios that stand alone.
import type { Table } from '../../table/table';
import { sharpeBlocks } from '../blocks';
import type { Frame } from '../frame';
import { sampleOf, spanFor, spansOf } from '../spans';
import type { Figure } from './figure';
import { figuresOf } from './figures';
import { SHARPE_WORD } from './labels';
import { resultsOf, type CodedScale, type Results } from './results';
import { asToolsMeanThem } from './tool-blocks';

/** A loop that prints a frame of one row each time round has printed one table. */
export function withRowsJoined<Each extends { frame: Frame }>(shown: Each[]): Each[] {
  const byNames = new Map<string, Each>();
  return shown.flatMap((each) => {
    const { names, rows } = each.frame;
    if (rows.length !== 1) return [each];
    const first = byNames.get(names.join());
    if (first) first.frame.rows.push(rows[0]);
    else byNames.set(names.join(), each);
    return first ? [] : [each];
  });
}

/** The frames among the lines, and the lines with blanks in their place. */
export function takeFrames(lines: string[]): { frames: Frame[]; rest: string[] } {
  const blocks = sharpeBlocks(lines);
  const rest = [...lines];
  for (const { start, end } of blocks) rest.fill('', start, end);
  return { frames: withRowsJoined(blocks).map(({ frame }) => frame), rest };
}

export function sharpesIn(tables: Table[]): number[] {
  const columns = tables.flatMap((table) => table.columns).filter(({ name }) => SHARPE_WORD.test(name));
  return columns.flatMap(({ values }) => Array.from(values));
}

export interface Beside {
  /** The tables of the same output, whose rows the lines may repeat. */
  tables: Table[];
  /** Bare numbers that the code shows to be Sharpe ratios. */
  figures?: Figure[];
  scale?: CodedScale;
  /** The code splits its data for training. */
  isSplit?: boolean;
}

export function resultsOfLines(lines: string[], { tables, figures = [], scale, isSplit }: Beside): Results | undefined {
  const all = [...asToolsMeanThem(figuresOf(lines), lines), ...figures];
  const results = resultsOf(all, sharpesIn(tables), scale);
  const span = results && spanFor(spansOf(lines, isSplit), results.stretch, results.line);
  if (span) results.table.sample = sampleOf(span, 'the dates printed with it');
  return results;
}
