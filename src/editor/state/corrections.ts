// Corrections go to .hurdle/config.json, where the command line finds them too. What cannot go there is kept here.
import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import type { Corrections } from '../../core/corrections';
import { refusalOf } from '../../core/refusal';
import { findRoot, isInside, relativePath, staysInside } from '../../engine/files/paths';
import type { Target } from '../../engine/request';
import type { Level } from '../../engine/shared';
import type { Engine } from '../../engine/threads/client';
import { folderOf } from './targets';

/** A null value takes one correction back, and null for the whole takes back all. */
export type Changed = Record<string, string | number | boolean | null> | null;

export interface LocalCorrections {
  dispose(): void;
  of(target: Target): Corrections;
  /** A cell, with the length of the sample that the user gave when another cell of its notebook asked. */
  withNotebookAnswers(target: Target): Target;
  /** `scope` says how far a new value reaches: the target alone, its folder or its study. */
  save(target: Target, changed: Changed, scope?: Level): Promise<void>;
}

const STORE = 'corrections';

/** Undefined for a selection or a claim, whose corrections last only while it is shown. */
function keyOf(target: Target): string | undefined {
  if (target.kind === 'claim' || target.kind === 'selection') return undefined;
  if (target.kind === 'cell') return `${target.path}\n${target.cell.key}`;
  return `${target.path}\n${target.kind === 'variable' ? target.name : ''}`;
}

/** Where a key stands once a file or a folder has been renamed. */
function renamedKey(key: string, { files }: vscode.FileRenameEvent): string {
  const [path] = key.split('\n');
  const moved = files.find(({ oldUri }) => path === oldUri.fsPath || isInside(oldUri.fsPath, path));
  return moved ? moved.newUri.fsPath + key.slice(moved.oldUri.fsPath.length) : key;
}

export function localCorrections(engine: Engine, state: vscode.Memento, onSaved: () => void): LocalCorrections {
  const passing = new WeakMap<Target, Corrections>();
  const stored = (): Record<string, Corrections | undefined> => state.get(STORE, {});
  const of = (target: Target): Corrections => passing.get(target) ?? stored()[keyOf(target) ?? ''] ?? {};

  async function saveToConfig(target: Target, changed: Changed, scope: Level): Promise<boolean> {
    const isOnDisk = target.kind === 'runs' || (target.kind === 'file' && target.text === undefined);
    if (target.kind === 'claim' || (scope === 'file' && !isOnDisk)) return false;
    const folder = folderOf(target.path);
    const root = folder && findRoot(target.path, folder);
    const isPath = (value: unknown): value is string => typeof value === 'string' && isAbsolute(value);
    if (!root || Object.values(changed ?? {}).some((value) => isPath(value) && !staysInside(root, value))) return false;
    const changes =
      changed &&
      Object.fromEntries(
        Object.entries(changed).map(([name, value]) => [name, isPath(value) ? relativePath(root, value) : value]),
      );
    try {
      await engine.run(
        'saveCorrections',
        { root, path: relativePath(root, target.path) || '.', changes, scope },
        { urgent: true },
      );
      return true;
    } catch (error) {
      if (refusalOf(error).code === 'unwritable') return false;
      throw error;
    }
  }

  const renaming = vscode.workspace.onDidRenameFiles(async (renamed) => {
    const entries = Object.entries(stored()).map(([key, kept]) => [renamedKey(key, renamed), kept]);
    await state.update(STORE, Object.fromEntries(entries));
    onSaved();
  });

  return {
    of,
    dispose: () => renaming.dispose(),
    withNotebookAnswers(target) {
      if (target.kind !== 'cell') return target;
      const ofNotebook = Object.entries(stored()).filter(([key]) => key.startsWith(`${target.path}\n`));
      // The first answer stands for the notebook. Later ones correct single cells.
      const answeredYears = ofNotebook.map(([, kept]) => kept?.years).find(Boolean);
      return { ...target, cell: { ...target.cell, answeredYears } };
    },
    async save(target, changed, scope = 'file') {
      const inConfig = await saveToConfig(target, changed, scope);
      const all = Object.entries(changed ? { ...of(target), ...changed } : {});
      const kept = Object.fromEntries(
        all.filter(([name, value]) => value !== null && !(inConfig && changed && name in changed)),
      );
      const key = keyOf(target);
      if (key) await state.update(STORE, { ...stored(), [key]: Object.keys(kept).length ? kept : undefined });
      else passing.set(target, kept);
      onSaved();
    },
  };
}
