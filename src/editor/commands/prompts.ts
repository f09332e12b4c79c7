import * as vscode from 'vscode';
import { LIMITS } from '../../core/limits';
import { refuse } from '../../core/refusal';
import { labelText } from '../../present/escape';
import { typedNumber } from '../../present/typed-number';

export interface NumberPrompt {
  title: string;
  prompt: string;
  value?: number;
  whole?: boolean;
  /** Allows 0 and negative numbers. */
  signed?: boolean;
  /** Says what is wrong with a number, while it can still be changed. */
  faultOf?(value: number): Promise<string | undefined>;
}

/** Ends the command quietly when the user has closed a prompt. */
export function answered<Answer>(answer: Answer | undefined): Answer {
  return answer ?? refuse('cancelled', 'Cancelled.');
}

function parse(text: string, { whole, signed }: NumberPrompt): number | undefined {
  const value = typedNumber(text);
  if (value === undefined || (!signed && value <= 0)) return undefined;
  const isCount = Number.isInteger(value) && value >= 0 && value <= LIMITS.trials.most;
  return whole && !isCount ? undefined : value;
}

function wanted({ whole, signed }: NumberPrompt): string {
  if (whole) return 'a whole number, up to a billion';
  return signed ? 'a number, such as -0.5' : 'a number above 0, such as 2.5';
}

/** Null when the user leaves an optional number empty. */
export async function askOptionalNumber(prompt: NumberPrompt, optional = true): Promise<number | null> {
  const validateInput = async (text: string): Promise<string | undefined> => {
    if (optional && !text.trim()) return undefined;
    const value = parse(text, prompt);
    if (value === undefined) return `Enter ${wanted(prompt)}.`;
    const fault = await prompt.faultOf?.(value);
    return fault && labelText(fault);
  };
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
