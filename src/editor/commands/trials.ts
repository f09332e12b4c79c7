import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import { findRoot } from '../../engine/files/paths';
import { labelText } from '../../present/escape';
import { plural } from '../../present/format';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { activeUri, fileTarget, folderOf } from '../state/targets';
import { auditAndReveal } from './audit';
import { answered, askNumber, askOptionalNumber } from './prompts';

export function trialCommands({ current, audits, engine, changes }: Services): vscode.Disposable[] {
  async function chooseRoot(): Promise<string> {
    const folders =
      vscode.workspace.workspaceFolders ?? refuse('bad-option', 'Open a folder first: the ledger is kept in it.');
    const path =
      current.target && current.target.kind !== 'claim' && folderOf(current.target.path)
        ? current.target.path
        : undefined;
    const folder =
      (path && folderOf(path)) ??
      (folders.length === 1 ? folders[0] : answered(await vscode.window.showWorkspaceFolderPick())).uri.fsPath;
    return findRoot(path ?? folder, folder) ?? folder;
  }

  async function chooseStudy(root: string): Promise<string> {
    const { studies } = await engine.run('countTrials', { path: root, folder: root }, { urgent: true });
    if (studies.length < 2) return studies[0]?.name ?? '';
    const items = studies.map(({ name, total }) => ({
      name,
      label: labelText(name || 'The rest of the workspace'),
      description: plural(total, 'trial'),
    }));
    return answered(await vscode.window.showQuickPick(items, { title: 'Which study were they for?' })).name;
  }

  return [
    command('setTrialCount', async (given?: unknown) => {
      const uri = given instanceof vscode.Uri ? given : current.target ? undefined : activeUri();
      const target =
        (uri ? fileTarget(uri) : current.target) ?? refuse('bad-option', 'Open or audit a file of returns first.');
      const shown = !uri && current.screen.state === 'audited' ? current.screen.audit.report.trials : undefined;
      const prompt =
        'Every variant that you tried, discarded ones included. Leave it empty to use the count on record.';
      const trials =
        typeof given === 'number'
          ? given
          : await askOptionalNumber({
              title: 'Set Trial Count',
              prompt,
              value: shown?.declared ?? undefined,
              whole: true,
            });
      await audits.corrections.save(target, { trials });
      return auditAndReveal(current, target);
    }),
    command('logTrials', async (given?: { count?: number; note?: string }) => {
      const root = await chooseRoot();
      const count =
        given?.count ?? (await askNumber({ title: 'Log Trials', prompt: 'How many tries left no file?', whole: true }));
      const note =
        given?.note ??
        answered(
          await vscode.window.showInputBox({ title: 'Log Trials', prompt: 'What were they?', ignoreFocusOut: true }),
        );
      await engine.run('logTrials', { root, count, note, study: await chooseStudy(root) }, { urgent: true });
      changes.report();
    }),
    command('importHistory', async () => {
      const root = await chooseRoot();
      const options = {
        location: vscode.ProgressLocation.Notification,
        title: 'Hurdle: reading git history',
        cancellable: true,
      };
      const [before, after] = await vscode.window.withProgress(options, async (_, token) => {
        const control = new AbortController();
        token.onCancellationRequested(() => control.abort());
        const count = (history: boolean): Promise<{ total: number }> =>
          engine.run(
            'countTrials',
            { path: root, folder: root, history, record: history ? 'create' : undefined },
            { signal: control.signal },
          );
        return [await count(false), await count(true)];
      });
      changes.report();
      void vscode.window.showInformationMessage(
        `Git history added ${plural(after.total - before.total, 'trial')}. The count is now at least ${plural(after.total, 'trial')}.`,
      );
    }),
  ];
}
