// The Trials view: each study, what each source adds to it and why, and what the ledger holds of that source.
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { labelText, plainText } from '../../present/escape';
import { count, plural } from '../../present/format';
import {
  DECLARED_DETAIL,
  declaredName,
  sourceDetails,
  sourceName,
  struckText,
  studyTitle,
  timeText,
  type DeclaredCount,
  type SourceCount,
  type TrialCount,
  type Version,
} from '../../present/trials';
import type { Services } from '../state/services';

/** What the view's commands get. The menus in package.json go by the words in `contextValue`. */
export interface TrialsNode extends vscode.TreeItem {
  children?(): TrialsNode[];
  root?: string;
  /** Of a file or folder, from the root. */
  path?: string;
  /** An entry of the ledger. */
  entry?: { id: string; name: string; trials: number };
}

const MOST_LISTED = 500;
const ICONS = { counted: 'check', doubtful: 'question', excluded: 'circle-slash', unread: 'warning' };
const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

function textNode(text: string, icon?: string): TrialsNode {
  return { label: labelText(text), tooltip: plainText(text), iconPath: icon && new vscode.ThemeIcon(icon) };
}

function entryNode(root: string, version: Version, label: string, name: string, detail: string): TrialsNode {
  const { id, trials, struck } = version;
  const description = struck ? `${count(trials)} struck out: ${struck.reason}` : detail;
  return {
    label: labelText(label),
    description: labelText(description),
    tooltip: plainText([name, detail, struckText(version)].filter(Boolean).join(' · ')),
    iconPath: new vscode.ThemeIcon(struck ? 'discard' : 'history'),
    contextValue: struck ? 'struck' : 'entry',
    root,
    entry: { id, name, trials },
  };
}

function versionNodes(root: string, { path, versions = [] }: SourceCount): TrialsNode[] {
  return versions.slice(0, MOST_LISTED).map((version) => {
    const saved = [timeText(version.at), version.part].filter(Boolean).join(' · ');
    return entryNode(root, version, saved, `${path} of ${saved}`, `${plural(version.trials, 'trial')} recorded`);
  });
}

function sourceNode(root: string, source: SourceCount): TrialsNode {
  const { path, status, why, added, gone, onDisk, logged } = source;
  if (logged) {
    const node = entryNode(root, logged, why, `“${why}”`, `${count(logged.trials)} · logged ${timeText(logged.at)}`);
    return logged.struck ? node : { ...node, iconPath: new vscode.ThemeIcon('note') };
  }
  const standing = { counted: count(added), doubtful: 'not counted', excluded: status, unread: status }[status];
  const folder = dirname(path) === '.' ? '' : ` · ${dirname(path)}`;
  return {
    id: [root, source.study, path].join('\n'),
    label: labelText(basename(path)),
    description: labelText(`${standing}${gone ? ` (${count(gone)} gone)` : ''}${folder}`),
    tooltip: plainText(`${sourceName(source)}: ${sourceDetails(source).join('; ')}`),
    iconPath: new vscode.ThemeIcon(onDisk ? ICONS[source.unread ? 'unread' : status] : 'history'),
    contextValue: onDisk ? `${status} onDisk` : status,
    collapsibleState: Collapsed,
    root,
    path,
    children: () => [...sourceDetails(source).map((line) => textNode(line)), ...versionNodes(root, source)],
  };
}

function declaredNode(root: string, declared: DeclaredCount): TrialsNode {
  const { path, trials } = declared;
  return {
    ...textNode(declaredName(declared), 'megaphone'),
    description: count(trials),
    tooltip: plainText(`${declaredName(declared)}: ${count(trials)}. It ${DECLARED_DETAIL}.`),
    contextValue: path === null ? undefined : 'declared',
    root,
    path: path ?? undefined,
  };
}

function studyNodes(root: string, { studies, sources, declared, notes }: TrialCount, namesRoot: boolean): TrialsNode[] {
  const nodes = studies.map(({ name, total }): TrialsNode => {
    const own = sources.filter(({ study }) => study === name);
    const listed = [
      ...own.filter(({ status }) => status === 'counted').slice(0, MOST_LISTED),
      ...own.filter(({ status }) => status !== 'counted').slice(0, MOST_LISTED),
    ];
    const rest = own.length - listed.length;
    const isWhole = !name && studies.length === 1;
    return {
      id: [root, name].join('\n'),
      label: labelText(isWhole ? basename(root) : name || studyTitle(name, true)),
      description: labelText(
        `at least ${plural(total, 'trial')}${namesRoot && !isWhole ? ` · ${basename(root)}` : ''}`,
      ),
      iconPath: new vscode.ThemeIcon('beaker'),
      collapsibleState: Expanded,
      children: () => [
        ...declared.filter(({ study }) => study === name).map((each) => declaredNode(root, each)),
        ...listed.map((source) => sourceNode(root, source)),
        ...(rest ? [textNode(`${plural(rest, 'more source')}; "hurdle trials --json" lists all`)] : []),
      ],
    };
  });
  return [...nodes, ...notes.map((note) => textNode(note, 'info'))];
}

export function trialsTree({ counts }: Services): vscode.Disposable {
  async function topNodes(): Promise<TrialsNode[]> {
    const roots = counts.roots();
    const results = await Promise.all(roots.map(counts.of));
    return results.flatMap((result, at) =>
      'count' in result
        ? studyNodes(roots[at], result.count, roots.length > 1)
        : [textNode(result.refusal.message, 'error')],
    );
  }

  return vscode.window.createTreeView<TrialsNode>('hurdle.trials', {
    treeDataProvider: {
      onDidChangeTreeData: counts.onDidChange,
      getTreeItem: (node) => node,
      getChildren: (node) => (node ? node.children?.() : topNodes()),
    },
  });
}
