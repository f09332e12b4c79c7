// Sorts a cell's outputs into tables of Sharpe ratios, other data, and lines.
import { isCut } from '..';
import type { CellCode, ShownValue } from '../../../code/notebook-code';
import type { Table } from '../../table/table';
import { optunaLog } from '../../tools/optuna';
import { frameOfText } from '../data-frames';
import type { Frame } from '../frame';
import { tableOfHtml } from '../html';
import { isOwnReport, linesOf, withoutColours } from '../lines';
import type { Shown } from '../parts';
import { takeFrames } from '../sharpe';
import type { Figure } from '../sharpe/figure';
import { figuresOf } from '../sharpe/figures';
import { SHARPE_WORD } from '../sharpe/labels';
import { figuresOfList } from '../sharpe/listed';
import { asSharpeColumn } from './bare-values';
import type { CellOutput, NotebookCell } from './cell';

export interface Sorted {
  optunaLogs: Table[];
  sharpeFrames: (Shown & { frame: Frame })[];
  /** Returns, prices or anything else. */
  data: (Shown & { frame?: Frame })[];
  lines: string[];
  /** Bare numbers that the code shows to be Sharpe ratios. */
  figures: Figure[];
}

const PLOT = /^\[?<(?:Figure|Axes|matplotlib)/;

/** A kernel sends one printed text in as many pieces as it likes. */
function joinStreams(outputs: CellOutput[]): CellOutput[] {
  const joined: CellOutput[] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    if (last?.stream && output.stream) last.text += output.text;
    else joined.push({ ...output });
  }
  return joined.map((output) => ({ ...output, text: withoutColours(output.text) }));
}

/** Displayed values come in the order of the code, where there are as many outputs as values. */
function candidatesFor(output: CellOutput, outputs: CellOutput[], { shown }: CellCode): ShownValue[] {
  if (output.stream) return shown.filter(({ by }) => by === 'print');
  const values = shown.filter(({ by }) => by !== 'print');
  const displayed = outputs.filter(({ stream, text }) => !stream && !PLOT.test(text));
  const place = displayed.indexOf(output);
  return values.length === displayed.length && place >= 0 ? [values[place]] : values;
}

const areSharpes = ({ candidates }: Shown): boolean =>
  candidates.length > 0 && candidates.every(({ sharpe }) => sharpe);

/** A dated column of Sharpe ratios is a running figure. */
const isDated = ({ rows }: Frame): boolean => /^\d{4}-\d\d-\d\d/.test(rows[0]?.[0] ?? '');

/** A pivot whose values are named over its columns, or in the line printed before it. */
function isSharpePivot({ names, indexes, across }: Frame, lines: string[]): boolean {
  if (across === undefined) return false;
  const title = lines.findLast((line) => /\w/.test(line)) ?? '';
  const isTitled = SHARPE_WORD.test(title) && !/\d\.\d/.test(title);
  return isTitled || names.slice(indexes).every((name) => /sharpe.*_[\d.]+$/i.test(name));
}

function withScale(frame: Frame, { candidates }: Shown): Frame {
  const isPerPeriod = candidates.some(({ sharpe }) => sharpe === 'per-period');
  return isPerPeriod ? { ...frame, names: frame.names.with(-1, 'per period sharpe') } : frame;
}

function sortFrame(frame: Frame, shown: Shown, sorted: Sorted): void {
  const { names, rows } = frame;
  const isPivot = isSharpePivot(frame, sorted.lines);
  const hasColumn = names.some((name) => SHARPE_WORD.test(name));
  const hasRow = rows.some((row) => row.slice(0, 3).some((cell) => SHARPE_WORD.test(cell)));
  if (hasRow && !hasColumn) {
    // With a statistic a row, it reads like the lines that it would print as.
    for (const row of [names, ...rows]) sorted.lines.push(`| ${row.join(' | ')} |`);
    return;
  }
  const listed = isPivot || (!hasColumn && areSharpes(shown)) ? asSharpeColumn(frame) : undefined;
  if ((listed || hasColumn) && !isDated(frame))
    sorted.sharpeFrames.push({ ...shown, frame: listed ? withScale(listed, shown) : frame });
  else sorted.data.push({ ...shown, frame });
}

/** Labelled figures and progress bars are no series, although a column of numbers runs through them. */
function isReport(lines: string[]): boolean {
  const isLabelled = (line: string): boolean =>
    /\p{L}[)\]]? ?[:=] /u.test(line) && !/^(?:Name|Freq|Length|dtype|shape|Series):/.test(line);
  const filled = lines.filter((line) => line.trim());
  return !filled.length || (filled.filter(isLabelled).length > filled.length / 4 && !filled[0].includes('['));
}

function sortText(shown: Shown, sorted: Sorted): void {
  const { text } = shown;
  const lines = linesOf(text.replace(/\n$/, ''));
  const logged = optunaLog(text);
  sorted.optunaLogs.push(...logged);
  if (!SHARPE_WORD.test(text) && !logged.length) {
    const frame = frameOfText(text);
    if (frame) return sortFrame(frame, shown, sorted);
    const bare = areSharpes(shown) && !isCut(text) ? figuresOfList(lines, 0) : [];
    for (const figure of bare) sorted.figures.push(figure);
    if (!bare.length && !isReport(lines)) sorted.data.push(shown);
  }
  const { frames, rest } = takeFrames(lines);
  for (const frame of frames) sortFrame(frame, shown, sorted);
  for (const line of rest) sorted.lines.push(line);
  const isCsv = SHARPE_WORD.test(lines[0]) && lines[0].includes(',') && !frames.length;
  if (isCsv && !figuresOf(lines).length) sorted.data.push(shown);
}

export function sortOutputs(cell: NotebookCell, code: CellCode): Sorted {
  const sorted: Sorted = { optunaLogs: [], sharpeFrames: [], data: [], lines: [], figures: [] };
  const outputs = joinStreams(cell.outputs);
  for (const output of outputs) {
    if (isOwnReport(output.text) || PLOT.test(output.text)) continue;
    const shown = { text: output.text, candidates: candidatesFor(output, outputs, code) };
    const table = output.html?.includes('<table') ? tableOfHtml(output.html) : undefined;
    sorted.lines.push(...(table?.above ?? []));
    if (table) sortFrame(table.frame, shown, sorted);
    else sortText(shown, sorted);
  }
  return sorted;
}
