import type * as vscode from 'vscode';
import type { Engine } from '../../engine/threads/client';
import type { Audits } from './audits';
import type { Changes } from './changes';
import type { Counts } from './counts';
import type { Current } from './current';

export interface Services {
  context: vscode.ExtensionContext;
  engine: Engine;
  /** For jobs of a few milliseconds, which must not wait behind an audit. */
  quickEngine: Engine;
  changes: Changes;
  audits: Audits;
  current: Current;
  counts: Counts;
}
