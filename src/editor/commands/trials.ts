// The commands that change a count.
import { join } from 'node:path';
import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import { findRoot } from '../../engine/files/paths';
import type { Target, WorkspaceRequest } from '../../engine/request';
import { labelText } from '../../present/escape';
import { plural } from '../../present/format';
import { studyTitle } from '../../present/trials';
import { rootOf } from '../state/audits';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { activeUri, fileTarget, folderOf, isResultFile, titleOf } from '../state/targets';
import type { TrialsNode } from '../surfaces/trials-tree';
import { auditAndReveal } from './audit';
import { answered, askNumber, askOptionalNumber } from './prompts';

const URGENT = { urgent: true };

const pathOfTarget = (target: Target | undefined): string | undefined =>
  target?.kind === 'claim' ? undefined : target?.path;

function placeOf({ context }: Services, root: string): WorkspaceRequest {
  return { path: root, folder: root, storage: context.globalStorageUri.fsPath };
}

/** The workspace of the result in the dashboard, if it is in an open folder. */
async function chooseRoot({ current }: Services): Promise<string> {
  const folders =
    vscode.workspace.workspaceFolders ?? refuse('bad-option', 'Open a folder first: the ledger is kept in it.');
  const shown = pathOfTarget(current.target);
  if (shown && folderOf(shown)) return rootOf(current.target)!;
  const { uri } = folders.length === 1 ? folders[0] : answered(await vscode.window.showWorkspaceFolderPick());
  return findRoot(uri.fsPath, uri.fsPath) ?? uri.fsPath;
}

async function chooseStudy(services: Services, root: string): Promise<string> {
  const { studies } = await services.engine.run('countTrials', placeOf(services, root), URGENT);
  if (studies.length < 2) return studies[0]?.name ?? '';
  const items = studies.map(({ name, total }) => ({
    name,
    label: labelText(name || studyTitle(name, true)),
    description: plural(total, 'trial'),
  }));
  return answered(await vscode.window.showQuickPick(items, { title: 'Which study were they for?' })).name;
}

/** A menu passes its file or row, and the dashboard 'shown'. Otherwise it is the result file in front. */
function targetOfCount({ current }: Services, given: unknown): Target {
  const { root, path } = (given ?? {}) as TrialsNode;
  const front = activeUri();
  let uri = given !== 'shown' && isResultFile(front) ? front : undefined;
  if (given instanceof vscode.Uri) uri = given;
  else if (root && path) uri = vscode.Uri.file(join(root, path));
  const isShown = uri && current.target?.kind === 'file' && current.target.path === uri.fsPath;
  const target = uri && !isShown ? fileTarget(uri) : current.target;
  return target ?? (front ? fileTarget(front) : refuse('bad-option', 'Open or audit a file of returns first.'));
}

async function setTrialCount(services: Services, given: unknown): Promise<unknown> {
  const { current, audits } = services;
  const target = targetOfCount(services, given);
  const isShown = target === current.target;
  const shown = isShown && current.screen.state === 'audited' ? current.screen.audit.report.trials : undefined;
  const ask = (): Promise<number | null> =>
    askOptionalNumber({
      title: labelText(`Set Trial Count for ${titleOf(target)}`),
      prompt: 'Every variant that you tried, discarded ones included. Leave it empty to use the count on record.',
      value: shown?.declared ?? undefined,
      whole: true,
    });
  await audits.corrections.save(target, { trials: typeof given === 'number' ? given : await ask() });
  return current.pinned && !isShown ? audits.of(target, { explicit: true }) : auditAndReveal(current, target);
}

async function logTrials(services: Services, given?: { count?: number; note?: string; study?: string }): Promise<void> {
  const root = await chooseRoot(services);
  const title = 'Log Trials';
  const count = given?.count ?? (await askNumber({ title, prompt: 'How many tries left no file?', whole: true }));
  const note =
    given?.note ??
    answered(await vscode.window.showInputBox({ title, prompt: 'What were they?', ignoreFocusOut: true }));
  const study = given?.study ?? (await chooseStudy(services, root));
  await services.engine.run('logTrials', { ...placeOf(services, root), count, note, study }, URGENT);
  services.changes.report();
}

async function strike(
  services: Services,
  { root, entry }: TrialsNode,
  restore: boolean,
  given?: string,
): Promise<void> {
  if (!root || !entry) return;
  const ask = async (): Promise<string> =>
    answered(
      await vscode.window.showInputBox({
        title: labelText(`Strike out ${plural(entry.trials, 'trial')}: ${entry.name}`),
        prompt: 'Why do they not count? The ledger keeps the reason, and reports say how many were struck out.',
        validateInput: (text) => (text.trim() ? undefined : 'Give a reason.'),
        ignoreFocusOut: true,
      }),
    );
  const reason = typeof given === 'string' ? given : await ask();
  await services.engine.run('strikeTrials', { ...placeOf(services, root), id: entry.id, reason, restore }, URGENT);
  services.changes.report();
}

async function judgeFolderAlone(services: Services, given: unknown): Promise<void> {
  const { current, engine, changes } = services;
  const offered = current.screen.state === 'audited' ? current.screen.audit.report.folderAlone : null;
  const root = rootOf(current.target);
  const path = given instanceof vscode.Uri ? given.fsPath : root && offered && join(root, offered.folder);
  if (!path) refuse('bad-option', 'Right-click the folder in the Explorer.');
  await engine.run('addStudy', { path, folder: folderOf(path) }, URGENT);
  changes.report();
}

async function importHistory(services: Services): Promise<void> {
  // A repository's own git settings can name programs to run.
  if (!vscode.workspace.isTrusted)
    refuse('unsupported', 'Git history is read only in a trusted workspace. Trust this folder first.');
  const place = placeOf(services, await chooseRoot(services));
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: 'Hurdle: reading git history',
    cancellable: true,
  };
  const [before, after] = await vscode.window.withProgress(options, async (_, token) => {
    const control = new AbortController();
    token.onCancellationRequested(() => control.abort());
    const { signal } = control;
    return [
      await services.engine.run('countTrials', place, { signal }),
      await services.engine.run('countTrials', { ...place, history: true, record: 'create' }, { signal }),
    ];
  });
  services.changes.report();
  const added = `Git history added ${plural(after.total - before.total, 'trial')}.`;
  const notes = after.notes.filter((note) => !before.notes.includes(note));
  void vscode.window.showInformationMessage(
    labelText([added, `The count is now at least ${plural(after.total, 'trial')}.`, ...notes].join(' ')),
  );
}

export function trialCommands(services: Services): vscode.Disposable[] {
  async function setCounted({ root, path }: TrialsNode, counted: boolean): Promise<void> {
    if (root && path) await services.engine.run('setCounted', { root, path, counted }, URGENT);
    services.changes.report();
  }

  return [
    command('setTrialCount', (given?: unknown) => setTrialCount(services, given)),
    command('logTrials', (given?: Parameters<typeof logTrials>[1]) => logTrials(services, given)),
    command('strikeTrials', (node: TrialsNode, reason?: string) => strike(services, node, false, reason)),
    command('restoreTrials', (node: TrialsNode) => strike(services, node, true, '')),
    command('judgeFolderAlone', (given?: unknown) => judgeFolderAlone(services, given)),
    command('importHistory', () => importHistory(services)),
    command('excludeSource', (node: TrialsNode) => setCounted(node, false)),
    command('includeSource', (node: TrialsNode) => setCounted(node, true)),
    command('revealSource', ({ root, path }: TrialsNode) =>
      root && path ? vscode.commands.executeCommand('revealInExplorer', vscode.Uri.file(join(root, path))) : undefined,
    ),
  ];
}
