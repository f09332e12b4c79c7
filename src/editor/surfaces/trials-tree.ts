// The Trials view. Its count also keeps the ledger up to date, in folders that have one.
import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { findRoot } from '../../engine/files/paths';
import { SETTLING_MS } from '../../engine/shared';
import { labelText, plainText } from '../../present/escape';
import { count, plural } from '../../present/format';
import { sourceDetail, sourceName, type SourceCount, type TrialCount } from '../../present/trials';
import { command, noted } from '../state/failures';
import type { Services } from '../state/services';
import { keepsLedger } from '../state/targets';

interface Node extends vscode.TreeItem {
  children?(): Node[];
  file?: { root: string; path: string };
}

const MOST_LISTED = 500;
const ICONS = { counted: 'check', doubtful: 'question', excluded: 'circle-slash', unread: 'warning' };
const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

function textNode(text: string, icon?: string): Node {
  return { label: labelText(text), tooltip: plainText(text), iconPath: icon && new vscode.ThemeIcon(icon) };
}

function sourceNode(root: string, source: SourceCount): Node {
  const { path, status, added, gone } = source;
  const folder = dirname(path) === '.' ? '' : ` · ${dirname(path)}`;
  return {
    label: labelText(basename(sourceName(source))),
    description: labelText(
      `${status === 'counted' ? count(added) : status === 'doubtful' ? 'not counted' : status}${gone ? ` (${count(gone)} gone)` : ''}${folder}`,
    ),
    tooltip: plainText(`${sourceName(source)}: ${sourceDetail(source)}`),
    iconPath: new vscode.ThemeIcon(gone && gone === added ? 'history' : ICONS[status]),
    contextValue: path && status,
    collapsibleState: Collapsed,
    file: { root, path },
    children: () =>
      sourceDetail(source)
        .split('; ')
        .map((part) => textNode(part)),
  };
}

function studyNodes(root: string, { studies, sources, notes }: TrialCount): Node[] {
  const nodes = studies.map(({ name, total }): Node => {
    const own = sources.filter(({ study }) => study === name);
    const listed = [
      ...own.filter(({ status }) => status === 'counted').slice(0, MOST_LISTED),
      ...own.filter(({ status }) => status !== 'counted').slice(0, MOST_LISTED),
    ];
    const rest =
      own.length > listed.length
        ? [textNode(`${plural(own.length - listed.length, 'more source')}; "hurdle trials --json" lists all`)]
        : [];
    return {
      label: labelText(name || basename(root)),
      description: `at least ${plural(total, 'trial')}`,
      iconPath: new vscode.ThemeIcon('beaker'),
      collapsibleState: Expanded,
      children: () => [...listed.map((source) => sourceNode(root, source)), ...rest],
    };
  });
  return [...nodes, ...notes.map((note) => textNode(note, 'info'))];
}

export function trialsTree({ engine, changes }: Services): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<undefined>();
  const folders = (): string[] =>
    (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);
  let [busy, again] = [false, false];

  async function nodesOf(folder: string): Promise<Node[]> {
    changes.watch();
    const root = findRoot(folder, folder) ?? folder;
    try {
      return studyNodes(root, await engine.run('countTrials', { path: root, folder, record: 'append' }));
    } catch (error) {
      return [textNode(noted(error).message, 'error')];
    }
  }

  const view = vscode.window.createTreeView<Node>('hurdle.trials', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (node) => node,
      getChildren: async (node) => (node ? node.children?.() : (await Promise.all(folders().map(nodesOf))).flat()),
    },
  });

  /** One count at a time, however fast files change. */
  async function keepUp(): Promise<void> {
    again = true;
    if (busy) return;
    for (busy = true; again;) {
      again = false;
      await Promise.all(folders().filter(keepsLedger).map(nodesOf));
    }
    busy = false;
    changed.fire(undefined);
  }

  const setCounted =
    (counted: boolean) =>
    async ({ file }: Node): Promise<void> => {
      if (file) await engine.run('setCounted', { ...file, counted }, { urgent: true });
      changes.report();
    };
  let timer = setTimeout(keepUp);
  return [
    changed,
    view,
    // After the dashboard's refresh has been queued, which the user is waiting for.
    changes.onDidChange(() => {
      setTimeout(keepUp, 20);
      // And once more for lines that looked half-written.
      clearTimeout(timer);
      timer = setTimeout(keepUp, 1.2 * SETTLING_MS);
    }),
    command('excludeSource', setCounted(false)),
    command('includeSource', setCounted(true)),
    command(
      'revealSource',
      ({ file }: Node) =>
        file && vscode.commands.executeCommand('revealInExplorer', vscode.Uri.file(join(file.root, file.path))),
    ),
    { dispose: () => clearTimeout(timer) },
  ];
}
