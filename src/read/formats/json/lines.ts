import { enforceLimit } from '../../../core/limits';
import type { Work } from '../../../core/work';
import type { Input } from '../../input';
import { cutOffAt, tableOfRecords, type Table } from '../../table/table';
import { freqtradeHyperopt } from '../../tools/freqtrade';
import { optunaJournal } from '../../tools/optuna/journal';
import { lineAt, linesOf, wholeLines, windowsFrom } from '../delimited/line-windows';
import { flatten } from './records';
import { isObject, parseJson, type Json } from './text';

interface Line {
  /** Absent from a last line that stops short. */
  record?: Json;
  line: number;
}

function* lines(input: Input, work: Work): Generator<Line> {
  let line = 0;
  for (const window of windowsFrom(linesOf(input, work), 0)) {
    for (let index = 0; index + 1 < window.starts.length; index++) {
      const text = lineAt(window, index).trim();
      line++;
      if (!text) continue;
      try {
        const value = parseJson(text, `Line ${line}`);
        yield { record: isObject(value) ? value : { ...[value].flat() }, line };
      } catch (error) {
        if (!window.openEnded || index + 2 < window.starts.length || line === 1) throw error;
        yield { line };
      }
    }
  }
}

export function read(input: Input, work: Work): Table[] {
  const [first] = lines(input, work);
  if (!first?.record) return [];
  const lineNumbers: number[] = [];
  let cutOff: number | undefined;
  // One record at a time: a hyperopt file holds every trade of every epoch.
  function* records(): Generator<Json> {
    for (const { record, line } of lines(input, work)) {
      if (record) {
        enforceLimit('jsonContainers', lineNumbers.push(line));
        yield record;
      } else cutOff = line;
    }
  }
  // In the files of these tools each line stands for itself, so those before a cut are whole.
  if ('op_code' in first.record) return optunaJournal(records());
  if ('results_metrics' in first.record) return freqtradeHyperopt(records());
  const table = tableOfRecords(Array.from(records(), flatten), { lines: Int32Array.from(lineNumbers) });
  return [cutOff ? cutOffAt(table, cutOff) : table];
}

export function readHead(start: Input, work: Work): Table[] {
  return read(wholeLines(start), work);
}
