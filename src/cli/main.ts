import { CommanderError } from 'commander';
import { refusalOf, type Refusal } from '../core/refusal';
import { flagOf, plainText } from '../present/escape';
import { program } from './program';

/** A question becomes the flag that answers it. */
function messageOf({ message, question }: Refusal): string {
  if (!question) return message;
  const values = question.answers.slice(0, 6).map(({ value }) => value);
  return `${message} Say so with ${flagOf(question.correction)}, such as: ${values.join(', ')}.`;
}

function usageRefusal({ code, message }: CommanderError): Refusal {
  const complaint = message.replace(/^error: /, '').replace(/\.?$/, '.');
  const usage = code === 'commander.help' ? 'Give a command.' : complaint;
  return { code: 'bad-option', message: `${usage} See hurdle --help.` };
}

/** The stack can quote a file's text, so each line is made safe for a terminal. */
function logStack(error: unknown): void {
  const lines = String((error as Error | undefined)?.stack ?? error).split('\n');
  process.stderr.write(`hurdle: Hurdle itself failed, through no fault of your files.\n`);
  process.stderr.write(`${lines.map(plainText).join('\n')}\n`);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const refusal = error instanceof CommanderError ? usageRefusal(error) : refusalOf(error);
  if (refusal.code === 'failed') logStack(error);
  const message = messageOf(refusal);
  if (process.argv.includes('--json'))
    process.stdout.write(`${JSON.stringify({ error: { code: refusal.code, message } })}\n`);
  else process.stderr.write(`hurdle: ${plainText(message)}\n`);
  process.exitCode = 2;
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());
program().parseAsync().catch(fail);
