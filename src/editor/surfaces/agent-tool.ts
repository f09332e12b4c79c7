// A read-only tool for coding agents.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { staysInside } from '../../engine/files/paths';
import { markdownText } from '../../present/escape';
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

export function agentTool({ audits, engine }: Services): vscode.Disposable {
  async function answer({ path: given, column, trials, years, cell }: ToolInput, signal: AbortSignal): Promise<string> {
    const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
    const path = folders
      .map((folder) => resolve(folder, String(given)))
      .find((each) => existsSync(each) && folders.some((folder) => staysInside(folder, each)));
    if (!path) return 'Refused: there is no such file or folder in the workspace.';
    const request = audits.requestFor({ kind: 'file', path }, column);
    const stated = Object.entries({ trials, years, cell }).filter(([, value]) => value !== undefined);
    try {
      const { report } = await engine.run(
        'audit',
        { ...request, corrections: { ...request.corrections, ...Object.fromEntries(stated) } },
        { signal },
      );
      return [`Verdict: ${report.verdict}`, briefMarkdown(report), ...notesMarkdown(report)].join('\n\n');
    } catch (error) {
      const { code, message } = noted(error);
      return `Refused (${code}): ${markdownText(message)}`;
    }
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
