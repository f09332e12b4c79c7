// Hosts the dashboard in the side bar and in an editor tab, and acts on its messages.
import * as vscode from 'vscode';
import type { Action, ToDashboard } from '../../present/messages';
import { dashboardPage } from '../../present/page';
import { command, log, showFailure } from '../state/failures';
import type { Services } from '../state/services';

const VIEW = 'hurdle.dashboard';

/** Brings the dashboard into view, and leaves the keyboard where it is. */
export async function revealDashboard(): Promise<void> {
  await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
}

export function dashboard({ context, current, audits, quickEngine }: Services): vscode.Disposable[] {
  const webviews = new Set<vscode.Webview>();
  let panel: vscode.WebviewPanel | undefined;
  // As text: VS Code searches an object for buffers, which holds the host for several times as long.
  const post = (message: ToDashboard): void =>
    webviews.forEach((webview) => void webview.postMessage(JSON.stringify(message)));
  const postScreen = (): void => post({ type: 'screen', screen: current.screen, pinned: current.pinned });
  const correct = async (changed: Parameters<typeof audits.corrections.save>[1]): Promise<void> =>
    current.target && audits.corrections.save(current.target, changed);
  const chooseFile = async (correction: string, title: string): Promise<void> => {
    const [uri] =
      (await vscode.window.showOpenDialog({
        title,
        canSelectMany: false,
        defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
      })) ?? [];
    if (uri) await correct({ [correction]: uri.fsPath });
  };
  /** Any other action is the command of that name. */
  const actions: Partial<Record<Action, () => unknown>> = {
    showTrials: () => vscode.commands.executeCommand('hurdle.trials.focus'),
    showLog: () => log().show(),
    chooseBenchmark: () => chooseFile('benchmark', 'Benchmark: returns or prices'),
    chooseRegimes: () => chooseFile('regimes', 'Regimes: VIX levels or labels'),
    togglePin: current.togglePin,
    cancel: current.cancel,
    retry: current.refresh,
    reset: () => correct(null),
  };

  async function receive(raw: unknown): Promise<unknown> {
    const message = (await import('./message-schema')).messageSchema.safeParse(raw).data;
    switch (message?.type) {
      case 'ready':
        return postScreen();
      case 'action':
        return (actions[message.action] ?? (() => vscode.commands.executeCommand(`hurdle.${message.action}`)))();
      case 'correct':
        return correct({ [message.correction]: message.value });
      case 'plan':
        return current.show(undefined, { state: 'plan', plan: await quickEngine.run('plan', message) });
      case undefined:
        return log().warn('The dashboard sent a message that is not valid.');
    }
  }

  function host({ webview, onDidDispose }: vscode.WebviewView | vscode.WebviewPanel): void {
    const dist = vscode.Uri.joinPath(context.extensionUri, 'dist');
    const url = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.html = dashboardPage(webview.cspSource, url('dashboard.js'), url('dashboard.css'));
    const listener = webview.onDidReceiveMessage((raw) => receive(raw).catch(showFailure));
    webviews.add(webview);
    onDidDispose(() => {
      webviews.delete(webview);
      listener.dispose();
    });
  }

  return [
    vscode.window.registerWebviewViewProvider(VIEW, { resolveWebviewView: host }),
    current.onDidChange(postScreen),
    current.onDidReachStage((stage) => post({ type: 'stage', stage })),
    command('openDashboardInEditor', () => {
      if (panel) return panel.reveal();
      host((panel = vscode.window.createWebviewPanel(`${VIEW}.editor`, 'Hurdle', vscode.ViewColumn.Active)));
      return void panel.onDidDispose(() => (panel = undefined));
    }),
    { dispose: () => panel?.dispose() },
  ];
}
