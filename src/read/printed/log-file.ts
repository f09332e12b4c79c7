// The saved output of a script: .log, .out, and a .txt that is no table.
import type { Work } from '../../core/work';
import { read as readJournal } from '../formats/json/lines';
import { bytesAt, type Input } from '../input';
import { profileOf, wanders } from '../meaning/profile';
import { takeRows, type Table } from '../table/table';
import { optunaLog } from '../tools/optuna';
import { isOwnReport, linesOf, withoutColours } from './lines';
import { resultsOfFrame, type Shown } from './parts';
import { resultsOfLines, takeFrames } from './sharpe';

const PIECE_BYTES = 2 ** 20;
/** A block of statistics, with its title and dates, fits in this much on either side of its Sharpe ratio. */
const CONTEXT_BYTES = 16 * 1024;
const SIGNS = ['harpe', 'HARPE', 'harp ratio', 'harp Ratio', '夏普', '샤프', 'シャープ', 'Шарп', 'finished with value'];
/** Fewer unnamed figures than this cannot show that they are one running figure. */
const LEAST_RUNNING = 20;
const LEAST_ROWS_OF_DATA = 30;
/** Twelve words in a row. Notes and papers quote Sharpe ratios in sentences, and those are nobody's trials. */
const PROSE = /(?:\b\p{L}+,? ){12}/u;
/** A log comes without its code, so only its row numbers can show that a table is a part. */
const NO_CLUES: Shown = { text: '', candidates: [] };

/** The pieces of the file that name a Sharpe ratio. A long log of anything else costs one search of its bytes. */
function textNearSigns(input: Input): string {
  const kept: Buffer[] = [];
  let keptUpTo = 0;
  for (let start = 0; start < input.size; start += PIECE_BYTES) {
    const from = Math.max(0, start - CONTEXT_BYTES);
    const piece = bytesAt(input, from, start - from + PIECE_BYTES + CONTEXT_BYTES);
    if (!SIGNS.some((sign) => piece.includes(sign))) continue;
    kept.push(piece.subarray(Math.max(0, keptUpTo - from)));
    keptUpTo = from + piece.length;
  }
  return new TextDecoder().decode(Buffer.concat(kept));
}

/** Nothing but a time or a return differs from one row to the next. */
function isOneSubject({ columns }: Table): boolean {
  return columns.every(({ name, values, text }) => {
    if (/sharpe$|return|date|time/i.test(name)) return true;
    const labels = text?.map((label) => label?.replace(/\d+[-/:]\d[-/:\d.,]*/g, ''));
    return new Set<unknown>(labels ?? values).size === 1;
  });
}

/** A live system that logs its Sharpe ratio as it goes is one trial, and the last figure is its result. */
function withoutRunningFigures(table: Table): Table {
  const sharpes = table.columns.find(({ name }) => name.endsWith('sharpe'));
  if (!sharpes || table.rows < LEAST_RUNNING || !isOneSubject(table)) return table;
  return wanders(profileOf(sharpes.values)) ? takeRows(table, [table.rows - 1]) : table;
}

/** Empty for Hurdle's own report, and for text that gives no Sharpe ratio. */
function resultsIn(input: Input): Table[] {
  const text = textNearSigns(input);
  if (!text || isOwnReport(text)) return [];
  const logged = optunaLog(withoutColours(text));
  const { frames, rest } = takeFrames(linesOf(text));
  const tables = frames.flatMap((frame) => resultsOfFrame(frame, NO_CLUES).table ?? []);
  tables.sort((a, b) => b.rows - a.rows);
  const lines = rest.map((line) => (PROSE.test(line) ? '' : line));
  const results = resultsOfLines(lines, { tables });
  return [...logged, ...tables, ...(results ? [withoutRunningFigures(results.table)] : [])];
}

/** Most of its lines are rows of numbers, or it opens with a header that is set off by tabs, commas or semicolons. */
function startsAsTable(input: Input): boolean {
  const lines = bytesAt(input, 0, CONTEXT_BYTES)
    .toString()
    .split('\n')
    .filter((line) => line.trim());
  const ofNumbers = lines.filter((line) => /\d/.test(line) && !/\p{L}{2}/u.test(line));
  const [header, row] = lines.slice(0, 2).map((line) => line.split(/[\t,;]/).length);
  const isDelimited = header > 1 && header === row && !/[:=]/.test(lines[0]);
  return isDelimited || (ofNumbers.length >= LEAST_ROWS_OF_DATA && ofNumbers.length > lines.length / 2);
}

/** For a .txt file. Empty when it is a table of data, which has its own reader. */
export function printedResults(input: Input): Table[] {
  return startsAsTable(input) ? [] : resultsIn(input);
}

export function read(input: Input, work: Work): Table[] {
  return bytesAt(input, 0, 64).includes('"op_code"') ? readJournal(input, work) : resultsIn(input);
}
