// Hosts the dashboard in the side bar and in an editor tab, and acts on its messages.
import * as vscode from 'vscode';
import type { Target } from '../../engine/request';
import type { Action, Reach, ToDashboard } from '../../present/messages';
import { dashboardPage } from '../../present/page';
import { command, log, showFailure } from '../state/failures';
import type { Services } from '../state/services';
import { auditSettings } from '../state/settings';
import { titleOf } from '../state/targets';
import { answering } from './answers';

const VIEW = 'hurdle.dashboard';
const PANEL = `${VIEW}.editor`;
/** The key under which the editor tab's result is kept for a reload. */
const SHOWN_IN_PANEL = 'shownInPanel';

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
    setTrialCount: () => vscode.commands.executeCommand('hurdle.setTrialCount', 'shown'),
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

  /** Only what is on disk can be audited again after a reload. */
  function rememberTarget(): void {
    if (!panel) return;
    const { target } = current;
    const saved = target?.kind === 'file' ? { kind: 'file', path: target.path } : target?.kind === 'runs' && target;
    void context.workspaceState.update(SHOWN_IN_PANEL, saved || undefined);
  }

  function hostPanel(opened: vscode.WebviewPanel): void {
    panel = opened;
    host(opened);
    opened.onDidDispose(() => (panel = undefined));
    rememberTarget();
  }

  async function restorePanel(restored: vscode.WebviewPanel): Promise<void> {
    const target = context.workspaceState.get<Target>(SHOWN_IN_PANEL);
    if (panel) return void restored.dispose();
    hostPanel(restored);
    if (!target || current.target) return;
    current.show(target, { state: 'working', title: titleOf(target), stage: 'Reading' });
    void current.refresh();
  }

  return [
    vscode.window.registerWebviewViewProvider(VIEW, { resolveWebviewView: host }),
    current.onDidChange(postScreen),
    current.onDidReachStage((stage) => post({ type: 'stage', stage })),
    current.onDidChange(rememberTarget),
    command('openDashboardInEditor', () => {
      if (panel) panel.reveal();
      else hostPanel(vscode.window.createWebviewPanel(PANEL, 'Hurdle', vscode.ViewColumn.Active));
    }),
    vscode.window.registerWebviewPanelSerializer(PANEL, { deserializeWebviewPanel: restorePanel }),
    command('openWalkthrough', () =>
      vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#start`),
    ),
  ];
}
