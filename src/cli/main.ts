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

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const usage =
    error instanceof CommanderError &&
    (error.code === 'commander.help' ? 'Give a command.' : error.message.replace(/^error: /, '').replace(/\.?$/, '.'));
  const refusal: Refusal = usage ? { code: 'bad-option', message: `${usage} See hurdle --help.` } : refusalOf(error);
  const message = messageOf(refusal);
  if (process.argv.includes('--json'))
    process.stdout.write(`${JSON.stringify({ error: { code: refusal.code, message } })}\n`);
  else process.stderr.write(`hurdle: ${plainText(message)}\n`);
  process.exitCode = 2;
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());
program().parseAsync().catch(fail);
