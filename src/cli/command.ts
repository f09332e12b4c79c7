// What every subcommand shares.
import type { Command } from 'commander';
import type { Options } from './options';

export function subcommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option('--json', 'print JSON');
}

export function print<Result>(options: Options, result: Result, text: (result: Result) => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(result) : text(result)}\n`);
}
