// "Compare with Hurdle": two selected files, two columns of one file, or a file and another that the user picks.
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import type { Side } from '../../engine/audit/compare';
import { labelText } from '../../present/escape';
import { sharpe, shown } from '../../present/format';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { activeUri, fileTarget } from '../state/targets';
import { revealDashboard } from '../surfaces/dashboard';
import { answered } from './prompts';

const TITLE = 'Compare with Hurdle';

interface Choice extends vscode.QuickPickItem {
  column?: string;
}

async function askFile(beside: string): Promise<Side> {
  const defaultUri = vscode.Uri.file(dirname(beside));
  const [uri] = answered(await vscode.window.showOpenDialog({ title: TITLE, canSelectMany: false, defaultUri }));
  return { path: uri.fsPath };
}

async function askSides({ engine, audits }: Services, path: string): Promise<[Side, Side]> {
  const request = { ...audits.requestFor({ kind: 'file', path }), alone: true, record: undefined };
  const { report } = await engine.run('audit', request, { urgent: true });
  if (report.trialTable.length === 1) return [{ path }, await askFile(path)];
  const columns = report.trialTable
    .toSorted((a, b) => shown(b.sharpe) - shown(a.sharpe))
    .map(({ name, sharpe: ratio }): Choice => ({ label: labelText(name), description: sharpe(ratio), column: name }));
  const ask = async (choices: Choice[], placeHolder: string): Promise<string | undefined> =>
    answered(await vscode.window.showQuickPick(choices, { title: TITLE, placeHolder })).column;
  const first = await ask(columns, 'The first column');
  const others = columns.filter(({ column }) => column !== first);
  const second = await ask([...others, { label: 'Another file…' }], 'What to compare it with');
  return [{ path, column: first }, second === undefined ? await askFile(path) : { path, column: second }];
}

export function compareCommand(services: Services): vscode.Disposable {
  const { engine, audits, current } = services;

  /** The Explorer passes the clicked item and the selection. */
  async function sidesOf(given: unknown, selected: unknown): Promise<[Side, Side]> {
    const files = Array.isArray(selected) ? selected.filter((each) => each instanceof vscode.Uri) : [];
    if (files.length > 2) refuse('bad-option', 'Select two files to compare. To judge more, audit them together.');
    if (files.length === 2) return [{ path: files[0].fsPath }, { path: files[1].fsPath }];
    const uri = given instanceof vscode.Uri ? given : activeUri();
    const target = uri ? fileTarget(uri) : current.target;
    if (target?.kind !== 'file')
      return refuse('bad-option', 'Open a file of returns first, or select two in the Explorer.');
    return askSides(services, target.path);
  }

  return command('compare', async (given?: unknown, selected?: unknown) => {
    const sides = await sidesOf(given, selected);
    const { folder, settings } = audits.requestFor({ kind: 'file', path: sides[0].path });
    const comparison = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: TITLE },
      () => engine.run('compare', { sides, folder, settings }, { urgent: true }),
    );
    current.show(undefined, { state: 'compared', comparison });
    await revealDashboard();
    return comparison;
  });
}
