import type { Work } from '../../../core/work';
import { allText, type Input } from '../../input';
import type { Table } from '../../table/table';
import { freqtradeBacktest } from '../../tools/freqtrade';
import { leanResult } from '../../tools/lean';
import { read as readLines } from './lines';
import { tablesOfJson } from './tables';
import { isObject, parseJson } from './text';

const TOOLS = [leanResult, freqtradeBacktest];

export function read(input: Input, work: Work): Table[] {
  const text = allText(input);
  // Ray Tune and pandas both write one object a line into files named .json.
  if (/^\s*\{.*\}\r?\n\{/.test(text.slice(0, 2 ** 20))) return readLines(input, work);
  const value = parseJson(text);
  // Hurdle's own report is about trials, and holds none.
  if (isObject(value) && 'schemaVersion' in value && 'verdict' in value) return [];
  for (const tool of TOOLS) {
    const tables = tool(value);
    if (tables) return tables;
  }
  return tablesOfJson(value, text);
}
