// Hosts the dashboard in the side bar and in an editor tab, and acts on its messages.
import * as vscode from 'vscode';
import type { Action, Reach, ToDashboard } from '../../present/messages';
import { dashboardPage } from '../../present/page';
import { command, log, showFailure } from '../state/failures';
import type { Services } from '../state/services';
import { auditSettings } from '../state/settings';
import { answering } from './answers';

const VIEW = 'hurdle.dashboard';

/** Brings the dashboard into view, and leaves the keyboard where it is. */
export async function revealDashboard(): Promise<void> {
  await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
}

export function dashboard(services: Services): vscode.Disposable[] {
  const { context, current, quickEngine } = services;
  const webviews = new Set<vscode.Webview>();
  let panel: vscode.WebviewPanel | undefined;
  // As text: VS Code searches an object for buffers, which holds the host for several times as long.
  const post = (message: ToDashboard): void =>
    webviews.forEach((webview) => void webview.postMessage(JSON.stringify(message)));
  const postScreen = (): void => post({ type: 'screen', screen: current.screen, pinned: current.pinned });
  const answers = answering(services);
  /** Any other action is the command of that name. */
  const actions: Partial<Record<Action, (reach?: Reach) => unknown>> = {
    showTrials: () => vscode.commands.executeCommand('hurdle.trials.focus'),
    showLog: () => log().show(),
    chooseBenchmark: (reach) => answers.chooseFile('benchmark', 'Benchmark: returns or prices', reach),
    chooseRegimes: (reach) => answers.chooseFile('regimes', 'Regimes: VIX levels or labels', reach),
    chooseCash: answers.chooseCash,
    setCombined: answers.setCombined,
    togglePin: current.togglePin,
    cancel: current.cancel,
    retry: current.refresh,
    reset: () => answers.correct(null),
  };

  async function receive(raw: unknown): Promise<unknown> {
    const message = (await import('./message-schema')).messageSchema.safeParse(raw).data;
    switch (message?.type) {
      case 'ready':
        return postScreen();
      case 'action': {
        const run = actions[message.action];
        return run ? run(message.reach) : vscode.commands.executeCommand(`hurdle.${message.action}`);
      }
      case 'correct':
        return answers.correct({ [message.correction]: message.value }, message.reach);
      case 'answerReference':
        return answers.answerReference(message.role, message.answer);
      case 'plan': {
        const plan = await quickEngine.run('plan', {
          ...message,
          luckThreshold: auditSettings(undefined).luckThreshold,
        });
        return current.show(undefined, { state: 'plan', plan });
      }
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
