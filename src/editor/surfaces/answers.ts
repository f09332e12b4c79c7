// Takes the user's answers to the dashboard's questions, and stores each where it belongs.
import { join } from 'node:path';
import * as vscode from 'vscode';
import { cashBenchmark } from '../../core/benchmarks';
import { findRoot } from '../../engine/files/paths';
import type { Reach } from '../../present/messages';
import type { ReferenceProblem } from '../../present/view';
import { askNumber } from '../commands/prompts';
import type { Changed } from '../state/corrections';
import type { Services } from '../state/services';
import { folderOf } from '../state/targets';

type Role = ReferenceProblem['role'];

export interface Answers {
  correct(changed: Changed, reach?: Reach): Promise<void>;
  chooseFile(role: Role, title: string, reach?: Reach): Promise<void>;
  chooseCash(reach?: Reach): Promise<void>;
  setCombined(): Promise<void>;
  answerReference(role: Role, answer: number): Promise<void>;
}

export function answering({ current, audits }: Services): Answers {
  /** The dashboard may move on to another file while a prompt is open, so the target is taken first. */
  async function store(ask: () => Promise<Changed | undefined>, reach?: Reach): Promise<void> {
    const { target } = current;
    const changed = target && (await ask());
    if (target && changed !== undefined) await audits.corrections.save(target, changed, reach);
  }

  return {
    correct: (changed, reach) => store(async () => changed, reach),
    chooseFile: (role, title, reach) =>
      store(async () => {
        const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
        const [uri] = (await vscode.window.showOpenDialog({ title, canSelectMany: false, defaultUri })) ?? [];
        return uri && { [role]: uri.fsPath };
      }, reach),
    chooseCash: (reach) =>
      store(async () => {
        const prompt = 'The annual rate that cash earned, in percent: 4 for 4%';
        const percent = await askNumber({ title: 'Cash at a Rate', prompt, signed: true });
        return { benchmark: cashBenchmark(percent / 100) };
      }, reach),
    setCombined: () =>
      store(async () => {
        const prompt = 'How many candidate signals was it built from, the discarded ones included?';
        return { combined: await askNumber({ title: 'A Combined Result', prompt, whole: true }) };
      }),
    async answerReference(role, answer) {
      const { screen, target } = current;
      if (screen.state !== 'audited' || !target || target.kind === 'claim') return;
      const question = screen.audit.report.references?.problems.find((each) => each.role === role)?.question;
      const root = findRoot(target.path, folderOf(target.path));
      const value = question?.answers[answer]?.value;
      if (!question || !root || value === undefined) return;
      await audits.corrections.save(
        { kind: 'file', path: join(root, question.path) },
        { [question.correction]: value },
      );
    },
  };
}
