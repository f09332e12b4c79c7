import type { Command } from 'commander';
import { resolve } from 'node:path';
import { runJob } from '../../engine/jobs';
import { trialsText } from '../../present/trials';
import { print, subcommand } from '../command';
import type { Options } from '../options';

export function trialCommands(hurdle: Command): void {
  subcommand(hurdle, 'trials [path]', 'count the trials under a path, on disk and on the ledger')
    .option('--record', 'add them to .hurdle/ledger.jsonl')
    .option('--history', 'also count the earlier versions of files in git')
    .action(async (path: string | undefined, options: Options) => {
      const request = {
        path: resolve(path ?? '.'),
        record: options.record ? ('create' as const) : undefined,
        history: options.history === true,
      };
      print(options, await runJob('countTrials', request), trialsText);
    });
}
