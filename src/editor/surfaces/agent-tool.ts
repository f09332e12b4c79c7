// A read-only tool for coding agents.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { isNotebook } from '../../engine/files/file-types';
import { staysInside } from '../../engine/files/paths';
import { markdownText } from '../../present/escape';
import { leaksMarkdown } from '../../present/leaks';
import { briefMarkdown, notesMarkdown } from '../../present/markdown';
import { noted } from '../state/failures';
import type { Services } from '../state/services';

interface ToolInput {
  path: string;
  column?: string;
  trials?: number;
  years?: number;
  cell?: number;
}

/** Every file or folder of the workspace that the path could mean. With several folders, it may start with one's name. */
function pathsMeant(given: string): string[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const [first, ...rest] = given.split(/[/\\]/);
  const existing = (paths: string[]): string[] =>
    [...new Set(paths)].filter((path) => existsSync(path) && folders.some(({ uri }) => staysInside(uri.fsPath, path)));
  const within = existing(folders.map(({ uri }) => resolve(uri.fsPath, given)));
  const named = existing(folders.filter(({ name }) => name === first).map(({ uri }) => resolve(uri.fsPath, ...rest)));
  const preferred = folders.length > 1 ? [named, within] : [within, named];
  return preferred.find(({ length }) => length > 0) ?? [];
}

const shownPath = (path: string): string => markdownText(vscode.workspace.asRelativePath(path));

export function agentTool({ audits, engine }: Services): vscode.Disposable {
  async function verdictOn(path: string, input: ToolInput, signal: AbortSignal): Promise<string> {
    const { column, trials, years, cell } = input;
    const request = audits.requestFor({ kind: 'file', path }, column);
    const stated = Object.entries({ trials, years, cell }).filter(([, value]) => value !== undefined);
    const corrections = { ...request.corrections, ...Object.fromEntries(stated) };
    const { report } = await engine.run('audit', { ...request, corrections }, { signal });
    const read = [shownPath(path), markdownText(report.input.part ?? '')].filter(Boolean).join(', ');
    const parts = [`Verdict: ${report.verdict}`, `Read: ${read}`, briefMarkdown(report), ...notesMarkdown(report)];
    return parts.join('\n\n');
  }

  async function answer(input: ToolInput, signal: AbortSignal): Promise<string> {
    const paths = pathsMeant(String(input.path));
    if (paths.length > 1) return `Refused (ambiguous): give one of ${paths.map(shownPath).join(', ')}.`;
    const [path] = paths;
    if (!path) return 'Refused: there is no such file or folder in the workspace.';
    const refused = (error: unknown): string => {
      const { code, message } = noted(error);
      return `Refused (${code}): ${shownPath(path)}: ${markdownText(message)}`;
    };
    // A script has no verdict, but it may have look-ahead. A notebook may have both.
    const isScript = /\.py$/i.test(path);
    const verdict = isScript ? `Read: ${shownPath(path)}` : await verdictOn(path, input, signal).catch(refused);
    if (!isScript && !isNotebook(path)) return verdict;
    const leaks = await engine.run('leaksUnder', { path }, { signal }).then(leaksMarkdown, refused);
    return `${verdict}\n\n${leaks}`;
  }

  return vscode.lm.registerTool<ToolInput>('hurdle_audit', {
    async invoke({ input }, token) {
      const control = new AbortController();
      token.onCancellationRequested(() => control.abort());
      return new vscode.LanguageModelToolResult([
        new vscode.LanguageModelTextPart(await answer(input, control.signal)),
      ]);
    },
  });
}
