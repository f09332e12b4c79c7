// An open notebook's cells, as the engine takes them.
import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import type { NotebookCell } from '../../engine/shared';

/** Of a long output above a cell, only the ends matter: they hold its dates and its length. */
const BYTES_AT_EACH_END = 16 * 1024;

const keys = new WeakMap<vscode.NotebookCell, string>();

/** Notebooks before format 4.5 give their cells no ids. There a cell goes by the code that it had when first seen. */
function keyOf(cell: vscode.NotebookCell): string {
  if (typeof cell.metadata.id === 'string') return `cell ${cell.metadata.id}`;
  if (!keys.has(cell)) {
    const source = cell.document.getText();
    const above = cell.notebook.getCells(new vscode.NotebookRange(0, cell.index));
    const copies = above.filter(({ document }) => document.getText() === source).length;
    keys.set(cell, `cell ${createHash('sha256').update(source).digest('hex').slice(0, 16)} ${copies}`);
  }
  return keys.get(cell) as string;
}

function textOf({ items }: vscode.NotebookCellOutput, mime: RegExp, keptAtEachEnd: number): string {
  const bytes = Buffer.concat(items.filter((item) => mime.test(item.mime)).map(({ data }) => data));
  if (bytes.length <= 2 * keptAtEachEnd) return bytes.toString();
  return `${bytes.subarray(0, keptAtEachEnd)}\n...\n${bytes.subarray(-keptAtEachEnd)}`;
}

function cellOf(cell: vscode.NotebookCell, keptAtEachEnd: number): NotebookCell {
  const { index, document, executionSummary: run } = cell;
  const outputs = cell.outputs.map((output) => {
    const streamed = textOf(output, /notebook\.std(?:out|err)$/, keptAtEachEnd);
    const text = streamed || textOf(output, /^text\/plain$/, keptAtEachEnd);
    return { text, html: textOf(output, /^text\/html$/, keptAtEachEnd), stream: Boolean(streamed) };
  });
  const failed = cell.outputs.some(({ items }) => items.some(({ mime }) => mime.endsWith('notebook.error')));
  const ran = !failed && run?.success !== false && (outputs.length > 0 || run?.executionOrder !== undefined);
  return { number: index + 1, source: document.getText(), outputs, ran };
}

export function contentsOf(cell: vscode.NotebookCell): NotebookCell {
  return { ...cellOf(cell, Infinity), key: keyOf(cell) };
}

export function cellsAbove({ notebook, index }: vscode.NotebookCell): NotebookCell[] {
  return notebook
    .getCells(new vscode.NotebookRange(0, index))
    .filter(({ kind }) => kind === vscode.NotebookCellKind.Code)
    .map((cell) => cellOf(cell, BYTES_AT_EACH_END));
}
