import * as vscode from 'vscode';
import type { Settings } from '../../engine/shared';

export type Surface =
  'hovers' | 'codeLens' | 'statusBar' | 'explorerBadges' | 'cellVerdicts' | 'searchLens' | 'problems' | 'leaks';

export function isOn(surface: Surface): boolean {
  return vscode.workspace.getConfiguration('hurdle.show').get(surface, true);
}

export function auditSettings(path: string | undefined): Partial<Settings> {
  const settings = vscode.workspace.getConfiguration('hurdle', path ? vscode.Uri.file(path) : undefined);
  return Object.fromEntries(
    ['luckThreshold', 'dsrThreshold', 'pboThreshold', 'riskFree'].map((name) => [name, settings.get(name)]),
  );
}
