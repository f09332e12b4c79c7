import type { Claim } from '../audit/claim';
import type { Settings } from '../audit/settings';
import type { Corrections } from '../core/corrections';
import type { NotebookCell } from '../read/printed/notebook';
import type { SelectedRange } from '../read/selection';

/** What to audit. Paths are absolute. */
export type Target =
  /** `text` is the editor's copy, when it has unsaved edits. */
  | { kind: 'file'; path: string; text?: string }
  /** Runs to join: a folder, or several files that lie under `path`. */
  | { kind: 'runs'; path: string; files?: string[] }
  | { kind: 'selection'; path: string; text: string; ranges: SelectedRange[] }
  /** `others` are the notebook's other code cells. */
  | { kind: 'cell'; path: string; cell: NotebookCell; others?: NotebookCell[] }
  | { kind: 'variable'; path: string; name: string; csv: Uint8Array }
  | { kind: 'claim'; claim: Claim };

/** `append` adds to the ledger, or to `storage` while there is none. `create` starts a ledger too. */
export type RecordMode = 'append' | 'create';

/** What the editor adds to a request. */
export interface EditorPlaces {
  /** The editor's workspace folder, which is the workspace unless a `.hurdle` or `.git` says otherwise. */
  folder?: string;
  /** A folder of the editor's own, for what is seen before a workspace has a ledger. */
  storage?: string;
}

export interface AuditRequest extends EditorPlaces {
  target: Target;
  /** Count only the target's own trials. */
  alone?: boolean;
  /** These take precedence over the ones in the config. */
  corrections?: Corrections;
  settings?: Partial<Settings>;
  record?: RecordMode;
  /** Nobody asked: refuse quietly, and without a scan, unless this is plainly a trading result. */
  passive?: boolean;
}

/** The workspace that holds `path`. */
export interface WorkspaceRequest extends EditorPlaces {
  path: string;
}

export interface CountRequest extends WorkspaceRequest {
  record?: RecordMode;
  history?: boolean;
}
