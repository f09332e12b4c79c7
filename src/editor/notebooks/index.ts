import type * as vscode from 'vscode';
import type { Services } from '../state/services';
import { cellVerdicts } from './cell-verdicts';
import { startFollowing } from './followed';
import { variableCommand } from './variable-command';

function notebooks(services: Services): vscode.Disposable[] {
  const following = startFollowing(services);
  return [following, ...cellVerdicts(services, following), variableCommand(services, following)];
}

export const NOTEBOOK_FEATURES = [notebooks];
