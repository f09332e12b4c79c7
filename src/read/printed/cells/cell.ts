import type { Table } from '../../table/table';

export interface CellOutput {
  text: string;
  html?: string;
  stream?: boolean;
}

export interface NotebookCell {
  /** Counted from 1, Markdown cells included. */
  number: number;
  /** The editor's name for it, which stays when cells are inserted above it. */
  key?: string;
  /** Empty for a Markdown cell. */
  source: string;
  outputs: CellOutput[];
  /** It was run to its end, with no error. */
  ran?: boolean;
  /** The user's answer for the whole notebook, for results whose length nothing else gives. */
  answeredYears?: number;
}

/** A search of which the size shows, and perhaps none of the results. */
export interface CellSearch {
  cell: number;
  count: number;
  /** The cell ran it, or stated the length of its table, or showed some of that table's row numbers. */
  knownBy: 'code' | 'scikit-learn' | 'length' | 'index';
  /** Tells it from another search of the same size. */
  evidence: string;
}

export interface ParsedCell {
  number: number;
  /** Tables that are shown whole, and the best rows of a search whose size is known. */
  tables: Table[];
  /** The table of an earlier cell, whose winner this one prints again. */
  repeats?: Table;
  /** Whether other data is shown only in part. */
  cut: boolean;
  searches: CellSearch[];
}
