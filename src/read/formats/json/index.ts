import { enforceLimit, LIMITS } from '../../../core/limits';
import type { Work } from '../../../core/work';
import { allBytes, allText, type Input } from '../../input';
import type { Table } from '../../table/table';
import { freqtradeBacktest } from '../../tools/freqtrade';
import { leanResult } from '../../tools/lean';
import * as jsonLines from './lines';
import { tablesOfJson } from './tables';
import { isObject, parseJson } from './text';

const TOOLS = [leanResult, freqtradeBacktest];
const [COMMA, OPEN_LIST, OPEN_OBJECT] = Buffer.from(',[{');

/** Ray Tune and pandas both write one object a line into files named .json. */
const isJsonLines = (text: string): boolean => /^\s*\{.*\}\r?\n\{/.test(text.slice(0, 2 ** 20));

/** Parsing takes many times the memory of the text, so the values are counted first. */
function enforceValueLimits(bytes: Uint8Array): void {
  if (bytes.length <= LIMITS.jsonContainers.most) return;
  let values = 0;
  let containers = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === COMMA) values++;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) containers++;
  }
  enforceLimit('jsonValues', values);
  enforceLimit('jsonContainers', containers);
}

export function read(input: Input, work: Work): Table[] {
  const bytes = allBytes(input);
  enforceValueLimits(bytes);
  const text = new TextDecoder().decode(bytes);
  if (isJsonLines(text)) return jsonLines.read(input, work);
  const value = parseJson(text);
  // Hurdle's own report is about trials, and holds none.
  if (isObject(value) && 'schemaVersion' in value && 'verdict' in value) return [];
  for (const tool of TOOLS) {
    const tables = tool(value);
    if (tables) return tables;
  }
  return tablesOfJson(value, text);
}

/** Only a list of flat rows has a head, as exchanges' candles are: `[[…], […], […` is closed after its last whole row. */
export function readHead(input: Input, work: Work): Table[] {
  const text = allText(input);
  if (isJsonLines(text)) return jsonLines.readHead(input, work);
  const [firstRow] = /^\s*\[\s*[[{][^[\]{}]*[\]}](?=\s*,)/.exec(text) ?? [];
  if (!firstRow) return [];
  const rows = text.slice(0, text.lastIndexOf(firstRow.slice(-1), text.trimEnd().length - 2) + 1);
  return tablesOfJson(parseJson(`${rows}]`), rows);
}
