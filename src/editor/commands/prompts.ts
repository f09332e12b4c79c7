import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';

export interface NumberPrompt {
  title: string;
  prompt: string;
  value?: number;
  whole?: boolean;
  /** Allows 0 and negative numbers. */
  signed?: boolean;
}

/** Ends the command quietly when the user has closed a prompt. */
export function answered<Answer>(answer: Answer | undefined): Answer {
  return answer ?? refuse('cancelled', 'Cancelled.');
}

function parse(text: string, { whole, signed }: NumberPrompt): number | undefined {
  const value = Number(whole ? text.replace(/[, _](?=\d{3})/g, '') : text);
  return text.trim() &&
    Number.isFinite(value) &&
    (signed || value > 0) &&
    (!whole || (Number.isInteger(value) && value >= 0 && value <= 1e9))
    ? value
    : undefined;
}

/** Null when the user leaves an optional number empty. */
export async function askOptionalNumber(prompt: NumberPrompt, optional = true): Promise<number | null> {
  const wanted = prompt.whole
    ? 'a whole number, up to a billion'
    : prompt.signed
      ? 'a number, such as -0.5'
      : 'a number above 0, such as 2.5';
  const validateInput = (text: string): string | undefined =>
    (optional && !text.trim()) || parse(text, prompt) !== undefined ? undefined : `Enter ${wanted}.`;
  const text = await vscode.window.showInputBox({
    title: prompt.title,
    prompt: prompt.prompt,
    value: prompt.value?.toString(),
    validateInput,
    ignoreFocusOut: true,
  });
  return parse(answered(text), prompt) ?? null;
}

export async function askNumber(prompt: NumberPrompt): Promise<number> {
  return answered((await askOptionalNumber(prompt, false)) ?? undefined);
}
