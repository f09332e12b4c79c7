import { homedir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import type { Target } from '../../engine/request';
import type { SplitMethod } from '../../engine/shared';
import { labelText } from '../../present/escape';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { activeUri, fileTarget } from '../state/targets';
import { answered, askNumber } from './prompts';

const FORMATS = [
  { label: 'HTML', description: 'the dashboard, as one page that needs no network', ending: '.html' },
  { label: 'Markdown', description: 'the figures and tables', ending: '.md' },
  { label: 'JSON', description: 'the whole report', ending: '.json' },
];

const METHODS: (vscode.QuickPickItem & { method: SplitMethod })[] = [
  { label: 'Purged k-fold', method: 'purged' },
  { label: 'Combinatorial purged', description: '6 groups, 2 tested', method: 'combinatorial' },
  { label: 'Walk-forward', method: 'walk-forward' },
];

async function askFile(target: Target, suffix: string): Promise<vscode.Uri> {
  const beside =
    target.kind === 'claim'
      ? join(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir(), 'claim')
      : target.path;
  return answered(
    await vscode.window.showSaveDialog({
      defaultUri: vscode.Uri.file(join(dirname(beside), `${parse(beside).name}${suffix}`)),
    }),
  );
}

function saySaved(uri: vscode.Uri, advice = ''): void {
  void vscode.window.showInformationMessage(`Saved ${labelText(vscode.workspace.asRelativePath(uri))}. ${advice}`);
}

export function exportCommands({ current, audits, engine }: Services): vscode.Disposable[] {
  function exportedTarget(): Target {
    const uri = activeUri();
    return current.target ?? (uri ? fileTarget(uri) : refuse('bad-option', 'Audit something first.'));
  }
  return [
    command('exportReport', async (given?: unknown) => {
      const target = exportedTarget();
      const uri =
        given instanceof vscode.Uri
          ? given
          : await askFile(
              target,
              `.hurdle${answered(await vscode.window.showQuickPick(FORMATS, { title: 'Export Report' })).ending}`,
            );
      await engine.run('exportReport', { request: audits.requestFor(target), file: uri.fsPath }, { urgent: true });
      saySaved(uri);
    }),
    command('exportSplits', async () => {
      const [target, title] = [exportedTarget(), 'Export Cross-Validation Splits'];
      const { method } = answered(await vscode.window.showQuickPick(METHODS, { title }));
      const prompt = 'The longest lookback of your features, in rows. The purge is at least this long.';
      const lookback =
        method === 'walk-forward' ? undefined : await askNumber({ title, prompt, value: 0, whole: true, signed: true });
      const request = audits.requestFor(target);
      const json = await engine.run(
        'splits',
        { request: { ...request, settings: { ...request.settings, lookback } }, method },
        { urgent: true },
      );
      const uri = await askFile(target, '.splits.hurdle.json');
      await vscode.workspace.fs.writeFile(uri, Buffer.from(json));
      saySaved(uri, 'Pass it to scikit-learn as cv=json.load(open(path)).');
    }),
  ];
}
