import * as vscode from 'vscode';
import { refusalOf, type Refusal } from '../../core/refusal';
import { labelText } from '../../present/escape';

let channel: vscode.LogOutputChannel | undefined;

export function log(): vscode.LogOutputChannel {
  return (channel ??= vscode.window.createOutputChannel('Hurdle', { log: true }));
}

/** The refusal in an error. What was not refused on purpose goes to the log with its stack. */
export function noted(error: unknown): Refusal {
  const refusal = refusalOf(error);
  if (refusal.code === 'failed') log().error(error as Error);
  return refusal;
}

export function showFailure(error: unknown): void {
  const { code, message } = noted(error);
  if (code === 'cancelled') return;
  const buttons = code === 'failed' ? ['Show Log'] : [];
  void vscode.window
    .showErrorMessage(`Hurdle: ${labelText(message)}`, ...buttons)
    .then((pressed) => pressed && log().show());
}

/** Registers a command whose failure is one message. */
export function command<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`hurdle.${name}`, async (...args: Args) => {
    try {
      return await run(...args);
    } catch (error) {
      return showFailure(error);
    }
  });
}
